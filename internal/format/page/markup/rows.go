package markup

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// This file reads a source file or a diff that is drawn as a table with a row for each line.
// Sites name and order the columns in many ways, so each is judged by what it holds.

// maxCodeColumns is twice the columns that a side of any known diff has.
const maxCodeColumns = 16

// codeRow is a row of such a table.
type codeRow struct {
	node  *html.Node
	cells []codeCell
	// heading is the text of a hunk's or a file's header.
	heading []codeLine
	// isRemark says that the row is prose between the lines, such as a reviewer's comment.
	isRemark bool
}

type codeCell struct {
	node   *html.Node
	column int
	// line has the cell's text, the number that it shows and the change that its names tell.
	line codeLine
	// sign is the one that the cell has in place of text.
	sign change
}

// codeColumn is what the cells of a column hold.
type codeColumn struct {
	hasText, hasNumbers, hasSigns bool
	// rises counts the numbers that are greater than the one above them, and stalls the others.
	lastNumber, rises, stalls int
}

// codeTable is a table of lines, read.
type codeTable struct {
	rows    []codeRow
	columns [maxCodeColumns]codeColumn
	// code is the column of the code, and oldCode that of its old side in a diff that has two, or -1.
	code, oldCode int
}

func readCodeTable(table *html.Node) *codeTable {
	t := new(codeTable)
	for row := range lineRows(table) {
		r := readCodeRow(row)
		t.rows = append(t.rows, r)
		if r.isRemark || r.heading != nil {
			for i := range t.columns {
				t.columns[i].lastNumber = 0
			}
			continue
		}
		for _, cell := range r.cells {
			t.columns[cell.column].add(cell)
		}
	}
	t.findCode()
	return t
}

// lineRows yields the rows of a table, or the boxes that stand for them.
func lineRows(listing *html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		if listing.Data == "table" {
			rows(listing)(func(row *html.Node, _ int) bool { return yield(row) })
			return
		}
		for row := firstElement(listing); row != nil && yield(row); row = nextElement(row) {
		}
	}
}

// isDiffOfBoxes reports whether a listing is a diff whose lines are boxes in columns, like a table's rows:
// each has gutters, which hold a number or a sign or nothing, and after them one box of code.
func isDiffOfBoxes(listing *html.Node) bool {
	if listing.Data != "div" {
		return false
	}
	hasChanges := false
	for row := range lineRows(listing) {
		if isDiffHeader(tree.Text(row, 2*nearby)) {
			continue
		}
		followsGutter, cells := false, 0
		for cell := firstElement(row); cell != nil; cell = nextElement(cell) {
			text := tree.Text(cell, 2*nearby)
			isGutter := isNumbering(text) || signOf(text) != unchanged
			if !isGutter && !followsGutter {
				return false
			}
			followsGutter, cells, hasChanges = isGutter, cells+1, hasChanges || changeOf(cell) != unchanged || signOf(text) != unchanged
		}
		hasChanges = hasChanges || changeOf(row) != unchanged
		if cells < 2 || hasOwnText(row) {
			return false
		}
	}
	return hasChanges
}

func readCodeRow(row *html.Node) codeRow {
	r := codeRow{node: row, isRemark: isRemarkRow(row)}
	rowChange, column, isNumbered, spansText := changeOf(row), 0, false, false
	for n := firstElement(row); n != nil && !r.isRemark; n = nextElement(n) {
		t := codeText{flowing: true, inLine: 1}
		t.mark(codeMark{change: cmp.Or(changeIn(n), rowChange), tint: cmp.Or(tintOf(n), tintOf(row))})
		lines := t.read(n)
		cell := codeCell{node: n, column: min(column, maxCodeColumns-1), line: joinLines(lines)}
		if isDiffHeader(cell.line.text) && !isNumbered {
			r.heading = lines
			return r
		}
		cell.readNumberAndSign()
		span := max(number(n, "colspan", 1), 1)
		isNumbered, spansText = isNumbered || cell.line.number > 0, spansText || span > 1 && !tree.IsBlank(cell.line.text)
		r.cells, column = append(r.cells, cell), column+span
	}
	r.isRemark = r.isRemark || spansText && !isNumbered
	return r
}

