package layout

import (
	"slices"
	"strconv"
	"strings"
)

// alignedLines returns how many of the first lines keep to the same columns: 0 unless
// at least two have several cells.
func alignedLines(lines []line) int {
	const (
		widestStep   = 3  // ems between two lines
		mostUnproven = 30 // lines in a row with one cell
	)
	if !isSplit(lines, 0) && !isTightHeader(lines) {
		return 0
	}
	var columns []textColumn
	end, split, seen := 0, 0, 0
	for i := range lines {
		l := &lines[i]
		isApart := i > 0 && (l.unplaced != nil || lines[i-1].base-l.base > widestStep*l.size)
		isOther := l.heading > 0 || l.table != nil || isCaption(l.text) || hasLeader(l.text) && len(l.cells) < 3
		startsList := i > 0 && !opensItem(lines[0].text) && len(columns) > 2 && isLoneItem(l.cells)
		if seen += len(l.cells); isOther || isApart || startsList || i-end > mostUnproven || seen > mostTableCells {
			break
		}
		cells, hasJump := l.cells, slices.ContainsFunc(l.cells, func(f fragment) bool { return f.hasJump() })
		if _, fits := fit(columns, cells, i); !fits || len(cells) > 1 && hasJump {
			cells = cellsOf(cells) // which may stand close together
		}
		if split < 3 && len(cells) > len(columns) {
			columns = nil // The lines above were heads over several of these columns.
		}
		widened, fits := fit(columns, cells, i)
		fits = fits && (len(widened) > 1 || len(columns) < 2)
		if !fits && !isSpanningRow(lines, i, columns) {
			break
		} else if fits {
			columns = widened
		}
		isRestOfCell := end == i && i > 0 && len(columns) > 0 && lines[i-1].base-l.base < 1.6*l.size && (l.left > columns[0].to || l.first < lines[i-1].last)
		if len(cells) > 1 || isSplit(lines, i) {
			end, split = i+1, split+1
		} else if isRestOfCell {
			end = i + 1
		}
	}
	if split < 2 {
		return 0
	}
	return end
}

// isLoneItem reports whether a line is only an item's marker and its text.
func isLoneItem(cells []fragment) bool {
	return len(cells) == 2 && isMarker(cells[0].text) && !isFigure(cells[1].text)
}

// isTightHeader reports whether the first line is heads with little room between them, one over each cell of the next.
func isTightHeader(lines []line) bool {
	return len(lines) > 1 && len(lines[1].cells) > 1 && len(cellsOf(lines[0].cells)) == len(cellsOf(lines[1].cells))
}

// isSplit reports whether a line has cells side by side.
func isSplit(lines []line, i int) bool {
	isBeside := func(i int) bool {
		if i == 0 || i == len(lines) {
			return false
		}
		a, b := &lines[i-1], &lines[i]
		// The parts of a formula are staggered too, but short.
		return areStaggered(a, b) && max(a.left-b.right, b.left-a.right) > b.size/2 && min(a.chars, b.chars) > 4
	}
	return len(lines[i].cells) > 1 || isBeside(i) || isBeside(i+1)
}

// isSpanningRow reports whether a line that does not fit the columns is a row with a wide
// cell, such as a section's label, between rows that have three cells or more.
func isSpanningRow(lines []line, i int, columns []textColumn) bool {
	if i == 0 || i+1 == len(lines) || len(lines[i+1].cells) < 3 || len(columns) < 3 {
		return false
	}
	_, nextFits := fit(columns, lines[i+1].cells, i+1)
	isProse := lines[i].cells[0].right > columns[len(columns)-1].from || endsSentence(lines[i].text) && len(lines[i].cells) == 1
	return nextFits && !isProse
}

// textColumn is where some cells stand under each other. lines has a bit for each line that has one, by its index modulo 64.
type textColumn struct {
	interval
	lines uint64
}

