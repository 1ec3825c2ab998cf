package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/numfmt"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// sheet reads one worksheet.
type sheet struct {
	*workbook
	part   *ooxml.Part
	hidden bool
	shown  compose.Sheet
	// hiddenColumns has a true for each, and is nil if there is none.
	hiddenColumns []bool
	// extras are those that no cell has taken yet.
	extras map[compose.Place]*compose.Extra
	// coloured says that a table's style or a condition may give a fill to a cell that has none.
	coloured bool
}

func (s *sheet) read() {
	root := s.part.Root
	s.coloured = root.Child("tableParts").Exists() || root.Child("conditionalFormatting").Exists()
	s.readColumns(root.Child("cols"))
	if !s.hidden {
		s.readExtras()
		s.c.Reserve(&s.shown, countFilled(root.Child("sheetData")))
	}
	place := compose.Place{Row: -1}
	for row := range root.Child("sheetData").All("row") {
		if s.c.Stopped() {
			return
		}
		place.Row, place.Column = int32(min(max(row.Int("r", int(place.Row)+2), 1), compose.MaxPlace)-1), -1
		rowHidden := s.hidden || row.Size() > 0 && (row.Bool("hidden") || row.Attr("ht") == "0")
		for n := range row.All("c") {
			if named, ok := parsePlace(n.Attr("r")); ok {
				place.Column = named.Column
			} else {
				place.Column++
			}
			if n.Size() > 0 && !s.c.Stopped() {
				s.cell(n, place, rowHidden)
			}
		}
	}
	for place, extra := range s.extras {
		if extra.Comment != "" {
			s.shown.Add(compose.SheetCell{Place: place, Extra: extra})
		}
	}
}

func countFilled(rows xmltree.Node) (count int) {
	for cell := range rows.Descendants("c") {
		count += min(cell.Size(), 1)
	}
	return count
}

// cell adds a cell to the sheet or counts it as hidden.
func (s *sheet) cell(n xmltree.Node, place compose.Place, rowHidden bool) {
	style := entryAt(s.styles, n.Int("s", 0))
	cell := compose.SheetCell{Place: place, IsStruck: style.isStruck}
	var stored string
	cell.Text, stored, cell.IsNumber = s.value(n, style.format)
	if stored == "" {
		return
	}
	if len(s.extras) > 0 {
		cell.Extra = s.extras[place]
		delete(s.extras, place)
	}
	columnHidden := int(place.Column) < len(s.hiddenColumns) && s.hiddenColumns[place.Column]
	blends := style.blends && !s.coloured && !s.isRich(n)
	switch {
	case rowHidden || columnHidden:
		s.shown.Hide(place, rowHidden)
		s.c.Hide(stored)
	case style.isTiny || blends || cell.Text == "": // A format such as ;;; shows nothing.
		s.c.Hide(stored)
	case strings.TrimSpace(cell.Text) != "":
		s.markStruck(&cell, n, stored)
		s.shown.Add(cell)
	}
}

// markStruck gives a cell the runs of its text, if some are struck out and its font is not, or the reverse.
func (s *sheet) markStruck(cell *compose.SheetCell, n xmltree.Node, stored string) {
	if cell.IsNumber {
		return
	}
	var stretches []compose.Stretch
	if inline := n.Child("is"); inline.Child("r").Exists() {
		_, stretches = richText(inline)
	} else if len(s.stretches) > 0 && n.Attr("t") == "s" {
		stretches = s.stretches[sharedIndex(n)]
	}
	differs := func(run compose.Stretch) bool { return run.IsStruck != cell.IsStruck }
	if s.c.Spend(len(stretches)) && slices.ContainsFunc(stretches, differs) && s.c.Hold(len(stretches)) {
		cell.SetStretches(stretches, strings.Index(cell.Text, stored)) // A number format may put words before the text.
	}
}

func sharedIndex(cell xmltree.Node) int {
	i, _ := strconv.Atoi(strings.TrimSpace(cell.Child("v").Text()))
	return i
}

// isRich reports whether a cell's text has runs with colours of their own.
func (s *sheet) isRich(n xmltree.Node) bool {
	return n.Find("color").Exists() || n.Attr("t") == "s" && s.rich[sharedIndex(n)]
}

