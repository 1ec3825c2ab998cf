package markup

import (
	"iter"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

const (
	// A cell with more bytes of text than this is a column of the page: maxPlainCell
	// if it has paragraphs and the table no header, and else maxCell.
	maxPlainCell, maxCell = 600, 4000
	// maxShortCell is the length up to which the cells of a layout row share a line.
	maxShortCell = 160
)

// table writes a table, or a group of rows that a selector chose.
func (c *converter) table(n *html.Node, a attributes) {
	if a.class == "memname" {
		c.signatureTable(n)
		return
	}
	data := a.role != "presentation" && a.role != "none" && holdsData(n)
	// What is neither a row nor a group of them, such as the caption, comes first.
	for part := n.FirstChild; part != nil; part = part.NextSibling {
		if part.DataAtom != atom.Tr && !isRowGroup(part) {
			c.node(part)
		}
	}
	if equations := equationsOf(n); equations != nil {
		c.w.Anchor(attr(equations[0].row.Parent, "id"))
		for _, e := range equations {
			c.equation(e)
		}
		return
	}
	if !data {
		for row := range rows(n) {
			c.layoutRow(row)
		}
		return
	}
	c.w.StartTable()
	for row, left := range rows(n) {
		c.row(row, left)
	}
	c.w.EndTable()
}

func isRowGroup(n *html.Node) bool {
	return n.DataAtom == atom.Tbody || n.DataAtom == atom.Thead || n.DataAtom == atom.Tfoot
}

func isCell(n *html.Node) bool { return n.DataAtom == atom.Td || n.DataAtom == atom.Th }

// rows yields a table's rows in the order shown, each with the number of rows
// from it to the end of its group. Whatever else is in a group counts as a row.
func rows(table *html.Node) iter.Seq2[*html.Node, int] {
	return func(yield func(*html.Node, int) bool) {
		loose := countChildren(table, atom.Tr)
		for _, kind := range [...]atom.Atom{atom.Thead, atom.Tbody, atom.Tfoot} {
			for group := table.FirstChild; group != nil; group = group.NextSibling {
				if group.DataAtom == atom.Tr && kind == atom.Tbody {
					if !yield(group, loose) {
						return
					}
					loose--
				}
				if group.DataAtom != kind {
					continue
				}
				left := countChildren(group, atom.Tr)
				for row := group.FirstChild; row != nil; row = row.NextSibling {
					if row.Type == html.ElementNode && !yield(row, left) {
						return
					}
					if row.DataAtom == atom.Tr {
						left--
					}
				}
			}
		}
	}
}

// cellSurvey is what a cell holds, short of any table inside it.
type cellSurvey struct {
	bytes, blocks  int
	table, heading bool
	// listings says that it has code of several lines, and indented that a cell would spoil it.
	listings, indented bool
}

func (s cellSurvey) isShort() bool { return s.bytes <= maxShortCell }

// isPageColumn is true for the cell that holds an old site's whole article or sidebar.
func (s cellSurvey) isPageColumn() bool {
	return s.bytes > maxCell && s.blocks > 1 || s.table && s.heading
}

// isProse is true for a cell that holds a forum's post or a teaser, rather than a value.
func (s cellSurvey) isProse() bool {
	return s.table || s.heading && !s.isShort() || s.bytes > maxPlainCell && s.blocks > 1
}

func surveyCell(cell *html.Node) (s cellSurvey) {
	for n := cell.FirstChild; n != nil; {
		switch {
		case n.Type == html.TextNode:
			s.bytes += len(strings.TrimSpace(n.Data))
		case n.DataAtom == atom.Table:
			s.table = true
			n = tree.After(n, cell)
			continue
		case isPre(n):
			if find(n, 32*nearby, endsLine) != nil {
				s.listings, s.indented = true, s.indented || find(n, 32*nearby, indents) != nil
			}
		case isHeading(n):
			s.heading = true
		case n.DataAtom == atom.Br || tree.IsBlock(n.DataAtom):
			s.blocks++
		}
		n = tree.Next(n, cell)
	}
	return s
}

// indents reports whether text in a listing may hold white space that matters.
func indents(n *html.Node) bool {
	return n.Type == html.TextNode && ascii.ContainsAny(n.Data, "\n ", "  ", "\t", "\u00A0")
}

// holdsData reports whether a table relates values, and does not merely place
// things on the page. One with long or indented listings is prose too: a cell cannot hold them exactly.
func holdsData(table *html.Node) bool {
	var headed, prose, rich bool
	var height, width int
	for row := range rows(table) {
		filled := 0
		for cell := row.FirstChild; cell != nil; cell = cell.NextSibling {
			if !isCell(cell) {
				continue
			}
			s := surveyCell(cell)
			needsFence := s.listings && (!headed || s.indented || !s.isShort())
			if s.isPageColumn() || needsFence {
				return false
			}
			headed = headed || cell.DataAtom == atom.Th || row.Parent.DataAtom == atom.Thead
			prose = prose || s.isProse()
			rich = rich || s.blocks > 0 || s.heading || !s.isShort()
			mayHoldPicture := height > 0 && firstElement(cell) != nil && !isText(cell.FirstChild)
			if s.bytes > 0 || cell.DataAtom == atom.Th || mayHoldPicture {
				filled++
			}
		}
		width = max(width, filled)
		if filled > 0 {
			height++
		}
	}
	if headed {
		return width > 1 || height > 1 && !prose && !rich
	}
	return width > 1 && !prose && (height > 1 || !rich)
}

func (c *converter) row(row *html.Node, left int) {
	c.w.Row()
	c.w.Anchor(tree.Attr(row, "id"))
	c.inCell++
	for cell := row.FirstChild; cell != nil; cell = cell.NextSibling {
		if !isCell(cell) {
			c.node(cell)
			continue
		}
		down := number(cell, "rowspan", 1)
		if down == 0 || down > left {
			down = left
		}
		c.w.Cell(number(cell, "colspan", 1), down)
		c.w.Anchor(tree.Attr(cell, "id"))
		c.blockStart = c.texts
		c.cellContent(cell)
	}
	c.inCell--
}

// layoutRow writes each cell as blocks of its own, or short ones side by side.
func (c *converter) layoutRow(row *html.Node) {
	c.w.Paragraph()
	c.w.Anchor(tree.Attr(row, "id"))
	for cell := row.FirstChild; cell != nil; cell = cell.NextSibling {
		s := surveyCell(cell)
		sharesLine := (isCell(cell) || cell.DataAtom == atom.Span) && s.blocks == 0 && s.isShort()
		if !sharesLine {
			c.node(cell)
			continue
		}
		c.w.Anchor(tree.Attr(cell, "id"))
		c.w.Text(" ")
		c.cellContent(cell)
	}
}
