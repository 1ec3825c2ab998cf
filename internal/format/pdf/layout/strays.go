package layout

import (
	"cmp"
	"slices"
)

// placeStrayScripts moves each superscript and subscript that is drawn out of turn to the text that it touches.
// Chromium draws those of a Bootstrap page last: "H O" and then the "2" that stands in the gap.
func placeStrayScripts(glyphs []Glyph) []Glyph {
	strays, ends, starts := looseEnds(glyphs)
	if len(strays) == 0 {
		return glyphs
	}
	rights := sortedSides(glyphs, ends, func(box Rect) float32 { return box.Right })
	lefts := sortedSides(glyphs, starts, func(box Rect) float32 { return box.Left })
	// moves are by the index of the glyph that the scripts go before.
	moves, lastMoved, lastPlace := map[int][]span{}, -1, 0
	for _, s := range strays {
		place, found := placeOfScript(glyphs[s.start:s.end], rights, lefts)
		if !found && s.start == lastMoved && areStacked(&glyphs[s.start-1], &glyphs[s.start]) {
			place, found = lastPlace, true
		}
		if found {
			moves[place], lastMoved, lastPlace = append(moves[place], s), s.end, place
		}
	}
	if len(moves) == 0 {
		return glyphs
	}
	return withScriptsMoved(glyphs, moves)
}

func withScriptsMoved(glyphs []Glyph, moves map[int][]span) []Glyph {
	isMoved := make([]bool, len(glyphs))
	for _, scripts := range moves {
		for _, s := range scripts {
			copy(isMoved[s.start:], slices.Repeat([]bool{true}, s.count()))
		}
	}
	placed, afterScript := make([]Glyph, 0, len(glyphs)), false
	// PDFium takes the jump to a script, and the room that is left for it, for spaces.
	add := func(g Glyph, isScript bool) {
		if (isScript || afterScript) && len(placed) > 0 {
			g.Spaced = gapBetween(&placed[len(placed)-1], &g) > wordGap
		}
		placed, afterScript = append(placed, g), isScript
	}
	for i := range len(glyphs) + 1 {
		for _, s := range moves[i] {
			for _, g := range glyphs[s.start:s.end] {
				add(g, true)
			}
		}
		if i < len(glyphs) && !isMoved[i] {
			add(glyphs[i], false)
		}
	}
	return placed
}

// touch reports whether g stands right after before, on its line or as a script.
func touch(before, g *Glyph) bool {
	size := max(before.Size, g.Size)
	return abs(g.Box.Left-before.Box.Right) < wordGap*size && abs(g.Y-before.Y) < stackedShift*size
}

// followsInTurn reports whether g is the next word after before, or a script that is drawn in its turn, as the A of LaTeX's logo is.
func followsInTurn(before, g *Glyph) bool {
	const reach = 0.45 // ems
	isNear := abs(gapBetween(before, g)) < reach && abs(g.Y-before.Y) < stackedShift*before.Size
	return isNear && (g.Y == before.Y || g.Size < before.Size)
}

// areStacked reports whether g is a second script on the base of before, as in "xᵢ²".
func areStacked(before, g *Glyph) bool {
	return g.Size == before.Size && abs(gapBetween(before, g)) < wordGap && abs(g.Y-before.Y) < 2*stackedShift*g.Size
}

// looseEnds cuts glyphs wherever one does not touch the one that is drawn before it. It returns the
// pieces that could be scripts, being short and on one baseline, and the last and first glyph of every piece.
func looseEnds(glyphs []Glyph) (strays []span, ends, starts []int) {
	const longestScript = 12 // glyphs
	start := 0
	for i := range glyphs {
		if i+1 < len(glyphs) && touch(&glyphs[i], &glyphs[i+1]) {
			continue
		}
		first := &glyphs[start]
		isOffLine := func(g Glyph) bool { return g.Y != first.Y }
		isInTurn := start > 0 && followsInTurn(&glyphs[start-1], first)
		if i-start < longestScript && !isInTurn && !first.Font.math && !slices.ContainsFunc(glyphs[start:i+1], isOffLine) {
			strays = append(strays, span{start, i + 1})
		}
		ends, starts, start = append(ends, i), append(starts, start), i+1
	}
	return strays, ends, starts
}

// side is the x at which a piece of text starts or ends, with the glyph there and its index.
type side struct {
	x     float32
	index int
	glyph *Glyph
}

func sortedSides(glyphs []Glyph, indexes []int, x func(Rect) float32) []side {
	sides := make([]side, len(indexes))
	for i, index := range indexes {
		sides[i] = side{x(glyphs[index].Box), index, &glyphs[index]}
	}
	slices.SortFunc(sides, func(a, b side) int { return cmp.Compare(a.x, b.x) })
	return sides
}

// placeOfScript returns the index of the glyph that a script goes before. It follows text
// that ends up to a word space before it, or else opens text that starts as far after it.
func placeOfScript(script []Glyph, rights, lefts []side) (place int, found bool) {
	const widestSpace = 0.5 // of the script's ems
	first, last := &script[0], &script[len(script)-1]
	overlap, space := wordGap*first.Size, widestSpace*first.Size
	place, found = baseAmong(rights, interval{first.Box.Left - space, first.Box.Left + overlap}, first)
	if found {
		return place + 1, true
	}
	return baseAmong(lefts, interval{last.Box.Right - overlap, last.Box.Right + space}, first)
}

// baseAmong returns the index of a glyph that has its side within reach, and that script is raised or lowered against.
func baseAmong(sides []side, reach interval, script *Glyph) (index int, found bool) {
	const mostTried = 100
	from, _ := slices.BinarySearchFunc(sides, reach.from, func(s side, x float32) int { return cmp.Compare(s.x, x) })
	for _, s := range sides[from:min(from+mostTried, len(sides))] {
		if s.x > reach.to {
			break
		}
		base := s.glyph
		if abs(script.Y-base.Y) < scriptShift*base.Size && scriptOf(script, base) != noScript && !base.Font.math {
			return s.index, true
		}
	}
	return 0, false
}
