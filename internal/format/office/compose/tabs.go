package compose

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// MostTabStops is Word's limit for one paragraph.
	MostTabStops = 64
	// leastTabStops make three columns. Two read as well without a table.
	leastTabStops = 2
	// charPoints is about the width of a character of body text.
	charPoints = 5.5
)

// TabStop is a place, in points, that a paragraph sets for a tab to lead to.
type TabStop struct {
	At float64
	// Before is the share of the text that stands before the place: 0 for a left stop, and 1 for a right one.
	Before float64
	// HasLeader says that dots or a line lead to it, as in a table of contents or a form.
	HasLeader bool
}

// ShareBefore returns the Before of a stop whose alignment Word or OpenDocument names.
func ShareBefore(alignment string) float64 {
	switch alignment {
	case "right", "end", "decimal", "char":
		return 1
	case "center":
		return 0.5
	}
	return 0
}

// CanBeTabbed reports whether a paragraph with those stops may be a row of a table.
func CanBeTabbed(p Paragraph, stops []TabStop) bool {
	return p == Paragraph{} && len(stops) >= leastTabStops && !slices.ContainsFunc(stops, func(s TabStop) bool { return s.HasLeader })
}

// TabbedLines gathers paragraphs whose tabs lead to the same stops, and writes them as a table. With
// spaces for its tabs, "Salary⇥⇥2000" under "Item⇥Debit⇥Credit" would not say that 2000 is a credit.
// The default stops make no table, since there the width of the text decides where a tab leads.
type TabbedLines struct {
	stops []TabStop
	// writers write the paragraphs, of which rows are not empty.
	writers []func()
	rows    int
}

// Add takes a paragraph that CanBeTabbed, with its visible text. write is called now, or by Flush at the latest.
func (t *TabbedLines) Add(c *Composer, stops []TabStop, text string, write func()) {
	if !c.spend(&c.partsLeft, noteCharge) {
		return
	}
	if t.rows > 0 && strings.TrimSpace(text) == "" {
		t.writers = append(t.writers, write)
		return
	}
	cells := strings.SplitN(strings.TrimRight(text, "\t "), "\t", len(stops)+2)
	isRow := strings.Contains(text, "\t") && !strings.Contains(text, "\n") && keepsToStops(cells, stops)
	if !isRow || !slices.Equal(stops, t.stops) {
		t.Flush(c)
	}
	if !isRow || t.rows == 0 && !isHeader(cells) {
		write()
		return
	}
	t.stops, t.writers, t.rows = stops, append(t.writers, write), t.rows+1
}

// isHeader reports whether cells name three columns or more. The first needs no name.
func isHeader(cells []string) bool {
	return len(cells) > leastTabStops && !slices.ContainsFunc(cells[1:], func(cell string) bool { return strings.TrimSpace(cell) == "" })
}

// keepsToStops reports whether each tab of a line leads to the next stop. Text that runs past a
// stop makes the tab after it skip that one, which a line with a tab for every stop has not done.
func keepsToStops(cells []string, stops []TabStop) bool {
	if tabs := len(cells) - 1; tabs >= len(stops) {
		return tabs == len(stops)
	}
	var from TabStop
	for i, cell := range cells[:len(cells)-1] {
		if from.At+(1-from.Before)*charPoints*float64(utf8.RuneCountInString(cell)) >= stops[i].At {
			return false
		}
		from = stops[i]
	}
	return true
}

// IsEmpty reports whether no paragraph has been gathered.
func (t *TabbedLines) IsEmpty() bool { return t.rows == 0 }

// Flush writes the paragraphs that have been gathered. It must come before any other block is written.
func (t *TabbedLines) Flush(c *Composer) {
	switch t.rows {
	case 0:
		return
	case 1:
		for _, write := range t.writers {
			write()
		}
	default:
		c.Table(func() {
			c.tabsEndCells = true
			for _, write := range t.writers {
				c.Row()
				c.Cell(1, 1, write)
			}
			c.tabsEndCells = false
		})
	}
	*t = TabbedLines{}
}

// Tab writes a tab.
func (c *Composer) Tab(format Format) {
	if !c.tabsEndCells || format.Hidden {
		c.Text("\t", format)
		return
	}
	c.endScript(0)
	c.setStyle(0)
	c.Cell(1, 1, nil)
}
