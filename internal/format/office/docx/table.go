package docx

import (
	"cmp"

	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// maxColumns is the most columns that a cell spans. Word allows 63.
const maxColumns = 1 << 10

// cell is a w:tc with the merges that it starts. One with no node is a gap at a row's start.
type cell struct {
	node         xmltree.Node
	across, down int
	// joined are the cells to its right that an old kind of merge makes part of it.
	joined []xmltree.Node
}

func (r *reader) table(n xmltree.Node) {
	rows := r.layOut(n)
	backed, fill, properties := r.backed, r.fill, n.Child("tblPr")
	style := r.styles.named(properties.Child("tblStyle").Attr("val"))
	styled := style.shaded || hasShading(properties)
	behind := fill // An outer cell shows through a table that has no fill.
	if style.statesFill || properties.Child("shd").Exists() {
		behind = ""
	}
	write := func(c *cell) {
		shading := c.node.Child("tcPr", "shd")
		r.backed, r.fill = backed || styled || isShaded(shading), cmp.Or(fillOf(shading), behind)
		r.blocks(c.node)
		for _, joined := range c.joined {
			r.blocks(joined)
		}
		r.backed, r.fill = backed, fill
	}
	if len(rows) == 1 && len(rows[0]) == 1 { // One cell is a box around some paragraphs.
		write(rows[0][0])
		return
	}
	r.c.Table(func() {
		for _, row := range rows {
			if !r.c.Row() {
				return
			}
			for _, c := range row {
				r.c.Cell(c.across, c.down, func() { write(c) })
			}
		}
	})
}

// layOut returns a table's rows. Word repeats a tall cell in each row that it covers, and these have it once.
func (r *reader) layOut(table xmltree.Node) (rows [][]*cell) {
	// above holds the cells of the row before that start or continue a merge, by their column.
	var above map[int]*cell
	r.each(table, "tr", func(tr xmltree.Node) {
		properties := tr.Child("trPr")
		if properties.Child("del").Exists() {
			r.hide(tr)
			return
		}
		var row []*cell
		var tall map[int]*cell
		column := min(max(properties.Child("gridBefore").Int("val", 0), 0), maxColumns)
		if column > 0 {
			row = append(row, &cell{across: column, down: 1})
		}
		r.each(tr, "tc", func(tc xmltree.Node) {
			properties := tc.Child("tcPr")
			across := min(max(properties.Child("gridSpan").Int("val", 1), 1), maxColumns)
			c := above[column]
			switch vertical := properties.Child("vMerge"); {
			case continues(vertical) && c != nil:
				c.down++
				r.hide(tc) // Word does not show it.
			case continues(properties.Child("hMerge")) && len(row) > 0:
				last := row[len(row)-1]
				last.across += across
				last.joined = append(last.joined, tc)
				c = nil
			default:
				c = &cell{node: tc, across: across, down: 1}
				row = append(row, c)
				if !vertical.Exists() {
					c = nil
				}
			}
			if c != nil {
				if tall == nil {
					tall = map[int]*cell{}
				}
				tall[column] = c
			}
			column += across
		})
		rows, above = append(rows, row), tall
	})
	return rows
}

func continues(merge xmltree.Node) bool { return merge.Exists() && merge.Attr("val") != "restart" }

// each calls visit with the rows or cells of parent, also those inside content controls.
func (r *reader) each(parent xmltree.Node, name string, visit func(xmltree.Node)) {
	for n := range parent.Children() {
		switch n.Name() {
		case name:
			if !r.c.Hold(1) {
				return
			}
			visit(n)
		case "sdt", "sdtContent", "customXml", "ins", "moveTo":
			r.each(n, name, visit)
		case "del", "moveFrom":
			r.hide(n)
		}
	}
}
