package xlsx

import (
	"cmp"
	"strconv"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/numfmt"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

type cellStyle struct {
	format numfmt.Format
	// isTiny and blends say that its text is too small to read, or in the colour behind it.
	isTiny, blends bool
	isStruck       bool
}

const (
	// mostStyles is Excel's own limit.
	mostStyles = 1 << 16
	// tokenBytes is the memory that each character of a format code takes, once parsed.
	tokenBytes = 32
	// noFill is the number of the fill that leaves a cell as white as the paper.
	noFill = 0
)

func (b *workbook) readStyles(root xmltree.Node) {
	codes, formats := map[int]string{}, map[int]numfmt.Format{}
	for n := range root.Child("numFmts").All("numFmt") {
		codes[n.Int("numFmtId", -1)] = n.Attr("formatCode")
	}
	fonts := readList(root.Child("fonts"), "font", readFont)
	fills := readList(root.Child("fills"), "fill", func(n xmltree.Node) xmltree.Node { return n.Child("patternFill") })
	b.styles = readList(root.Child("cellXfs"), "xf", func(n xmltree.Node) cellStyle {
		id := n.Int("numFmtId", 0)
		if _, found := formats[id]; !found && b.c.Spend(tokenBytes*len(codes[id])) {
			formats[id] = numfmt.Parse(cmp.Or(codes[id], numfmt.Builtin(id)))
		}
		font, fill := entryAt(fonts, n.Int("fontId", 0)), n.Int("fillId", noFill)
		style := cellStyle{format: formats[id], isTiny: font.isTiny, isStruck: font.isStruck}
		switch pattern := entryAt(fills, fill); {
		case style.format.HasColour(): // It overrules the font's.
		case fill == noFill:
			style.blends = isWhite(font.colour)
		case pattern.Attr("patternType") == "solid":
			style.blends = areAlike(font.colour, pattern.Child("fgColor"))
		}
		return style
	})
}

type font struct {
	isTiny, isStruck bool
	colour           xmltree.Node
}

func readFont(n xmltree.Node) font {
	size, err := strconv.ParseFloat(n.Child("sz").Attr("val"), 64)
	return font{isTiny: err == nil && size <= compose.TinyPoints, isStruck: isStruck(n), colour: n.Child("color")}
}

// isStruck reads a font, or the properties of a run.
func isStruck(font xmltree.Node) bool {
	strike := font.Child("strike")
	return strike.Exists() && ooxml.IsOn(strike)
}

// readList reads the children of one name, up to mostStyles of them.
func readList[T any](parent xmltree.Node, name string, read func(xmltree.Node) T) (list []T) {
	for n := range parent.All(name) {
		if len(list) == mostStyles {
			break
		}
		list = append(list, read(n))
	}
	return list
}

// entryAt returns the entry that a file names by its number, or the zero value if there is none.
func entryAt[T any](list []T, i int) (entry T) {
	if i >= 0 && i < len(list) {
		entry = list[i]
	}
	return entry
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
