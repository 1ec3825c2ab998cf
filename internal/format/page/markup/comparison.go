package markup

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// This file reads a comparison that a style sheet lays out, from a box for each row or from one flat run of boxes:
//
//	<div></div><div>Free</div><div>Pro</div> <div>SSO</div><div></div><div>✓</div> …
//
// A flat run's number of columns is mostly in a linked sheet, so it is told from where the ticks and gaps fall.

const (
	minGridSide, maxGridColumns, maxGridCells = 3, 8, 1024
	// maxGridCell is the most bytes of text in a cell.
	maxGridCell = 80
	// maxCellWrappers is how many elements may lie between a cell and its sign.
	maxCellWrappers = 2
)

// isTickOrCross reports whether text is one of the signs by which a comparison says yes or no.
func isTickOrCross(text string) bool {
	return isOneOf(strings.Trim(text, " \t\n\uFE0F"), tick, "✔", "✅", cross, "✘", "✕", "✖", "❌")
}

// readComparison rebuilds the comparison, if there is one, in which an icon or an element with a sign is all of a cell.
func (z *normalizer) readComparison(sign *html.Node) {
	cell := sign
	for range maxCellWrappers {
		if isAlone(cell) {
			cell = cell.Parent
		}
	}
	box := cell.Parent
	if !is(cell, atom.Div, atom.Span, atom.P) || !is(box, atom.Div, atom.Section) || previousElement(cell) == nil || !z.isUntried(box) {
		return
	}
	if countChildren(box, atom.Div) >= minGridSide*minGridSide {
		markFlatGrid(box)
	} else if len(cellsOfRow(box)) >= minGridSide && is(box.Parent, atom.Div, atom.Section) && z.isUntried(box.Parent) {
		recastGridOfRows(box.Parent)
	}
}

// isUntried reports whether a box is asked about for the first time, so that each is read once.
func (z *normalizer) isUntried(box *html.Node) bool {
	if z.grids == nil {
		z.grids = map[*html.Node]bool{}
	}
	wasTried := z.grids[box]
	z.grids[box] = true
	return !wasTried
}

// signInCell returns the tick, cross or dash that is all that a cell shows, as an icon or as text, or "".
func signInCell(cell *html.Node) string {
	if icons, isAll := iconsOf(cell); isAll && len(icons) > 0 {
		return iconSign(icons[0])
	}
	if text := tree.Text(cell, maxGridCell); isTickOrCross(text) {
		return text
	}
	return ""
}

// markFlatGrid gives each cell its row and column, if one number of columns fits.
func markFlatGrid(grid *html.Node) {
	cells, texts := readGridCells(grid)
	columns, filled := onlyFittingColumns(texts), 0
	if columns == 0 {
		return
	}
	for i, cell := range cells {
		if texts[i] != "" {
			nameCellIcon(cell)
			tree.SetMark(cell, tree.CellMark, fmt.Sprint(i/columns, i%columns))
			filled++
		}
	}
	tree.SetMark(grid, tree.GridMark, strconv.Itoa(filled))
}

// readGridCells returns a box's children and their texts, if each is a div that is empty or holds a short text or a sign.
func readGridCells(grid *html.Node) (cells []*html.Node, texts []string) {
	for n := range grid.ChildNodes() {
		if n.Type != html.ElementNode && !isText(n) {
			continue
		}
		text := tree.Text(n, maxGridCell)
		if firstElement(n) != nil {
			text = cmp.Or(signInCell(n), text)
		}
		mayBeIcon := text == "" && firstElement(n) != nil
		maySpan := strings.Contains(attr(n, "class"), "span") || strings.Contains(attr(n, "style"), "grid-")
		if n.DataAtom != atom.Div || len(text) > maxGridCell || mayBeIcon || maySpan || len(cells) == maxGridCells {
			return nil, nil
		}
		cells, texts = append(cells, n), append(texts, text)
	}
	return cells, texts
}

// onlyFittingColumns returns the one number of columns that makes a comparison of these cells, or else 0.
func onlyFittingColumns(texts []string) (found int) {
	for columns := minGridSide; columns <= maxGridColumns; columns++ {
		if !isComparison(texts, columns) {
			continue
		}
		if found > 0 {
			return 0
		}
		found = columns
	}
	return found
}

// isComparison reports whether the cells make whole rows, with a name at the head of each row and column, and signs in several rows.
func isComparison(texts []string, columns int) bool {
	if len(texts)%columns != 0 || len(texts) < minGridSide*columns {
		return false
	}
	rowsWithSigns, lastRow := 0, 0
	for i, text := range texts {
		row, isHead := i/columns, i < columns || i%columns == 0
		if i > 0 && isHead && !strings.ContainsFunc(text, unicode.IsLetter) {
			return false
		}
		if row != lastRow && isTickOrCross(text) {
			rowsWithSigns, lastRow = rowsWithSigns+1, row
		}
	}
	return rowsWithSigns > 1
}

// isWholeComparison reports whether a marked grid has lost no text. As a table, one that has would show a gap for a tick.
func isWholeComparison(grid *html.Node) bool {
	filled := 0
	for n := range grid.ChildNodes() {
		if tree.Text(n, maxGridCell) == "" {
			continue
		}
		if !tree.HasMark(n, tree.CellMark) {
			return false
		}
		filled++
	}
	return filled == number(grid, tree.GridMark, -1)
}

// comparison writes a marked grid as a table.
func (c *converter) comparison(grid *html.Node) {
	c.w.StartTable()
	c.inCell++
	openRow, nextColumn := -1, 0
	for cell := range grid.ChildNodes() {
		var row, column int
		_, err := fmt.Sscan(tree.Attr(cell, tree.CellMark), &row, &column)
		if err != nil {
			continue
		}
		if row != openRow {
			c.w.Row()
			openRow, nextColumn = row, 0
		}
		for ; nextColumn <= column; nextColumn++ {
			c.w.Cell(1, 1)
		}
		c.node(cell)
	}
	c.inCell--
	c.w.EndTable()
}
