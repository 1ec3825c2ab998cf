package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// mostColumns bounds the empty cells that a sparse table is padded with.
const mostColumns = 40

// grid is text that may be a table, divided into columns and rows.
type grid struct {
	ruling
	// lines have at most one cell for each column.
	lines []line
	// gutters are the x between its columns, and rows the lines of each row.
	gutters []float32
	rows    []span
	// ruledGutters counts the gutters that a line is drawn down.
	ruledGutters int
}

// newGrid finds the columns and rows of some text, among the rules that are drawn there.
func newGrid(frags []fragment, rules ruling) *grid {
	g := &grid{ruling: rules}
	for _, row := range rows(frags) {
		g.lines = append(g.lines, lineOf(g.cut(row)))
	}
	g.findGutters()
	for i := range g.lines {
		l := &g.lines[i]
		l.cells = joinCells(g.cutAtGutters(l.cells), func(a, b *fragment) bool { return g.columnsOf(a).end > g.columnsOf(b).start })
	}
	g.findRows()
	return g
}

// cut divides a row's fragments wherever a cell may end.
func (g *grid) cut(row []fragment) (cells []fragment) {
	for _, f := range row {
		for i := 0; i < len(f.spaces) && f.canSplit() && len(cells) < mostCells; i++ {
			if space := f.spaces[i]; g.isRuledAt(space.interval, &f) || f.isUnusual(space) || i == len(f.spaces)-1 && isCurrency(lastWord(f.text)) {
				var head fragment
				head, f = f.split(i)
				f.opensCell = true
				cells, i = append(cells, head), -1
			}
		}
		cells = append(cells, f)
	}
	return joinCells(cells, func(a, b *fragment) bool {
		gap := interval{a.right, b.left}
		switch {
		case isCurrency(a.text): // "$   178", with the sign at the left of its cell
			return isFigure(b.text)
		case b.text == ")" || b.text == "%" || b.text == ")%":
			return isFigure(a.text)
		case g.isRuledAt(gap, a):
			return false
		}
		return gap.length() < cellGap*a.size && !b.opensCell || isBullet(a.text) && !isFigure(b.text) && gap.length() < 2*a.size ||
			isMarker(a.text) && !isEquationNumber(a.text) && gap.length() < 1.2*a.size
	})
}

// cellGap is the least gap between two cells with no line between them.
const cellGap = 0.45

// isUnusual reports whether a space is too wide to be one between the fragment's words.
func (f *fragment) isUnusual(gap space) bool {
	if gap.isJump && gap.length() > wordGap*f.size {
		return true // In a spreadsheet, a figure may all but touch the text in the next cell.
	}
	if gap.length() < cellGap*f.size || f.mono*2 > f.chars {
		return false
	}
	// Figures in narrow columns have no narrower space to compare with.
	return len(f.spaces) == 1 || !strings.ContainsFunc(f.text, unicode.IsLetter) ||
		slices.ContainsFunc(f.spaces, func(other space) bool { return gap.length() > 1.7*other.length() })
}

// cellsOf divides a row's fragments wherever a cell may end, by white space alone.
func cellsOf(row []fragment) []fragment { return new(grid).cut(row) }

// cutAtGutters divides cells that reach over a gutter with a wide space, as evenly spaced heads do.
func (g *grid) cutAtGutters(row []fragment) (cells []fragment) {
	for _, f := range row {
		for i := 0; i < len(f.spaces) && g.columnsOf(&f).count() > 1 && f.canSplit(); i++ {
			if gap := f.spaces[i]; gap.length() >= cellGap*f.size && f.mono*2 <= f.chars {
				if head, tail := f.split(i); g.columnsOf(&head).end <= g.columnsOf(&tail).start {
					cells, f, i = append(cells, head), tail, -1
				}
			}
		}
		cells = append(cells, f)
	}
	return cells
}

// isRuledAt reports whether a line runs down through a gap, at the height of f.
func (g *grid) isRuledAt(gap interval, f *fragment) bool {
	return separates(g.down, gap.from-0.5, gap.to+0.5, f.middleY())
}

func isCurrency(text string) bool {
	return utf8.RuneCountInString(text) == 1 && unicode.Is(unicode.Sc, firstRune(text))
}

// isFigure reports whether a cell holds a quantity, such as "1,652", "(4.5)%", "$ 12", "2.9M" or a dash for none.
func isFigure(text string) bool {
	const mostLetters = 2
	digits, letters := 0, 0
	for _, char := range text {
		if unicode.IsDigit(char) {
			digits++
		} else if unicode.IsLetter(char) {
			letters++
		}
	}
	return digits > 0 && letters <= mostLetters || text == "-" || text == "–" || text == "—"
}

