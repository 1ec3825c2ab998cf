package odf

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/office/archive"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

func isShape(n xmltree.Node) bool {
	switch n.Name() {
	case "frame", "g", "a", "custom-shape", "rect", "ellipse", "circle", "polygon", "polyline", "path", "line", "connector", "caption":
		return true
	}
	return false
}

// shape marks a picture or writes a formula in the open paragraph, and has any text or chart follow it.
func (r *reader) shape(n xmltree.Node) {
	if display := n.Attr("display"); display == "none" || display == "printer" || r.slide.isOutside(n) {
		r.hideParagraphs(n)
		return
	}
	text := n
	if n.Name() == "frame" {
		// Its children are renderings of one thing, the best first.
		switch content := n.First(); content.Name() {
		case "object":
			r.object(content)
			return
		case "image":
			r.c.Picture(cmp.Or(n.Child("desc").Text(), n.Child("title").Text()))
			text = content
		case "text-box":
			text = content
		}
	}
	if text.Size() > 0 {
		inShape := *r
		inShape.backed = true
		write := inShape.story(text)
		r.c.After(func() {
			write()
			r.c.Flush()
		})
	}
}

// object writes a formula or a chart. Either is a document of its own inside the file.
func (r *reader) object(n xmltree.Node) {
	root := n.First()
	if reference := n.Attr("href"); reference != "" && !strings.Contains(reference, ":") {
		root = r.file.XML(archive.Resolve("", reference+"/content.xml"))
	}
	if root.Name() == "math" {
		r.formula(root, r.isAlone)
		return
	}
	if chart := root.Child("body", "chart", "chart"); chart.Exists() {
		r.c.After(func() { r.chart(chart, root) })
	} else {
		r.c.Object("Embedded object", root.Child("body").First().Name())
	}
}

func (r *reader) formula(math xmltree.Node, display bool) {
	if math.Size() > compose.MaxFormulaNodes {
		r.c.Missing()
		return
	}
	r.c.Math(mathML(math), display)
}

func mathML(n xmltree.Node) *html.Node {
	if n.IsText() {
		return compose.MathText(n.Text())
	}
	element := compose.MathElement(n.Name())
	for _, key := range [...]string{"open", "close", "separators", "linethickness", "mathvariant"} {
		if value, found := n.Lookup(key); found {
			element.Attr = append(element.Attr, html.Attribute{Key: key, Val: value})
		}
	}
	for child := range n.Children() {
		element.AppendChild(mathML(child))
	}
	return element
}
