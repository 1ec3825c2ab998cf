package layout

import (
	"cmp"
	"slices"
)

// struckAreas finds the words that a line is drawn through, as an old price is or a clause that was deleted.
// Such a line starts and ends with its words, which the line of a chart that crosses a label does not.
func struckAreas(glyphs []Glyph, shapes []Shape) (areas []LinkArea) {
	const (
		thickest        = 2.5       // points
		lowest, highest = 0.15, 0.5 // ems above the baseline
	)
	var lines []rule
	for _, s := range shapes {
		if s.Kind == Rule && s.Box.Height() < min(thickest, s.Box.Width()) && !s.Color.IsWhite() {
			lines = append(lines, rule{at: s.Box.middleY(), interval: interval{s.Box.Left, s.Box.Right}})
		}
	}
	slices.SortFunc(lines, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	for start := 0; start < len(glyphs) && len(lines) > 0 && len(areas) < mostLinks; {
		first, end := &glyphs[start], endOfLine(glyphs, start+1)
		crossing := between(lines, first.Y+lowest*first.Size, first.Y+highest*first.Size)
		for _, line := range crossing[:min(len(crossing), mostCells)] {
			if box, isStruck := struckBy(line, glyphs[start:end]); isStruck {
				areas = append(areas, LinkArea{Box: box, IsStruck: true})
			}
		}
		start = end
	}
	return areas
}

// struckBy returns the area of the glyphs of one baseline that a line strikes out.
func struckBy(line rule, glyphs []Glyph) (box Rect, found bool) {
	const (
		overhang    = 0.7  // ems at either end, which is enough for a space
		leastFilled = 0.6  // of the line's length
		reach       = 0.25 // ems up and down, which takes in nothing of the lines above and below
	)
	var filled, size float32
	hasWord := false
	for i := range glyphs {
		g := &glyphs[i]
		if g.Char == ' ' || g.Angle != 0 || !line.holds(g.Box.middle()) {
			continue
		}
		if filled == 0 {
			box = g.Box
		}
		box, filled, size = box.Union(g.Box), filled+g.Box.Width(), g.Size
		hasWord = hasWord || isAlphanumeric(g.Char) && !g.Font.math
	}
	fits := box.Left-line.from < overhang*size && line.to-box.Right < overhang*size
	box.Bottom, box.Top = box.middleY()-reach*size, box.middleY()+reach*size
	return box, hasWord && fits && filled > leastFilled*line.length()
}
