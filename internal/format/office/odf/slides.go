package odf

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// slide is the size of a slide, in points, or 0 by 0.
type slide struct{ width, height float64 }

// isOutside reports whether a shape is wholly beside the slide.
func (s *slide) isOutside(n xmltree.Node) bool {
	return s != nil && (compose.IsOffSlide(points(n.Attr("x")), points(n.Attr("width")), s.width) ||
		compose.IsOffSlide(points(n.Attr("y")), points(n.Attr("height")), s.height))
}

// points reads a length such as "2.5cm", or returns 0.
func points(length string) float64 {
	unit := max(len(length)-2, 0)
	number, _ := strconv.ParseFloat(length[:unit], 64)
	switch length[unit:] {
	case "in":
		return number * 72
	case "cm":
		return number * 72 / 2.54
	case "mm":
		return number * 72 / 25.4
	case "pt":
		return number
	}
	return 0
}

func (r *reader) slides(body, common xmltree.Node) {
	r.backed, r.slide = true, new(slide)
	name := common.Child("master-styles", "master-page").Attr("page-layout-name")
	for layout := range common.Descendants("page-layout") {
		if size := layout.Child("page-layout-properties"); layout.Attr("name") == name {
			*r.slide = slide{points(size.Attr("page-width")), points(size.Attr("page-height"))}
		}
	}
	number := 0
	for page := range body.All("page") {
		number++
		if r.c.Stopped() {
			return
		}
		if r.styles.named("drawing-page", page.Attr("style-name")).hidden {
			r.c.HiddenSlide(number)
			r.hideParagraphs(page)
			continue
		}
		title := r.titleOf(page)
		r.c.Slide(number, title.Exists(), func() {
			for p := range title.Descendants("p") {
				r.inline(p, r.styles.named("paragraph", p.Attr("style-name")).text)
				r.c.Text(" ", compose.Format{})
			}
		})
		r.slideShapes(page, title)
		r.c.Aside("Notes", func() {
			notes := *r
			notes.slide = new(slide) // Their page has a size of its own.
			notes.slideShapes(page.Child("notes"), title)
		})
	}
}

func (r *reader) titleOf(page xmltree.Node) xmltree.Node {
	for n := range page.Children() {
		if n.Attr("class") == "title" && n.Find("p").Text() != "" && n.Attr("display") == "" && !r.slide.isOutside(n) {
			return n
		}
	}
	return xmltree.Node{}
}

func (r *reader) slideShapes(page, title xmltree.Node) {
	var boxes []compose.Box
	for n := range r.c.Children(page) {
		class := n.Attr("class")
		isRunning := class == "footer" || class == "header" || class == "date-time"
		if n != title && isShape(n) && class != "page-number" && (!isRunning || r.c.IsNew(n.Text())) {
			box := boxOf(n, isRunning)
			box.Write = func() { r.c.Paragraph(compose.Paragraph{}, func() { r.shape(n) }) }
			boxes = r.c.AddBox(boxes, box)
		}
	}
	r.c.Boxes(boxes)
}

// boxOf measures a shape. Only an upright one with plain text gets a place.
func boxOf(n xmltree.Node, isRunning bool) (box compose.Box) {
	if content := n.First().Name(); content == "object" || content == "table" {
		return compose.Box{Chars: 1}
	}
	for p := range n.Descendants("p") {
		if chars := utf8.RuneCountInString(strings.TrimSpace(p.Text())); chars > 0 {
			box.Chars, box.Paragraphs = box.Chars+chars, box.Paragraphs+1
		}
	}
	if !isRunning && n.Attr("transform") == "" {
		box.Left, box.Top = points(n.Attr("x")), points(n.Attr("y"))
		box.Width, box.Height = points(n.Attr("width")), points(n.Attr("height"))
	}
	return box
}
