package layout

import (
	"slices"
	"unicode"
)

// interval is the horizontal extent of a table's column.
type interval struct{ left, right float32 }

// mostColumns bounds the empty cells that a sparse table is padded with.
const mostColumns = 40

// table reads a table from the start of lines, and returns how many it took: 0
// unless at least two have several cells that keep to the same columns.
func table(lines []line) (Block, int) {
	if !isSplit(lines, 0) {
		return Block{}, 0
	}
	var columns []interval
	end, split := 0, 0
	for i := range lines {
		l := &lines[i]
		if l.heading > 0 || hasLeader(l.text) || i > 0 && (l.unplaced != nil || lines[i-1].base-l.base > 3*l.size) || i-end > 30 {
			break
		}
		widened, fits := fit(columns, l.cells)
		if !fits {
			break
		}
		columns = widened
		if isSplit(lines, i) {
			end, split = i+1, split+1
			if split == 4 && isList(lines[:end], columns) {
				break // or each item of a long list would read on to its end
			}
		} else if end == i && (l.left > columns[0].right || l.first < lines[i-1].last) && lines[i-1].base-l.base < 1.6*l.size {
			end = i + 1 // the rest of a cell
		}
	}
	if split < 2 || len(columns) < 2 || isList(lines[:end], columns) {
		return Block{}, 0
	}
	return Block{Kind: Table, Rows: tableRows(lines[:end], columns)}, end
}

// isSplit reports whether a line has cells side by side. Cells that are centered in
// their row may stand half a line apart.
func isSplit(lines []line, i int) bool {
	return len(lines[i].cells) > 1 || isStaggered(lines, i) || isStaggered(lines, i+1)
}

func isStaggered(lines []line, i int) bool {
	if i == 0 || i == len(lines) {
		return false
	}
	a, b := &lines[i-1], &lines[i]
	// The parts of a formula are staggered too, but short.
	return a.base-b.base < 0.9*b.size && max(a.left-b.right, b.left-a.right) > b.size/2 && min(a.chars, b.chars) > 4
}

// fit adds cells to the columns, unless one of them spans two.
func fit(columns []interval, cells []fragment) ([]interval, bool) {
	columns = slices.Clone(columns)
	for i := range cells {
		cell := &cells[i]
		at := columnOf(columns, cell)
		switch {
		case at == len(columns) || columns[at].left > cell.right:
			columns = slices.Insert(columns, at, interval{cell.left, cell.right})
		case at+1 < len(columns) && columns[at+1].left < cell.right+wordGap*cell.size:
			return nil, false
		default:
			columns[at] = interval{min(columns[at].left, cell.left), max(columns[at].right, cell.right)}
		}
	}
	return columns, len(columns) <= mostColumns
}

// columnOf returns the first column that does not end before the cell starts.
func columnOf(columns []interval, cell *fragment) int {
	at := 0
	for at < len(columns) && columns[at].right < cell.left {
		at++
	}
	return at
}

// isList reports whether the first of two columns holds only the numbers of items.
func isList(lines []line, columns []interval) bool {
	return len(columns) == 2 && columns[0].right-columns[0].left < 3*lines[0].size && !slices.ContainsFunc(lines, func(l line) bool {
		return len(l.cells) > 1 && !isItem(l.text)
	})
}

func tableRows(lines []line, columns []interval) (table [][]string) {
	cells := make([][]fragment, len(lines))
	for i := range lines {
		cells[i] = lines[i].cells
	}
	// A table that is drawn cell by cell shows which lines make one row.
	spans := drawnApart(cells)
	if slices.ContainsFunc(spans, func(s span) bool { return s.end-s.start > 3 && isGrid(lines[s.start:s.end]) }) {
		spans = spans[:0]
		for i := range lines {
			spans = append(spans, span{i, i + 1})
		}
	}
	for _, s := range spans {
		l := &lines[s.start]
		wraps := s.start > 0 && s.end-s.start == 1 && l.left > columns[0].right && lines[s.start-1].base-l.base < 1.4*l.size &&
			(len(l.cells) == 1 || unicode.IsLower(firstRune(l.text)))
		if !wraps {
			table = append(table, make([]string, len(columns)))
		}
		row := table[len(table)-1]
		for _, cell := range slices.Concat(cells[s.start:s.end]...) {
			at := columnOf(columns, &cell)
			if row[at] != "" {
				row[at] += "\n"
			}
			row[at] += cell.text
		}
	}
	return table
}

// isGrid reports whether nearly every line has several cells. Lines that are drawn
// together are then a table drawn column by column, and not one tall row.
func isGrid(lines []line) bool {
	split := 0
	for i := range lines {
		if len(lines[i].cells) > 1 {
			split++
		}
	}
	return split*10 >= len(lines)*9 || len(lines) > 60
}