// isRemarkRow reports whether a row is a title or holds prose.
func isRemarkRow(row *html.Node) bool {
	isProse := func(n *html.Node) bool {
		switch n.DataAtom {
		case atom.P, atom.Ul, atom.Ol, atom.Blockquote, atom.Form, atom.Table:
			return true
		}
		return isHeading(n)
	}
	return row.Parent.DataAtom == atom.Thead || find(row, 32*nearby, isProse) != nil
}

// changeIn returns the change that a cell or the wrappers of its text are named for.
func changeIn(cell *html.Node) change {
	for n, depth := cell, 0; n != nil && depth < nearby/2; n, depth = firstElement(n), depth+1 {
		if change := changeOf(n); change != unchanged {
			return change
		}
		if hasOwnText(n) || firstElement(n) != nil && nextElement(firstElement(n)) != nil {
			break
		}
	}
	return unchanged
}

// joinLines makes one line of a cell, which may end with a newline of its own.
func joinLines(lines []codeLine) codeLine {
	line, texts := lines[0], []string{lines[0].text}
	for _, l := range lines[1:] {
		texts, line.ids = append(texts, l.text), append(line.ids, l.ids...)
	}
	line.text = strings.Trim(strings.Join(texts, "\n"), "\n")
	if prefix, code, found := strings.Cut(line.text, "\n"); found && (signOf(prefix) != unchanged || prefix == " ") {
		line.text = prefix + code // <span>+</span><div>code</div>
	}
	return line
}

func (c *codeCell) readNumberAndSign() {
	if c.line.number == 0 && isNumbering(c.line.text) {
		c.line.number = firstNumber(c.line.text)
	}
	c.sign = signOf(c.line.text)
	for n := c.node; n != nil && c.sign == unchanged; n = firstElement(n) {
		c.sign = signOf(attr(n, "data-type-marker") + attr(n, "data-marker") + attr(n, "data-code-marker"))
	}
}

func (c *codeColumn) add(cell codeCell) {
	switch text := strings.TrimSpace(cell.line.text); {
	case isNumbering(text) && cell.line.number > 0:
		addIf(&c.rises, cell.line.number > c.lastNumber)
		addIf(&c.stalls, cell.line.number <= c.lastNumber && !isNamedGutterCell(cell.node))
		c.hasNumbers, c.lastNumber = true, cell.line.number
	case utf8.RuneCountInString(text) > 1:
		c.hasText = true
	case cell.sign != unchanged:
		c.hasSigns = true
	}
}

func (c codeColumn) isGutter() bool { return !c.hasText && (c.hasNumbers || c.hasSigns) }

// findCode takes the last column with text for the code. An earlier one is the old side
// if it has a gutter too, and else says something about each line, as in a blame.
func (t *codeTable) findCode() {
	t.code, t.oldCode = -1, -1
	for i, column := range t.columns {
		if column.hasText {
			t.oldCode, t.code = t.code, i
		} else if isCount := column.stalls > column.rises+1; isCount { // such as how often each line ran
			t.columns[i].hasText = true
		}
	}
	if t.code < 0 { // The lines are numbers or single characters.
		for _, r := range t.rows {
			if len(r.cells) > 0 {
				t.code = max(t.code, r.cells[len(r.cells)-1].column)
			}
		}
	}
	if t.oldCode >= 0 && !slices.ContainsFunc(t.columns[t.oldCode:t.code], codeColumn.isGutter) && t.hasNumbers() {
		t.oldCode = -1
	}
	if t.oldCode >= 0 && !slices.ContainsFunc(t.columns[:t.oldCode], codeColumn.isGutter) && t.hasNumbers() {
		t.oldCode = -1
	}
}

func (t *codeTable) hasNumbers() bool {
	return slices.ContainsFunc(t.columns[:], func(c codeColumn) bool { return c.hasNumbers && !c.hasText })
}
