package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// mostColumns bounds the empty cells that a sparse table is padded with, and mostTableCells the cost of finding them.
const mostColumns, mostTableCells = 40, 10_000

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

func gridOf(lines []line, art *artwork) *grid {
	return newGrid(slices.Concat(cellsByLine(lines)...), art.within(boxOf(lines)))
}

// cut divides a row's fragments wherever a cell may end.
func (g *grid) cut(row []fragment) (cells []fragment) {
	const longestEllipsis = 3 // dots
	for _, f := range row {
		if isLeader := strings.Trim(f.text, ". ") == "" && f.chars > longestEllipsis; isLeader && len(cells) > 0 {
			continue
		}
		for i := 0; i < len(f.spaces) && f.canSplit() && len(cells) < mostCells; i++ {
			endsInCurrency := i == len(f.spaces)-1 && isCurrency(lastWord(f.text)) // "178 $", with the next cell's sign
			if space := f.spaces[i]; g.isRuledAt(space.interval, &f) || f.isUnusual(space) && !hasLeader(f.text) || endsInCurrency {
				var head fragment
				head, f = f.split(i)
				f.opensCell = true
				cells, i = append(cells, head), -1
			}
		}
		cells = append(cells, f)
	}
	return joinCells(cells, g.areOneCell)
}

func (g *grid) areOneCell(a, b *fragment) bool {
	const afterBullet, afterMarker = 2, 1.2 // ems to an item's text
	gap := interval{a.right, b.left}
	switch {
	case isCurrency(a.text): // "$   178", with the sign at the left of its cell
		return isFigure(b.text)
	case b.text == ")" || b.text == "%" || b.text == ")%":
		return isFigure(a.text)
	case g.isRuledAt(gap, a):
		return false
	}
	followsBullet := isBullet(a.text) && !isFigure(b.text) && gap.length() < afterBullet*a.size
	followsMarker := isMarker(a.text) && !isEquationNumber(a.text) && gap.length() < afterMarker*a.size
	return gap.length() < cellGap*a.size && !b.opensCell || followsBullet || followsMarker
}

// cellGap is the least gap between two cells with no line between them.
const cellGap = 0.45

// isUnusual reports whether a space is too wide to be one between the fragment's words.
func (f *fragment) isUnusual(gap space) bool {
	if gap.isJump && gap.length() > wordGap*f.size && !f.jumpsBetweenWords() {
		return true // In a spreadsheet, a figure may all but touch the text in the next cell.
	}
	if gap.length() < cellGap*f.size || f.isMostlyMono() {
		return false
	}
	const muchWider = 1.7
	// Figures in narrow columns have no narrower space to compare with.
	return len(f.spaces) == 1 || !strings.ContainsFunc(f.text, unicode.IsLetter) ||
		slices.ContainsFunc(f.spaces, func(other space) bool { return gap.length() > muchWider*other.length() })
}

// jumpsBetweenWords reports whether a fragment has words, and several spaces that are all narrow, even and skipped.
// Chromium draws "May 1, 2026" so at some sizes of type, on a page whose other spaces are typed.
func (f *fragment) jumpsBetweenWords() bool {
	const mostUneven = 0.08 // ems
	isOther := func(s space) bool {
		return !s.isJump || s.length() >= cellGap*f.size || abs(s.length()-f.spaces[0].length()) > mostUneven*f.size
	}
	return len(f.spaces) > 1 && !slices.ContainsFunc(f.spaces, isOther) && strings.ContainsFunc(f.text, unicode.IsLetter)
}

// cellsOf divides a row's fragments wherever a cell may end, by white space alone.
func cellsOf(row []fragment) []fragment { return new(grid).cut(row) }

// cutAtGutters divides cells that reach over a gutter with a wide space, as evenly spaced heads do.
func (g *grid) cutAtGutters(row []fragment) (cells []fragment) {
	for _, f := range row {
		for i := 0; i < len(f.spaces) && g.columnsOf(&f).count() > 1 && f.canSplit() && !hasLeader(f.text); i++ {
			if gap := f.spaces[i]; gap.length() >= cellGap*f.size && !f.isMostlyMono() {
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
	return separates(g.down, gap.from-thinnestGutter, gap.to+thinnestGutter, f.middleY())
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
	isDash := text == "-" || text == "–" || text == "—"
	return digits > 0 && letters <= mostLetters || isDash
}

// box is the area of the grid's text.
func (g *grid) box() Rect { return boxOf(g.lines) }

func (g *grid) columnAt(x float32) int {
	at, _ := slices.BinarySearch(g.gutters, x)
	return at
}

// columnsOf returns the columns that a cell reaches into.
func (g *grid) columnsOf(cell *fragment) span {
	const mostOverhang = 1.0 / 3 // ems into the next column
	overhang := min(mostOverhang*cell.size, cell.width()/2)
	return span{g.columnAt(cell.left + overhang), g.columnAt(cell.right-overhang) + 1}
}
