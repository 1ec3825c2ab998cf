package odf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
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
	cell.IsStruck = style.text.is[struck] > 0
	if style.hidesSign && lacksSign(n, cell.Text) { // Markdown has no colours, and only red marks it as negative.
		cell.Text = "-" + cell.Text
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
	var text, comment cellText
	for child := range n.Children() {
		switch {
		case child.Name() == "p":
			s.addParagraph(&text, child)
			if link := child.Find("a").Attr("href"); link != "" {
				cell.Extra = cmp.Or(cell.Extra, new(compose.Extra))
				cell.Extra.Link = linkTarget(link)
			}
		case child.Name() == "annotation":
			for p := range child.Descendants("p") {
				s.addParagraph(&comment, p)
			}
			cell.Extra = cmp.Or(cell.Extra, new(compose.Extra))
			cell.Extra.Comment, cell.Extra.Author = string(comment.bytes), child.Child("creator").Text()
		case isShape(child):
			s.shapes = append(s.shapes, child)
		}
	}
	kind := n.Attr("value-type")
	whole := string(text.bytes)
	cell.Text = strings.TrimSpace(whole)
	cell.SetStretches(text.stretches, len(strings.TrimLeftFunc(whole, unicode.IsSpace))-len(whole))
	if whole == "" {
		cell.Text = storedValue(n, kind)
	}
	cell.IsNumber = kind != "" && kind != "string" && kind != "boolean"
	return cell
}

// lacksSign reports whether a cell's value is negative, and its text is a number other than 0 with no minus.
func lacksSign(n xmltree.Node, text string) bool {
	return strings.HasPrefix(n.Attr("value"), "-") && strings.ContainsAny(text, "123456789") && !strings.ContainsAny(text, "-−")
}

// cellText gathers the paragraphs of a cell.
type cellText struct {
	bytes     []byte
	stretches []compose.Stretch
}

func (s *sheet) addParagraph(text *cellText, p xmltree.Node) {
	s.addText(text, p, 0)
	text.bytes = append(text.bytes, '\n')
}

// addText adds the text in parent. strike is what the spans around it say of striking it out.
func (s *sheet) addText(text *cellText, parent xmltree.Node, strike setting) {
	add := func(characters string, strike setting) {
		start := len(text.bytes)
		text.bytes = append(text.bytes, characters...)
		if strike != 0 && s.c.Hold(1) {
			text.stretches = append(text.stretches, compose.Stretch{Start: start, End: len(text.bytes), IsStruck: strike > 0})
		}
	}
	for n := range parent.Children() {
		if characters, ok := literal(n); ok {
			if n.Name() == "s" {
				characters = " " // A table would show no more.
			}
			add(characters, strike)
			continue
		}
		style := s.styles.named("text", n.Attr("style-name")).text
		switch format, inner := style.format(true, ""), cmp.Or(style.is[struck], strike); {
		case format.Hidden:
			s.c.Hide(n.Text())
		case format.Script != compose.Baseline && n.Text() != "":
			before, _ := utf8.DecodeLastRune(text.bytes)
			add(document.Script(format.Script == compose.Raised, n.Text(), before, 0), inner)
		default:
			s.addText(text, n, inner)
		}
	}
}
