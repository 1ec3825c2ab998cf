package layout

import (
	"cmp"
	"maps"
	"slices"
)

// takeTaggedTables replaces the text of each table that the file's tags describe by one fragment that stands for it.
func takeTaggedTables(frags []fragment, art *artwork) []fragment {
	tables := map[int][]fragment{}
	for i := range frags {
		if number := frags[i].tag.table(); number > 0 && number <= mostFrames {
			tables[number] = append(tables[number], frags[i])
		}
	}
	for _, number := range slices.Sorted(maps.Keys(tables)) {
		if len(tables[number]) > mostTableCells {
			continue
		}
		if cells := taggedCells(tables[number], art); cells != nil {
			frags = replaceByTable(frags, cells, func(f fragment) bool { return f.tag.table() == number })
		}
	}
	return frags
}

func (t *Tag) table() int {
	if t == nil {
		return 0
	}
	return t.Table
}

// taggedCells returns nil if the tags do not describe a table of data. A table with one row
// or column, or with headings in it, only lays a page out.
func taggedCells(frags []fragment, art *artwork) [][]Cell {
	var pieces []piece
	var tops []int
	width, box := 0, frags[0].box()
	for _, row := range rows(frags) {
		for i := range row {
			f, tag := &row[i], row[i].tag
			if tag.Heading > 0 && tag.Row > 0 {
				return nil
			}
			pieces = append(pieces, piece{f, span{tag.Row, tag.Row + tag.Down}, span{tag.Column, tag.Column + tag.Across}})
			tops, width, box = append(tops, tag.Row), max(width, tag.Column+tag.Across), box.Union(f.box())
		}
	}
	slices.Sort(tops)
	tops = slices.Compact(tops)
	if len(tops) < 2 || width > mostColumns {
		return nil
	}
	// Only the rows with text on this page count.
	for i := range pieces {
		rows := &pieces[i].rows
		rows.start, _ = slices.BinarySearch(tops, rows.start)
		rows.end, _ = slices.BinarySearch(tops, rows.end)
	}
	// Chromium does not tag an empty cell, so that those after it seem to be in other columns.
	if !areColumnsApart(pieces, width) {
		g := newGrid(slices.Clone(frags), art.within(box))
		width = len(g.gutters) + 1
		for i := range pieces {
			p := &pieces[i]
			p.columns = g.columnsOf(p.fragment)
			p.columns.end = min(p.columns.start+p.tag.Across, width)
		}
	}
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.columns.start != pieces[0].columns.start }) {
		return nil
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.rows.start, b.rows.start) })
	return assemble(pieces, len(tops), width)
}

// areColumnsApart reports whether all of each column's text stands before all of the next one's.
func areColumnsApart(pieces []piece, width int) bool {
	extents := slices.Repeat([]interval{nowhere()}, width)
	for _, p := range pieces {
		first, last := &extents[p.columns.start], &extents[p.columns.end-1]
		first.from, last.to = min(first.from, p.left), max(last.to, p.right)
	}
	right := float32(-farthest)
	for _, column := range extents {
		if column.from < right-slack {
			return false
		}
		right = max(right, column.to)
	}
	return true
}

// markTaggedHeadings marks the lines that the file's tags call headings. Some
// programs tag whole paragraphs so, and those are left alone.
func markTaggedHeadings(columns []column) {
	for _, column := range columns {
		for lines := column.lines; len(lines) > 0; {
			tag, n := lines[0].tag, 1
			for n < len(lines) && lines[n].tag == tag {
				n++
			}
			headed := n
			if tag.table() > 0 { // One tag holds for a whole cell, whose heading ends where its type changes.
				headed = 1
				for headed < n && lines[headed].style() == lines[0].style() {
					headed++
				}
			}
			if tag != nil && tag.Heading > 0 && headed <= headingLines && !isCaption(lines[0].text) {
				for i := range headed {
					lines[i].heading, lines[i].continues = min(tag.Heading, deepestHeading), i > 0
				}
			}
			lines = lines[n:]
		}
	}
}
