package layout

import (
	"slices"
)

// manyColumns are more than a list has, with its markers and its text.
const manyColumns = 3

// alignedLines returns how many of the first lines keep to the same columns: 0 unless
// at least two have several cells.
func alignedLines(lines []line) int {
	const (
		mostUnproven = 30 // lines in a row with one cell
		headLines    = 3  // split lines, which may be heads over several columns
	)
	if !isSplit(lines, 0) && !isTightHeader(lines) {
		return 0
	}
	var columns []textColumn
	end, split, seen := 0, 0, 0
	for i := range lines {
		l := &lines[i]
		isApart := i > 0 && (l.unplaced != nil || areTooFarApart(&lines[i-1], l))
		isContentsEntry := len(l.cells) < manyColumns && hasLeader(l.text)
		isOther := l.heading > 0 || l.table != nil || isCaption(l.text) || isContentsEntry
		startsList := i > 0 && !opensItem(lines[0].text) && len(columns) >= manyColumns && isLoneItem(l.cells)
		seen += len(l.cells)
		isTooLong := i-end > mostUnproven || seen > mostTableCells
		if isOther || isApart || startsList || isTooLong {
			break
		}
		cells, hasJump := l.cells, slices.ContainsFunc(l.cells, func(f fragment) bool { return f.hasJump() })
		if _, fits := fit(columns, cells, i); !fits || len(cells) > 1 && hasJump {
			cells = cellsOf(cells) // which may stand close together
		}
		if split < headLines && len(cells) > len(columns) {
			columns = nil // The lines above were heads over several of these columns.
		}
		widened, fits := fit(columns, cells, i)
		fits = fits && (len(widened) > 1 || len(columns) < 2)
		if !fits && !isSpanningRow(lines, i, columns) {
			break
		} else if fits {
			columns = widened
		}
		follows := end == i && i > 0 && len(columns) > 0 && lines[i-1].base-l.base < widestWrap*l.size
		isRestOfCell := follows && (l.left > columns[0].to || l.first < lines[i-1].last)
		if len(cells) > 1 || isSplit(lines, i) {
			end, split = i+1, split+1
		} else if isRestOfCell {
			end = i + 1
		}
	}
	if split < fewRows {
		return 0
	}
	return end
}

// areTooFarApart reports whether a line is too far under another to be in its table. Rows that
// match cell for cell may have more room between them, as those of a slide have.
func areTooFarApart(above, l *line) bool {
	const widestStep, widestBetweenRows = 3, 4.5 // ems
	step := (above.base - l.base) / l.size
	if step <= widestStep || step > widestBetweenRows {
		return step > widestStep
	}
	isUnder := func(a, b fragment) bool { return a.left < b.right && b.left < a.right }
	// A header may lack its corner.
	matches := slices.EqualFunc(above.cells, l.cells, isUnder) || slices.EqualFunc(above.cells, l.cells[1:], isUnder)
	return len(l.cells) < manyColumns || !matches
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
		const longestTerm = 4 // characters: the parts of a formula are staggered too, but short
		return areStaggered(a, b) && max(a.left-b.right, b.left-a.right) > b.size/2 && min(a.chars, b.chars) > longestTerm
	}
	return len(lines[i].cells) > 1 || isBeside(i) || isBeside(i+1)
}

// isSpanningRow reports whether a line that does not fit the columns is a row with a wide
// cell, such as a section's label, between rows that have three cells or more.
func isSpanningRow(lines []line, i int, columns []textColumn) bool {
	if i == 0 || i+1 == len(lines) || len(lines[i+1].cells) < manyColumns || len(columns) < manyColumns {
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
	const lineBits = 64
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
		joined.lines |= 1 << (line % lineBits)
		columns = slices.Replace(columns, start, end, joined)
	}
	return columns, len(columns) <= 2*mostColumns
}
