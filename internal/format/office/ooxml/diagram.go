package ooxml

import (
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// Diagram writes the text of the SmartArt that a dgm:relIds names, as a list.
func (p *Part) Diagram(c *compose.Composer, reference xmltree.Node) {
	model := p.Open(p.Name(reference.Attr("dm")))
	children, isChild := map[string][]string{}, map[string]bool{}
	for link := range model.Root.Child("cxnLst").All("cxn") {
		if kind, from, to := link.Attr("type"), link.Attr("srcId"), link.Attr("destId"); kind == "" || kind == "parOf" {
			children[from], isChild[to] = append(children[from], to), true
		}
	}
	points := map[string]xmltree.Node{}
	for point := range model.Root.Child("ptLst").All("pt") {
		points[point.Attr("modelId")] = point
	}
	var write func(id string, depth int)
	write = func(id string, depth int) {
		point, found := points[id]
		if !found || depth > xmltree.MaxDepth {
			return
		}
		delete(points, id) // It is written once, even if the links go round.
		if point.Attr("type") == "doc" && depth == 1 {
			depth = 0
		}
		model.Paragraphs(c, point.Child("t"), compose.Paragraph{Depth: depth})
		for _, child := range children[id] {
			write(child, depth+1)
		}
	}
	c.Flush()
	for point := range model.Root.Child("ptLst").All("pt") {
		if id := point.Attr("modelId"); !isChild[id] {
			write(id, 1)
		}
	}
	c.Flush()
}
