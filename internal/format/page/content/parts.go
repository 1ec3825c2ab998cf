package content

import "golang.org/x/net/html"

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
func (p *Page) parts() (parts []Part) {
	const noHeading = 4 // a stretch without a heading ends at any from h1 to h4
	isOpen, rank := false, uint8(0)
	for i := range int32(len(p.blocks)) {
		b := &p.blocks[i]
		if p.keep[i] {
			isOpen = false
			continue
		}
		if p.isFrame(b) {
			continue
		}
		if !isOpen || b.rank > 0 && b.rank <= rank {
			parts = append(parts, Part{First: p.texts[b.texts.first].node, Title: p.elements[b.owner].node})
			if isOpen, rank = true, b.rank; rank == 0 {
				rank = noHeading
			}
		}
		last := &parts[len(parts)-1]
		last.Last, last.Chars = p.texts[b.texts.end-1].node, last.Chars+int(b.chars)
	}
	return parts
}

// isFrame reports whether a block that is left out is in one of the site's menus, notices
// or footers. The names of an element that also holds content, such as "has-menu", do not count.
func (p *Page) isFrame(b *block) bool {
	var found marks
	for e := &p.elements[b.owner]; e.parent >= 0 && p.keptIn(e.blocks) == 0; e = &p.elements[e.parent] {
		found |= e.own
	}
	inContent := p.elements[b.owner].inside&(isMain|isArticle) != 0
	return found&(isNav|isDialog|namedNav|namedPromo|namedShare) != 0 || found&(isHeader|isFooter|namedFooter) != 0 && !inContent
}
