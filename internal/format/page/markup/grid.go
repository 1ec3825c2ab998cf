package markup

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// gridPart returns the table element whose role n has, or 0.
func gridPart(n *html.Node) atom.Atom {
	switch attr(n, "role") {
	case "table", "grid":
		return atom.Table
	case "rowgroup":
		return atom.Tbody
	case "row":
		return atom.Tr
	case "cell", "gridcell":
		return atom.Td
	case "columnheader", "rowheader":
		return atom.Th
	}
	return 0
}

// isGridPart reports whether n holds just what that part of a table may hold, down to the cells.
func isGridPart(n *html.Node, part atom.Atom) bool {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type != html.ElementNode && !isText(child) {
			continue
		}
		switch inner := gridPart(child); {
		case part == atom.Tr && (inner == atom.Td || inner == atom.Th):
		case part != atom.Tr && inner == atom.Tr, part == atom.Table && inner == atom.Tbody:
			if !isGridPart(child, inner) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func recastGridPart(n *html.Node) {
	n.DataAtom = gridPart(n)
	if isCell(n) {
		return
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode {
			recastGridPart(child)
		}
	}
}
