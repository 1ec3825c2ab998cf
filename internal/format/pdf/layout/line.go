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
	// spaceAbove is the distance from the baseline above, in ems.
	spaceAbove float32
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
		sortAlong(frags[:n])
		all, frags = append(all, frags[:n]), frags[n:]
	}
	return all
}

func sortAlong(row []fragment) {
	slices.SortStableFunc(row, func(a, b fragment) int { return cmp.Compare(a.left, b.left) })
}

// newLine joins a row's fragments, reusing its memory.
func newLine(row []fragment) line {
	return lineOf(joinCells(row, func(a, b *fragment) bool {
		followsBullet := a == &row[0] && isBullet(a.text)
		return b.left-a.right < wideGap*max(a.size, b.size) || followsBullet
	}))
}

// joinCells joins each fragment to the one before it if they belong together, in place.
func joinCells(row []fragment, belong func(a, b *fragment) bool) []fragment {
	cells := row[:1]
	for i := 1; i < len(row); i++ {
		if last := &cells[len(cells)-1]; belong(last, &row[i]) {
			last.absorb(row[i])
		} else {
			cells = append(cells, row[i])
		}
	}
	return cells
}

func lineOf(cells []fragment) line {
	l := line{fragment: cells[0], cells: cells}
	for _, cell := range cells[1:] {
		l.absorb(cell)
	}
	return l
}

// usualSize returns the size of most of the text.
func usualSize(frags []fragment) (usual float32) {
	chars := map[float32]int{}
	for i := range frags {
		if size := roundedSize(frags[i].size); frags[i].table == nil {
			chars[size] += frags[i].chars
			if chars[size] > chars[usual] {
				usual = size
			}
		}
	}
	return usual
}

// roundedSize is to half a point.
func roundedSize(size float32) float32 { return max(float32(rounded(2*size))/2, 0.5) }

// nearlyAll is the share of its characters from which text counts as bold or monospaced.
const nearlyAll = 0.9

func (f *fragment) isMono() bool       { return share(f.mono, f.chars) >= nearlyAll }
func (f *fragment) isBold() bool       { return share(f.bold, f.chars) >= nearlyAll }
func (f *fragment) isMostlyMono() bool { return isMost(f.mono, f.chars) }

// isMixed reports whether no one font and color set nearly all of the line.
func (l *line) isMixed() bool {
	const leastStyled = 0.8
	return share(l.styled, l.chars) < leastStyled
}

// isFormula reports whether a good part of the line is mathematics, or it is an equation with hardly a word, as "y = 2x + b".
func (l *line) isFormula() bool {
	const shortestWord, leastMath = 4, 0.25 // letters, and of its characters
	if l.math == 0 || l.math > 1 && share(l.math, l.chars) >= leastMath {
		return l.math > 0
	}
	letterRuns := strings.FieldsFunc(l.text, func(c rune) bool { return !unicode.IsLetter(c) })
	words := countFunc(letterRuns, func(run string) bool { return len(run) >= shortestWord })
	return strings.Contains(l.text, "=") && words <= 1
}

func (f *fragment) style() style {
	s := style{size: roundedSize(f.size), color: f.color, bold: f.isBold()}
	if f.font != nil {
		s.font, s.italic = f.font.Name[strings.IndexByte(f.font.Name, '+')+1:], f.font.italic
	}
	return s
}

// hasLeader reports whether dots lead the eye along the line, as in a table of contents.
func hasLeader(text string) bool {
	return strings.Contains(text, ". . . . .") || strings.Contains(text, "......")
}

// shortenLeaders puts an ellipsis in place of each row of dots: "Index . . . . . 40" becomes "Index … 40".
func shortenLeaders(text string) string {
	if !hasLeader(text) {
		return text
	}
	const fewestDots = 5
	var short strings.Builder
	for {
		before, _, found := strings.Cut(text, ".")
		if !found {
			return strings.TrimSpace(short.String() + text)
		}
		rest := strings.TrimLeft(text[len(before):], ". ")
		if dots := text[len(before) : len(text)-len(rest)]; strings.Count(dots, ".") < fewestDots {
			short.WriteString(before + dots)
		} else {
			short.WriteString(strings.TrimRight(before, " ") + " … ")
		}
		text = rest
	}
}

// usualLeading returns the distance between the baselines of a paragraph, in ems.
func usualLeading(columns []column) float32 {
	const (
		shortestWrapped, deepestIndent         = 12, 4
		tightest, singleSpacing, doubleSpacing = 0.9, 1.3, 2.4
	)
	var leadings []float32
	for _, column := range columns {
		lines := column.lines
		for i := 1; i < len(lines); i++ {
			above, l := &lines[i-1], &lines[i]
			midSentence := !endsSentence(above.text) && !unicode.IsUpper(firstRune(l.text))
			wraps := midSentence && above.width() > shortestWrapped*l.size && abs(above.left-l.left) < deepestIndent*l.size
			if leading := (above.base - l.base) / l.size; wraps && leading > tightest && sameSize(above.size, l.size) && !l.isMono() {
				leadings = append(leadings, leading)
			}
		}
	}
	if len(leadings) == 0 {
		return singleSpacing
	}
	slices.Sort(leadings)
	lowerQuartile := leadings[len(leadings)/4]
	return min(lowerQuartile, doubleSpacing)
}

func sameSize(a, b float32) bool {
	const tolerance = 0.12
	return abs(a-b) < tolerance*max(a, b)
}

func boxOf(lines []line) Rect {
	box := lines[0].box()
	for i := range lines {
		box = box.Union(lines[i].box())
	}
	return box
}

func longestWidth(lines []line) (width float32) {
	for i := range lines {
		width = max(width, lines[i].width())
	}
	return width
}

func cellsByLine(lines []line) [][]fragment {
	cells := make([][]fragment, len(lines))
	for i := range lines {
		cells[i] = lines[i].cells
	}
	return cells
}
