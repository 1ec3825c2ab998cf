package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
)

func (c *converter) inline(n *html.Node, a attributes) {
	isNote := namesNote(a) || n.DataAtom == 0 && strings.HasSuffix(n.Data, "-footnote")
	if isNote && n.FirstChild != nil && c.note(n) {
		return
	}
	if n.Namespace == pricePart {
		c.pricePart(n, a)
		return
	}
	if c.inCode == 0 && standsApart(n, a) {
		c.w.Gap()
	}
	switch n.DataAtom {
	case atom.A:
		c.anchor(n)
	case atom.Strong, atom.B:
		if property(a.style, "font-weight") == "normal" { // Google Docs wraps all that is pasted from it so.
			c.children(n)
		} else {
			c.styled(n, document.Strong)
		}
	case atom.Em, atom.I:
		c.styled(n, document.Emphasis)
	case atom.Del, atom.S, atom.Strike:
		c.styled(n, document.Strike)
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		if n.DataAtom == atom.Kbd && n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.Kbd {
			c.w.Text(" ")
		}
		if c.inCode == 0 && c.heading == nil && isCodeBlock(n, a) {
			c.codeBlock(n)
		} else {
			c.codeSpan(n)
		}
	case atom.Br:
		c.w.Break()
	case atom.Img:
		c.image(n, a)
	case atom.Iframe, atom.Video, atom.Audio:
		c.embedded(n)
	case atom.Math:
		c.math(n)
	case atom.Sup:
		c.script(n, true)
	case atom.Sub:
		c.script(n, false)
	case atom.Ruby:
		c.ruby(n)
	case atom.Q:
		c.w.Text("“")
		c.children(n)
		c.w.Text("”")
	case atom.Input:
		c.input(n, a)
	case atom.Label:
		c.controlLabel(n)
	case atom.Select:
		c.dropDown(n)
	case atom.Progress:
		c.progress(n)
	case atom.Button, atom.Option, atom.Optgroup, atom.Div, atom.Svg:
		c.w.Gap()
		c.children(n)
		c.w.Gap()
	case atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Head, atom.Title, atom.Rp, atom.Datalist:
	default:
		c.span(n, a)
	}
}

func (c *converter) span(n *html.Node, a attributes) {
	switch {
	case a.named&namedBadge != 0 && c.inCode == 0: // API<span class="badge">Degraded</span>
		c.w.Gap()
		c.children(n)
		c.w.Gap()
	case n.DataAtom == atom.Span && c.inCode+c.inLabel == 0 && isMarkAgainstText(n, a):
		c.stepOver(n)
		c.text("[" + firstText(n) + "]")
	case n.DataAtom == atom.Span && (property(a.style, "vertical-align") == "super" || isOneOf(a.class, "sup", "superscript")):
		c.script(n, true)
	case n.DataAtom == atom.Span && (property(a.style, "vertical-align") == "sub" || a.class == "subscript"):
		c.script(n, false)
	case strings.Contains(a.style, "overline") || isOverlinedByClass(n, a):
		c.overlined(n)
	case a.named&namedIconFont != 0 && isIconName(n):
		c.w.Gap()
	case n.Namespace == "svg":
		c.w.Gap()
		c.children(n)
	default:
		c.children(n)
	}
}

func (c *converter) styled(n *html.Node, style document.Style) {
	if style != document.Strike && c.inCode+c.inLabel > 0 {
		c.children(n)
		return
	}
	if n.DataAtom == atom.I && isIconName(n) {
		c.w.Gap()
		return
	}
	c.w.Open(style)
	c.children(n)
	c.w.Close(style)
}

func (c *converter) codeSpan(n *html.Node) {
	c.w.Open(document.Code)
	c.inCode++
	c.children(n)
	c.inCode--
	c.w.Close(document.Code)
}
