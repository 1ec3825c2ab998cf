package compose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
)

// The size of the largest sheet in Excel and in LibreOffice.
const (
	MaxRows    = 1 << 20
	MaxColumns = 1 << 14
)

// MaxPlace bounds the rows and columns of a file that ignores those sizes, so that their sums fit in a [Place].
const MaxPlace = 1 << 30

// Place is a cell's row and column, from 0.
type Place struct{ Row, Column int32 }

// Compare orders places as they are read.
func (p Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Row, other.Row), cmp.Compare(p.Column, other.Column))
}

// Extra is what few cells have.
type Extra struct {
	// Last is the far corner of a merged cell. It is the zero Place for any other.
	Last Place
	Link string
	// Comment is a remark on the cell, and Author who made it.
	Comment, Author string
	// stretches are in order, and their bytes count from the byte offset of the text.
	stretches []Stretch
	offset    int
}

// SheetCell is a cell that shows something.
type SheetCell struct {
	Place
	Text     string
	IsNumber bool
	IsStruck bool
	Extra    *Extra
}

// Sheet is the visible cells of a worksheet. Empty cells take no room, however many lie between.
type Sheet struct {
	cells []SheetCell
	// hiddenRows counts those that are hidden and not empty, the last of which is lastHidden.
	hiddenRows    int
	lastHidden    int32
	hiddenColumns map[int32]bool
}

// Hide records that a cell is left out because its row is hidden, or else its column.
func (s *Sheet) Hide(place Place, isRow bool) {
	switch {
	case !isRow && s.hiddenColumns == nil:
		s.hiddenColumns = map[int32]bool{place.Column: true}
	case !isRow:
		s.hiddenColumns[place.Column] = true
	case s.hiddenRows == 0 || place.Row != s.lastHidden:
		s.hiddenRows++
		s.lastHidden = place.Row
	}
}

// Reserve counts cells that will be added to a sheet and makes room for them. It reports whether to go on.
func (c *Composer) Reserve(s *Sheet, cells int) bool {
	if !c.Hold(cells) {
		return false
	}
	if len(s.cells)+cells > cap(s.cells) { // append would leave four times as much garbage.
		s.cells = slices.Grow(s.cells, max(len(s.cells), cells))
	}
	return true
}

// Add adds a cell that has been reserved.
func (s *Sheet) Add(cell SheetCell) { s.cells = append(s.cells, cell) }

// SheetHeading starts a sheet.
func (c *Composer) SheetHeading(name string) {
	c.Flush()
	c.Anchor(name)
	c.Paragraph(Paragraph{Heading: 2, Label: name}, c.startContent)
}

// HiddenSheet names a sheet that is left out.
func (c *Composer) HiddenSheet(name string) {
	const maxNamed = 50
	if len(c.hiddenSheets) < maxNamed {
		c.hiddenSheets = append(c.hiddenSheets, document.Line(name))
	} else if len(c.hiddenSheets) == maxNamed {
		c.hiddenSheets = append(c.hiddenSheets, "and more")
	}
}

// Sheet writes a sheet's cells as tables, and the titles and notes around them as paragraphs.
func (c *Composer) Sheet(s *Sheet) {
	if c.Stopped() {
		return
	}
	byPlace := func(a, b SheetCell) int { return a.Compare(b.Place) }
	if !slices.IsSortedFunc(s.cells, byPlace) {
		slices.SortFunc(s.cells, byPlace)
	}
	count := 0
	s.eachRow(func(row) { count++ })
	if !c.spend(&c.partsLeft, count*cellCharge) {
		return
	}
	rows := make([]row, 0, count)
	s.eachRow(func(r row) { rows = append(rows, r) })
	if isList(rows) {
		c.Table(func() { c.grid(rows) })
		rows = nil
	}
	for len(rows) > 0 && !c.Stopped() {
		titles := countTitles(rows)
		for _, title := range rows[:titles] {
			c.sheetCell(&title[0])
		}
		rows = rows[titles:]
		length := tableLength(rows)
		c.Table(func() { c.grid(rows[:length]) })
		rows = rows[length:]
	}
	// Without these lines a total would seem not to add up.
	if s.hiddenRows > 0 {
		c.Line(Paragraph{}, fmt.Sprintf("Hidden rows, left out: %d", s.hiddenRows))
	}
	if len(s.hiddenColumns) > 0 {
		c.Line(Paragraph{}, fmt.Sprintf("Hidden columns, left out: %d", len(s.hiddenColumns)))
	}
}

// row is the cells of a row that is not empty.
type row []SheetCell

func (s *Sheet) eachRow(visit func(row)) {
	for start, i := 0, 1; i <= len(s.cells); i++ {
		if i == len(s.cells) || s.cells[i].Row != s.cells[start].Row {
			visit(s.cells[start:i])
			start = i
		}
	}
}

func (r row) hasNumber() bool {
	return slices.ContainsFunc(r, func(cell SheetCell) bool { return cell.IsNumber })
}

func (r row) follows(above row) bool { return r[0].Row == above[0].Row+1 }

// countLone counts the first rows that have one cell each.
func countLone(rows []row) int {
	if i := slices.IndexFunc(rows, func(r row) bool { return len(r) > 1 }); i >= 0 {
		return i
	}
	return len(rows)
}

// isList reports whether a whole sheet is one column of values, and not of sentences as a cover sheet is.
func isList(rows []row) bool {
	const longestValue = 100
	return !slices.ContainsFunc(rows, func(r row) bool {
		return len(r) > 1 || r[0].Column != rows[0][0].Column || len(r[0].Text) > longestValue
	})
}

