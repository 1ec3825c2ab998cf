package document

import (
	"math"
	"slices"
	"sort"
)

const (
	// slotsPerCell bounds a table's grid. Past it, cells are taken as not merged.
	slotsPerCell = 32
	// maxRepeatAcross is the longest cell that is repeated in each column that it
	// spans. A longer one is a note, and is written once in each row.
	maxRepeatAcross = 120
	noCell          = -1
)

// table collects the cells of the open table.
type table struct {
	// depth counts open tables. The inner ones become lines of the outer one's cell.
	depth int
	text  []byte
	cells []cell
	// marks are those of the cells, in text.
	marks []mark
	// rows holds the index of each row's first cell.
	rows []int
	// open says that the last cell is still being written.
	open bool

	// slots holds the cell at each place of the grid, and rowEnds the end of each row in it.
	slots   []int32
	rowEnds []int
	columns []column
}

type cell struct {
	piece
	across, down int32
	// row and column are where it starts.
	row, column int32
}

type column struct {
	// cell covers the column in the rows before until.
	cell  int32
	until int
	// used says that a cell with text starts in the column.
	used bool
}

// StartTable starts a table, whose first row is its header. Empty rows and
// columns are left out, and blocks in a cell become its lines.
func (w *Writer) StartTable() {
	w.Paragraph()
	w.table.depth++
}

// Row starts a row.
func (w *Writer) Row() {
	if t := &w.table; t.depth == 1 {
		w.endCell()
		t.rows = append(t.rows, len(t.cells))
	} else {
		w.Paragraph()
	}
}

// Cell starts a cell that spans some columns and rows: 1 and 1 unless it is merged.
func (w *Writer) Cell(columns, rows int) {
	t := &w.table
	if t.depth != 1 {
		w.inline.separate(space)
		return
	}
	w.endCell()
	if len(t.rows) == 0 {
		t.rows = append(t.rows, 0)
	}
	t.cells, t.open = append(t.cells, cell{across: extent(columns), down: extent(rows)}), true
	w.spare += repeatsPerByte * len("<td>")
}

func extent(count int) int32 { return int32(min(max(count, 1), math.MaxInt32)) }

func (w *Writer) endCell() {
	t := &w.table
	if len(w.inline.text) > 0 {
		if !t.open { // Text outside any cell gets one of its own.
			if len(t.rows) == 0 {
				t.rows = append(t.rows, 0)
			}
			t.cells = append(t.cells, cell{across: 1, down: 1})
		}
		start, text := len(t.text), w.inline.render(&w.index, true)
		shift(w.inline.marks, len(text), start)
		t.marks = append(t.marks, w.inline.marks...)
		t.text = append(grow(t.text, len(text)), text...)
		t.cells[len(t.cells)-1].piece = tail(t.text, start)
		w.inline.clear()
	}
	t.open, w.inline.marker = false, ""
}

// EndTable ends the table that StartTable began.
func (w *Writer) EndTable() {
	t := &w.table
	if t.depth != 1 {
		w.Paragraph()
		t.depth = max(t.depth-1, 0)
		return
	}
	w.endCell()
	if len(t.text) > 0 {
		if !t.place(true) {
			t.place(false)
		}
		w.writeTable()
	}
	t.depth = 0
	t.text, t.cells, t.marks, t.rows = t.text[:0], t.cells[:0], t.marks[:0], t.rows[:0]
}

func (t *table) marksOf(c *cell) []mark {
	firstFrom := func(at int32) int {
		return sort.Search(len(t.marks), func(i int) bool { return t.marks[i].start >= at })
	}
	return t.marks[firstFrom(c.start):firstFrom(c.end)]
}

func (t *table) cellsOf(row int) (first, end int) {
	if row+1 < len(t.rows) {
		return t.rows[row], t.rows[row+1]
	}
	return t.rows[row], len(t.cells)
}

// place lays the cells out on the grid, and reports whether it stayed in bounds.
func (t *table) place(merged bool) bool {
	t.slots, t.rowEnds, t.columns = t.slots[:0], t.rowEnds[:0], t.columns[:0]
	reach := 0 // No cell from above covers a column from here on.
	for row := range t.rows {
		next, end := t.cellsOf(row)
		nextReach := 0
		for x := 0; next < end || x < reach; x++ {
			if next < end && (x == len(t.columns) || t.columns[x].until <= row) {
				t.cover(next, row, x, merged)
				next++
			}
			slot := int32(noCell)
			if c := t.columns[x]; c.until > row {
				slot = c.cell
				if c.until > row+1 {
					nextReach = x + 1
				}
				reach = max(reach, int(t.cells[slot].column+t.cells[slot].across))
			}
			t.slots = append(t.slots, slot)
			if merged && len(t.slots) > slotsPerCell*len(t.cells) {
				return false
			}
		}
		t.rowEnds, reach = append(t.rowEnds, len(t.slots)), nextReach
	}
	return true
}

// cover gives a cell its place.
func (t *table) cover(index, row, x int, merged bool) {
	c := &t.cells[index]
	c.row, c.column = int32(row), int32(x)
	c.across, c.down = min(c.across, int32(len(t.cells))), min(c.down, int32(len(t.rows)))
	if !merged {
		c.across, c.down = 1, 1
	}
	for i := x; i < x+int(c.across); i++ {
		if i == len(t.columns) {
			t.columns = append(t.columns, column{})
		}
		t.columns[i].cell, t.columns[i].until = int32(index), row+int(c.down)
	}
	t.columns[x].used = t.columns[x].used || c.end > c.start
}

func (w *Writer) writeTable() {
	t := &w.table
	width := 0
	for _, c := range t.columns {
		if c.used {
			width++
		}
	}
	w.startBlock(TableBlock, len(t.text)+len("  |")*len(t.cells)+len("|\n")*len(t.rows)+len(" --- |")*width)
	header, from := true, 0
	for row, to := range t.rowEnds {
		slots := t.slots[from:to]
		from = to
		if first, end := t.cellsOf(row); !slices.ContainsFunc(t.cells[first:end], func(c cell) bool { return c.end > c.start }) {
			continue
		}
		if !header {
			w.newLine(false)
		}
		// Readers fill a short row themselves, so its padding is the first thing to go.
		if missing := width - w.writeCells(row, slots); header || w.afford(2*missing) {
			for range missing {
				w.out = append(w.out, " |"...)
			}
		}
		if header {
			w.newLine(false)
			w.out = append(w.out, '|')
			for range width {
				w.out = append(w.out, " --- |"...)
			}
			w.endHead()
			header = false
		}
	}
}

func (w *Writer) writeCells(row int, slots []int32) (written int) {
	t := &w.table
	w.out = append(w.out, '|')
	for x, slot := range slots {
		if !t.columns[x].used {
			continue
		}
		if slot != noCell {
			c := &t.cells[slot]
			text := t.text[c.start:c.end]
			original := int(c.row) == row && int(c.column) == x
			repeats := int(c.column) == x || len(text) <= maxRepeatAcross
			if len(text) > 0 && (original || repeats && w.afford(len(text))) {
				w.out = append(w.out, ' ')
				w.index.placeMarks(t.marksOf(c), len(w.out)-int(c.start), original)
				w.out = append(w.out, text...)
			}
		}
		w.out = append(w.out, " |"...)
		written++
	}
	return written
}