func (g *grid) columnAt(x float32) int {
	at, _ := slices.BinarySearch(g.gutters, x)
	return at
}

// columnsOf returns the columns that a cell reaches into.
func (g *grid) columnsOf(cell *fragment) span {
	overhang := min(cell.size/3, cell.width()/2)
	return span{g.columnAt(cell.left + overhang), g.columnAt(cell.right-overhang) + 1}
}

// findGutters takes the drawn lines that divide cells, and then the white space that does.
func (g *grid) findGutters() {
	gaps := g.gaps()
	var whole fragment
	for i := range g.lines {
		if l := &g.lines[i]; i == 0 {
			whole.left, whole.right = l.left, l.right
		} else {
			whole.left, whole.right = min(whole.left, l.left), max(whole.right, l.right)
		}
	}
	take := func(x float32) {
		g.gutters = append(g.gutters, x)
		gaps = slices.DeleteFunc(gaps, func(gap gap) bool { return x >= gap.from-0.5 && x <= gap.to+0.5 })
	}
	all := slices.Clone(gaps)
	for _, down := range between(g.down, whole.left, whole.right) {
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
	previous, hasText, crosses := float32(-farthest), false, false
	if len(g.gutters) > 0 {
		previous = g.gutters[len(g.gutters)-1]
	}
	for i := range g.lines {
		for j := range g.lines[i].cells {
			cell := &g.lines[i].cells[j]
			crosses = crosses || cell.left < down.at-1 && cell.right > down.at+1
			hasText = hasText || cell.left > previous-1 && cell.left < down.at-1
		}
	}
	return hasText && (!crosses || slices.ContainsFunc(gaps, func(gap gap) bool {
		return down.at >= gap.from-0.5 && down.at <= gap.to+0.5 && down.holds(g.lines[gap.line].middleY())
	}))
}

// gap is the white space between two cells that stand side by side.
type gap struct {
	interval
	line int
}

func (g *grid) gaps() (gaps []gap) {
	for i := range g.lines {
		cells := g.lines[i].cells
		if i > 0 && areStaggered(&g.lines[i-1], &g.lines[i]) {
			cells = slices.Concat(cells, g.lines[i-1].cells)
		}
		sortAlong(cells)
		right := cells[0].right
		for j := 1; j < len(cells); j++ {
			if right < cells[j].left {
				gaps = append(gaps, gap{interval{right, cells[j].left}, i})
			}
			right = max(right, cells[j].right)
		}
	}
	return gaps
}

// areStaggered reports whether two lines are too close to be under each other. Cells
// that are centered in their row stand half a line apart.
func areStaggered(upper, lower *line) bool {
	return upper.base-lower.base < 0.92*min(upper.size, lower.size)
}

// bestGutter returns the x that lies in the most gaps and the fewest cells, if it is a gutter.
// The gaps in a justified cell are not, since that cell's other lines cover them.
func (g *grid) bestGutter(gaps []gap) (x float32, found bool) {
	const headLines = 3 // whose cells may span the columns under them
	type change struct {
		x                  float32
		gaps, heads, cells int
	}
	var changes []change
	for _, gap := range gaps {
		changes = append(changes, change{x: gap.from, gaps: 1}, change{x: gap.to, gaps: -1})
	}
	for i := range g.lines {
		for j := range g.lines[i].cells {
			if cell := &g.lines[i].cells[j]; i < min(headLines, len(g.lines)/2) {
				changes = append(changes, change{x: cell.left, heads: 1}, change{x: cell.right, heads: -1})
			} else {
				changes = append(changes, change{x: cell.left, cells: 1}, change{x: cell.right, cells: -1})
			}
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.x, b.x) })
	var at change
	var best float32
	for i, c := range changes[:len(changes)-1] {
		at.gaps, at.heads, at.cells = at.gaps+c.gaps, at.heads+c.heads, at.cells+c.cells
		width := changes[i+1].x - c.x
		isGutter := at.gaps > at.cells && (at.gaps > 1 || at.heads == 0)
		if g.ruledGutters > 0 { // Where lines are drawn between columns, it takes more to believe in another.
			isGutter = at.gaps >= max(3, 3*at.cells, len(g.lines)/3)
		}
		// Of equally good places, the widest.
		score := float32(at.gaps-at.cells) - float32(at.heads)/2 + width/(width+100)/4
		if isGutter && width > 0.5 && (!found || score > best) {
			x, best, found = c.x+width/2, score, true
		}
	}
	return x, found
}
