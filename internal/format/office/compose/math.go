package compose

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/markup"
)

// MaxFormulaNodes is the most XML nodes in a formula that is translated. One that fills a page has a few thousand.
const MaxFormulaNodes = 50_000

// Math writes a formula that is given in MathML, on a line of its own if display is set.
func (c *Composer) Math(math *html.Node, display bool) {
	tex := markup.TeX(MathElement("math", math))
	if strings.TrimSpace(tex) == "" || !c.Spend(len(tex)) {
		return
	}
	c.startContent()
	c.setStyle(0)
	switch {
	case c.line.code != nil:
		c.line.code.WriteString(tex)
	case display:
		c.w.MathBlock(tex)
	default:
		c.w.Math(tex)
	}
}

// MathElement returns a MathML element with those of the children that are not nil.
func MathElement(name string, children ...*html.Node) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: name}
	for _, child := range children {
		if child != nil {
			n.AppendChild(child)
		}
	}
	return n
}

// MathText returns the text in a MathML element.
func MathText(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }
