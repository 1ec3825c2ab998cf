package layout

import (
	"slices"
	"unicode"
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
		if last != nil && last.Kind == Table {
			open = last
		}
	}
}

// goesOn reports whether the rows of next are more of table: they have as many columns, and the first is unlike the
// header. It has "412" under "Amount", say, or is plain where the header is bold.
func goesOn(table, next [][]Cell) bool {
	const longestHeader = 1000 // bytes, since it is said again on each page
	header := headerOf(table)
	if len(header) == 0 || len(header) == len(table) || widthOf(table[0]) != widthOf(next[0]) || lengthOf(header) > longestHeader {
		return false
	}
	hasQuantity := func(row []Cell) bool {
		return slices.ContainsFunc(row, func(c Cell) bool { return isQuantity(c.Text) })
	}
	isBold := func(row []Cell) bool {
		return !slices.ContainsFunc(row, func(c Cell) bool { return c.Text != "" && !c.isBold })
	}
	headsQuantities := !slices.ContainsFunc(header, hasQuantity) && hasQuantity(table[len(header)])
	return headsQuantities && hasQuantity(next[0]) || isBold(header[0]) && !isBold(next[0])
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
	return isFigure(text) && !isYear(text) && !unicode.IsLetter(firstRune(text))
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
