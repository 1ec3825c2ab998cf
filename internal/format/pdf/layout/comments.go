package layout

import (
	"slices"
	"strings"
)

// quoteMarkedText gives each comment the words that it is on: "900" means little without the "500" that it marks.
func quoteMarkedText(comments []Comment, glyphs []Glyph) {
	lines := 0
	for i := range comments {
		c := &comments[i]
		lines += len(c.Lines)
		if len(c.Lines) > 0 && lines <= mostLinks {
			c.Quote = quote(glyphs, c.Lines)
		}
		c.Lines = nil
	}
}

// quote returns the start of the text in some areas, or "" if it runs from right to left, which is not in order yet.
func quote(glyphs []Glyph, areas []Rect) string {
	const longest = 80 // characters
	var chars []rune
	var before *Glyph
	for i := 0; i < len(glyphs) && len(chars) <= longest; i++ {
		g := &glyphs[i]
		if !slices.ContainsFunc(areas, func(area Rect) bool { return area.HoldsMiddleOf(g.Box) }) {
			continue
		}
		if isRightToLeft(g.Char) {
			return ""
		}
		if startsLine := before != nil && g.Angle == 0 && before.Y-g.Y > scriptShift*g.Size; g.Spaced || startsLine {
			chars = append(chars, ' ')
		}
		chars, before = append(chars, g.Char), g
	}
	if len(chars) > longest {
		chars = append(chars[:longest], '…')
	}
	return strings.Join(strings.Fields(new(fragmentBuilder).plainText(chars)), " ")
}
