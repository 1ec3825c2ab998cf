package layout

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/safefetch/safefetch/internal/document"
)

// These bound the search for gutters to a fixed number of passes over a page.
const (
	deepestSplit = 8
	mostGutters  = 8
)

// splitColumns appends the columns that frags make, in reading order. Text above
// and below a stretch of several columns counts as a column too.
func splitColumns(ctx context.Context, columns [][]line, frags []fragment, depth int) [][]line {
	if len(frags) == 0 || ctx.Err() != nil {
		return columns
	}
	all := rows(frags)
	// A gutter that divides more rows is likelier to be one, and not an indent.
	var best []span
	var gutter float32
	if depth < deepestSplit {
		for _, x := range gutters(all) {
			if spans := spansAt(all, x); height(spans) > height(best) {
				best, gutter = spans, x
			}
		}
	}
	if best != nil {
		taken := 0
		for _, s := range best {
			left, right := sides(all[s.start:s.end], gutter)
			for _, part := range [][]fragment{slices.Concat(all[taken:s.start]...), left, right} {
				columns = splitColumns(ctx, columns, part, depth+1)
			}
			taken = s.end
		}
		return splitColumns(ctx, columns, slices.Concat(all[taken:]...), depth+1)
	}
	var lines []line
	for _, row := range all {
		// A table is a line of its own, after the text beside it.
		var tables []line
		for _, f := range row {
			if f.table != nil {
				tables = append(tables, lineOf([]fragment{f}))
			}
		}
		if text := slices.DeleteFunc(row, func(f fragment) bool { return f.table != nil }); len(text) > 0 {
			lines = append(lines, newLine(text))
		}
		lines = append(lines, tables...)
	}
	return append(columns, lines)
}

// gutters returns places just left of where much text starts, the likeliest first.
func gutters(all [][]fragment) []float32 {
	margin := float32(math.MaxFloat32)
	for _, row := range all {
		margin = min(margin, row[0].left)
	}
	const (
		step            = 2   // points
		narrowestColumn = 5   // ems
		clearance       = 0.2 // ems before the text
		mostVotes       = 30  // of one fragment, which has one for each character
	)
	votes := map[int]int{}
	for _, row := range all {
		for _, f := range row {
			if f.left > margin+narrowestColumn*f.size {
				votes[int(math.Floor(float64(f.left-clearance*f.size)/step))] += min(f.chars, mostVotes)
			}
		}
	}
	places := slices.SortedFunc(maps.Keys(votes), func(a, b int) int { return cmp.Or(votes[b]-votes[a], a-b) })
	xs := make([]float32, min(len(places), mostGutters))
	for i := range xs {
		xs[i] = float32(places[i] * step)
	}
	return xs
}

// spansAt returns the stretches of rows in which a gutter at x divides columns.
func spansAt(all [][]fragment, x float32) (spans []span) {
	crosses := func(f fragment) bool { return f.left < x && f.right > x }
	for start := 0; start < len(all); {
		end := start
		for end < len(all) && !slices.ContainsFunc(all[end], crosses) {
			end++
		}
		spans = append(spans, columnSpans(all, span{start, end}, x)...)
		start = end + 1
	}
	return spans
}

func height(spans []span) (rows int) {
	for _, s := range spans {
		rows += s.count()
	}
	return rows
}

// columnSpans returns where, in rows that leave x clear, the text is in columns
// and not in a table. The order of drawing is the best evidence, since nearly every
// program finishes one column before it starts the next. Failing that, the shape is.
func columnSpans(all [][]fragment, clear span, x float32) (spans []span) {
	if clear.count() < 2 {
		return nil
	}
	clear = withoutMargins(all, clear)
	const shortestColumn = 15 // lines, among stretches that are drawn like a table's rows
	stretches := drawnApart(all[clear.start:clear.end])
	for i, s := range stretches {
		stretches[i] = span{clear.start + s.start, clear.start + s.end}
	}
	hasBothSides := func(s span) bool {
		rows := all[s.start:s.end]
		return slices.ContainsFunc(rows, func(row []fragment) bool { return row[0].left < x }) &&
			slices.ContainsFunc(rows, func(row []fragment) bool { return row[len(row)-1].left >= x })
	}
	twoSided := slices.DeleteFunc(stretches, func(s span) bool { return !hasBothSides(s) })
	tall := countFunc(twoSided, func(s span) bool { return s.count() > 1 })
	// A table is drawn in many stretches: one for each row, and tall where its cells wrap.
	const fewestRows = 3
	isDrawnByCell := len(twoSided) >= fewestRows && tall > 1
	for _, s := range twoSided {
		isTallEnough := s.count() > 1 && (!isDrawnByCell || s.count() >= shortestColumn)
		if isTallEnough && areDrawnAsColumns(sides(all[s.start:s.end], x)) {
			spans = append(spans, s)
		}
	}
	if isDrawnByCell && isMost(tall, len(twoSided)) {
		return spans
	}
	left, right := sides(all[clear.start:clear.end], x)
	if spans == nil && areShapedAsColumns(left, right) {
		return []span{clear}
	}
	return spans
}

func areShapedAsColumns(left, right []fragment) bool {
	return isProse(left) && isProse(right) && haveLikeWidths(left, right) && !areOneAfterTheOther(left, right)
}

