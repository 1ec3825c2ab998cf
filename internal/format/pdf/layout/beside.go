package layout

import (
	"cmp"
	"context"
	"slices"

	"github.com/safefetch/safefetch/internal/document"
)

// This file finds short texts that stand side by side, such as two addresses or a slide's two lists.
// They are too small for [splitColumns] and make no rows for a table, but each is drawn whole before the next.

// stack is one such text: its part of each line that it has a part of.
type stack struct {
	lines []line
	// rows holds, for each of them, the index of the whole line in the band.
	rows []int
}

// band is lines of a column that hold several stacks.
type band struct {
	span
	stacks []stack
}

// separateStacks divides a column's lines so that stacks are read in turn, or as a table if their lines may belong together.
func separateStacks(ctx context.Context, lines []line, art *artwork) (columns []column) {
	bands := findBands(lines)
	if len(bands) == 0 {
		return []column{{lines: lines, art: art}}
	}
	width, tables := longestWidth(lines), alignedTables(ctx, lines, art)
	taken := 0
	for _, b := range bands {
		if b.isInTable(tables) || b.labelsText() || b.givesItemsValues() || b.mayBePairs() {
			continue
		}
		columns = append(columns, column{lines: lines[taken:b.start], art: art, width: width})
		taken = b.end
		if !b.isReadInTurn() {
			columns = append(columns, column{lines: []line{b.table()}, art: art})
			continue
		}
		for _, s := range b.stacks {
			c := column{lines: s.lines, art: art}
			if !s.wraps() {
				c.width = width // against which its lines are short, and so stay apart
			}
			columns = append(columns, c)
		}
	}
	return append(columns, column{lines: lines[taken:], art: art, width: width})
}

// findBands returns the stretches of lines in which two stacks or more have several lines.
func findBands(lines []line) (bands []band) {
	const tallestBand = 40 // lines
	stretches := drawnApart(cellsByLine(lines))
	for i, s := range stretches {
		if s.count() < 2 || s.count() > tallestBand || slices.ContainsFunc(lines[s.start:s.end], isOtherThanWords) {
			continue
		}
		places := stackPlaces(lines[s.start:s.end])
		if len(places) < 2 || len(places) > mostColumns {
			continue
		}
		isUnderLoneLine := i > 0 && stretches[i-1].count() == 1 && (len(bands) == 0 || bands[len(bands)-1].end < s.start)
		if isUnderLoneLine && (areHeadsOver(lines, s.start-1, places) || opensFirst(lines, s.start-1, places)) {
			s.start--
		}
		for j := i + 1; j < len(stretches) && stretches[j].count() == 1 && continuesLast(lines, s.end, places); j++ {
			s.end++
		}
		b := band{s, stacksAt(lines[s.start:s.end], places)}
		if countFunc(b.stacks, func(s stack) bool { return len(s.lines) > 1 }) > 1 {
			bands = append(bands, b)
		}
	}
	return bands
}

func isOtherThanWords(l line) bool {
	return l.table != nil || l.place != inBody || l.isFormula() || l.isMono() || hasLeader(l.text)
}

// stackPlaces returns where the lines have text that is drawn apart from the text on either side, from left to right.
func stackPlaces(lines []line) (places []interval) {
	cells := slices.Concat(cellsByLine(lines)...)
	sortAlong(cells)
	var groups []fragment
	for _, next := range cells {
		for len(groups) > 0 {
			last := groups[len(groups)-1]
			touches, interleaves := next.left < last.right+wideGap*next.size, next.first <= last.last && last.first <= next.last
			if !touches && !interleaves {
				break
			}
			next.left, next.right = last.left, max(last.right, next.right)
			next.first, next.last = min(last.first, next.first), max(last.last, next.last)
			groups = groups[:len(groups)-1]
		}
		groups = append(groups, next)
	}
	for _, group := range groups {
		places = append(places, interval{group.left, group.right})
	}
	return places
}

// placeIndex returns the last of the places that starts before a cell ends.
func placeIndex(cell *fragment, places []interval) int {
	after, _ := slices.BinarySearchFunc(places, cell.right, func(p interval, x float32) int { return cmp.Compare(p.from, x) })
	return max(after-1, 0)
}