// value returns what a cell shows, and what it stores.
func (s *sheet) value(n xmltree.Node, format numfmt.Format) (shown, stored string, isNumber bool) {
	kind, stored := n.Attr("t"), n.Child("v").Text()
	switch {
	case kind == "inlineStr":
		stored, _ = richText(n.Child("is"))
	case stored == "":
		// Libraries write formulas without results, which Excel works out on opening. The formula says more than a blank.
		if formula := n.Child("f").Text(); formula != "" && kind != "str" {
			return "=" + formula, formula, true
		}
	case kind == "s":
		i, err := strconv.Atoi(strings.TrimSpace(stored))
		stored = ""
		if err == nil && i >= 0 && i < len(s.shared) {
			stored = s.shared[i]
		} else {
			s.c.Missing()
		}
	case kind == "b" && (stored == "1" || stored == "true"):
		return "TRUE", stored, false
	case kind == "b":
		return "FALSE", stored, false
	case kind == "e":
		return stored, stored, true
	case kind == "d":
		return isoDate(stored, format), stored, true
	case kind == "str":
		stored = unescape(stored)
	default:
		if number, err := strconv.ParseFloat(strings.TrimSpace(stored), 64); err == nil {
			return format.Number(number, s.from1904), stored, true
		}
	}
	return format.Text(stored), stored, false
}

// isoDate shows a date as strict files store it.
func isoDate(stored string, format numfmt.Format) string {
	const secondsPerDay, daysBefore1970 = 24 * 60 * 60, 25569
	for _, layout := range [...]string{"2006-01-02T15:04:05", time.DateOnly} {
		if moment, err := time.Parse(layout, strings.TrimSuffix(stored, "Z")); err == nil && format.IsDate() {
			return format.Number(float64(moment.Unix())/secondsPerDay+daysBefore1970, false)
		}
	}
	return stored
}

func (s *sheet) readColumns(columns xmltree.Node) {
	next := 0 // Ranges are in order, so none is walked twice.
	for n := range columns.All("col") {
		if !n.Bool("hidden") && n.Attr("width") != "0" {
			continue
		}
		last := min(n.Int("max", 0), compose.MaxColumns)
		if last > len(s.hiddenColumns) {
			s.hiddenColumns = append(s.hiddenColumns, make([]bool, last-len(s.hiddenColumns))...)
		}
		first := max(n.Int("min", 1)-1, 0)
		if first < next && !s.c.Spend(max(last-first, 0)) {
			return
		}
		for next = first; next < last; next++ {
			s.hiddenColumns[next] = true
		}
	}
}

// readExtras reads the sheet's merged cells, links and comments.
func (s *sheet) readExtras() {
	s.extras = map[compose.Place]*compose.Extra{}
	at := func(n xmltree.Node) *compose.Extra {
		first, _, _ := strings.Cut(n.Attr("ref"), ":")
		place, ok := parsePlace(first)
		if !ok || !s.c.Hold(1) {
			return new(compose.Extra)
		}
		s.extras[place] = cmp.Or(s.extras[place], new(compose.Extra))
		return s.extras[place]
	}
	for n := range s.part.Root.Child("mergeCells").All("mergeCell") {
		_, last, _ := strings.Cut(n.Attr("ref"), ":")
		at(n).Last, _ = parsePlace(last)
	}
	for n := range s.part.Root.Child("hyperlinks").All("hyperlink") {
		if target := s.part.URL(n.PrefixedAttr("id")); target != "" {
			if fragment := n.Attr("location"); fragment != "" {
				target += "#" + fragment
			}
			at(n).Link = target
		}
	}
	for n := range s.part.Related("comments").Child("commentList").All("comment") {
		text, _ := richText(n.Child("text")) // Excel starts it with its author, or with a paragraph of advice on threads.
		if _, thread, found := strings.Cut(text, "\nComment:"); found && strings.HasPrefix(text, "[Threaded comment]") {
			text = thread
		}
		at(n).Comment = text
	}
}

// parsePlace reads a reference such as "B7".
func parsePlace(reference string) (place compose.Place, ok bool) {
	const mostLetters, mostDigits = 3, 9
	letters := 0
	for ; letters < min(len(reference), mostLetters) && ascii.IsLetter(reference[letters]); letters++ {
		place.Column = place.Column*26 + int32((reference[letters]|0x20)-'a') + 1
	}
	digits := reference[letters:]
	row, err := strconv.Atoi(digits[:min(len(digits), mostDigits)])
	if letters == 0 || err != nil || row < 1 {
		return compose.Place{}, false
	}
	return compose.Place{Row: int32(row - 1), Column: place.Column - 1}, true
}
