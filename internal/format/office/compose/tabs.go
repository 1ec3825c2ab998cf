package compose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
)

// leastColumns need a table. Two read as well without one.
const leastColumns = 3

// TabbedLines gathers paragraphs whose tabs lead to the same columns, and writes them as a table. With
// spaces for its tabs, "Salary⇥⇥2000" under "Item⇥Debit⇥Credit" would not say that 2000 is a credit.
type TabbedLines struct {
	stops  []TabStop
	header tabbedLine
	// paragraphs up to end are a table, of which rows are not blank. Those after it join it only if another row follows.
	paragraphs []tabbedParagraph
	end, rows  int
	// hasSubheading says that one stands after end, and endsInAmounts that the last row has some.
	hasSubheading, endsInAmounts bool
}

type tabbedParagraph struct {
	write func()
	// steps has, for each of its tabs, how many columns that moves on.
	steps []int
}

// IsEmpty reports whether no paragraph has been gathered.
func (t *TabbedLines) IsEmpty() bool { return t.rows == 0 }

// Add takes a plain paragraph whose ruler can make columns, with its visible text. write is called now, or by Flush at the latest.
func (t *TabbedLines) Add(c *Composer, stops []TabStop, text string, write func()) {
	line := tabbedLine(strings.SplitN(strings.TrimRight(text, "\t "), "\t", MostTabStops+2))
	if len(line) > MostTabStops+1 || strings.Contains(text, "\n") {
		t.Flush(c)
		write()
		return
	}
	if !t.IsEmpty() && t.continueWith(c, stops, line, write) {
		return
	}
	t.Flush(c)
	if !isHeader(line, stops) {
		write()
		return
	}
	t.stops, t.header = stops, line
	t.addRow(c, line, tabbedParagraph{write, t.stepsOf(line)})
}

// continueWith reports whether it has gathered a line below the header.
func (t *TabbedLines) continueWith(c *Composer, stops []TabStop, line tabbedLine, write func()) bool {
	filled := slices.DeleteFunc(slices.Clone(line), func(piece string) bool { return !isFilled(piece) })
	if len(filled) == 0 {
		t.add(c, tabbedParagraph{write: write})
		return true
	}
	if !slices.Equal(stops, t.stops) {
		return false
	}
	if len(line) == 1 {
		isSubheading := !t.hasSubheading && isShortLabel(line[0]) && len(t.header.cells(stops)) >= leastColumns
		if isSubheading {
			t.hasSubheading = true
			t.add(c, tabbedParagraph{write: write})
		}
		return isSubheading
	}
	if followsGap := t.end < len(t.paragraphs); followsGap {
		headsAnother := (t.hasSubheading || t.endsInAmounts) && isHeader(line, stops) && !hasAmount(line)
		isLoneText := len(filled) == 1 && !document.Cells(filled).HasFigure() // as "⇥Yours sincerely," is
		if headsAnother || isLoneText {
			return false
		}
	}
	steps := t.stepsOf(line)
	if steps != nil {
		t.addRow(c, line, tabbedParagraph{write, steps})
	}
	return steps != nil
}

func (t *TabbedLines) add(c *Composer, p tabbedParagraph) {
	if c.spend(&c.partsLeft, noteCharge+len(p.steps)*cellCharge/2) {
		t.paragraphs = append(t.paragraphs, p)
	}
}

func (t *TabbedLines) addRow(c *Composer, line tabbedLine, p tabbedParagraph) {
	t.add(c, p)
	t.end, t.rows, t.hasSubheading, t.endsInAmounts = len(t.paragraphs), t.rows+1, false, hasAmount(line)
}

