package layout

import (
	"cmp"
	"slices"
	"sort"
)

// struckAreas finds the words that a line is drawn through, as an old price is or a clause that was deleted.
// Such a line starts and ends with its words, which the line of a chart that crosses a label does not.
func struckAreas(glyphs []Glyph, shapes []Shape) (areas []LinkArea) {
	const (
		thickest        = 12        // points, in the largest type
		lowest, highest = 0.15, 0.5 // ems above the baseline
	)
	var lines []*Shape
	for i := range shapes {
		if s := &shapes[i]; (s.Kind == Rule || s.Kind == Shade) && s.Box.Height() < min(thickest, s.Box.Width()) {
			lines = append(lines, s)
		}
	}
	slices.SortFunc(lines, func(a, b *Shape) int { return cmp.Compare(a.Box.middleY(), b.Box.middleY()) })
	firstAbove := func(y float32) int {
		return sort.Search(len(lines), func(i int) bool { return lines[i].Box.middleY() >= y })
	}
	for start := 0; start < len(glyphs) && len(lines) > 0 && len(areas) < mostLinks; {
		first, end := &glyphs[start], endOfLine(glyphs, start+1)
		from, to := firstAbove(first.Y+lowest*first.Size), firstAbove(first.Y+highest*first.Size)
		for i := from; i < min(to, from+mostCells); i++ {
			if box, isStruck := struckBy(lines[i], glyphs[start:end]); isStruck {
				areas = append(areas, LinkArea{Box: box, IsStruck: true})
			}
		}
		start = end
	}
	return areas
}

// struckBy returns the area of the glyphs of one baseline that a line strikes out.
func struckBy(line *Shape, glyphs []Glyph) (box Rect, found bool) {
	const (
		overhang    = 0.7  // ems at one end, which is enough for a space
		wings       = 0.35 // ems at both ends, where no space is typed: a dimension line runs through "25 mm" so
		leastFilled = 0.6  // of the line's length
		reach       = 0.25 // ems up and down, which takes in nothing of the lines above and below
	)
	var filled, size float32
	hasWord, along, typed := false, interval{line.Box.Left, line.Box.Right}, nowhere()
	for i := range glyphs {
		g := &glyphs[i]
		if g.Angle != 0 || !along.holds(g.Box.middle()) {
			continue
		}
		typed = interval{min(typed.from, g.Box.Left), max(typed.to, g.Box.Right)}
		if g.Char == ' ' {
			continue
		}
		if filled == 0 {
			box = g.Box
		}
		box, filled, size = box.Union(g.Box), filled+g.Box.Width(), g.Size
		hasWord = hasWord || isAlphanumeric(g.Char) && !g.Font.math && canStrike(line, g)
	}
	fits := max(box.Left-along.from, along.to-box.Right) < overhang*size
	hasWings := min(typed.from-along.from, along.to-typed.to) > wings*size
	box.Bottom, box.Top = box.middleY()-reach*size, box.middleY()+reach*size
	return box, hasWord && fits && !hasWings && filled > leastFilled*along.length()
}

// canStrike reports whether a line is thin enough for a glyph, and shows where it does: a white one only with pale type.
func canStrike(line *Shape, g *Glyph) bool {
	const thickest, thickestInEms = 2.5, 0.13 // the first in points
	return line.Box.Height() < max(thickest, thickestInEms*g.Size) && (!line.Color.IsWhite() || g.Color.IsPale())
}
