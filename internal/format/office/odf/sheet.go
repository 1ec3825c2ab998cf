package odf

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// sheet reads one table of a spreadsheet.
type sheet struct {
	*reader
	shown compose.Sheet
	// columns are the ranges of columns, in order.
	columns []columnRange
	// shapes are those that are anchored in cells.
	shapes []xmltree.Node
	// hasConditions says that a cell's colours may depend on its value.
	hasConditions bool
}

type columnRange struct {
	end    int
	hidden bool
	// style is that of the cells that name none.
	style string
}

func (r *reader) sheet(n xmltree.Node) {
	if r.styles.named("table", n.Attr("style-name")).hidden {
		r.c.HiddenSheet(n.Attr("name"))
		r.hideParagraphs(n)
		return
	}
	r.c.SheetHeading(n.Attr("name"))
	s := &sheet{reader: r, hasConditions: n.Child("conditional-formats").Exists()}
	s.readColumns(n)
	top := 0
	eachRow(n, false, func(row xmltree.Node, hidden bool) {
		// Empty rows are only counted: a sheet ends with a million of them, in one element.
		count := min(max(row.Int("number-rows-repeated", 1), 1), compose.MaxRows)
		if !r.c.Stopped() {
			s.row(row, top, count, hidden)
		}
		top = min(top+count, compose.MaxPlace)
	})
	r.c.Sheet(&s.shown)
	r.blocks(n.Child("shapes"), item{})
	for _, shape := range s.shapes {
		r.c.Paragraph(compose.Paragraph{}, func() { r.shape(shape) })
	}
}

func (s *sheet) readColumns(parent xmltree.Node) {
	for n := range parent.Children() {
		switch n.Name() {
		case "table-column":
			end := min(max(n.Int("number-columns-repeated", 1), 1), compose.MaxColumns)
			if last := len(s.columns) - 1; last >= 0 {
				end += s.columns[last].end
			}
			if len(s.columns) < compose.MaxColumns {
				s.columns = append(s.columns, columnRange{end, isCollapsed(n), n.Attr("default-cell-style-name")})
			}
		case "table-columns", "table-header-columns", "table-column-group":
			s.readColumns(n)
		}
	}
}

func (s *sheet) column(x int) columnRange {
	i, _ := slices.BinarySearchFunc(s.columns, x+1, func(r columnRange, end int) int { return cmp.Compare(r.end, end) })
	if i == len(s.columns) {
		return columnRange{}
	}
	return s.columns[i]
}

// row reads a row that stands count times, from the row top on.
func (s *sheet) row(row xmltree.Node, top, count int, hidden bool) {
	left := 0
	for n := range s.c.Children(row) {
		if n.IsText() {
			continue
		}
		across := min(max(n.Int("number-columns-repeated", 1), 1), compose.MaxColumns)
		if n.Name() == "covered-table-cell" {
			s.hideParagraphs(n)
		} else if cell := s.cell(n); cell.Text != "" || cell.Extra != nil && cell.Extra.Comment != "" {
			for x := left; x < left+across && (x == left || s.c.Keep()) && !s.c.Stopped(); x++ {
				cell.Place = compose.Place{Row: int32(top), Column: int32(x)}
				s.add(n, cell, count, hidden)
			}
		}
		left = min(left+across, compose.MaxPlace)
	}
}

// add adds a cell to count rows, or counts it as hidden.
func (s *sheet) add(n xmltree.Node, cell compose.SheetCell, count int, rowHidden bool) {
	column := s.column(int(cell.Column))
	style := s.styles.named("table-cell", cmp.Or(n.Attr("style-name"), column.style))
	if rowHidden || column.hidden {
		s.shown.Hide(cell.Place, rowHidden)
	}
	if isColourUnknown := s.hasConditions || style.isRecoloured || s.hasColouredSpan(n); isColourUnknown {
		style.text.colour, style.text.is[white] = "", settingOf(false)
	}
	if rowHidden || column.hidden || style.text.format(style.shaded, style.fill).Hidden {
		s.c.Hide(cell.Text)
		return
	}
	if across, down := n.Int("number-columns-spanned", 1), n.Int("number-rows-spanned", 1); (across > 1 || down > 1) && count == 1 {
		merged := *cmp.Or(cell.Extra, new(compose.Extra))
		merged.Last = cell.Place
		merged.Last.Row += int32(min(down, compose.MaxRows)) - 1
		merged.Last.Column += int32(min(across, compose.MaxColumns)) - 1
		cell.Extra = &merged
	}
	for ok := s.c.Reserve(&s.shown, count); ok && count > 0; count-- {
		s.shown.Add(cell)
		cell.Row++
	}
}

// hasColouredSpan reports whether some of the text in n has a colour or a background of its own.
func (s *sheet) hasColouredSpan(n xmltree.Node) bool {
	for span := range n.Descendants("span") {
		if own := s.styles.named("text", span.Attr("style-name")).text; own.colour != "" || own.fill != "" || s.hasColouredSpan(span) {
			return true
		}
	}
	return false
}

// cell returns what a cell shows. The file keeps that as its paragraphs, beside the value.
func (s *sheet) cell(n xmltree.Node) (cell compose.SheetCell) {
	var text, comment []byte
	for child := range n.Children() {
		switch {
		case child.Name() == "p":
			text = append(s.appendText(text, child), '\n')
			if link := child.Find("a").Attr("href"); link != "" {
				cell.Extra = cmp.Or(cell.Extra, new(compose.Extra))
				cell.Extra.Link = linkTarget(link)
			}
		case child.Name() == "annotation":
			for p := range child.Descendants("p") {
				comment = append(s.appendText(comment, p), '\n')
			}
			cell.Extra = cmp.Or(cell.Extra, new(compose.Extra))
			cell.Extra.Comment, cell.Extra.Author = string(comment), child.Child("creator").Text()
		case isShape(child):
			s.shapes = append(s.shapes, child)
		}
	}
	kind := n.Attr("value-type")
	cell.Text = strings.TrimSpace(string(text))
	if text == nil {
		cell.Text = storedValue(n, kind)
	}
	cell.IsNumber = kind != "" && kind != "string" && kind != "boolean"
	return cell
}

func (s *sheet) appendText(text []byte, parent xmltree.Node) []byte {
	for n := range parent.Children() {
		if characters, ok := literal(n); ok {
			if n.Name() == "s" {
				characters = " " // A table would show no more.
			}
			text = append(text, characters...)
			continue
		}
		switch format := s.styles.named("text", n.Attr("style-name")).text.format(true, ""); {
		case format.Hidden:
			s.c.Hide(n.Text())
		case format.Script != compose.Baseline && n.Text() != "":
			before, _ := utf8.DecodeLastRune(text)
			text = append(text, document.Script(format.Script == compose.Raised, n.Text(), before, 0)...)
		default:
			text = s.appendText(text, n)
		}
	}
	return text
}
