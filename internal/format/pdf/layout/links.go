package layout

// mostLinks bounds the links of one page.
const mostLinks = 500

// markLinks notes on each glyph the link that it lies in. Being struck out counts for more than being a link.
func markLinks(glyphs []Glyph, links []LinkArea) {
	for i, link := range links[:min(len(links), mostLinks)] {
		for j := range glyphs {
			if g := &glyphs[j]; link.Box.HoldsMiddleOf(g.Box) && (g.link == 0 || !links[g.link-1].IsStruck) {
				g.link = uint16(i + 1)
			}
		}
	}
}

// linkRun is the characters of a fragment that lie in one link.
type linkRun struct {
	span
	link uint16
}

// noteLink records that the character which is about to be spelled lies in a link, or in none.
func (b *fragmentBuilder) noteLink(link uint16) {
	at := len(b.chars)
	if last := len(b.linkRuns) - 1; last >= 0 && link == b.lastLink && link > 0 {
		b.linkRuns[last].end = at + 1
	} else if link > 0 {
		b.linkRuns = append(b.linkRuns, linkRun{span{at, at + 1}, link})
	}
	b.lastLink = link
}

// spelledLinks returns the links of the fragment that has just been spelled.
func (b *fragmentBuilder) spelledLinks() (links []Link) {
	const context = 8 // characters
	for _, run := range b.linkRuns {
		start, end := min(run.start, len(b.chars)), min(run.end, len(b.chars))
		before := b.plainText(b.chars[max(start-context, 0):start])
		area := b.links[run.link-1]
		links = append(links, Link{Before: before, Text: b.plainText(b.chars[start:end]), Target: area.Target, IsStruck: area.IsStruck})
	}
	return links
}
