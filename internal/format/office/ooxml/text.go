package ooxml

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// Runs writes the content of a paragraph of a shape or a slide, an a:p.
func (p *Part) Runs(c *compose.Composer, paragraph xmltree.Node, on Ground) {
	for n := range c.Children(paragraph) {
		switch n.Name() {
		case "r", "fld":
			properties := n.Child("rPr")
			c.StartLink(p.URL(properties.Child("hlinkClick").PrefixedAttr("id")))
			text := inSymbolFont(properties.Child("sym").Attr("typeface"), n.Child("t").Text())
			c.Text(InFont(properties.Child("latin").Attr("typeface"), text), runFormat(properties, on))
		case "br":
			c.Text("\n", compose.Format{})
		case "m":
			c.EndLink()
			Equation(c, n.First())
		case "AlternateContent":
			p.Runs(c, Alternative(n), on)
		}
	}
}

func runFormat(properties xmltree.Node, on Ground) (f compose.Format) {
	if properties.Bool("b") {
		f.Style |= document.Strong
	}
	if properties.Bool("i") {
		f.Style |= document.Emphasis
	}
	if IsCodeFont(properties.Child("latin").Attr("typeface")) {
		f.Style |= document.Code
	}
	if strike := properties.Attr("strike"); strike != "" && strike != "noStrike" {
		f.Style |= document.Strike
	}
	if rise := strings.TrimSuffix(properties.Attr("baseline"), "%"); strings.HasPrefix(rise, "-") {
		f.Script = compose.Lowered
	} else if rise != "" && rise != "0" {
		f.Script = compose.Raised
	}
	const hundredths, usualPoints = 100, 18
	isTiny := properties.Int("sz", usualPoints*hundredths) <= compose.TinyPoints*hundredths
	isClear := properties.Child("noFill").Exists() || properties.Child("solidFill").Find("alpha").Attr("val") == "0"
	isOutlined := properties.Child("ln", "solidFill").Exists()
	f.Hidden = isTiny || !isOutlined && (isClear || on.hides(properties))
	return f
}

// Paragraphs writes the paragraphs of a shape's text, as plain ones.
func (p *Part) Paragraphs(c *compose.Composer, body xmltree.Node, as compose.Paragraph) {
	for paragraph := range body.All("p") {
		c.Paragraph(as, func() { p.Runs(c, paragraph, Ground{}) })
	}
}

// Words returns the text of all the runs in n, with a space after each paragraph.
func Words(n xmltree.Node) string {
	var text strings.Builder
	for paragraph := range n.Descendants("p") {
		for t := range paragraph.Descendants("t") {
			text.WriteString(t.Text())
		}
		text.WriteByte(' ')
	}
	return strings.TrimSpace(text.String())
}

// Description returns the alternative text in a drawing's properties, a cNvPr or a docPr.
func Description(properties xmltree.Node) string {
	return cmp.Or(properties.Attr("descr"), properties.Attr("title"))
}

// IsOn reads a switch that is there, such as <w:b/> or <w:b w:val="0"/>.
func IsOn(n xmltree.Node) bool {
	value := n.Attr("val")
	return value != "0" && value != "false" && value != "off"
}
