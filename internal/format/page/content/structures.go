package content

import (
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// blocksInACell is the most that a cell of data holds.
const blocksInACell = 3

// keepStructuresWhole gives one verdict to each data table and each list item,
// and leaves no holes in a list that is mostly kept.
func (s *selection) keepStructuresWhole() {
	for i := 1; i < len(s.Elements); i++ {
		e := &s.Elements[i]
		if opensRow := e.Tag == atom.Th && int(e.Parent) == i-1; opensRow && s.keptSize(s.Elements[e.Parent].Blocks) > 0 {
			s.set(e.Blocks, true) // even in a layout, a value needs its label
		}
		if e.Blocks.Len() < 2 || !e.Own.Any(segment.IsTable|segment.IsItem|segment.IsList) {
			continue
		}
		end, whole := s.isOneStructure(i)
		if !whole {
			continue
		}
		kept, size := s.keptSize(e.Blocks), s.Size(e.Blocks)
		if e.Own.Any(segment.IsList) && 2*kept < size {
			continue // its items are judged one by one
		}
		if kept > 0 {
			isMuchKept := 3*kept >= size || e.Own.Any(segment.IsTable) && 8*kept >= size
			s.set(e.Blocks, isMuchKept || s.Mass(e.Blocks) >= int64(s.threshold)*int64(size))
		}
		i = end - 1
	}
}

// isOneStructure tells a data table or a plain list or item from one that lays
// out a page, a post or a card. If it is one, end is the element after its last.
func (s *selection) isOneStructure(index int) (end int, whole bool) {
	isTable := s.Elements[index].Own.Any(segment.IsTable)
	hasHeaders, hasLayout := false, false
	for end = index + 1; end < len(s.Elements) && s.Elements[end].Parent >= int32(index); end++ {
		inner := &s.Elements[end]
		switch {
		case inner.Blocks.Len() == 0 || !inner.Own.Any(segment.Breaks):
		case isTable && inner.Own.Any(segment.IsTable), !isTable && !isTextTag(inner.Tag) && inner.Blocks.Len() > 1:
			return 0, false
		case isTable:
			hasHeaders = hasHeaders || inner.Tag == atom.Th
			isCaption := s.Elements[inner.Top].Tag == atom.Tr // a heading in a row of its own
			hasLayout = hasLayout || inner.Own.Any(segment.IsHeading) && !isCaption ||
				inner.Own.Any(segment.IsCell) && inner.Blocks.Len() > blocksInACell
		}
	}
	return end, hasHeaders || !hasLayout
}

// completeRows keeps every cell of a row that is kept, whatever other rules made of it, since an empty
// cell reads as a missing value. In "| lilo | 697 | Lilo |" the last one only looks like a repeat.
func (s *selection) completeRows() {
	s.countKept()
	for i := range s.Elements {
		row := &s.Elements[i]
		if row.Tag != atom.Tr || s.keptIn(row.Blocks) == 0 || s.keptIn(row.Blocks) == row.Blocks.Len() || !s.isRowOfData(int32(i)) {
			continue
		}
		for j := row.Blocks.First; j < row.Blocks.End; j++ {
			s.keep[j] = s.keep[j] || !s.roles.Of(j).Any(role.Button)
		}
	}
}

// isRowOfData tells a row that has others beside it, and little in each cell, from one that lays out a page.
func (s *selection) isRowOfData(row int32) bool {
	blocks := s.Elements[row].Blocks
	if s.Elements[s.Elements[row].Parent].Blocks == blocks {
		return false
	}
	for i := row + 1; int(i) < len(s.Elements) && s.Elements[i].Parent >= row; i++ {
		inner := &s.Elements[i]
		if inner.Own.Any(segment.IsTable|segment.IsMenu) || inner.Own.Any(segment.IsCell) && inner.Blocks.Len() > blocksInACell {
			return false
		}
	}
	return true
}

// isTextTag reports whether authors use the tag within running text.
func isTextTag(tag atom.Atom) bool {
	switch tag {
	case atom.P, atom.Pre, atom.Blockquote, atom.Dd, atom.Dt, atom.Dl, atom.Ol, atom.Ul, atom.Li,
		atom.Table, atom.Thead, atom.Tbody, atom.Tr, atom.Th, atom.Td:
		return true
	}
	return false
}

// completeLists keeps all of an author's list of which some is kept, so that no step is
// missing. Templates give their lists a class or fill them with links.
func (s *selection) completeLists() {
	s.countKept()
	for i := 1; i < len(s.Elements); i++ {
		e := &s.Elements[i]
		if isAuthors := e.Tag == atom.Ol || e.Tag == atom.Ul && !e.Own.Any(segment.HasClass); !isAuthors {
			continue
		}
		if kept := s.keptIn(e.Blocks); kept > 0 && kept < e.Blocks.Len() && 2*s.Linked(e.Blocks) < s.Size(e.Blocks) {
			if end, whole := s.isOneStructure(i); whole {
				s.set(e.Blocks, true)
				i = end - 1
			}
		}
	}
}

// keepTables keeps a table of data, such as a comparison of plans, that stands within the content.
func (s *selection) keepTables() {
	const fewestCells = 6
	s.countKept()
	content := s.Elements[s.Best].Blocks
	for i := 1; i < len(s.Elements); i++ {
		e := &s.Elements[i]
		if e.Tag != atom.Table || e.Blocks.Len() < fewestCells || s.keptIn(e.Blocks) > 0 {
			continue
		}
		first, table := e.Blocks.First, s.Sum(e.Blocks)
		isData := 2*table.Linked <= table.Size && table.Fields == 0 && s.Mass(e.Blocks) >= oneIn16*int64(table.Size)
		isWithin := content.Holds(first) && s.keptIn(span{End: first}) > 0 && !s.isApartFrom(content.First, first)
		if !isData || !isWithin {
			continue
		}
		if end, whole := s.isOneStructure(i); whole {
			s.set(e.Blocks, true)
			i = end - 1
		}
	}
}
