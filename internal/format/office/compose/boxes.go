package compose

import (
	"cmp"
	"math"
	"slices"
)

const (
	// longestBoxHeading is the most characters in a box that heads a column.
	longestBoxHeading = 60
	// widestRowGap is the most points between a box and the one that stands under it.
	widestRowGap = 72
	// mostBoxColumns bounds the empty cells of a row.
	mostBoxColumns = 40
)

// Box is a shape of a slide.
type Box struct {
	// Left, Top, Width and Height are in points. Width is 0 if the place is not known, or if the shape cannot be a cell.
	Left, Top, Width, Height float64
	// Chars and Paragraphs count its text. They are 0 for a picture or an ornament.
	Chars, Paragraphs int
	Write             func()
}

func (b Box) isBeside(other Box) bool {
	return b.Width > 0 && other.Width > 0 && math.Abs(b.Top-other.Top) < min(b.Height, other.Height)/2
}

func (b Box) isUnder(above Box) bool {
	isAligned := math.Abs(b.Left+b.Width/2-above.Left-above.Width/2) < min(b.Width, above.Width)/2
	return isAligned && b.Top > above.Top+above.Height/2 && b.Top-above.Top-above.Height <= widestRowGap
}

// repeats reports whether a box stands close under another and has its size and left side, which a note at the slide's foot seldom has.
func (b Box) repeats(above Box) bool {
	const tolerance = 0.05 // of its size
	isSlight := func(difference, size float64) bool { return math.Abs(difference) < tolerance*size }
	hasSameSize := isSlight(b.Width-above.Width, b.Width) && isSlight(b.Height-above.Height, b.Height)
	isClose := b.Top-above.Top-above.Height < b.Height
	return b.isUnder(above) && isClose && hasSameSize && isSlight(b.Left-above.Left, b.Width)
}

// AddBox adds one to a slide's boxes, within the budget.
func (c *Composer) AddBox(boxes []Box, box Box) []Box {
	if !c.spend(&c.partsLeft, noteCharge) {
		return boxes
	}
	return append(boxes, box)
}

// Boxes writes a slide's shapes in their order. Where that order goes along a row of headings and then along the boxes
// under them, as in "Included", "Not included", a list and a list, they become a table, so that each stays under its heading.
func (c *Composer) Boxes(boxes []Box) {
	for len(boxes) > 0 && !c.Stopped() {
		rows, count := firstGrid(boxes)
		isTable := len(rows) > 1
		if isTable {
			c.Table(func() { c.boxRows(rows) })
		}
		for _, box := range boxes[:count] {
			if !isTable || box.Chars == 0 {
				box.Write()
			}
		}
		boxes = boxes[count:]
	}
}

func (c *Composer) boxRows(rows [][]Box) {
	for _, row := range rows {
		if !c.Row() {
			return
		}
		for _, box := range row {
			c.Cell(1, 1, box.Write)
		}
	}
}

// firstGrid returns the first row of boxes and, if those are headings, the rows under it. count is how many boxes they take up.
func firstGrid(boxes []Box) (rows [][]Box, count int) {
	if boxes[0].Chars == 0 {
		return nil, 1
	}
	above, count := firstRow(boxes)
	isText := func(b Box) bool { return b.Paragraphs > 1 || b.Chars > longestBoxHeading }
	if len(above) < 2 || len(above) > mostBoxColumns || slices.ContainsFunc(above, isText) {
		return nil, count
	}
	for rows = append(rows, above); ; rows = append(rows, above) {
		row, length := firstRow(boxes[count:])
		switch {
		case slices.EqualFunc(row, above, Box.isUnder):
		case len(rows) == 1 && len(row) > 0 && slices.EqualFunc(row[1:], above, Box.isUnder): // "Us", "Them" over "Price", "$9", "$20"
			rows[0] = slices.Insert(above, 0, Box{})
		case len(rows) > 1 && len(row) == 1 && slices.ContainsFunc(above, row[0].repeats): // the longer of two lists goes on
			box := row[0]
			row = make([]Box, len(above))
			row[slices.IndexFunc(above, box.repeats)] = box
		default:
			return rows, count
		}
		above, count = row, count+length
	}
}

// firstRow returns the first boxes with text that stand side by side, from left to right. count is how many boxes they take up.
func firstRow(boxes []Box) (row []Box, count int) {
	for i, box := range boxes {
		if box.Chars == 0 {
			continue
		}
		if len(row) > 0 && !box.isBeside(row[0]) {
			break
		}
		row, count = append(row, box), i+1
	}
	slices.SortFunc(row, func(a, b Box) int { return cmp.Compare(a.Left, b.Left) })
	for i := 1; i < len(row); i++ {
		if overlaps := row[i].Left < row[i-1].Left+row[i-1].Width/2; overlaps {
			return nil, count
		}
	}
	return row, count
}
