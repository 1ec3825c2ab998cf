package tree

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/hiding"
)

// shapeLook is what the attributes of an SVG shape, and of the elements around it, say of how it is painted.
// The box of an unchecked option often holds a tick that is not.
type shapeLook struct {
	isHidden, lacksFill, lacksStroke bool
	// isUnknown says that the shape is turned or stretched, or that its look is left to a style sheet.
	isUnknown bool
}

// read takes in the attributes of one element, from the svg element inwards.
func (l *shapeLook) read(attributes []html.Attribute, isRoot bool) {
	const maxValueBytes = 512 // Those of a parent are read again for each shape.
	style := ""
	for _, a := range attributes {
		switch {
		case a.Key == "d", a.Key == "points", a.Key == shapeKey, len(a.Val) > maxValueBytes:
		case a.Key == "style":
			style = a.Val
		case a.Key != "class":
			l.set(a.Key, a.Val)
		case isRoot: // It has a node, so package visible judges whether its class hides it.
			l.isUnknown = l.isUnknown || ascii.ContainsAny(a.Val, "rotate", "flip")
		default:
			l.isUnknown = l.isUnknown || !namesOnlyPaint(a.Val)
		}
	}
	for declaration := range strings.SplitSeq(style, ";") {
		if property, value, found := strings.Cut(declaration, ":"); found {
			l.set(strings.TrimSpace(property), strings.TrimSpace(strings.TrimSuffix(value, "!important")))
		}
	}
}

func (l *shapeLook) set(property, value string) {
	switch property {
	case "display", "visibility":
		l.isHidden = l.isHidden || value == "none" || value == "hidden"
	case "opacity":
		l.isHidden = l.isHidden || isFaintAttribute(value)
	case "fill":
		l.lacksFill = value == "none" || value == "transparent"
	case "fill-opacity":
		l.lacksFill = l.lacksFill || isFaintAttribute(value)
	case "stroke":
		l.lacksStroke = value == "none" || value == "transparent"
	case "stroke-opacity":
		l.lacksStroke = l.lacksStroke || isFaintAttribute(value)
	case "stroke-dashoffset": // A check box slides its tick out of sight with this.
		l.isUnknown = l.isUnknown || value != "0"
	case "transform", "rotate", "scale": // A cross that is turned by 45° is a plus.
		isOnlyMoved := strings.HasPrefix(value, "translate") && strings.Count(value, "(") == 1
		l.isUnknown = l.isUnknown || !isOnlyMoved && value != "none"
	case "preserveaspectratio": // A sparkline is stretched to fill its cell.
		l.isUnknown = l.isUnknown || value == "none"
	}
}

// isFaintAttribute reports whether an SVG attribute is an opacity of next to nothing: "0.01" or "1%". Unlike
// a value in a style sheet, it is the number alone.
func isFaintAttribute(opacity string) bool {
	number, isPercentage := strings.CutSuffix(opacity, "%")
	share, err := strconv.ParseFloat(number, 64)
	if isPercentage {
		share /= 100
	}
	return err == nil && share <= hiding.FaintOpacity
}

// namesOnlyPaint reports whether each class is a colour's, such as "fill-current", or Illustrator's "st0" or "cls-1".
func namesOnlyPaint(class string) bool {
	for name := range Words(class) {
		stem := strings.TrimRight(name, "0123456789")
		if stem != "st" && stem != "cls-" && !ascii.HasAnyPrefix(name, "fill-", "stroke-", "text-") {
			return false
		}
	}
	return true
}
