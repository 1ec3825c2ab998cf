package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// line is a line of one column. Its embedded fragment is the whole of it.
type line struct {
	fragment
	// cells are its parts between wide gaps.
	cells []fragment
	// heading is the level of the bookmark that names this line, and continues
	// says that the same bookmark names the line before.
	heading   int
	continues bool
	// unplaced are bookmarks that lead here but name no line.
	unplaced []Bookmark
}

// mostCells bounds the fragments taken for one line, and so the cost of joining them.
const mostCells = 200

// rows sorts fragments from the top down, and groups those that share a baseline.
func rows(frags []fragment) [][]fragment {
	slices.SortStableFunc(frags, func(a, b fragment) int { return cmp.Compare(b.base, a.base) })
	var all [][]fragment
	for len(frags) > 0 {
		n, main := 1, &frags[0]
		for ; n < min(len(frags), mostCells) && main.base-frags[n].base < scriptShift*min(main.size, frags[n].size); n++ {
			if frags[n].chars > main.chars {
				main = &frags[n]
			}
		}
		slices.SortStableFunc(frags[:n], func(a, b fragment) int { return cmp.Compare(a.left, b.left) })
		all, frags = append(all, frags[:n]), frags[n:]
	}
	return all
}

// newLine joins a row's fragments, reusing its memory.
func newLine(row []fragment) line {
	cells := row[:1]
	for _, f := range row[1:] {
		last := &cells[len(cells)-1]
		isNear := f.left-last.right < wideGap*max(f.size, last.size)
		if followsBullet := len(cells) == 1 && isBullet(last.text); isNear || followsBullet {
			last.absorb(f)
		} else {
			cells = append(cells, f)
		}
	}
	l := line{fragment: cells[0], cells: cells}
	for _, cell := range cells[1:] {
		l.absorb(cell)
	}
	return l
}

func (l *line) isMono() bool { return l.mono*10 >= l.chars*9 }
func (l *line) isBold() bool { return l.bold*10 >= l.chars*9 }

// hasLeader reports whether dots lead the eye along the line, as in a table of contents.
func hasLeader(text string) bool {
	return strings.Contains(text, ". . . . .") || strings.Contains(text, "......")
}

// shortenLeaders puts an ellipsis in place of each row of dots: "Index . . . . . 40" becomes "Index … 40".
func shortenLeaders(text string) string {
	if !hasLeader(text) {
		return text
	}
	var short strings.Builder
	for {
		before, _, found := strings.Cut(text, ".")
		if !found {
			return strings.TrimSpace(short.String() + text)
		}
		rest := strings.TrimLeft(text[len(before):], ". ")
		if dots := text[len(before) : len(text)-len(rest)]; strings.Count(dots, ".") < 5 {
			short.WriteString(before + dots)
		} else {
			short.WriteString(strings.TrimRight(before, " ") + " … ")
		}
		text = rest
	}
}

// usualLeading returns the distance between the baselines of a paragraph, in ems.
func usualLeading(columns [][]line) float32 {
	const (
		shortestWrapped, deepestIndent = 12, 4
		singleSpacing, doubleSpacing   = 1.3, 2.4
	)
	var leadings []float32
	for _, lines := range columns {
		for i := 1; i < len(lines); i++ {
			above, l := &lines[i-1], &lines[i]
			midSentence := !endsSentence(above.text) && !unicode.IsUpper(firstRune(l.text))
			wraps := midSentence && above.width() > shortestWrapped*l.size && abs(above.left-l.left) < deepestIndent*l.size
			if leading := (above.base - l.base) / l.size; wraps && leading > 0.9 && sameSize(above.size, l.size) && !l.isMono() {
				leadings = append(leadings, leading)
			}
		}
	}
	if len(leadings) == 0 {
		return singleSpacing
	}
	slices.Sort(leadings)
	return min(leadings[len(leadings)/4], doubleSpacing)
}

func sameSize(a, b float32) bool { return abs(a-b) < 0.12*max(a, b) }
