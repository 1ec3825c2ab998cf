package odf

import (
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

func (r *reader) table(n xmltree.Node) {
	if cell := onlyCell(n); cell.Exists() { // One cell is a box around some paragraphs.
		r.cell(cell)
		return
	}
	r.c.Table(func() {
		eachRow(n, false, func(row xmltree.Node, _ bool) {
			for range repeats(row, "number-rows-repeated", row.Find("p").Exists()) {
				if !r.c.Row() {
					return
				}
				r.row(row)
			}
		})
	})
}

func (r *reader) row(row xmltree.Node) {
	for cell := range row.Children() {
		switch cell.Name() {
		case "covered-table-cell":
			r.hideParagraphs(cell)
		case "table-cell":
			for i := repeats(cell, "number-columns-repeated", true); i > 0 && !r.c.Stopped(); i-- {
				r.c.Cell(cell.Int("number-columns-spanned", 1), cell.Int("number-rows-spanned", 1), func() { r.cell(cell) })
			}
		}
	}
}

func (r *reader) cell(n xmltree.Node) {
	r.on(r.styles.named("table-cell", n.Attr("style-name")), func() { r.blocks(n, item{}) })
}

// repeats returns how often a row or cell of a text's table is written. Its nodes are walked each time, so it is kept small.
func repeats(n xmltree.Node, attribute string, hasContent bool) int {
	const mostNodes = 64
	if !hasContent || n.Size() > mostNodes {
		return 1
	}
	return min(max(n.Int(attribute, 1), 1), compose.MaxColumns)
}

func onlyCell(table xmltree.Node) (only xmltree.Node) {
	for cell := range table.Descendants("table-cell") {
		if only.Exists() || cell.Attr("number-columns-repeated") != "" {
			return xmltree.Node{}
		}
		only = cell
	}
	return only
}

// eachRow visits the rows of a table, also those in groups, and says of each whether it is hidden.
func eachRow(parent xmltree.Node, hidden bool, visit func(row xmltree.Node, hidden bool)) {
	for n := range parent.Children() {
		switch n.Name() {
		case "table-row":
			visit(n, hidden || isCollapsed(n))
		case "table-rows", "table-header-rows", "table-row-group":
			eachRow(n, hidden, visit)
		}
	}
}

func isCollapsed(n xmltree.Node) bool {
	visibility := n.Attr("visibility")
	return visibility == "collapse" || visibility == "filter"
}
