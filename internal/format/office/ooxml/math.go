package ooxml

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// Equation writes an m:oMath, or the displayed equations of an m:oMathPara. They
// are restated in MathML, for which there is a translator to TeX.
func Equation(c *compose.Composer, n xmltree.Node) {
	switch {
	case n.Size() > compose.MaxFormulaNodes:
		c.Missing()
	case n.Name() == "oMath":
		c.Math(equation{c}.row(n), false)
	default:
		for math := range n.All("oMath") {
			c.Math(equation{c}.row(math), true)
		}
	}
}

type equation struct{ c *compose.Composer }

func (e equation) row(n xmltree.Node) *html.Node {
	row := compose.MathElement("mrow")
	for child := range n.Children() {
		if element := e.element(child); element != nil {
			row.AppendChild(element)
		}
	}
	if only := row.FirstChild; only != nil && only == row.LastChild {
		row.RemoveChild(only)
		return only
	}
	return row
}

// of returns a MathML element whose children are the named arguments of n.
func (e equation) of(name string, n xmltree.Node, arguments ...string) *html.Node {
	element := compose.MathElement(name)
	for _, argument := range arguments {
		element.AppendChild(e.row(n.Child(argument)))
	}
	return element
}

// each returns a MathML element that has a child for each of n's with one name.
func each(name string, n xmltree.Node, childName string, convert func(xmltree.Node) *html.Node) *html.Node {
	element := compose.MathElement(name)
	for child := range n.All(childName) {
		element.AppendChild(convert(child))
	}
	return element
}

func token(name, text string) *html.Node { return compose.MathElement(name, compose.MathText(text)) }

// property returns a property of n, such as the chr in an nary's naryPr.
func property(n xmltree.Node, name, otherwise string) string {
	if value, found := n.Child(n.Name()+"Pr", name).Lookup("val"); found {
		return value
	}
	return otherwise
}

func (e equation) element(n xmltree.Node) *html.Node {
	cell := func(n xmltree.Node) *html.Node { return compose.MathElement("mtd", e.row(n)) }
	switch name := n.Name(); name {
	case "r":
		return e.run(n)
	case "del", "moveFrom":
		e.c.Hide(n.Text())
		return nil
	case "f":
		return e.fraction(n)
	case "rad":
		if n.Child("deg").Text() == "" {
			return e.of("msqrt", n, "e")
		}
		return e.of("mroot", n, "e", "deg")
	case "sSub":
		return e.of("msub", n, "e", "sub")
	case "sSup":
		return e.of("msup", n, "e", "sup")
	case "sSubSup":
		return e.of("msubsup", n, "e", "sub", "sup")
	case "sPre":
		return compose.MathElement("mrow", e.of("msubsup", n, "nothing", "sub", "sup"), e.row(n.Child("e")))
	case "limLow":
		return e.of("munder", n, "e", "lim")
	case "limUpp":
		return e.of("mover", n, "e", "lim")
	case "nary":
		return e.operator(n)
	case "acc", "bar", "groupChr":
		return e.accent(n)
	case "d":
		fenced := each("mfenced", n, "e", e.row)
		fenced.Attr = []html.Attribute{
			{Key: "open", Val: property(n, "begChr", "(")}, {Key: "close", Val: property(n, "endChr", ")")},
			{Key: "separators", Val: property(n, "sepChr", "|")},
		}
		return fenced
	case "m":
		return each("mtable", n, "mr", func(n xmltree.Node) *html.Node { return each("mtr", n, "e", cell) })
	case "eqArr":
		return each("mtable", n, "e", func(n xmltree.Node) *html.Node { return compose.MathElement("mtr", cell(n)) })
	default:
		if name == "" || strings.HasSuffix(name, "Pr") {
			return nil
		}
		return e.row(n)
	}
}

func (e equation) run(n xmltree.Node) *html.Node {
	var text strings.Builder
	for t := range n.All("t") {
		text.WriteString(t.Text())
	}
	name := "mi"
	for properties := range n.All("rPr") { // One is the equation's, and one Word's.
		if vanish := properties.Child("vanish"); vanish.Exists() && IsOn(vanish) {
			e.c.Hide(text.String())
			return nil
		}
		if normal := properties.Child("nor"); normal.Exists() && IsOn(normal) {
			name = "mtext"
		}
	}
	if name == "mtext" {
		return token(name, text.String())
	}
	// An ampersand only aligns. Several signs in one run make a row, so that an exponent is seen to cover them all.
	signs := strings.ReplaceAll(text.String(), "&", "")
	if len([]rune(signs)) > 1 && strings.ContainsFunc(signs, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		name = "mrow"
	}
	return token(name, signs)
}

func (e equation) fraction(n xmltree.Node) *html.Node {
	fraction := e.of("mfrac", n, "num", "den")
	if property(n, "type", "") == "noBar" {
		fraction.Attr = []html.Attribute{{Key: "linethickness", Val: "0"}}
	}
	return fraction
}

// operator converts a sum, an integral or the like.
func (e equation) operator(n xmltree.Node) *html.Node {
	sign := token("mo", property(n, "chr", "∫"))
	switch below, above := n.Child("sub"), n.Child("sup"); {
	case below.Text() != "" && above.Text() != "":
		sign = compose.MathElement("msubsup", sign, e.row(below), e.row(above))
	case below.Text() != "":
		sign = compose.MathElement("msub", sign, e.row(below))
	case above.Text() != "":
		sign = compose.MathElement("msup", sign, e.row(above))
	}
	return compose.MathElement("mrow", sign, e.row(n.Child("e")))
}

func (e equation) accent(n xmltree.Node) *html.Node {
	mark, above := "¯", property(n, "pos", "bot") == "top"
	switch n.Name() {
	case "groupChr":
		mark = property(n, "chr", "⏟")
	case "acc": // Word names the combining mark, and MathML the one that stands alone.
		alone := strings.NewReplacer("\u0302", "^", "\u0303", "~", "\u0304", "¯", "\u0305", "¯", "\u0307", "˙", "\u0308", "¨")
		mark, above = alone.Replace(property(n, "chr", "\u0302")), true
	}
	if above {
		return compose.MathElement("mover", e.row(n.Child("e")), token("mo", mark))
	}
	return compose.MathElement("munder", e.row(n.Child("e")), token("mo", mark))
}