// areHeadsOver reports whether line i has one cell close over each place, and is no row under another.
// A slide may draw both heads before both lists.
func areHeadsOver(lines []line, i int, places []interval) bool {
	const widestStep = 4 // ems
	heads := &lines[i]
	isClose := func(i int) bool { return lines[i].base-lines[i+1].base < widestStep*heads.size }
	isLaterRow := i > 0 && len(lines[i-1].cells) > 1 && isClose(i-1)
	if len(heads.cells) != len(places) || isOtherThanWords(*heads) || !isClose(i) || isLaterRow {
		return false
	}
	for j := range heads.cells {
		if head := &heads.cells[j]; placeIndex(head, places) != j || head.left > places[j].to {
			return false
		}
	}
	return true
}

// opensFirst reports whether line i is the start of the first stack, a little higher than the start of the next.
func opensFirst(lines []line, i int, places []interval) bool {
	l := &lines[i]
	return l.right < places[1].from && areStaggered(l, &lines[i+1]) && !isOtherThanWords(*l)
}

// continuesLast reports whether line i goes on with the last stack, below the end of the others.
func continuesLast(lines []line, i int, places []interval) bool {
	const widestStep = 2.5 // ems
	l, last := &lines[i], len(places)-1
	isUnder := l.left > places[last-1].to && l.left < places[last].to && l.right > places[last].from
	return isUnder && lines[i-1].base-l.base < widestStep*l.size && !isOtherThanWords(*l)
}

func stacksAt(lines []line, places []interval) []stack {
	stacks := make([]stack, len(places))
	for row := range lines {
		for cells := lines[row].cells; len(cells) > 0; {
			at, n := placeIndex(&cells[0], places), 1
			for n < len(cells) && placeIndex(&cells[n], places) == at {
				n++
			}
			s := &stacks[at]
			s.lines, s.rows = append(s.lines, newLine(slices.Clone(cells[:n]))), append(s.rows, row)
			cells = cells[n:]
		}
	}
	return slices.DeleteFunc(stacks, func(s stack) bool { return s.lines == nil })
}

// alignedTables returns, for each line, the lines of the aligned table or table of contents that it is in, or none.
func alignedTables(ctx context.Context, lines []line, art *artwork) []span {
	tables := make([]span, len(lines))
	for i := 0; i < len(lines) && ctx.Err() == nil; {
		run := span{i, i + alignedLines(lines[i:])}
		i = max(run.end, i+1)
		if run.count() == 0 {
			continue
		}
		g := gridOf(lines[run.start:run.end], art)
		if len(g.gutters) > 0 && (g.isContents() || g.isAlignedTable(art)) {
			copy(tables[run.start:], slices.Repeat([]span{run}, run.count()))
		}
	}
	return tables
}

// isInTable reports whether the band is best left to an aligned table, given the table of each line.
// Lists side by side are a table's cells only if it has other rows, and tagged headings never are.
func (b band) isInTable(tables []span) bool {
	table := slices.MaxFunc(tables[b.start:b.end], func(x, y span) int { return x.count() - y.count() })
	if table.count() == 0 || slices.ContainsFunc(b.stacks, stack.hasTaggedHeading) {
		return false
	}
	hasOtherRows := table.start < b.start || table.end > b.end
	return hasOtherRows || table == b.span && !slices.ContainsFunc(b.stacks, stack.isList)
}

// labelsText reports whether the first stack marks places in the text beside it, as the numbers
// of lines do, or "Address" and "Phone" with room between them for a value that wraps.
func (b band) labelsText() bool {
	first := b.stacks[0]
	isWord := func(l line) bool { return !isMarker(l.text) && !isPageNumber(l.text) }
	areLabels := !first.isText() && !first.hasHead() && first.skipsRows() && b.isLevel()
	return !slices.ContainsFunc(first.lines, isWord) || areLabels && slices.ContainsFunc(b.stacks, stack.isText)
}

