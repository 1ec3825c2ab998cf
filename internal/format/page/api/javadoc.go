package api

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// isSummaryGrid reports whether a class is that of Javadoc's summaries, whose cells are a flat run of divs that a style sheet puts in rows.
func isSummaryGrid(class string) bool { return strings.HasPrefix(class, "summary-table ") }

// addSummaries makes a table of each grid, and keeps the main element around it, all of which is reference.
func (f *Found) addSummaries(grids []*html.Node) {
	const tabsDepth, mainDepth = 2, 12
	for _, grid := range grids {
		tabulate(grid)
		kept := grid
		for n, up := grid, 0; n != nil && up < mainDepth; n, up = n.Parent, up+1 {
			if tabs := n.PrevSibling; up < tabsDepth && tabs != nil && tree.HasWord(tree.Attr(tabs, "class"), "table-tabs") {
				f.Furniture = append(f.Furniture, tabs)
			}
			if n.DataAtom == atom.Main {
				kept = n
			}
		}
		if len(f.Kept) == 0 || f.Kept[len(f.Kept)-1] != kept {
			f.Kept = append(f.Kept, kept)
		}
	}
}

// tabulate ends a row at each cell of the last column.
func tabulate(grid *html.Node) {
	tree.Rename(grid, atom.Table)
	for first, cell := grid.FirstChild, grid.FirstChild; cell != nil; {
		next, class := cell.NextSibling, tree.Attr(cell, "class")
		if tree.HasWord(class, "table-header") {
			tree.Rename(cell, atom.Th)
		} else if cell.DataAtom == atom.Div {
			tree.Rename(cell, atom.Td)
		}
		for n := range cell.Descendants() { // a signature has a line for each parameter, and a cell has one
			if n.Type == html.TextNode {
				n.Data = strings.ReplaceAll(strings.ReplaceAll(n.Data, "\n ", " "), "\n", " ")
			} else if n.DataAtom == atom.Pre {
				tree.Rename(n, atom.Code)
			}
		}
		if next == nil || tree.HasWord(class, "col-last") {
			tree.Wrap(atom.Tr, first, cell)
			first = next
		}
		cell = next
	}
}
