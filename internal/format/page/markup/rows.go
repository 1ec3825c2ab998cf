package markup

import (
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
	for row := range rows(table) {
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

func readCodeRow(row *html.Node) codeRow {
	r := codeRow{node: row, isRemark: isRemarkRow(row)}
	column, isNumbered, spansText := 0, false, false
	for n := firstElement(row); n != nil && !r.isRemark; n = nextElement(n) {
		t := codeText{flowing: true, inLine: 1}
		if change := changeIn(n, row); change != unchanged {
			t.mark(codeMark{change: change})
		}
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

// changeIn returns the change that a cell, the wrappers of its text or its row are named for.
func changeIn(cell, row *html.Node) change {
	for n, depth := cell, 0; n != nil && depth < nearby/2; n, depth = firstElement(n), depth+1 {
		if change := changeOf(n); change != unchanged {
			return change
		}
		if hasOwnText(n) || firstElement(n) != nil && nextElement(firstElement(n)) != nil {
			break
		}
	}
	return changeOf(row)
}

// joinLines makes one line of a cell, which may end with a newline of its own.
func joinLines(lines []codeLine) codeLine {
	line := lines[0]
	if len(lines) == 1 {
		return line
	}
	texts := []string{line.text}
	for _, l := range lines[1:] {
		texts, line.ids = append(texts, l.text), append(line.ids, l.ids...)
	}
	line.text = strings.Trim(strings.Join(texts, "\n"), "\n")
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
		count(&c.rises, cell.line.number > c.lastNumber)
		count(&c.stalls, cell.line.number <= c.lastNumber && !isNamedGutterCell(cell.node))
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

// side is a line, with what the gutters before it say.
type side struct {
	codeLine
	// present is false for the blank that faces a line which only the other side has.
	present bool
	// hasSignApart says that the sign is no part of the text, and hasOwnPrefix that the
	// text starts with an element of one character, such as <span class="marker">+</span>.
	hasSignApart, hasOwnPrefix bool
}

// side returns the line in a row's column code. Its gutters are in the columns after from.
func (t *codeTable) side(r codeRow, from, code int) (s side) {
	var numbers []int // the old and the new, in a unified diff
	for _, cell := range r.cells {
		switch column := t.columns[cell.column]; {
		case cell.column <= from || cell.column > code:
		case cell.column == code:
			s.text, s.ids = cell.line.text, append(s.ids, cell.line.ids...)
			if s.change == unchanged {
				s.change = cell.line.change
			}
			s.hasSignApart = s.hasSignApart || cell.sign != unchanged && signOf(s.text) == unchanged
			prefix := find(cell.node, nearby, func(n *html.Node) bool { return n.Type == html.TextNode && !strings.Contains(n.Data, "\n") })
			s.hasOwnPrefix = prefix != nil && prefix.Parent != cell.node && prefix.NextSibling == nil && utf8.RuneCountInString(prefix.Data) == 1
		case column.hasText:
		case column.hasNumbers:
			numbers, s.number, s.ids = append(numbers, cell.line.number), max(s.number, cell.line.number), append(s.ids, cell.line.ids...)
		case cell.sign != unchanged:
			s.change, s.hasSignApart = cell.sign, true
		}
	}
	if s.change == unchanged && len(numbers) == 2 && numbers[0] == 0 && numbers[1] > 0 {
		s.change = added
	} else if s.change == unchanged && len(numbers) == 2 && numbers[0] > 0 && numbers[1] == 0 {
		s.change = removed
	}
	s.present = s.number > 0 || s.hasSignApart || !tree.IsBlank(s.text)
	return s
}

// codeRows writes a table of lines as fences, with any prose between them.
func (c *converter) codeRows(table *html.Node) {
	t := readCodeTable(table)
	newSide := c.facingTable(table, t)
	var lines, additions []side
	flush := func() {
		c.sides(table, append(lines, additions...))
		lines, additions = nil, nil
	}
	for i, r := range t.rows {
		if r.isRemark {
			flush()
			c.layoutRow(r.node)
			continue
		}
		for _, cell := range r.cells {
			if isAnnotation := t.columns[cell.column].hasText && cell.column != t.code && cell.column != t.oldCode; isAnnotation && !tree.IsBlank(cell.line.text) {
				flush()
				c.node(cell.node)
			}
		}
		c.announceAll(r.node)
		var before, after side
		switch {
		case r.heading != nil:
			lines, additions = append(lines, additions...), nil
			for _, l := range r.heading {
				if l.change = header; l.text != "" {
					lines = append(lines, side{codeLine: l})
				}
			}
			continue
		case newSide != nil:
			before, after = t.side(r, -1, t.code), newSide.side(newSide.rows[i], -1, newSide.code)
		case t.oldCode >= 0:
			before, after = t.side(r, -1, t.oldCode), t.side(r, t.oldCode, t.code)
		default:
			if line := t.side(r, -1, t.code); line.present || !t.hasNumbers() {
				line.ids = appendID(line.ids, r.node)
				lines = append(lines, line)
			}
			continue
		}
		if !before.present && !after.present && t.hasNumbers() {
			continue
		}
		if before.present == after.present && before.text == after.text && !after.hasSignApart {
			after.change = unchanged
			lines, additions = append(append(lines, additions...), after), nil
			continue
		}
		if before.change = removed; before.present {
			lines = append(lines, before)
		}
		if after.change = added; after.present {
			additions = append(additions, after)
		}
	}
	flush()
}

func appendID(ids []string, n *html.Node) []string {
	if id := tree.Attr(n, "id"); id != "" {
		return append(ids, id)
	}
	return ids
}

// facingTable returns the new side of a diff whose old side is a table of its own, or nil.
// The two have as many rows, and each has only its own kind of change.
func (c *converter) facingTable(table *html.Node, old *codeTable) *codeTable {
	next := c.listingAfter(table)
	if next == nil || next.Data != "table" || old.oldCode >= 0 || old.has(added) {
		return nil
	}
	facing := readCodeTable(next)
	if len(facing.rows) != len(old.rows) || facing.has(removed) || !facing.has(added) && !old.has(removed) {
		return nil
	}
	c.announceAll(next)
	c.written = next
	return facing
}

func (t *codeTable) text() string {
	var text strings.Builder
	for _, r := range t.rows {
		text.WriteString(t.side(r, -1, t.code).text + "\n")
	}
	return text.String()
}

func (t *codeTable) has(c change) bool {
	return slices.ContainsFunc(t.rows, func(r codeRow) bool { return t.side(r, -1, t.code).change == c })
}

// sides writes one fence of a table's lines.
func (c *converter) sides(table *html.Node, sides []side) {
	lines := make([]codeLine, len(sides))
	var signsApart, changesHavePrefix, othersHavePrefix bool
	for i, s := range sides {
		lines[i], signsApart = s.codeLine, signsApart || s.hasSignApart
		if isChanged(s.codeLine) {
			changesHavePrefix = changesHavePrefix || s.hasOwnPrefix
		} else {
			othersHavePrefix = othersHavePrefix || s.hasOwnPrefix && strings.HasPrefix(s.text, " ")
		}
	}
	// Where only changed lines have a prefix, the others would stand one column to the left.
	if showsSigns(lines) && !signsApart && changesHavePrefix && !othersHavePrefix {
		for i, l := range lines {
			if isChanged(l) && l.text != "" {
				lines[i].text = l.text[1:]
			}
		}
		signsApart = true
	}
	c.fence(table, markGaps(lines), signsApart)
}