// fit adds the cells of a line to the columns, unless one of them spans two that some line has
// side by side. Two that none has are one: a centered head over short labels, say.
func fit(columns []textColumn, cells []fragment, line int) ([]textColumn, bool) {
	columns = slices.Clone(columns)
	for i := range cells {
		cell, start := &cells[i], 0
		for start < len(columns) && columns[start].to < cell.left {
			start++
		}
		joined, end := textColumn{interval: interval{cell.left, cell.right}}, start
		for ; end < len(columns) && columns[end].from < cell.right+wordGap*cell.size; end++ {
			other := columns[end]
			if joined.lines&other.lines != 0 {
				return nil, false
			}
			joined = textColumn{interval{min(joined.from, other.from), max(joined.to, other.to)}, joined.lines | other.lines}
		}
		joined.lines |= 1 << (line % 64)
		columns = slices.Replace(columns, start, end, joined)
	}
	return columns, len(columns) <= 2*mostColumns
}

// isFramedTable reports whether the text in a frame is a table.
func (g *grid) isFramedTable(f frame, art *artwork) bool {
	if len(g.gutters) == 0 {
		return g.isBoxedList()
	}
	// A form has only its heads and labels.
	isForm := len(g.rows) > 1 && g.contentsOf(g.rows[0]).text.count() >= max(2, len(g.gutters)) && g.fullness(firstColumn) > 0.7
	isFilled := g.splitRows() >= 2 && g.fullness(allColumns) > 0.35
	if isDrawn := f.isGrid && g.ruledGutters > 0; !isDrawn && (g.isList() || g.isMathematics() || g.hasProse(f.box)) {
		return false
	}
	return (isForm || isFilled) && !g.isChart(art) && !g.isContents()
}

// isAlignedTable reports whether text with nothing but its alignment to show for it is a table.
func (g *grid) isAlignedTable(art *artwork) bool {
	// The fewer its rows, the fuller it must be.
	isFilled := g.splitRows() > 2 && g.fullness(allColumns) > 0.4 || g.splitRows() == 2 && g.fullness(allColumns) > 0.7
	return isFilled && !g.isStretchedProse() && !g.isList() && !g.isMathematics() && !g.isChart(art) && !g.isContents()
}

// hasProse reports whether a frame has a caption or a paragraph across it, as a panel or a page's border has.
func (g *grid) hasProse(box Rect) bool {
	across := count(g.lines, func(l line) bool { return len(l.cells) == 1 && l.width() > 0.7*box.Width() })
	return across*5 > len(g.lines) || slices.ContainsFunc(g.lines[1:], func(l line) bool { return len(l.cells) == 1 && isCaption(l.text) })
}

// isBoxedList reports whether the grid is a table of one column: short rows, each in a box of its own.
func (g *grid) isBoxedList() bool {
	const fewestRows = 4
	drawn := func(rules []rule) int { return count(rules, func(r rule) bool { return !r.isEdge }) }
	return len(g.rows) >= fewestRows && drawn(g.across) == len(g.rows)+1 && drawn(g.down) == 2 && len(g.lines) <= 2*len(g.rows)
}

// splitRows counts the rows with text in several columns.
func (g *grid) splitRows() int {
	return count(g.rows, func(row span) bool { return g.contentsOf(row).text.count() > 1 })
}

// fullness is the share of the cells in some columns that have text.
func (g *grid) fullness(columns columnSet) float32 {
	columns &= setOf(span{0, len(g.gutters) + 1})
	filled := 0
	for _, row := range g.rows {
		filled += (g.contentsOf(row).text & columns).count()
	}
	return float32(filled) / float32(len(g.rows)*columns.count())
}