// stepsOf returns how many columns each tab of a line moves on, or nil if the line does not keep to the header's columns.
func (t *TabbedLines) stepsOf(line tabbedLine) []int {
	if len(t.stops) > 0 {
		if !line.keepsTo(t.stops) {
			return nil
		}
		return slices.Repeat([]int{1}, len(line)-1)
	}
	isFull := line.fills(t.header)
	var columns []int
	if !isFull {
		columns = line.columnsUnder(t.header)
		if columns == nil {
			return nil
		}
	}
	steps := make([]int, len(line)-1)
	for i := range steps {
		switch {
		case !line.opensCell(i + 1):
		case isFull:
			steps[i] = 1
		default:
			steps[i], columns = columns[1]-columns[0], columns[1:]
		}
	}
	return steps
}

// isHeader reports whether a line names the columns of a table, of which the first needs no name. Two
// are enough if they are blocks side by side, as "Landlord" and "Tenant" are half a page apart.
func isHeader(line tabbedLine, stops []TabStop) bool {
	const leastBlockWidth = 180 // points
	cells := line.cells(stops)
	isUnnamed := func(cell string) bool { return !isFilled(cell) }
	switch {
	case len(cells) < 2 || slices.ContainsFunc(cells[1:], isUnnamed) || isClause(cells):
		return false
	case len(stops) > 0 && !line.keepsTo(stops):
		return false
	case len(stops) == 0 && hasAmount(line): // It may be a row whose empty cells do not show.
		return false
	case len(cells) >= leastColumns:
		return true
	case isUnnamed(cells[0]) || !isShortLabel(cells[0]):
		return false
	case len(stops) > 0:
		return stops[0].Before == 0 && stops[0].At >= leastBlockWidth
	}
	return line.defaultStops(charPoints)[1]*defaultStopPoints >= leastBlockWidth
}

// isClause reports whether tabs only indent a text and set off its marks, as in "⇥(a)⇥Pay the rent" or "⇥Note:⇥Keep it dry."
func isClause(cells []string) bool {
	const longestMark = len("(viii)")
	isWords := func(cell string) bool {
		cell = strings.TrimSpace(cell)
		isMark := len(cell) <= longestMark && strings.TrimRight(cell, ".)") != cell || strings.HasSuffix(cell, ":")
		return !isMark && strings.ContainsFunc(cell, unicode.IsLetter)
	}
	last := len(cells) - 1
	isIndentedText := !isFilled(cells[0]) && !isShortLabel(cells[last])
	return isIndentedText || isWords(cells[last]) && !slices.ContainsFunc(cells[:last], isWords)
}

// isShortLabel reports whether text is like "Spending", and not a sentence.
func isShortLabel(text string) bool {
	const longest = 40 // characters
	return utf8.RuneCountInString(text) <= longest && !strings.HasSuffix(text, ".")
}

// hasAmount reports whether a line has a figure after a tab. A year is none, since it may name a column.
func hasAmount(line tabbedLine) bool {
	return slices.ContainsFunc(line[1:], func(piece string) bool {
		return document.Cells{piece}.HasFigure() && !document.IsYear(strings.TrimSpace(piece))
	})
}

// Flush writes the paragraphs that have been gathered. It must come before any other block is written.
func (t *TabbedLines) Flush(c *Composer) {
	if t.IsEmpty() {
		return
	}
	rest := t.paragraphs
	if t.rows > 1 {
		c.Table(func() {
			for _, p := range t.paragraphs[:t.end] {
				c.tabSteps = p.steps
				c.Row()
				c.Cell(1, 1, p.write)
			}
			c.tabSteps = nil
		})
		rest = rest[t.end:]
	}
	for _, p := range rest {
		p.write()
	}
	*t = TabbedLines{}
}

// Tab writes a tab.
func (c *Composer) Tab(format Format) {
	step := 0
	if len(c.tabSteps) > 0 {
		step, c.tabSteps = c.tabSteps[0], c.tabSteps[1:]
	}
	if step == 0 {
		c.Text("\t", format)
		return
	}
	c.endScript(0)
	c.setStyle(0)
	for range step {
		c.Cell(1, 1, nil)
	}
}
