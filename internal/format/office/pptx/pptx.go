// Package pptx reads PowerPoint presentations.
package pptx

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

type deck struct {
	c *compose.Composer
	// width and height are a slide's, or 0.
	width, height int
	layouts       map[string]*layout
}

// slide reads one slide, or its notes.
type slide struct {
	*deck
	part   *ooxml.Part
	layout *layout
	// title is the shape that has been written as the heading.
	title xmltree.Node
	// paperColour is what paper returned.
	paperColour string
}

// Write writes the presentation in main.
func Write(c *compose.Composer, main *ooxml.Part) {
	size := main.Root.Child("sldSz")
	d := &deck{c: c, width: size.Int("cx", 0), height: size.Int("cy", 0), layouts: map[string]*layout{}}
	number := 0
	for n := range main.Root.Child("sldIdLst").All("sldId") {
		number++
		if c.Stopped() {
			return
		}
		d.slide(main.Open(main.Name(n.PrefixedAttr("id"))), number)
	}
}

func (d *deck) slide(part *ooxml.Part, number int) {
	c := d.c
	notes := part.Open(part.First("notesSlide"))
	if show := part.Root.Attr("show"); show == "0" || show == "false" {
		c.HiddenSlide(number)
		c.Hide(ooxml.Words(part.Root) + ooxml.Words(notes.Root))
		return
	}
	if !part.Root.Exists() {
		c.Missing()
	}
	s := &slide{deck: d, part: part, layout: d.layout(part, part.First("slideLayout"))}
	s.paperColour = s.paper()
	shapes := part.Root.Child("cSld", "spTree")
	for n := range shapes.All("sp") {
		if isTitle(placeholder(n).Attr("type")) && !s.isHidden(n, true) && ooxml.Words(n) != "" {
			s.title = n
			break
		}
	}
	c.Slide(number, s.title.Exists(), func() {
		for paragraph := range s.title.Child("txBody").All("p") {
			part.Runs(c, paragraph, s.groundOf(s.title))
			c.Text(" ", compose.Format{})
		}
	})
	s.shapes(shapes, true)
	c.Aside("Notes", func() {
		(&slide{deck: d, part: notes, layout: new(layout)}).shapes(notes.Root.Child("cSld", "spTree"), false)
	})
}

// A shape's first child, such as p:nvSpPr, has its name and its placeholder.
func properties(shape xmltree.Node) xmltree.Node  { return shape.First().Child("cNvPr") }
func placeholder(shape xmltree.Node) xmltree.Node { return shape.First().Child("nvPr", "ph") }

func isTitle(kind string) bool { return kind == "title" || kind == "ctrTitle" }

// isHidden reports whether a shape is hidden or, if its place is in the slide's own measure, wholly beside the slide.
func (s *slide) isHidden(shape xmltree.Node, onSlide bool) bool {
	if properties(shape).Bool("hidden") {
		return true
	}
	frame := cmp.Or(shape.Child("spPr", "xfrm"), shape.Child("grpSpPr", "xfrm"), shape.Child("xfrm"))
	at, size := frame.Child("off"), frame.Child("ext")
	isOff := func(start, length string, extent int) bool {
		return compose.IsOffSlide(float64(at.Int(start, 0)), float64(size.Int(length, 0)), float64(extent))
	}
	isTurned := frame.Int("rot", 0) != 0
	return onSlide && !isTurned && (isOff("x", "cx", s.width) || isOff("y", "cy", s.height))
}

// shapes writes shapes from the back to the front, which is the reading order that PowerPoint gives them.
func (s *slide) shapes(parent xmltree.Node, onSlide bool) {
	var boxes []compose.Box
	for n := range s.c.Children(parent) {
		switch {
		case n == s.title, n.IsText():
		case s.isHidden(n, onSlide):
			s.c.Hide(ooxml.Words(n))
		default:
			box := boxOf(n)
			box.Write = func() { s.anyShape(n, onSlide) }
			boxes = s.c.AddBox(boxes, box)
		}
	}
	s.c.Boxes(boxes)
}

