package compose

import "github.com/safefetch/safefetch/internal/document"

// Stretch is a part of a cell's text, in bytes, that says for itself whether it is struck out.
type Stretch struct {
	Start, End int
	IsStruck   bool
}

// cellText writes a cell's text, with what is struck out marked.
func (c *Composer) cellText(cell *SheetCell) {
	done := 0
	writeUntil := func(end int, isStruck bool) {
		var format Format
		if isStruck {
			format.Style = document.Strike
		}
		end = min(max(end, done), len(cell.Text))
		c.Text(cell.Text[done:end], format)
		done = end
	}
	if cell.Extra != nil && c.spend(&c.partsLeft, len(cell.Extra.stretches)) {
		for _, stretch := range cell.Extra.stretches {
			writeUntil(cell.Extra.offset+stretch.Start, cell.IsStruck)
			writeUntil(cell.Extra.offset+stretch.End, stretch.IsStruck)
		}
	}
	writeUntil(len(cell.Text), cell.IsStruck)
}

// SetStretches gives a cell its stretches, whose bytes count from the byte offset of its text.
func (cell *SheetCell) SetStretches(stretches []Stretch, offset int) {
	if len(stretches) == 0 {
		return
	}
	if cell.Extra == nil {
		cell.Extra = new(Extra)
	}
	cell.Extra.stretches, cell.Extra.offset = stretches, offset
}