// countTitles counts the first rows that stand above a table, as "Table 3: Rainfall"
// does, and would be taken for its header. A lone "2024" over a later column is a header.
func countTitles(rows []row) int {
	lone := countLone(rows)
	if lone == len(rows) {
		return lone
	}
	left := rows[lone][0].Column
	if lone+1 < len(rows) {
		left = min(left, rows[lone+1][0].Column)
	}
	for lone > 0 && rows[lone-1][0].Column > left && rows[lone].follows(rows[lone-1]) {
		lone--
	}
	return lone
}

// tableLength counts the rows of the first table. An empty row ends it only if notes
// follow to the sheet's end, or if a new header does: a row of words after a row with numbers,
// or the first row of a wider table.
func tableLength(rows []row) int {
	var above extent
	for i := 1; i < len(rows); i++ {
		above = extent{max(above.cells, len(rows[i-1])), max(above.lastColumn, rows[i-1].lastColumn())}
		areLabelled := rows[0].isLabelled()
		if areLabelled && startsWiderTable(rows[i:], above, true) {
			return i
		}
		// The gap before a run of lone cells has judged all of it, and counting them anew would be quadratic.
		isInLoneRun := i > 1 && len(rows[i-1]) == 1 && len(rows[i-2]) == 1
		if rows[i].follows(rows[i-1]) || isInLoneRun {
			continue
		}
		next := i + countLone(rows[i:])
		notesFollow := next == len(rows) && !rows[i].hasNumber()
		headerFollows := next < len(rows) && rows[i-1].hasNumber() && !rows[next].hasNumber()
		// Rows that start further right are the upper part of the wider table's header.
		widerFollows := startsWiderTable(rows[next:], above, areLabelled) && rows[0][0].Column <= rows[next][0].Column
		if notesFollow || headerFollows || widerFollows {
			return i
		}
	}
	return len(rows)
}

// isLabelled reports whether a row starts with a label such as "Bill to:", and is no header such as "Name:, Phone:".
func (r row) isLabelled() bool {
	isLabel := func(i int) bool { return i < len(r) && strings.HasSuffix(strings.TrimSpace(r[i].Text), ":") }
	return isLabel(0) && !isLabel(1)
}

// lastColumn is the last that a row's cells stand in or are merged over.
func (r row) lastColumn() int32 {
	last := &r[len(r)-1]
	if last.Extra == nil {
		return last.Column
	}
	return max(last.Column, last.Extra.Last.Column)
}

// extent is how wide some rows are: the most cells that one has, and the last column that one reaches.
type extent struct {
	cells      int
	lastColumn int32
}

// startsWiderTable reports whether rows start with a header and a row that are both wider than the rows above, as
// "Town, Adult, Child" and its first fares are below "Prepared by, Finance". Where those are labelled, more cells are enough.
func startsWiderTable(rows []row, above extent, areLabelled bool) bool {
	isWider := func(r row) bool {
		return len(r) > 1 && r.lastColumn() > above.lastColumn || areLabelled && len(r) > above.cells
	}
	if len(rows) < 2 || !isWider(rows[0]) || !isWider(rows[1]) || rows[0].isLabelled() {
		return false
	}
	isAmount := func(cell SheetCell) bool { return cell.IsNumber && !document.IsYear(cell.Text) }
	return !slices.ContainsFunc(rows[0], isAmount)
}

// grid writes rows as a table of only those columns that have something in them.
func (c *Composer) grid(rows []row) {
	used := map[int32]bool{}
	for _, r := range rows {
		for i := range r {
			used[r[i].Column] = true
		}
	}
	columns := slices.Sorted(maps.Keys(used))
	// coveredUntil holds, for each column, the first row that no merged cell covers.
	coveredUntil := make([]int, len(columns))
	for y, r := range rows {
		c.w.Row()
		if c.Stopped() {
			return
		}
		for x := 0; len(r) > 0; x++ {
			cell := &r[0]
			switch isHere := cell.Column == columns[x]; {
			case coveredUntil[x] > y && isHere:
				c.Hide(cell.Text)
			case coveredUntil[x] > y:
				c.spend(&c.partsLeft, 1)
			case isHere:
				across, down := span(cell, columns[x:], rows[y:])
				for i := range across {
					coveredUntil[x+i] = y + down
				}
				c.spend(&c.partsLeft, across-1)
				c.w.Cell(across, down)
				c.sheetCell(cell)
			default:
				c.Cell(1, 1, nil)
			}
			for len(r) > 0 && r[0].Column == columns[x] {
				r = r[1:]
			}
		}
	}
}

// span counts the columns and rows, from a cell's own on, that it covers.
func span(cell *SheetCell, columns []int32, rows []row) (across, down int) {
	if cell.Extra == nil {
		return 1, 1
	}
	last := cell.Extra.Last
	across, _ = slices.BinarySearch(columns, last.Column+1)
	down, _ = slices.BinarySearchFunc(rows, last.Row+1, func(r row, number int32) int { return cmp.Compare(r[0].Row, number) })
	return max(across, 1), max(down, 1)
}

func (c *Composer) sheetCell(cell *SheetCell) {
	extra := cell.Extra
	if extra == nil {
		c.Paragraph(Paragraph{}, func() { c.cellText(cell) })
		return
	}
	c.Paragraph(Paragraph{}, func() {
		c.StartLink(extra.Link)
		c.cellText(cell)
		c.EndLink()
		if extra.Comment != "" {
			c.Comment(extra.Author, func() { c.Line(Paragraph{}, extra.Comment) })
		}
	})
}
