package pdfium

import (
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// structure is what a tagged file says of one page's content: section 14.8 of ISO 32000-1.
// A nil *structure says nothing.
type structure struct {
	*File
	// tags and descriptions are by the identifier of marked content.
	tags         map[int32]*layout.Tag
	descriptions map[int32]string
	artifact     layout.Tag
	tables       int
	// visits counts the elements that were asked for.
	visits int
}

const (
	mostVisits, deepestElement = 200_000, 64
	// widestSpan bounds the columns and rows of a cell.
	widestSpan = 100
)

// ancestry is what an element takes from those that it lies in.
type ancestry struct {
	depth       int
	tag         *layout.Tag
	description string
	item        *listItem
	table       *tableCursor
	// inCell says that tag is a cell's, and holds for everything in it.
	inCell bool
}

// listItem is shared by the elements in one item. Its first paragraph takes the item's own tag, and so stays with the label.
type listItem struct{ hasParagraph bool }

// tableCursor is the place of a table's next cell.
type tableCursor struct {
	number, row, column int
	// coveredUntil holds, for each column, the first row that no cell above covers.
	coveredUntil map[int]int
}

func (f *File) readStructure(page uint32) *structure {
	if !f.isTagged {
		return nil
	}
	tree := f.call("FPDF_StructTree_GetForPage", page)
	defer f.call("FPDF_StructTree_Close", tree)
	s := &structure{File: f, tags: map[int32]*layout.Tag{}, descriptions: map[int32]string{}, artifact: layout.Tag{Artifact: true}}
	for i := range min(f.count("FPDF_StructTree_CountChildren", tree), mostVisits) {
		if element := f.call("FPDF_StructTree_GetChildAtIndex", tree, i); element != 0 {
			s.visit(element, ancestry{})
		}
	}
	return s
}

func (s *structure) visit(element uint32, from ancestry) {
	role := s.text("FPDF_StructElement_GetType", element)
	from = s.enter(element, role, from)
	for i := range s.count("FPDF_StructElement_CountChildren", element) {
		s.visits++
		if s.visits > mostVisits || from.depth > deepestElement {
			return
		}
		// PDFium gives only the children that have content on this page.
		if child := s.call("FPDF_StructElement_GetChildAtIndex", element, i); child != 0 {
			s.visit(child, from)
		} else if id := int32(s.call("FPDF_StructElement_GetChildMarkedContentID", element, i)); id >= 0 {
			s.mark(id, from)
		} else if isEmptyCell := role == "TR" && from.table != nil && !from.inCell; isEmptyCell {
			from.table.place(1, 1)
		}
	}
}

// enter returns what the children of an element take from it.
func (s *structure) enter(element uint32, role string, from ancestry) ancestry {
	from.depth++
	if role == "Figure" || role == "Formula" {
		from.description = s.text("FPDF_StructElement_GetAltText", element)
	}
	level := 0
	if len(role) == len("H1") && role[0] == 'H' && ascii.IsDigit(role[1]) {
		level = int(role[1] - '0')
	}
	switch {
	case from.inCell:
		from.tag.Heading = max(from.tag.Heading, level)
	case level > 0:
		from.tag = &layout.Tag{Heading: level}
	case role == "LI":
		from.tag, from.item = &layout.Tag{}, new(listItem)
	case role == "P" || role == "Caption" || role == "TOCI":
		if opensItem := from.item != nil && from.tag != nil && !from.item.hasParagraph; opensItem {
			from.item.hasParagraph = true
		} else {
			from.tag = &layout.Tag{}
		}
	case role == "Table":
		s.tables++
		from.tag, from.table = nil, &tableCursor{number: s.tables, row: -1, coveredUntil: map[int]int{}}
	case role == "TR" && from.table != nil:
		from.table.row, from.table.column = from.table.row+1, 0
	case (role == "TD" || role == "TH") && from.table != nil && from.table.row >= 0:
		from.tag, from.inCell = from.table.place(s.span(element, "ColSpan"), s.span(element, "RowSpan")), true
	}
	if role == "LI" && !from.inCell {
		from.tag.OpensItem = true
	}
	return from
}

func (s *structure) mark(id int32, from ancestry) {
	s.tags[id] = from.tag
	if from.description != "" {
		s.descriptions[id] = from.description
	}
}

// place returns the tag of the row's next cell.
func (t *tableCursor) place(across, down int) *layout.Tag {
	for t.coveredUntil[t.column] > t.row && t.column < widestSpan {
		t.column++
	}
	tag := &layout.Tag{Table: t.number, Row: t.row, Column: t.column, Across: across, Down: down}
	for range across {
		t.coveredUntil[min(t.column, widestSpan)] = t.row + down
		t.column++
	}
	return tag
}

// span returns a cell's ColSpan or RowSpan.
func (s *structure) span(cell uint32, name string) int {
	const mostAttributes = 8
	for i := range min(s.count("FPDF_StructElement_GetAttributeCount", cell), mostAttributes) {
		attributes := s.call("FPDF_StructElement_GetAttributeAtIndex", cell, i)
		value := s.call("FPDF_StructElement_Attr_GetValue", attributes, s.key(name))
		if value != 0 && s.call("FPDF_StructElement_Attr_GetNumberValue", value, s.scratch) != 0 && s.results().float(0) >= 1 {
			return int(min(s.results().float(0), widestSpan))
		}
	}
	return 1
}

func (s *structure) tagOf(object uint32) *layout.Tag {
	if s == nil {
		return nil
	}
	id := int32(s.call("FPDFPageObj_GetMarkedContentID", object))
	if id < 0 && s.call("FPDFPageObj_CountMarks", object) > 0 {
		if s.markText("FPDFPageObjMark_GetName", s.call("FPDFPageObj_GetMark", object, 0)) == "Artifact" {
			return &s.artifact
		}
	}
	return s.tags[id]
}

func (s *structure) description(object uint32) string {
	if s == nil || len(s.descriptions) == 0 {
		return ""
	}
	return strings.Trim(s.descriptions[int32(s.call("FPDFPageObj_GetMarkedContentID", object))], "\x00")
}