// boxOf measures a shape. Only an upright one with plain text gets a place.
func boxOf(n xmltree.Node) (box compose.Box) {
	const emusPerPoint = 12_700
	if n.Name() != "sp" {
		if n.Name() == "graphicFrame" || n.Find("t").Exists() {
			box.Chars = 1
		}
		return box
	}
	frame := n.Child("spPr", "xfrm")
	canBeCell := frame.Int("rot", 0) == 0 && !isRunning(placeholder(n).Attr("type"))
	for paragraph := range n.Child("txBody").All("p") {
		if chars := utf8.RuneCountInString(strings.TrimSpace(paragraph.Text())); chars > 0 {
			box.Chars, box.Paragraphs, canBeCell = box.Chars+chars, box.Paragraphs+1, canBeCell && !isCode(paragraph)
		}
	}
	if canBeCell {
		points := func(element, name string) float64 { return float64(frame.Child(element).Int(name, 0)) / emusPerPoint }
		box.Left, box.Top, box.Width, box.Height = points("off", "x"), points("off", "y"), points("ext", "cx"), points("ext", "cy")
	}
	return box
}

// isRunning knows the placeholders that each slide repeats.
func isRunning(kind string) bool {
	return kind == "ftr" || kind == "hdr" || kind == "dt" || kind == "sldNum"
}

func (s *slide) anyShape(n xmltree.Node, onSlide bool) {
	switch n.Name() {
	case "sp":
		s.shape(n)
	case "grpSp":
		s.shapes(n, false)
	case "AlternateContent":
		s.shapes(ooxml.Alternative(n), onSlide)
	case "pic":
		s.c.Paragraph(compose.Paragraph{}, func() { s.c.Picture(ooxml.Description(properties(n))) })
	case "graphicFrame":
		s.graphic(n.Child("graphic", "graphicData"))
	}
}

func (s *slide) shape(n xmltree.Node) {
	holder := placeholder(n)
	if kind := holder.Attr("type"); kind == "sldNum" || kind == "sldImg" || isRunning(kind) && !s.c.IsNew(ooxml.Words(n)) {
		return
	}
	s.text(n.Child("txBody"), s.layout.bullets(holder), s.groundOf(n))
}

func (s *slide) text(body xmltree.Node, inherited bullets, on ooxml.Ground) {
	inherited.apply(body.Child("lstStyle"))
	var count counter
	for paragraph := range body.All("p") {
		var p compose.Paragraph
		if paragraph.Child("r").Exists() || paragraph.Find("t").Exists() {
			p = count.next(paragraph.Child("pPr"), &inherited)
		}
		if isCode(paragraph) {
			p.Role = compose.Code
		}
		s.c.Paragraph(p, func() { s.part.Runs(s.c, paragraph, on) })
	}
	s.c.Flush()
}

// isCode reports whether a paragraph has runs, all in a font for code.
func isCode(paragraph xmltree.Node) bool {
	for run := range paragraph.All("r") {
		if !ooxml.IsCodeFont(run.Child("rPr", "latin").Attr("typeface")) {
			return false
		}
	}
	return paragraph.Child("r").Exists()
}

func (s *slide) graphic(data xmltree.Node) {
	switch n := data.First(); n.Name() {
	case "tbl":
		s.table(n)
	case "chart":
		s.part.Chart(s.c, n, true)
	case "relIds":
		s.part.Diagram(s.c, n)
	default:
		object := data.Find("oleObj")
		s.c.Paragraph(compose.Paragraph{}, func() { s.c.Object("Embedded object", cmp.Or(object.Attr("name"), object.Attr("progId"))) })
	}
}

func (s *slide) table(n xmltree.Node) {
	s.c.Table(func() {
		for row := range n.All("tr") {
			if !s.c.Row() {
				return
			}
			for cell := range row.All("tc") {
				if cell.Bool("hMerge") || cell.Bool("vMerge") {
					s.c.Hide(ooxml.Words(cell))
				} else {
					on := ooxml.Ground{Colour: ooxml.ColourIn(cell.Child("tcPr", "solidFill"))}
					s.c.Cell(cell.Int("gridSpan", 1), cell.Int("rowSpan", 1), func() { s.text(cell.Child("txBody"), bullets{}, on) })
				}
			}
		}
	})
}
