package layout

import (
	"cmp"
	"slices"
	"unicode"
)

// flattenFractions sets each fraction on the line that it stands in, as "(a + b)/2". Its
// parts would otherwise be read as the lines above and below.
func flattenFractions(glyphs []Glyph, shapes []Shape) []Glyph {
	const (
		mostBars, mostGlyphs = 100, 20_000
		thickestBar          = 1.5 // points
	)
	if len(glyphs) > mostGlyphs || !slices.ContainsFunc(glyphs, func(g Glyph) bool { return g.Font.math || isMathematical(g.Char) }) {
		return glyphs
	}
	var bars []Rect
	for _, s := range shapes {
		if s.Kind == Rule && s.Box.Height() < thickestBar && s.Box.Width() > s.Box.Height() && len(bars) < mostBars {
			bars = append(bars, s.Box)
		}
	}
	slices.SortStableFunc(bars, func(a, b Rect) int { return cmp.Compare(a.Width(), b.Width()) }) // the inner ones first
	for _, bar := range bars {
		glyphs = flattenFraction(glyphs, bar)
	}
	return glyphs
}

// mathAxis is how far above the baseline a fraction's bar stands.
const mathAxis = 0.26

// flattenFraction changes nothing unless the rule is a fraction's bar: it is level with the middle of a
// glyph right beside it, which the rule over a table's total is not, and as wide as what it divides.
func flattenFraction(glyphs []Glyph, bar Rect) []Glyph {
	const (
		mostOverlap, widestGap, offAxis = 0.1, 0.7, 0.08 // ems, of the glyph beside the bar
		// How far from the bar the middle of a glyph stands, in ems: to set the parts' size, to be in a part, and as a root's sign.
		sizingReach, partReach, rootReach = 1.15, 1.18, 1.8
	)
	y := bar.middleY()
	at := slices.IndexFunc(glyphs, func(g Glyph) bool {
		gap := max(bar.Left-g.Box.Right, g.Box.Left-bar.Right)
		adjoins := gap > -mostOverlap*g.Size && gap < widestGap*g.Size
		return g.Char != ' ' && g.Angle == 0 && adjoins && abs(y-g.Y-mathAxis*g.Size) < offAxis*g.Size
	})
	if at < 0 {
		return glyphs
	}
	beside := glyphs[at]
	isWithin := func(g Glyph, reach float32) bool {
		return g.Box.middle() > bar.Left && g.Box.middle() < bar.Right && abs(g.Y+mathAxis*g.Size-y) < reach
	}
	// The scripts of its parts stand farther from the bar, for their size, than the parts do.
	var size float32
	for _, g := range glyphs {
		if isWithin(g, sizingReach*g.Size) {
			size = max(size, g.Size)
		}
	}
	isPart := func(g Glyph) bool {
		return isWithin(g, partReach*size) || g.Char == '√' && g.Y > y && isWithin(g, rootReach*size)
	}
	var above, below []Glyph
	for _, g := range glyphs {
		if isPart(g) && g.Char != ' ' && g.Y > y {
			above = append(above, g)
		} else if isPart(g) && g.Char != ' ' {
			below = append(below, g)
		}
	}
	if len(above) == 0 || len(below) == 0 {
		return glyphs
	}
	numerator, denominator := extentOf(above), extentOf(below)
	isCentered := abs(numerator.middle()-bar.middle())+abs(denominator.middle()-bar.middle()) < beside.Size/2
	fillsBar := abs(max(numerator.Width(), denominator.Width())-bar.Width()) <= beside.Size/2
	if !isCentered || !fillsBar {
		return glyphs
	}
	slash := beside
	slash.Char, slash.Spaced = '/', false
	flat := slices.Concat(onLine(above, beside), []Glyph{slash}, onLine(below, beside))
	step := bar.Width() / float32(len(flat))
	for i := range flat {
		g := &flat[i]
		g.X = bar.Left + float32(i)*step
		g.Box.Left, g.Box.Right = g.X, g.X+step
	}
	first := slices.IndexFunc(glyphs, isPart)
	return slices.Insert(slices.DeleteFunc(glyphs, isPart), first, flat...)
}

func extentOf(glyphs []Glyph) Rect {
	box := glyphs[0].Box
	for i := range glyphs {
		box = box.Union(glyphs[i].Box)
	}
	return box
}

// onLine moves a numerator or denominator to the baseline and size of a glyph, in brackets unless it is one term.
func onLine(part []Glyph, line Glyph) (moved []Glyph) {
	slices.SortStableFunc(part, func(a, b Glyph) int { return cmp.Compare(a.X, b.X) })
	// A root's sign hangs from its bar, so its own baseline says nothing.
	weight := func(g Glyph) float32 { return g.Size / float32(1+oneIf(g.Char == '√')) }
	main := slices.MaxFunc(part, func(a, b Glyph) int { return cmp.Compare(weight(a), weight(b)) })
	scale := line.Size / main.Size
	sign := func(char rune) Glyph {
		g := line
		g.Char, g.Spaced = char, false
		return g
	}
	for i, g := range part {
		if i > 0 && gapBetween(&part[i-1], &g) > mathGap {
			moved = append(moved, sign(' '))
		}
		if g.Char == '√' {
			g.Y = main.Y
		}
		g.Y, g.Size, g.Spaced = line.Y+(g.Y-main.Y)*scale, g.Size*scale, false
		moved = append(moved, g)
	}
	isNumber := !slices.ContainsFunc(part, func(g Glyph) bool { return !unicode.IsDigit(g.Char) && g.Char != '.' })
	if isOneSymbol := countFunc(part, func(g Glyph) bool { return sameSize(g.Size, main.Size) }) == 1; isNumber || isOneSymbol {
		return moved
	}
	return slices.Concat([]Glyph{sign('(')}, moved, []Glyph{sign(')')})
}
