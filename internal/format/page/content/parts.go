package content

import (
	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// Part is a stretch of blocks that are left out: a section, or what stands between two things that are kept.
type Part struct {
	// First and Last are its first and last text nodes.
	First, Last *html.Node
	// Title is the element that holds its heading, or else its first block.
	Title *html.Node
	// Chars counts the code points of its text.
	Chars int
}

// parts returns the stretches that are left out, but for the site's frame. A heading
// starts a new one unless it is under the last: "Reviews" and "Related" are two.
func (s *selection) parts() (parts []Part) {
	const noHeading = 4 // a stretch without a heading ends at any from h1 to h4
	isOpen, inComments, rank := false, false, uint8(0)
	isFurniture, isComment := s.marked(s.records.Furniture), s.marked(s.records.Comments)
	for i := range s.Len() {
		b := &s.Blocks[i]
		if s.keep[i] {
			isOpen = false
			continue
		}
		if isFurniture[i] || s.isInUnwantedBox(b) {
			continue
		}
		isNextComment := isComment[i] && inComments
		inComments = isComment[i]
		if !isOpen || b.Rank > 0 && b.Rank <= rank && !isNextComment {
			parts = append(parts, Part{First: s.Texts[b.Texts.First].Node, Title: s.Elements[b.Owner].Node})
			isOpen, rank = true, b.Rank
			if rank == 0 {
				rank = noHeading
			}
		}
		last := &parts[len(parts)-1]
		last.Last, last.Chars = s.Texts[b.Texts.End-1].Node, last.Chars+int(b.Chars)
	}
	return parts
}

// isInUnwantedBox reports whether a block that is left out is in one of the site's menus, notices
// or footers. The names of an element that also holds content, such as "has-menu", do not count.
func (s *selection) isInUnwantedBox(b *block) bool {
	const always = segment.IsNav | segment.IsDialog | segment.NamedNav | segment.NamedPromo | segment.NamedShare
	const outsideContent = segment.IsHeader | segment.IsFooter | segment.NamedFooter
	var found segment.Marks
	for e := &s.Elements[b.Owner]; e.Parent >= 0 && s.keptIn(e.Blocks) == 0; e = &s.Elements[e.Parent] {
		found |= e.Own
	}
	return found.Any(always) || found.Any(outsideContent) && !s.Inside(b).Any(segment.IsMain|segment.IsArticle)
}
