package markup

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// recastGridOfRows makes a table of a comparison that has a box for each row:
//
//	<div><div>SSO</div><div><svg class="x"></div><div><svg class="check"></div></div> …
func recastGridOfRows(grid *html.Node) {
	if !isGridOfRows(grid) {
		return
	}
	grid.DataAtom = atom.Table
	for row := range grid.ChildNodes() {
		if row.Type != html.ElementNode {
			continue
		}
		for _, cell := range cellsOfRow(row) {
			cell.DataAtom = atom.Td
			nameCellIcon(cell)
		}
		row.DataAtom = atom.Tr
	}
}

// isGridOfRows reports whether a box holds only rows of one width and titles of groups, with signs in
// several rows and two in one. A list of notices that each end with a cross to close them has one to a row.
func isGridOfRows(grid *html.Node) bool {
	var columns, rowsWithSigns, mostSigns int
	for row := range grid.ChildNodes() {
		if row.Type != html.ElementNode && !isText(row) {
			continue
		}
		cells := cellsOfRow(row)
		isTitle := len(cells) == 1 || row.DataAtom == atom.Div && firstElement(row) == nil
		if isTitle {
			continue
		}
		if len(cells) < minGridSide || columns > 0 && len(cells) != columns {
			return false
		}
		columns = len(cells)
		signs := 0
		for _, cell := range cells[1:] {
			addIf(&signs, signInCell(cell) != "")
		}
		if signs > 0 && !strings.ContainsFunc(tree.Text(cells[0], maxGridCell), unicode.IsLetter) {
			return false
		}
		addIf(&rowsWithSigns, signs > 0)
		mostSigns = max(mostSigns, signs)
	}
	return rowsWithSigns > 1 && mostSigns > 1
}

// cellsOfRow returns a div's children, if they are a few plain boxes with little text.
func cellsOfRow(row *html.Node) (cells []*html.Node) {
	if row.DataAtom != atom.Div {
		return nil
	}
	visits := 0
	for n := row.FirstChild; n != nil; n, visits = n.NextSibling, visits+1 {
		if visits > 4*maxGridColumns {
			return nil
		}
		if n.Type != html.ElementNode && !isText(n) {
			continue
		}
		if !is(n, atom.Div, atom.Span, atom.P) || len(cells) == maxGridColumns {
			return nil
		}
		cells = append(cells, n)
	}
	for _, cell := range cells {
		if len(tree.Text(cell, maxShortCell)) > maxShortCell {
			return nil
		}
	}
	return cells
}