// givesItemsValues reports whether the first stack is a list, and each item has a plain line beside it, as "1. Bolts" has "$4".
func (b band) givesItemsValues() bool {
	list, values := b.stacks[0], b.stacks[1]
	if !list.isList() || values.isText() || !b.isLevel() {
		return false
	}
	for i, row := range list.rows {
		if startsItem(list.lines[i]) && !slices.Contains(values.rows, row) {
			return false
		}
	}
	return len(values.lines) <= len(list.lines)
}

// mayBePairs reports whether two plain stacks have as many lines, at other heights. Read from
// the top down, each value then follows its label.
func (b band) mayBePairs() bool {
	first := b.stacks[0]
	return len(b.stacks) == 2 && len(first.lines) == len(b.stacks[1].lines) && !first.hasHead() && !first.isText() && !b.isLevel()
}

// isReadInTurn reports whether something shows that the stacks' lines make no rows. If nothing does, a table is
// true either way: for "Name, Role" beside "Ann, Chair" as for "Name, Ann" beside "Role, Chair".
func (b band) isReadInTurn() bool {
	if !b.isLevel() || slices.ContainsFunc(b.stacks, func(s stack) bool { return s.isText() || s.hasCells() }) {
		return true
	}
	allHaveHeads := !slices.ContainsFunc(b.stacks, func(s stack) bool { return len(s.lines) > 1 && !s.hasHead() })
	areUneven := slices.ContainsFunc(b.stacks, func(s stack) bool { return len(s.lines) < b.count() })
	return allHaveHeads && areUneven && !slices.ContainsFunc(b.stacks, stack.skipsRows)
}

// isLevel reports whether each line of every stack but the longest stands beside a line of the longest.
func (b band) isLevel() bool {
	longest := slices.MaxFunc(b.stacks, func(x, y stack) int { return len(x.lines) - len(y.lines) })
	return len(longest.lines) == b.count()
}

// table returns a line that stands for a table with a column for each stack.
func (b band) table() line {
	var pieces []piece
	var frags []fragment
	for at, s := range b.stacks {
		for i, row := range s.rows {
			pieces = append(pieces, piece{&s.lines[i].fragment, span{row, row + 1}, span{at, at + 1}})
			frags = append(frags, s.lines[i].fragment)
		}
	}
	return lineOf(replaceByTable(frags, assemble(pieces, b.count(), len(b.stacks)), func(fragment) bool { return true }))
}

// hasHead reports whether the first line is set off from the second, as "GATE" in small grey type is from "B32".
func (s stack) hasHead() bool {
	if len(s.lines) < 2 {
		return false
	}
	head, next := &s.lines[0], &s.lines[1]
	return s.hasTaggedHeading() || !sameSize(head.size, next.size) || head.isBold() != next.isBold() || head.color != next.color
}

func (s stack) hasTaggedHeading() bool { return s.lines[0].tag != nil && s.lines[0].tag.Heading > 0 }
func (s stack) skipsRows() bool        { return s.rows[len(s.rows)-1] >= len(s.rows) }
func (s stack) isText() bool           { return s.isList() || s.wraps() }

func (s stack) hasCells() bool {
	return slices.ContainsFunc(s.lines, func(l line) bool { return len(l.cells) > 1 })
}

func (s stack) isList() bool { return slices.ContainsFunc(s.lines, startsItem) }

func startsItem(l line) bool { return isItem(l.text) || l.tag != nil && l.tag.OpensItem }

// wraps reports whether a sentence runs on over half of its line ends or more, as in "Holds the two / plates".
func (s stack) wraps() bool {
	const fewestWords, endsPerWrap = 3, 2
	wrapped := 0
	for i := 1; i < len(s.lines); i++ {
		above, l := &s.lines[i-1], &s.lines[i]
		runsOn := wordCount(above.text) >= fewestWords && startsSmall(l.text)
		runsOnUnspaced := above.width() > leastColumn*above.size && document.IsChineseOrJapanese(lastRune(above.text))
		wrapped += oneIf((runsOn || runsOnUnspaced) && !endsSentence(above.text))
	}
	return wrapped > 0 && wrapped*endsPerWrap >= len(s.lines)-1
}
