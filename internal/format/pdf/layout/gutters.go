package layout

import (
	"cmp"
	"slices"
)

// findGutters takes the drawn lines that divide cells, and then the white space that does.
func (g *grid) findGutters() {
	gaps := g.gaps()
	whole := g.box()
	take := func(x float32) {
		g.gutters = append(g.gutters, x)
		gaps = slices.DeleteFunc(gaps, func(gap gap) bool { return gap.admits(x) })
	}
	all := slices.Clone(gaps)
	for _, down := range between(g.down, whole.Left, whole.Right) {
		if len(g.gutters) < mostColumns-1 && g.isRuledGutter(down, all) {
			take(down.at)
		}
	}
	g.ruledGutters = len(g.gutters)
	for len(gaps) > 0 && len(g.gutters) < mostColumns-1 {
		x, found := g.bestGutter(gaps)
		if !found {
			break
		}
		take(x)
	}
	slices.Sort(g.gutters)
}

// isRuledGutter reports whether a drawn line has text of its own to its left, and either
// runs between two cells or crosses none.
func (g *grid) isRuledGutter(down rule, gaps []gap) bool {
	const overhang = 1 // points
	previous, hasText, crosses := float32(-farthest), false, false
	if len(g.gutters) > 0 {
		previous = g.gutters[len(g.gutters)-1]
	}
	for i := range g.lines {
		for j := range g.lines[i].cells {
			cell := &g.lines[i].cells[j]
			crosses = crosses || cell.left < down.at-overhang && cell.right > down.at+overhang
			hasText = hasText || cell.left > previous-overhang && cell.left < down.at-overhang
		}
	}
	return hasText && (!crosses || slices.ContainsFunc(gaps, func(gap gap) bool {
		return gap.admits(down.at) && down.holds(g.lines[gap.line].middleY())
	}))
}

// gap is the white space between two cells that stand side by side.
type gap struct {
	interval
	line int
	// isNarrow says that it could be a word space.
	isNarrow bool
}

func (g gap) admits(x float32) bool { return x >= g.from-thinnestGutter && x <= g.to+thinnestGutter }

func (g *grid) gaps() []gap {
	byLine := make([][]gap, len(g.lines))
	for i := range g.lines {
		cells := g.lines[i].cells
		if i > 0 && areStaggered(&g.lines[i-1], &g.lines[i]) {
			cells = slices.Concat(cells, g.lines[i-1].cells)
		}
		sortAlong(cells)
		right := cells[0].right
		for j := 1; j < len(cells); j++ {
			if left := cells[j].left; right < left {
				byLine[i] = append(byLine[i], gap{interval{right, left}, i, left-right < cellGap*cells[j].size})
			}
			right = max(right, cells[j].right)
		}
	}
	pairGaps(byLine)
	return slices.Concat(byLine...)
}

// pairGaps narrows the first gap of each full line to what those gaps share, and so the second and
// the rest. A head at the left of its cell then stays with figures at the right of theirs, though
// they stand nearer to the next head.
func pairGaps(byLine [][]gap) {
	most := len(slices.MaxFunc(byLine, func(a, b []gap) int { return len(a) - len(b) }))
	full := slices.DeleteFunc(slices.Clone(byLine), func(gaps []gap) bool { return len(gaps) < most })
	if !isMost(len(full), len(byLine)) {
		full = append(full, withEmptyEnds(byLine, full[0])...)
	}
	for i := 0; i < most && isMost(len(full), len(byLine)); i++ {
		full = slices.DeleteFunc(full, func(gaps []gap) bool { return i >= len(gaps) })
		shared := full[0][i].interval
		for _, gaps := range full {
			shared = interval{max(shared.from, gaps[i].from), min(shared.to, gaps[i].to)}
		}
		for j := 0; j < len(full) && shared.length() > thinnestGutter; j++ {
			full[j][i].interval = shared
		}
	}
}

// withEmptyEnds returns the lines whose gaps are those of a full line, but for its last: their cell under "Note" is empty, say.
func withEmptyEnds(byLine [][]gap, full []gap) (lines [][]gap) {
	overlap := func(a, b gap) bool { return a.from < b.to && b.from < a.to }
	for _, gaps := range byLine {
		if len(gaps) > 1 && len(gaps) == len(full)-1 && slices.EqualFunc(gaps, full[:len(gaps)], overlap) {
			lines = append(lines, gaps)
		}
	}
	return lines
}

// thinnestGutter is in points.
const thinnestGutter = 0.5

// areStaggered reports whether two lines are too close to be under each other. Cells
// that are centered in their row stand half a line apart.
func areStaggered(upper, lower *line) bool {
	const tightestLeading = 0.92 // ems
	return upper.base-lower.base < tightestLeading*min(upper.size, lower.size)
}

// tally counts what stands at an x, or how those counts change there.
type tally struct {
	x float32
	// Of the gaps, wide are wider than a word space. heads are the cells of the first lines, and cells the others.
	gaps, wide, heads, cells int
}

// isGutter reports whether enough gaps stand at an x, and few enough cells.
func (g *grid) isGutter(at tally) bool {
	if g.ruledGutters > 0 { // Where lines are drawn between columns, it takes more to believe in another.
		const fewestGaps, gapsPerCell, linesPerGap = 3, 3, 3
		return at.gaps >= max(fewestGaps, gapsPerCell*at.cells, len(g.lines)/linesPerGap)
	}
	const wordSpacesPerCell = 5
	if mayBeWordSpaces := isMost(at.gaps-at.wide, at.gaps); mayBeWordSpaces && at.gaps <= wordSpacesPerCell*(at.cells+at.heads) {
		return false
	}
	isLoneButClear := at.heads == 0 && at.wide > 0
	return at.gaps > at.cells && (at.gaps > 1 || isLoneButClear)
}

// score ranks gutters by gaps against cells, with a head as half a cell. Of equally good ones, the widest wins.
func (at tally) score(width float32) float32 {
	const mostForWidth, halfwayWidth = 0.25, 100 // the second in points
	return float32(at.gaps-at.cells) - float32(at.heads)/2 + mostForWidth*width/(width+halfwayWidth)
}

// bestGutter returns the x that lies in the most gaps and the fewest cells, if it is a gutter.
// The gaps in a justified cell are not, since that cell's other lines cover them.
func (g *grid) bestGutter(gaps []gap) (x float32, found bool) {
	const headLines = 3 // whose cells may span the columns under them
	var changes []tally
	for _, gap := range gaps {
		wide := oneIf(!gap.isNarrow)
		changes = append(changes, tally{x: gap.from, gaps: 1, wide: wide}, tally{x: gap.to, gaps: -1, wide: -wide})
	}
	for i := range g.lines {
		for j := range g.lines[i].cells {
			if cell := &g.lines[i].cells[j]; i < min(headLines, len(g.lines)/2) {
				changes = append(changes, tally{x: cell.left, heads: 1}, tally{x: cell.right, heads: -1})
			} else {
				changes = append(changes, tally{x: cell.left, cells: 1}, tally{x: cell.right, cells: -1})
			}
		}
	}
	slices.SortFunc(changes, func(a, b tally) int { return cmp.Compare(a.x, b.x) })
	var at tally
	var best float32
	for i, c := range changes[:len(changes)-1] {
		at.gaps, at.wide, at.heads, at.cells = at.gaps+c.gaps, at.wide+c.wide, at.heads+c.heads, at.cells+c.cells
		width := changes[i+1].x - c.x
		if score := at.score(width); g.isGutter(at) && width > thinnestGutter && (!found || score > best) {
			x, best, found = c.x+width/2, score, true
		}
	}
	return x, found
}
