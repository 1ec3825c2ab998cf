package content

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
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
		namesSiteOrBox := !s.keep[body.First] && s.Chances[heading] < doubtful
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
