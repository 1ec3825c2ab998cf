package visible

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// blendsIn reports whether n's style gives its text a colour that cannot be told from what is surely behind it.
func (p *pruner) blendsIn(n *html.Node, style css.Style, in scope) bool {
	// In <body style="color:#345"><p style="background:#345">, it is the background that hides.
	setsOnlyBackground := style.Sets(css.BackgroundColour) && !style.Sets(css.TextColour) && style.Background != css.Transparent
	if setsOnlyBackground && !p.page.hasUnknownStyles && in == documentScope {
		style.Text = p.textColourOf(n)
	}
	if style.Text == css.Unknown || style.Has(css.PaintedText) || n.Namespace == "svg" {
		return false
	}
	if style.Text == css.Transparent {
		// Transparent letters are also how a heading shows a gradient, which a linked sheet may give it.
		mayHaveGradient := style.Sets(css.BackgroundColour|css.BackgroundImage) || p.page.hasUnknownStyles && tree.HasAttr(n, "class")
		surelyHasNone := style.Background == css.Transparent && !style.Has(css.BackgroundImage)
		return !mayHaveGradient || surelyHasNone
	}
	return style.Text.Blends(p.backgroundWith(n, style, in))
}

// backgroundWith returns the colour behind the text of n, whose style is given.
func (p *pruner) backgroundWith(n *html.Node, style css.Style, in scope) css.Colour {
	switch {
	case style.Has(css.BackgroundImage):
		return css.Unknown
	case style.Sets(css.BackgroundColour) && style.Background != css.Transparent:
		return style.Background
	case style.Has(css.Positioned): // it may lie over a picture
		return css.Unknown
	case p.page.hasUnknownStyles && (tree.HasAttr(n, "class") || tree.HasAttr(n, "id") || n.Parent.Type == html.DocumentNode):
		return css.Unknown // a linked sheet may give a background to whatever has a name
	}
	return p.backgroundOf(n.Parent, in)
}

func (p *pruner) backgroundOf(n *html.Node, in scope) css.Colour {
	if n == nil || n.Type != html.ElementNode {
		return css.White
	}
	colour, known := p.backgrounds[n]
	if !known {
		colour = p.backgroundWith(n, p.style(n, readAttributes(n), in), in)
		remember(&p.backgrounds, n, colour)
	}
	return colour
}

// hasDefaultColour reports whether a browser draws n's text in another colour than its parent's.
func hasDefaultColour(n *html.Node) bool {
	switch n.DataAtom {
	case atom.A, atom.Button, atom.Textarea, atom.Select, atom.Mark, atom.Dialog:
		return true
	}
	return n.Namespace == "svg"
}

// textColourOf returns the colour that the page's styles give n's text. The default is
// not taken for black: a script, a dark scheme or a feed's site may change it.
func (p *pruner) textColourOf(n *html.Node) css.Colour {
	if n == nil || n.Type != html.ElementNode {
		return css.Unknown
	}
	colour, known := p.textColours[n]
	if known {
		return colour
	}
	switch style := p.style(n, readAttributes(n), documentScope); {
	case style.Has(css.PaintedText):
	case style.Sets(css.TextColour):
		colour = style.Text
	case !hasDefaultColour(n):
		colour = p.textColourOf(n.Parent)
	}
	remember(&p.textColours, n, colour)
	return colour
}

// remember keeps what was worked out about n, if n may have elements under it to ask again.
func remember[V css.Colour | *definitions](memory *map[*html.Node]V, n *html.Node, value V) {
	if !hasStructure(n) {
		return
	}
	if *memory == nil {
		*memory = map[*html.Node]V{}
	}
	(*memory)[n] = value
}
