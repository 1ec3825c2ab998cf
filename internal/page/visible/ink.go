package visible

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/page/css"
	"github.com/safefetch/safefetch/internal/page/tree"
)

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
	paper, known := p.papers[n]
	if known {
		return paper
	}
	paper, own := p.paperOf(n, p.style(n, readAttributes(n), scope))
	if !own {
		paper = p.behind(n.Parent, scope)
	}
	remember(&p.papers, n, paper)
	return paper
}

// inkIn returns the colour of n's text on a page whose styles are all known.
func (p *pruner) inkIn(n, scope *html.Node) css.Colour {
	if n == nil || n.Type != html.ElementNode {
		return css.Black
	}
	ink, known := p.inks[n]
	if known {
		return ink
	}
	switch style := p.style(n, readAttributes(n), scope); {
	case style.Set&css.Ink != 0:
		ink = style.Ink
	case n.DataAtom == atom.A || style.On&css.Picture != 0: // a link has its own colour, and so has a dark scheme
		ink = css.Unknown
	default:
		ink = p.inkIn(n.Parent, scope)
	}
	remember(&p.inks, n, ink)
	return ink
}

// remember keeps what was worked out about n, if n may have elements under it to ask again.
func remember[V css.Colour | *definitions](memory *map[*html.Node]V, n *html.Node, value V) {
	if n.FirstChild == n.LastChild && (n.FirstChild == nil || n.FirstChild.Type == html.TextNode) {
		return
	}
	if *memory == nil {
		*memory = map[*html.Node]V{}
	}
	(*memory)[n] = value
}
