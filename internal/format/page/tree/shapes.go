package tree

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The shapes of an SVG picture get no nodes. Only the drawing tells some ticks from crosses, though,
// so the svg element keeps its first few lines and paths as attributes, under a name that no page can write.
const shapeKey = " shape"

// MaxShapes is how many an svg element keeps. One that has that many may have had more.
const MaxShapes = 6

// UnknownShape stands for a shape that may not look as its data say, since it is turned or a style sheet may hide it.
const UnknownShape = "?"

// Shapes yields an svg element's painted paths, polylines and lines, each as the data of a path or as UnknownShape.
func Shapes(svg *html.Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, a := range svg.Attr[max(len(svg.Attr)-MaxShapes, 0):] {
			if a.Key == shapeKey && !yield(a.Val) {
				return
			}
		}
	}
}

// keepShape gives a shape that gets no node to the svg element that holds it, or its group.
func keepShape(parent *html.Node, name string, attributes []html.Attribute) {
	svg := parent
	if svg.Data == "g" || svg.DataAtom == atom.A { // What defs, a mask or a clipPath holds is not painted.
		svg = svg.Parent
	}
	if svg == nil || svg.DataAtom != atom.Svg {
		return
	}
	const fewAttributes = 32 // The list is copied, since it may share its array.
	count := len(svg.Attr)
	isFull := count >= MaxShapes && svg.Attr[count-MaxShapes].Key == shapeKey
	if isFull || max(count, len(parent.Attr)) > fewAttributes {
		return
	}
	shape, data := &html.Node{Attr: attributes}, ""
	switch name {
	case "path":
		data = Attr(shape, "d")
	case "polyline", "polygon":
		data = "M" + Attr(shape, "points")
	case "line":
		data = "M" + Attr(shape, "x1") + " " + Attr(shape, "y1") + " " + Attr(shape, "x2") + " " + Attr(shape, "y2")
	default:
		return
	}
	var look shapeLook
	look.read(svg.Attr, true)
	if parent != svg {
		look.read(parent.Attr, false)
	}
	look.read(attributes, false)
	if look.isHidden || look.lacksFill && look.lacksStroke {
		return
	}
	if look.isUnknown || name == "polyline" && look.lacksFill && plotsSeries(Attr(shape, "points")) {
		data = UnknownShape
	}
	svg.Attr = append(slices.Clip(svg.Attr), html.Attribute{Key: shapeKey, Val: data})
}

// plotsSeries reports whether an open line has more points than the three of a tick, as a sparkline does.
func plotsSeries(points string) bool {
	const numbersInTick = 6
	numbers := 0
	for range strings.FieldsFuncSeq(points, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		numbers++
	}
	return numbers > numbersInTick
}
