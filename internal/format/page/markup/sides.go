package markup

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// This file turns the rows of a table of lines into fences. A diff with two sides becomes a unified one.

// tableLine is a line of a table, with what the gutters before it say, or else prose that interrupts the lines.
type tableLine struct {
	codeLine
	row, prose *html.Node
	// present is false for the blank that faces a line which only the other side has.
	present bool
	// hasSignApart says that the sign is no part of the text, and hasOwnPrefix that the
	// text starts with an element of one character, such as <span class="marker">+</span>.
	hasSignApart, hasOwnPrefix bool
}

// codeRows writes a table of lines as fences, with any prose between them.
func (c *converter) codeRows(table *html.Node) {
	t := readCodeTable(table)
	lines := t.lines(c.facingTable(table, t))
	applyTints(table, lines, func(l *tableLine) *codeLine { return &l.codeLine })
	signsApart := settleSigns(lines)
	var fence []codeLine
	for _, l := range lines {
		if l.prose == nil {
			c.announceAll(l.row)
			fence = append(fence, l.codeLine)
			continue
		}
		c.fence(table, markGaps(fence), signsApart)
		fence = nil
		if l.prose == l.row {
			c.layoutRow(l.prose)
		} else {
			c.node(l.prose)
		}
		c.w.Paragraph()
	}
	c.fence(table, markGaps(fence), signsApart)
}

// lines returns the table's lines in reading order. facing is the table of the new side, or nil.
func (t *codeTable) lines(facing *codeTable) (lines []tableLine) {
	var additions []tableLine // They follow all the removed lines that they face.
	add := func(l tableLine) { lines, additions = append(append(lines, additions...), l), nil }
	for i, r := range t.rows {
		if r.isRemark {
			add(tableLine{row: r.node, prose: r.node})
			continue
		}
		for _, l := range r.heading {
			l.change, l.text = header, strings.Trim(l.text, "\n")
			if l.text != "" {
				add(tableLine{codeLine: l})
			}
		}
		if r.heading != nil {
			continue
		}
		for _, cell := range r.cells {
			if t.isAnnotation(cell) {
				add(tableLine{row: r.node, prose: cell.node})
			}
		}
		before, after := t.sidesOf(i, facing)
		switch {
		case !before.present && !after.present && t.hasNumbers():
		case facing == nil && t.oldCode < 0:
			add(after)
		case before.present == after.present && before.text == after.text && !after.hasSignApart:
			after.change, after.tint = unchanged, unchanged
			add(after)
		default:
			before.change = removed
			if before.present {
				lines = append(lines, before)
			}
			after.change = added
			if after.present {
				additions = append(additions, after)
			}
		}
	}
	return append(lines, additions...)
}

// isAnnotation reports whether a cell says something about its line, such as the commit that wrote it.
func (t *codeTable) isAnnotation(cell codeCell) bool {
	return t.columns[cell.column].hasText && cell.column != t.code && cell.column != t.oldCode && !tree.IsBlank(cell.line.text)
}

// sidesOf returns the old and the new line of a row. A table with one side has only the new.
func (t *codeTable) sidesOf(row int, facing *codeTable) (before, after tableLine) {
	switch r := t.rows[row]; {
	case facing != nil:
		return t.line(r), facing.line(facing.rows[row])
	case t.oldCode >= 0:
		return t.side(r, 0, t.oldCode), t.side(r, t.oldCode+1, t.code)
	default:
		return tableLine{}, t.line(r)
	}
}

func (t *codeTable) line(r codeRow) tableLine { return t.side(r, 0, t.code) }

// side returns the line that a row has in the column code. Its gutters start at the column first.
func (t *codeTable) side(r codeRow, first, code int) tableLine {
	l := tableLine{row: r.node}
	if id := tree.Attr(r.node, "id"); id != "" {
		l.ids = []string{id}
	}
	var numbers []int // the old and the new, in a unified diff
	for _, cell := range r.cells {
		switch column := t.columns[cell.column]; {
		case cell.column < first || cell.column > code:
		case cell.column == code:
			l.takeCode(cell)
		case column.hasText:
		case column.hasNumbers:
			numbers, l.number, l.ids = append(numbers, cell.line.number), max(l.number, cell.line.number), append(l.ids, cell.line.ids...)
		case cell.sign != unchanged:
			l.change, l.hasSignApart = cell.sign, true
		}
	}
	if l.change == unchanged && len(numbers) == 2 && l.number > 0 {
		if numbers[0] == 0 {
			l.change = added
		} else if numbers[1] == 0 {
			l.change = removed
		}
	}
	l.present = l.number > 0 || l.hasSignApart || !tree.IsBlank(l.text)
	return l
}

func (l *tableLine) takeCode(cell codeCell) {
	l.text, l.tint = cell.line.text, cell.line.tint
	l.ids = append(l.ids, cell.line.ids...)
	if isSignInAttribute := cell.sign != unchanged && signOf(l.text) == unchanged; isSignInAttribute {
		l.change, l.hasSignApart = cell.sign, true
	} else if l.change == unchanged {
		l.change = cell.line.change
	}
	prefix := find(cell.node, nearby, func(n *html.Node) bool { return n.Type == html.TextNode && !strings.Contains(n.Data, "\n") })
	l.hasOwnPrefix = prefix != nil && prefix.Parent != cell.node && prefix.NextSibling == nil && utf8.RuneCountInString(prefix.Data) == 1
}

// settleSigns reports whether the lines are yet to get their signs. Where only changed lines
// have a prefix, the others would stand one column to the left, so it takes those signs off.
func settleSigns(lines []tableLine) (signsApart bool) {
	var changesHavePrefix, othersHavePrefix bool
	for _, l := range lines {
		switch {
		case l.hasSignApart || lacksSign(l.codeLine):
			return true
		case isChanged(l.codeLine):
			changesHavePrefix = changesHavePrefix || l.hasOwnPrefix
		default:
			othersHavePrefix = othersHavePrefix || l.hasOwnPrefix && strings.HasPrefix(l.text, " ")
		}
	}
	if !changesHavePrefix || othersHavePrefix {
		return false
	}
	for i, l := range lines {
		if isChanged(l.codeLine) && l.text != "" {
			lines[i].text = l.text[1:]
		}
	}
	return true
}

// facingTable returns the new side of a diff whose old side is a table of its own, or nil.
// The two have as many rows, and each has only its own kind of change.
func (c *converter) facingTable(table *html.Node, old *codeTable) *codeTable {
	next := c.listingAfter(table)
	if next == nil || next.Data != "table" || old.oldCode >= 0 || old.has(added) {
		return nil
	}
	facing := readCodeTable(next)
	isNewSide := !facing.has(removed) && (facing.has(added) || old.has(removed))
	if len(facing.rows) != len(old.rows) || !isNewSide {
		return nil
	}
	c.written = next
	return facing
}

func (t *codeTable) has(c change) bool {
	return slices.ContainsFunc(t.rows, func(r codeRow) bool { return t.line(r).change == c })
}

func (t *codeTable) text() string {
	var text strings.Builder
	for _, r := range t.rows {
		text.WriteString(t.line(r).text + "\n")
	}
	return text.String()
}