// isChart reports whether the text is the labels of a figure, which leave most places of a grid empty.
func (g *grid) isChart(art *artwork) bool {
	labels, all, box := 0, 0, g.box()
	for i := range g.lines {
		all += len(g.lines[i].cells)
		labels += count(g.lines[i].cells, func(cell fragment) bool { return art.isLabel(&cell) })
	}
	isRegular := len(g.rows) > 2 && g.fullness(allColumns) > 0.8
	hasLegend := slices.ContainsFunc(art.figures, func(figure Rect) bool {
		return box.holds(figure.middle(), figure.middleY()) && figure.Area() > box.Area()/4
	})
	return (labels*2 > all || hasLegend) && !isRegular
}

// isList reports whether the first of two columns, which have no header, holds only the
// markers of items, or the numbers of notes or sections.
func (g *grid) isList() bool {
	markers, others, previous := 0, 0, 0
	for i := range g.lines {
		l := &g.lines[i]
		first := l.cells[0].text
		number, rest := cutNoteNumber(first)
		isNextNumber := number > 0 && rest == "" && (previous == 0 || number == previous+1)
		switch {
		case isMarker(first) || len(l.cells) == 1 && opensItem(first):
			markers++
		case len(l.cells) == 1:
		case len(l.cells) == 2 && !isFigure(l.cells[1].text) && (isNextNumber || l.isBold() && isNumbering(first)):
			markers, previous = markers+1, number
		case i == 0:
			return false
		default:
			others++
		}
	}
	return markers > 0 && others*4 < markers && (len(g.gutters) == 1 || g.fullness(allColumns) < 0.7)
}

// isMathematics reports whether the lines are displayed formulas, whose parts and numbers line up too.
func (g *grid) isMathematics() bool {
	split := count(g.lines, func(l line) bool { return len(l.cells) > 1 })
	formulas := count(g.lines, func(l line) bool {
		return l.isFormula() || isEquationNumber(l.cells[len(l.cells)-1].text) && l.math > 0
	})
	hasHeader := len(g.rows) > 2 && g.areAllFull(g.rows) && g.lines[0].math == 0
	return formulas*2 > split && !hasHeader
}

// isEquationNumber reports whether text is like "(3.15a)".
func isEquationNumber(text string) bool {
	return strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") && isFigure(text)
}

// isContents reports whether the rows are titles with rising page numbers, and no header.
func (g *grid) isContents() bool {
	const fewestEntries = 3
	if len(g.gutters) == 0 || len(g.gutters) > 2 {
		return false
	}
	entries, previous := 0, 0
	for i := range g.lines {
		cells := g.lines[i].cells
		last := &cells[len(cells)-1]
		if g.columnsOf(last).start < len(g.gutters) {
			continue
		}
		number, err := strconv.Atoi(last.text)
		hasTitle := len(cells) == 1 || !isFigure(cells[len(cells)-2].text)
		if !hasTitle || !isRoman(last.text) && (err != nil || number < previous || number >= 1900) {
			return false
		}
		entries, previous = entries+1, max(previous, number)
	}
	return entries >= fewestEntries
}

// areTextsSideBySide reports whether each column is a text of its own, as a caption beside
// a paragraph: they have words, and make no rows.
func (g *grid) areTextsSideBySide() bool {
	hasWords := slices.ContainsFunc(g.lines, func(l line) bool { return strings.Count(l.cells[0].text, " ") > 1 })
	hasFormula := slices.ContainsFunc(g.lines, func(l line) bool { return l.isFormula() })
	return g.splitRows() < 2 && len(g.lines) > 2 && hasWords && !hasFormula && !g.isList()
}

// isStretchedProse reports whether the grid is a few justified lines whose wide spaces happen to line up.
func (g *grid) isStretchedProse() bool {
	const fewLines, widestSpace = 3, 1.6 // and ems
	hasRealGap := func(l line) bool { return len(l.cells) > 1 && l.cells[1].left-l.cells[0].right > widestSpace*l.size }
	isWordy := func(l line) bool { return strings.Count(l.text, " ") > 4 }
	return len(g.lines) <= fewLines && count(g.lines, isWordy) == len(g.lines) && !slices.ContainsFunc(g.lines, hasRealGap) && !g.areRecords(g.rows)
}
