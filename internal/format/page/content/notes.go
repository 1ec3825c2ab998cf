package content

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// keepFootnotes keeps all of a text's notes if the model finds them plausible as a whole.
func (s *selection) keepFootnotes() {
	for i := 1; i < len(s.Elements); i++ {
		e := &s.Elements[i]
		if e.Own.Any(segment.NamedNote) && s.Prose(e.Blocks) > 0 && s.Mass(e.Blocks) >= oneIn4*int64(s.Size(e.Blocks)) {
			isOutermost := !s.Elements[e.Parent].Inside.Any(segment.NamedNote)
			followsText := e.Blocks.First > s.Lead && 2*s.Size(e.Blocks) < s.Size(s.All())
			if isOutermost && followsText && !e.Inside.Any(segment.IsNav|segment.IsDialog) {
				s.set(e.Blocks, true)
			}
		}
	}
}

// keepCitedNotes keeps the note that a mark in the kept text leads to: <a href="#n1">[1]</a> … <li id=n1>.
func (s *selection) keepCitedNotes() {
	const noteBlocks = 4
	var cited map[string]bool
	for i := range s.Elements {
		e := &s.Elements[i]
		if e.Blocks.Len() == 0 || e.Blocks.Len() > noteBlocks {
			continue
		}
		if first := &s.Blocks[e.Blocks.First]; first.LinkedWithin > 0 && s.keep[e.Blocks.First] && isNoteMark(e.Node) {
			if cited == nil {
				cited = map[string]bool{}
			}
			cited[tree.Attr(e.Node, "href")[1:]] = true
		} else if cited != nil && first.Rank == 0 && cited[tree.Attr(e.Node, "id")] {
			s.set(e.Blocks, true)
		}
	}
}

// isNoteMark reports whether n links to a place in the page, and is raised or stands in brackets.
func isNoteMark(n *html.Node) bool {
	const longest = 20 // bytes, as in "[Doodson21]"
	if href := tree.Attr(n, "href"); n.DataAtom != atom.A || len(href) < len("#1") || href[0] != '#' {
		return false
	}
	isRaised := n.Parent.DataAtom == atom.Sup || n.FirstChild.DataAtom == atom.Sup
	text := tree.Text(n, longest)
	return len(text) <= longest && (isRaised || strings.HasPrefix(text, "[") || tree.Attr(n, "role") == "doc-noteref")
}
