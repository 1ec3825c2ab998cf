package visible

import (
	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/page/css"
	"github.com/safefetch/safefetch/internal/page/tree"
)

// backdrop remembers the colours behind the elements that were asked about.
type backdrop map[*html.Node]css.Colour

// inkIsLost reports whether n sets a text colour that cannot be told from what
// is surely behind it.
func (p *pruner) inkIsLost(n *html.Node, style css.Style, scope *html.Node) bool {
	if style.Ink == css.Unknown || style.On&css.PaintedText != 0 {
		return false
	}
	if style.Ink == css.Transparent {
		// A linked sheet may paint the letters with a gradient.
		return style.Set&(css.Paper|css.Picture) == 0 && (!p.page.designed || !tree.HasAttr(n, "class")) ||
			style.Paper == css.Transparent && style.On&css.Picture == 0
	}
	paper, own := p.paperOf(n, style)
	if !own {
		paper = p.behind(n.Parent, scope)
	}
	return style.Ink.Blends(paper)
}

// paperOf returns n's background, unless it lets its parent's show.
func (p *pruner) paperOf(n *html.Node, style css.Style) (paper css.Colour, own bool) {
	switch {
	case style.On&css.Picture != 0:
		return css.Unknown, true
	case style.Set&css.Paper != 0 && style.Paper != css.Transparent:
		return style.Paper, true
	}
	// What is positioned may lie over a picture, and a linked sheet may give a
	// background to whatever has a name.
	return css.Unknown, style.On&css.Positioned != 0 ||
		p.page.designed && (tree.HasAttr(n, "class") || tree.HasAttr(n, "id") || n.Parent.Type == html.DocumentNode)
}

func (p *pruner) behind(n, scope *html.Node) css.Colour {
	if n == nil || n.Type != html.ElementNode {
		return css.White
	}
	paper, known := p.backdrop[n]
	if known {
		return paper
	}
	paper, own := p.paperOf(n, p.style(n, readAttributes(n), scope))
	if !own {
		paper = p.behind(n.Parent, scope)
	}
	if p.backdrop == nil {
		p.backdrop = backdrop{}
	}
	p.backdrop[n] = paper
	return paper
}
