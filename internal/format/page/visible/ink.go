package visible

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// inkIsLost reports whether n sets a text colour that cannot be told from what
// is surely behind it.
func (p *pruner) inkIsLost(n *html.Node, style css.Style, scope *html.Node) bool {
	if style.Ink == css.Unknown || style.On&css.PaintedText != 0 || n.Namespace == "svg" {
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

// hasOwnInk reports whether a browser draws n's text in another colour than its parent's.
func hasOwnInk(n *html.Node) bool {
	switch n.DataAtom {
	case atom.A, atom.Button, atom.Textarea, atom.Select, atom.Mark, atom.Dialog:
		return true
	}
	return n.Namespace == "svg"
}

// inkIn returns the colour that the page's styles give n's text. The default is
// not taken for black: a script, a dark scheme or a feed's site may change it.
func (p *pruner) inkIn(n *html.Node) css.Colour {
	if n == nil || n.Type != html.ElementNode {
		return css.Unknown
	}
	ink, known := p.inks[n]
	if known {
		return ink
	}
	switch style := p.style(n, readAttributes(n), nil); {
	case style.On&css.PaintedText != 0:
	case style.Set&css.Ink != 0:
		ink = style.Ink
	case !hasOwnInk(n):
		ink = p.inkIn(n.Parent)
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
