package layout

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// byDirection groups glyphs by the way that they run, the commonest first, and
// turns each group so that it runs to the right.
func byDirection(glyphs []Glyph) [][]Glyph {
	turnVerticalWriting(glyphs)
	if !slices.ContainsFunc(glyphs, func(g Glyph) bool { return degrees(g.Angle) != 0 }) {
		return [][]Glyph{glyphs}
	}
	groups := map[int][]Glyph{}
	for _, g := range glyphs {
		angle := degrees(g.Angle)
		groups[angle] = append(groups[angle], turned(g, angle))
	}
	var ordered [][]Glyph
	for _, angle := range slices.Sorted(maps.Keys(groups)) {
		ordered = append(ordered, groups[angle])
	}
	slices.SortStableFunc(ordered, func(a, b []Glyph) int { return cmp.Compare(len(b), len(a)) })
	return ordered
}

// degrees rounds an angle, and takes the slight skew of a scan for none.
func degrees(radians float32) int {
	if radians == 0 {
		return 0
	}
	const mostSkew = 8 // degrees
	angle := float64(radians) * 180 / math.Pi
	if square := 90 * math.Round(angle/90); math.Abs(angle-square) < mostSkew {
		angle = square
	}
	return (int(math.Round(angle)) + 360) % 360
}

func turned(g Glyph, angle int) Glyph {
	sin64, cos64 := math.Sincos(float64(angle) * math.Pi / 180)
	sin, cos := float32(sin64), float32(cos64)
	g.X, g.Y = g.X*cos+g.Y*sin, g.Y*cos-g.X*sin
	middle := g.Box.middle()*cos + (g.Box.Bottom+g.Box.Top)/2*sin
	half := abs((g.Box.Right-g.Box.Left)/2*cos) + abs((g.Box.Top-g.Box.Bottom)/2*sin)
	g.Box = Rect{middle - half, g.Y, middle + half, g.Y + g.Size}
	return g
}

// turnVerticalWriting finds Chinese or Japanese that runs down the page in upright
// glyphs, and gives it the angle of text that is turned clockwise. Its lines then
// follow each other from right to left, as they should.
func turnVerticalWriting(glyphs []Glyph) {
	isBeside := func(i int) bool {
		if i == 0 || i == len(glyphs) {
			return false
		}
		before, g := &glyphs[i-1], &glyphs[i]
		return abs(before.Y-g.Y) < 0.1*g.Size && abs(before.X-g.X) < 1.2*g.Size
	}
	for i := 1; i < len(glyphs); i++ {
		above, g := &glyphs[i-1], &glyphs[i]
		if !isChineseOrJapanese(g.Char) || degrees(g.Angle) != 0 {
			continue
		}
		drop := above.Y - g.Y
		if isUnder := abs(g.X-above.X) < 0.6*g.Size && drop > 0.3*g.Size && drop < 1.6*g.Size; isUnder {
			g.Font.downward++
		} else if isBeside(i) {
			g.Font.downward--
		}
	}
	for i := range glyphs {
		if g := &glyphs[i]; g.Font.downward > 2 && degrees(g.Angle) == 0 && !isBeside(i) && !isBeside(i+1) {
			g.Angle, g.X = -math.Pi/2, g.Box.middle()-g.Size/2
		}
	}
}