// withoutMargins leaves out running heads and feet: rows at either end that stand
// apart, and are drawn before or after all the others.
func withoutMargins(all [][]fragment, s span) span {
	isMargin := func(row, neighbor []fragment, others [][]fragment) bool {
		if adjoins := abs(row[0].base-neighbor[0].base) < marginBreak*min(row[0].size, neighbor[0].size); adjoins {
			return false
		}
		first, last := drawn(others...)
		return !slices.ContainsFunc(row, func(f fragment) bool { return f.first > first && f.first < last })
	}
	const mostAtEachEnd, fewestLeft = 2, 2 // rows
	for range mostAtEachEnd {
		if s.count() > fewestLeft && isMargin(all[s.end-1], all[s.end-2], all[s.start+1:s.end-1]) {
			s.end--
		}
		if s.count() > fewestLeft && isMargin(all[s.start], all[s.start+1], all[s.start+1:s.end]) {
			s.start++
		}
	}
	return s
}

// drawn returns the first and last place of some fragments in the order of drawing.
func drawn(groups ...[]fragment) (first, last int) {
	first = math.MaxInt
	for _, group := range groups {
		for i := range group {
			first, last = min(first, group[i].first), max(last, group[i].last)
		}
	}
	return first, last
}

// drawnApart cuts rows wherever all that is above was drawn before all that is below.
func drawnApart(all [][]fragment) (spans []span) {
	firstBelow := make([]int, len(all)+1)
	firstBelow[len(all)] = math.MaxInt
	for i, row := range slices.Backward(all) {
		first, _ := drawn(row)
		firstBelow[i] = min(first, firstBelow[i+1])
	}
	start, lastAbove := 0, 0
	for i, row := range all {
		_, last := drawn(row)
		lastAbove = max(lastAbove, last)
		if lastAbove < firstBelow[i+1] {
			spans, start = append(spans, span{start, i + 1}), i+1
		}
	}
	return spans
}

func sides(all [][]fragment, x float32) (left, right []fragment) {
	for _, row := range all {
		for _, f := range row {
			if f.left < x {
				left = append(left, f)
			} else {
				right = append(right, f)
			}
		}
	}
	return left, right
}

// leastColumn is the width and height, in ems, under which text is a cell or a label and no column.
const leastColumn = 7

// areDrawnAsColumns reports whether one side was drawn before the other, and both have a column's size.
func areDrawnAsColumns(left, right []fragment) bool {
	if len(left) < 2 || len(right) == 0 || areOneAfterTheOther(left, right) {
		return false
	}
	if !areDrawnInTurn(left, right) {
		return false
	}
	// A row of a table with several lines in each cell is drawn in the same way, so it takes one more sign.
	if isSideHeading := usualSize(left) > titleType*usualSize(right) && isProse(right); isSideHeading {
		return true
	}
	if arePanels := hasTitle(left) && hasTitle(right); arePanels {
		return true
	}
	size := left[0].size
	isTall := left[0].base-left[len(left)-1].base > leastColumn*size
	isWide := func(side []fragment) bool {
		return slices.ContainsFunc(side, func(f fragment) bool { return f.width() > leastColumn*size })
	}
	if !isWide(left) {
		return false
	}
	areTallColumns := isTall && isWide(right)
	return areTallColumns || isProse(left) && haveLikeWidths(left, right)
}

// areDrawnInTurn reports whether one side was drawn before the other, but for a few strays such as footnotes and captions.
func areDrawnInTurn(left, right []fragment) bool {
	const fragmentsPerStray = 15
	order := slices.Concat(left, right)
	slices.SortFunc(order, func(a, b fragment) int { return a.first - b.first })
	edge, _ := extent(right)
	switches := 0
	for i := 1; i < len(order); i++ {
		if order[i].left < edge != (order[i-1].left < edge) {
			switches++
		}
	}
	return switches <= 1+len(order)/fragmentsPerStray
}

// hasTitle reports whether some lines open with one in larger type, as each panel of a leaflet does.
func hasTitle(side []fragment) bool {
	const fewestLines, larger = 4, 1.15
	return len(side) >= fewestLines && side[0].size > larger*usualSize(side)
}

func extent(frags []fragment) (left, right float32) {
	left, right = frags[0].left, frags[0].right
	for i := range frags {
		left, right = min(left, frags[i].left), max(right, frags[i].right)
	}
	return left, right
}

// usualWidth is the width of a full line: the upper quartile.
func usualWidth(frags []fragment) float32 {
	widths := make([]float32, len(frags))
	for i := range frags {
		widths[i] = frags[i].width()
	}
	slices.Sort(widths)
	return widths[len(widths)*3/4]
}

func haveLikeWidths(left, right []fragment) bool {
	const leastRatio = 0.6
	a, b := usualWidth(left), usualWidth(right)
	return min(a, b) > leastRatio*max(a, b)
}

// isProse reports whether most fragments are full lines of several words.
func isProse(frags []fragment) bool {
	if len(frags) < 2 {
		return false
	}
	const (
		fewestWords, fewestLines = 4, 2
		fullWidth                = 0.75 // of the usual
		leastFull                = 0.6  // of the fragments
	)
	full, width := 0, usualWidth(frags)
	for i := range frags {
		f := &frags[i]
		wordy := wordCount(f.text) >= fewestWords || document.IsChineseOrJapanese(firstRune(f.text))
		if isFull := f.width() > max(fullWidth*width, leastColumn*f.size); wordy && isFull {
			full++
		}
	}
	return full >= fewestLines && share(full, len(frags)) >= leastFull
}

// areOneAfterTheOther reports whether the sides are a few lines at the left and a few
// centered ones, at other heights, as a sentence and the equations under it are.
func areOneAfterTheOther(left, right []fragment) bool {
	const fewLines, level = 5, 0.7 // and ems between baselines
	isBeside := func(l fragment) bool {
		return slices.ContainsFunc(right, func(r fragment) bool { return abs(l.base-r.base) < level*l.size })
	}
	return len(left) < fewLines && len(right) < fewLines && !slices.ContainsFunc(left, isBeside)
}
