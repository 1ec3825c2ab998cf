package layout

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/safefetch/safefetch/internal/document"
)

// facing is the glyphs that ran at an angle, in degrees, turned so that they run to the right.
type facing struct {
	glyphs []Glyph
	angle  int
}

// byDirection groups glyphs by the way that they run, the commonest first.
func byDirection(glyphs []Glyph) []facing {
	turnVerticalWriting(glyphs)
	if !slices.ContainsFunc(glyphs, func(g Glyph) bool { return degrees(g.Angle) != 0 }) {
		return []facing{{glyphs, 0}}
	}
	groups := map[int][]Glyph{}
	for _, g := range glyphs {
		angle := degrees(g.Angle)
		groups[angle] = append(groups[angle], turned(g, angle))
	}
	var ordered []facing
	for _, angle := range slices.Sorted(maps.Keys(groups)) {
		ordered = append(ordered, facing{groups[angle], angle})
	}
	slices.SortStableFunc(ordered, func(a, b facing) int { return cmp.Compare(len(b.glyphs), len(a.glyphs)) })
	return ordered
}

// These are in degrees.
const rightAngle, halfTurn, fullTurn = 90, 180, 360

// degrees rounds an angle, and takes the slight skew of a scan for none.
func degrees(radians float32) int {
	if radians == 0 {
		return 0
	}
	const mostSkew = 8 // degrees
	angle := float64(radians) * halfTurn / math.Pi
	if square := rightAngle * math.Round(angle/rightAngle); math.Abs(angle-square) < mostSkew {
		angle = square
	}
	return (int(math.Round(angle)) + fullTurn) % fullTurn
}

func turned(g Glyph, angle int) Glyph {
	origin, box := turnedBox(Rect{g.X, g.Y, g.X, g.Y}, angle), turnedBox(g.Box, angle)
	g.X, g.Y = origin.Left, origin.Bottom
	g.Box = Rect{box.Left, g.Y, box.Right, g.Y + g.Size}
	return g
}

// turnedBox returns where r stands once the page is turned so that text at angle runs to the right.
func turnedBox(r Rect, angle int) Rect {
	if angle == 0 {
		return r
	}
	sin64, cos64 := math.Sincos(float64(angle) * math.Pi / halfTurn)
	sin, cos := float32(sin64), float32(cos64)
	x, y := r.middle()*cos+r.middleY()*sin, r.middleY()*cos-r.middle()*sin
	halfWidth, halfHeight := (abs(r.Width()*cos)+abs(r.Height()*sin))/2, (abs(r.Width()*sin)+abs(r.Height()*cos))/2
	return Rect{x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight}
}

// turnVerticalWriting finds Chinese or Japanese that runs down the page in upright
// glyphs, and gives it the angle of text that is turned clockwise. Its lines then
// follow each other from right to left, as they should.
func turnVerticalWriting(glyphs []Glyph) {
	const (
		sameLine, widestAdvance         = 0.1, 1.2      // ems between glyphs side by side
		sameColumn, leastDrop, mostDrop = 0.6, 0.3, 1.6 // ems between glyphs under each other
		fewestDownward                  = 3             // glyphs of a font, more than those side by side
	)
	isBeside := func(i int) bool {
		if i == 0 || i == len(glyphs) {
			return false
		}
		before, g := &glyphs[i-1], &glyphs[i]
		return abs(before.Y-g.Y) < sameLine*g.Size && abs(before.X-g.X) < widestAdvance*g.Size
	}
	for i := 1; i < len(glyphs); i++ {
		above, g := &glyphs[i-1], &glyphs[i]
		if !document.IsChineseOrJapanese(g.Char) || degrees(g.Angle) != 0 {
			continue
		}
		drop := above.Y - g.Y
		if isUnder := abs(g.X-above.X) < sameColumn*g.Size && drop > leastDrop*g.Size && drop < mostDrop*g.Size; isUnder {
			g.Font.downward++
		} else if isBeside(i) {
			g.Font.downward--
		}
	}
	for i := range glyphs {
		if g := &glyphs[i]; g.Font.downward >= fewestDownward && degrees(g.Angle) == 0 && !isBeside(i) && !isBeside(i+1) {
			g.Angle, g.X = -math.Pi/2, g.Box.middle()-g.Size/2
		}
	}
}
