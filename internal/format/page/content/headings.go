package content

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// keepHeadings keeps each heading if most of the start of its section is kept.
func (s *selection) keepHeadings() {
	const startOfSection = 40 // blocks
	for _, section := range slices.Backward(s.Sections) {
		heading := section.Blocks.First
		body := span{First: heading + 1, End: min(section.Blocks.End, heading+1+startOfSection)}
		if s.keep[heading] || s.Blocks[heading].Rank == 0 || body.Len() <= 0 {
			continue
		}
		namesSiteOrBox := !s.keep[body.First] && s.Chances[heading] < oneIn4
		s.keep[heading] = !namesSiteOrBox && 2*s.keptSize(body) > s.Size(body)
	}
}

// dropBareHeadings leaves out the label of a section that is left out, such as
// "Contents", which would otherwise head the text that comes next.
func (s *selection) dropBareHeadings() {
	for _, section := range slices.Backward(s.Sections) {
		heading, end := section.Blocks.First, section.Blocks.End
		b := &s.Blocks[heading]
		isLabel := b.Rank >= 2 && heading != s.Headline && b.Size <= 8*word && b.Linked == 0
		if s.keep[heading] && isLabel && end > heading+1 && !slices.Contains(s.keep[heading+1:end], true) {
			s.keep[heading] = s.roles.Of(heading).Any(role.Price | role.Stock) // shops set these as headings for their size
		}
	}
}

// headReach is how many blocks after the headline the content may begin.
const headReach = 40

func (s *selection) afterHeadline() span {
	return span{First: s.Headline + 1, End: min(s.Headline+headReach, s.Len())}
}

// keepHeadline keeps the page's title where it heads the content, and is not the site's name above a menu.
func (s *selection) keepHeadline() {
	b := &s.Blocks[s.Headline]
	isLikeTitle := b.LikeTitle >= segment.Levels/2
	isPlainH1 := b.Rank == 1 && b.Linked == 0
	isTitle := s.HasHeadline && (isPlainH1 || b.Rank > 0 && isLikeTitle)
	headsContent := !s.isArticle() || s.keptSize(s.afterHeadline()) > 0
	if isTitle && headsContent && !s.keep[b.Original] && !isNavOrSiteFooter(s.Inside(b)) {
		s.keep[s.Headline] = true
	}
}
