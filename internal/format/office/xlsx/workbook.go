// Package xlsx reads Excel workbooks. No formula is worked out: a cell shows the result that the file keeps.
package xlsx

import (
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

type workbook struct {
	c      *compose.Composer
	shared []string
	// rich has the numbers of the shared strings that colour parts of themselves.
	rich map[int]bool
	// stretches has those of the shared strings that have any, by number.
	stretches map[int][]compose.Stretch
	styles    []cellStyle
	from1904  bool
}

// Write writes the workbook in main.
func Write(c *compose.Composer, main *ooxml.Part) {
	b := &workbook{c: c, rich: map[int]bool{}, stretches: map[int][]compose.Stretch{}}
	b.from1904 = main.Root.Child("workbookPr").Bool("date1904")
	b.readStyles(main.Related("styles"))
	for item := range main.Related("sharedStrings").All("si") {
		if !c.Keep() {
			return
		}
		if item.Find("color").Exists() {
			b.rich[len(b.shared)] = true
		}
		text, stretches := richText(item)
		if len(stretches) > 0 && c.Hold(len(stretches)) {
			b.stretches[len(b.shared)] = stretches
		}
		b.shared = append(b.shared, text)
	}
	for n := range main.Root.Child("sheets").All("sheet") {
		if c.Stopped() {
			return
		}
		part, state := main.Open(main.Name(n.PrefixedAttr("id"))), n.Attr("state")
		s := &sheet{workbook: b, part: part, hidden: state == "hidden" || state == "veryHidden"}
		if s.hidden {
			c.HiddenSheet(n.Attr("name"))
			s.read()
			continue
		}
		c.SheetHeading(n.Attr("name"))
		if !part.Root.Exists() {
			c.Missing()
		}
		s.read()
		isChart := part.Root.Name() == "chartsheet"
		part.Root = xmltree.Node{} // The tree is as large as all that is yet to be made of it.
		c.Sheet(&s.shown)
		drawings(c, part.Open(part.First("drawing")), isChart)
	}
}
