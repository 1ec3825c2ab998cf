// Package xlsx reads Excel workbooks. No formula is worked out: a cell shows the result that the file keeps.
package xlsx

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/numfmt"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

type workbook struct {
	c      *compose.Composer
	shared []string
	// rich has the numbers of the shared strings that colour parts of themselves.
	rich     map[int]bool
	styles   []cellStyle
	from1904 bool
}

type cellStyle struct {
	format numfmt.Format
	// isTiny and blends say that its text is too small to read, or in the colour behind it.
	isTiny, blends bool
}

// Write writes the workbook in main.
func Write(c *compose.Composer, main *ooxml.Part) {
	b := &workbook{c: c, rich: map[int]bool{}, from1904: main.Root.Child("workbookPr").Bool("date1904")}
	b.readStyles(main.Related("styles"))
	for item := range main.Related("sharedStrings").All("si") {
		if !c.Keep() {
			return
		}
		if item.Find("color").Exists() {
			b.rich[len(b.shared)] = true
		}
		b.shared = append(b.shared, richText(item))
	}
	for n := range main.Root.Child("sheets").All("sheet") {
		if c.Stopped() {
			return
		}
		part, state := main.Open(main.Name(n.PrefixedAttr("id"))), n.Attr("state")
		s := &sheet{workbook: b, part: part, hidden: state == "hidden" || state == "veryHidden"}
		if s.hidden {
			c.HiddenSheet(n.Attr("name"))
			s.read()
			continue
		}
		c.SheetHeading(n.Attr("name"))
		if !part.Root.Exists() {
			c.Missing()
		}
		s.read()
		isChart := part.Root.Name() == "chartsheet"
		part.Root = xmltree.Node{} // The tree is as large as all that is yet to be made of it.
		c.Sheet(&s.shown)
		drawings(c, part.Open(part.First("drawing")), isChart)
	}
}

func (b *workbook) readStyles(root xmltree.Node) {
	const mostStyles = 1 << 16 // Excel's own limit.
	codes, formats := map[int]string{}, map[int]numfmt.Format{}
	for n := range root.Child("numFmts").All("numFmt") {
		codes[n.Int("numFmtId", -1)] = n.Attr("formatCode")
	}
	type font struct {
		isTiny bool
		colour xmltree.Node
	}
	var fonts []font
	for n := range root.Child("fonts").All("font") {
		size, err := strconv.ParseFloat(n.Child("sz").Attr("val"), 64)
		fonts = append(fonts, font{isTiny: err == nil && size <= compose.TinyPoints, colour: n.Child("color")})
		if len(fonts) == mostStyles {
			break
		}
	}
	var fills []xmltree.Node
	for n := range root.Child("fills").All("fill") {
		if len(fills) < mostStyles {
			fills = append(fills, n.Child("patternFill"))
		}
	}
	for n := range root.Child("cellXfs").All("xf") {
		var style cellStyle
		if i := n.Int("fontId", 0); i >= 0 && i < len(fonts) {
			style.isTiny = fonts[i].isTiny
			if fill := n.Int("fillId", 0); fill == 0 {
				style.blends = isWhite(fonts[i].colour)
			} else if fill > 0 && fill < len(fills) && fills[fill].Attr("patternType") == "solid" {
				style.blends = areAlike(fonts[i].colour, fills[fill].Child("fgColor"))
			}
		}
		id := n.Int("numFmtId", 0)
		if _, found := formats[id]; !found && b.c.Spend(32*len(codes[id])) { // That is the memory of its tokens.
			formats[id] = numfmt.Parse(cmp.Or(codes[id], numfmt.Builtin(id)))
		}
		style.format = formats[id]
		style.blends = style.blends && !style.format.HasColour()
		b.styles = append(b.styles, style)
		if len(b.styles) == mostStyles {
			break
		}
	}
}

func isWhite(colour xmltree.Node) bool {
	isPaper := colour.Attr("theme") == "0" && colour.Attr("tint") == ""
	return isPaper || compose.IsWhite(colour.Attr("rgb"))
}

// areAlike reports whether two colours, each by its value or its place in the theme, look the same.
func areAlike(a, b xmltree.Node) bool {
	isOneOfTheme := a.Attr("theme") != "" && a.Attr("theme") == b.Attr("theme")
	return a.Attr("tint") == b.Attr("tint") && (isOneOfTheme || compose.Blends(a.Attr("rgb"), b.Attr("rgb")))
}

// richText returns the text of a string, less its phonetic readings.
func richText(item xmltree.Node) string {
	if plain := item.First(); plain.Name() == "t" && !item.Child("r").Exists() {
		return unescape(plain.Text())
	}
	var text strings.Builder
	for n := range item.Children() {
		switch n.Name() {
		case "t":
			text.WriteString(n.Text())
		case "r":
			run := n.Child("t").Text()
			// A note's mark after a figure must not become one more digit.
			if position := n.Child("rPr", "vertAlign").Attr("val"); run != "" && (position == "superscript" || position == "subscript") {
				before, _ := utf8.DecodeLastRuneInString(text.String())
				run = document.Script(position == "superscript", run, before, 0)
			}
			text.WriteString(run)
		}
	}
	return unescape(text.String())
}

// unescape reads the characters that XML cannot hold, which Excel writes as _x000D_.
func unescape(text string) string {
	const length = len("_x000D_")
	var out []byte
	for {
		at := strings.Index(text, "_x")
		if at < 0 || at+length > len(text) {
			break
		}
		if code, err := strconv.ParseUint(text[at+2:at+length-1], 16, 16); err == nil && text[at+length-1] == '_' {
			out, text = utf8.AppendRune(append(out, text[:at]...), rune(code)), text[at+length:]
		} else {
			out, text = append(out, text[:at+2]...), text[at+2:]
		}
	}
	if out == nil {
		return text
	}
	return string(out) + text
}

// drawings writes the text boxes on a sheet, and names its charts and pictures. The values
// of a chart are written only if it has the sheet to itself, since they are else in the cells beside it.
func drawings(c *compose.Composer, part *ooxml.Part, withValues bool) {
	for shape := range part.Root.Descendants("sp") {
		if shape.Child("nvSpPr", "cNvPr").Bool("hidden") {
			c.Hide(ooxml.Words(shape))
		} else {
			part.Paragraphs(c, shape.Child("txBody"), compose.Paragraph{})
		}
	}
	for chart := range part.Root.Descendants("chart") {
		part.Chart(c, chart, withValues)
	}
	for picture := range part.Root.Descendants("pic") {
		if properties := picture.Child("nvPicPr", "cNvPr"); !properties.Bool("hidden") {
			c.Paragraph(compose.Paragraph{}, func() { c.Picture(ooxml.Description(properties)) })
		}
	}
}
