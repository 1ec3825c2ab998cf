package compose

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MostTabStops is Word's limit for one paragraph.
const MostTabStops = 64

const (
	// charPoints is about the width of a character of body text.
	charPoints = 5.5
	// defaultStopPoints is the distance between the stops of a paragraph that sets none.
	defaultStopPoints = 36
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

// Ruler is what decides where a paragraph's tabs lead.
type Ruler struct {
	// Stops are in order. With none, the default stops apply.
	Stops      []TabStop
	IsIndented bool
}

// CanMakeColumns is false for a ruler with leaders, and for an indent that shifts text among the default stops.
func (r Ruler) CanMakeColumns() bool {
	if len(r.Stops) == 0 {
		return !r.IsIndented
	}
	return !slices.ContainsFunc(r.Stops, func(s TabStop) bool { return s.HasLeader })
}

// tabbedLine is the text of a paragraph, cut at its tabs. Tabs at its end are left out.
type tabbedLine []string

func isFilled(piece string) bool { return strings.TrimSpace(piece) != "" }

// opensCell reports whether piece i is a cell at the default stops, where a run of tabs is one gap. The first always is.
func (l tabbedLine) opensCell(i int) bool { return i == 0 || isFilled(l[i]) }

// cells returns a line's cells from left to right.
func (l tabbedLine) cells(stops []TabStop) []string {
	if len(stops) > 0 {
		return l
	}
	var cells []string
	for i, piece := range l {
		if l.opensCell(i) {
			cells = append(cells, piece)
		}
	}
	return cells
}

// keepsTo reports whether each tab leads to the next stop. Text that runs past a stop makes
// the tab after it skip that one, which a line with a tab for every stop has not done.
func (l tabbedLine) keepsTo(stops []TabStop) bool {
	tabs := len(l) - 1
	if tabs >= len(stops) {
		return tabs == len(stops)
	}
	var from TabStop
	for i, piece := range l[:tabs] {
		if from.At+(1-from.Before)*charPoints*float64(utf8.RuneCountInString(piece)) >= stops[i].At {
			return false
		}
		from = stops[i]
	}
	return true
}

// defaultStops returns the number of the default stop at which each cell starts, if a character is so many points wide.
func (l tabbedLine) defaultStops(charWidth float64) (starts []int) {
	stop := 0
	for i, piece := range l {
		if l.opensCell(i) {
			starts = append(starts, stop)
		}
		stop += int(charWidth*float64(utf8.RuneCountInString(piece))/defaultStopPoints) + 1
	}
	return starts
}

// fills reports whether a line at the default stops has a cell for each column of header, and so needs no exact measuring.
// A line whose first gap may be an indent does not, and nor does one that is far narrower, as "•⇥Led a team" is.
func (l tabbedLine) fills(header tabbedLine) bool {
	starts, heads := l.defaultStops(charPoints), header.defaultStops(charPoints)
	mayBeIndented := !isFilled(l[0]) && isFilled(header[0])
	return len(starts) == len(heads) && !mayBeIndented && 2*slices.Max(starts) > slices.Max(heads)
}

// columnsUnder returns the column of header in which each cell stands at the default stops, or nil if that is in doubt.
// Where a tab leads depends on the width of the text before it, so narrow, usual and wide type must all agree.
func (l tabbedLine) columnsUnder(header tabbedLine) (columns []int) {
	const narrowChar, wideChar = 4, 7 // points
	const firstWideRune = '\u1100'    // Korean, Chinese and Japanese come after it
	isWide := func(c rune) bool { return c >= firstWideRune && unicode.IsLetter(c) }
	hasWide := func(piece string) bool { return strings.ContainsFunc(piece, isWide) }
	if slices.ContainsFunc(l, hasWide) || slices.ContainsFunc(header, hasWide) {
		return nil
	}
	for _, charWidth := range [...]float64{narrowChar, charPoints, wideChar} {
		found := nearestColumns(l.defaultStops(charWidth), header.defaultStops(charWidth))
		if found == nil || columns != nil && !slices.Equal(found, columns) {
			return nil
		}
		columns = found
	}
	return columns
}

// nearestColumns returns, for each start, the index of the head at its stop or one stop away.
// It returns nil if one has no such head, shares it, or is almost as near to another.
func nearestColumns(starts, heads []int) (columns []int) {
	const leastLead = 2 // stops
	columns = append(columns, 0)
	for _, start := range starts[1:] {
		distance := func(column int) int {
			if column < 0 || column == len(heads) {
				return math.MaxInt
			}
			return max(heads[column]-start, start-heads[column])
		}
		column, _ := slices.BinarySearch(heads, start)
		if distance(column-1) < distance(column) {
			column--
		}
		isClear := distance(column) <= 1 && min(distance(column-1), distance(column+1))-distance(column) >= leastLead
		if !isClear || column == columns[len(columns)-1] {
			return nil
		}
		columns = append(columns, column)
	}
	return columns
}
