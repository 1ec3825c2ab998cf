package layout

import (
	"slices"
	"unicode"

	"github.com/safefetch/safefetch/internal/document"
)

// repeatHeaders gives a table that goes on from the page before that page's header, unless it repeats it
// already. Its first row of data would otherwise be taken for the header, and its columns have no names.
func repeatHeaders(pages []Page) {
	isBody := func(b Block) bool { return b.place != inMargin && b.place != inFootnotes && b.place != sideways }
	var open *Block // the table that ended the last page
	for _, page := range pages {
		var first, last *Block
		for i := range page.Blocks {
			if !isBody(page.Blocks[i]) {
				continue
			}
			last = &page.Blocks[i]
			if first == nil {
				first = last
			}
		}
		if open != nil && first != nil && first.Kind == Table && goesOn(open.Rows, first.Rows) {
			first.Rows = slices.Concat(cloneRows(headerOf(open.Rows)), first.Rows)
		}
		open = nil
		if last != nil && last.reachesFoot {
			open = last
		}
	}
}

// reachesFoot reports whether a table ends in the lowest third of its page, which leaves room for notes or a tall row.
func reachesFoot(table [][]Cell, page Rect) bool {
	const footShare = 1.0 / 3
	isLow := func(c Cell) bool { return c.Text != "" && c.box.Bottom < page.Bottom+footShare*page.Height() }
	return slices.ContainsFunc(table, func(row []Cell) bool { return slices.ContainsFunc(row, isLow) })
}

// goesOn reports whether the rows of next are more of table: they have the same columns, and the first is unlike the
// header. It has "412" under "Amount", say, or is plain where the header is bold.
func goesOn(table, next [][]Cell) bool {
	const longestHeader = 1000 // bytes, since it is said again on each page
	header := headerOf(table)
	if len(header) == 0 || len(header) == len(table) || lengthOf(header) > longestHeader {
		return false
	}
	firstData := table[len(header)]
	if !haveSameColumns(table, next) || opensWithHeader(next, firstData) {
		return false
	}
	headsQuantities := !slices.ContainsFunc(header, hasQuantity) && hasQuantity(firstData)
	return headsQuantities && hasQuantity(next[0]) || isBoldRow(header[0]) && !isBoldRow(next[0])
}

// opensWithHeader reports whether a table's first row is bold where a row of data is not, or is only
// words over quantities, as "Employee, Age" over "Ann, 34".
func opensWithHeader(table [][]Cell, data []Cell) bool {
	filled := func(row []Cell) int { return countFunc(row, func(c Cell) bool { return c.Text != "" }) }
	namesQuantities := len(table) > 1 && !hasQuantity(table[0]) && hasQuantity(table[1]) && filled(table[0]) >= filled(table[1])
	return namesQuantities || isBoldRow(table[0]) && !isBoldRow(data)
}

func hasQuantity(row []Cell) bool {
	return slices.ContainsFunc(row, func(c Cell) bool { return isQuantity(c.Text) })
}

func isBoldRow(row []Cell) bool {
	return !slices.ContainsFunc(row, func(c Cell) bool { return c.Text != "" && !c.isBold })
}

// haveSameColumns reports whether each column of b stands where that of a does. Facing pages may shift them all alike.
func haveSameColumns(a, b [][]Cell) bool {
	if widthOf(a[0]) != widthOf(b[0]) {
		return false
	}
	above, below := extentsOf(a), extentsOf(b)
	overlapAt := func(shift float32) bool {
		return slices.EqualFunc(above, below, func(x, y interval) bool {
			isEmpty := x.length() < 0 || y.length() < 0
			return isEmpty || x.from <= y.to+shift && y.from+shift <= x.to
		})
	}
	return overlapAt(0) || overlapAt(above[0].from-below[0].from)
}

// extentsOf returns where each column's text stands, in the rows that have no merged cell.
func extentsOf(table [][]Cell) []interval {
	extents := slices.Repeat([]interval{nowhere()}, widthOf(table[0]))
	for _, row := range table {
		for i, cell := range row {
			if len(row) == len(extents) && cell.Text != "" {
				extents[i] = interval{min(extents[i].from, cell.box.Left), max(extents[i].to, cell.box.Right)}
			}
		}
	}
	return extents
}

// headerOf returns the first row, with the second if a head spans it or some columns. It is nil if that leaves a cell open.
func headerOf(table [][]Cell) [][]Cell {
	rows := 1
	if slices.ContainsFunc(table[0], func(c Cell) bool { return c.Across > 1 || c.Down > 1 }) {
		rows = min(2, len(table))
	}
	for i, row := range table[:rows] {
		if slices.ContainsFunc(row, func(c Cell) bool { return i+c.Down > rows }) {
			return nil
		}
	}
	return table[:rows]
}

// isQuantity is true of "412" and "$7.25", and false of "Q1" and "2024", which may be heads.
func isQuantity(text string) bool {
	return isFigure(text) && !document.IsYear(text) && !unicode.IsLetter(firstRune(text))
}

func widthOf(row []Cell) (columns int) {
	for _, cell := range row {
		columns += cell.Across
	}
	return columns
}

func lengthOf(rows [][]Cell) (bytes int) {
	for _, cell := range slices.Concat(rows...) {
		bytes += len(cell.Text)
		for _, link := range cell.Links {
			bytes += len(link.Target)
		}
	}
	return bytes
}

func cloneRows(rows [][]Cell) (clone [][]Cell) {
	for _, row := range rows {
		clone = append(clone, slices.Clone(row))
	}
	return clone
}
