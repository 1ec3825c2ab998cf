package svg

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/hiding"
)

// paint is how and where an element draws text. It has the ways of hiding text that HTML lacks.
type paint struct {
	inText bool
	// fill and stroke are as they are written, or "".
	fill, stroke string
	isClear      bool
	// x and y are in the canvas's units, unless isMoved says that a transform comes between.
	x, y    float64
	isMoved bool
}

// within returns the paint of an element inside one that has p.
func (p paint) within(n *html.Node) paint {
	state := func(key, value string) {
		value = strings.ToLower(strings.TrimSpace(value))
		switch strings.TrimSpace(key) {
		case "fill":
			p.fill = value
		case "stroke":
			p.stroke = value
		case "fill-opacity":
			opacity, err := strconv.ParseFloat(value, 64)
			p.isClear = err == nil && opacity <= hiding.FaintOpacity
		case "transform":
			p.isMoved = true
		}
	}
	for _, a := range n.Attr {
		state(a.Key, a.Val)
	}
	for declaration := range strings.SplitSeq(tree.Attr(n, "style"), ";") {
		key, value, _ := strings.Cut(declaration, ":")
		state(key, value)
	}
	switch n.Data {
	case "svg":
		p.isMoved = p.isMoved || n.Parent.Namespace == "svg"
	case "text", "tspan":
		p.inText = p.inText || n.Data == "text"
		p.x, p.y = number(tree.Attr(n, "x"), p.x), number(tree.Attr(n, "y"), p.y)
	}
	return p
}

func number(text string, otherwise float64) float64 {
	if value, err := strconv.ParseFloat(strings.TrimSuffix(text, "px"), 64); err == nil {
		return value
	}
	return otherwise
}

// canvas is the area that a picture shows.
type canvas struct {
	left, top, width, height float64
	// isBare says that nothing is drawn that white text could stand on, and isStyled that a sheet may set any fill.
	isBare, isStyled bool
}

func newCanvas(root *html.Node, src []byte) (c canvas) {
	has := func(word string) bool { return bytes.Contains(src, []byte(word)) }
	c.isBare = !slices.ContainsFunc([]string{"<rect", "<path", "<circle", "<ellipse", "<polygon", "<image", "<use", "background"}, has)
	c.isStyled = has("<style") && has("fill:")
	if root == nil {
		return c
	}
	c.width, c.height = number(tree.Attr(root, "width"), 0), number(tree.Attr(root, "height"), 0)
	if box := strings.Fields(strings.ReplaceAll(tree.Attr(root, "viewbox"), ",", " ")); len(box) == 4 {
		c.left, c.top, c.width, c.height = number(box[0], 0), number(box[1], 0), number(box[2], 0), number(box[3], 0)
	}
	return c
}

// shows reports whether text with some paint can be seen.
func (c canvas) shows(p paint) bool {
	isWhiteOnWhite := c.isBare && css.ParseColour(p.fill).Blends(css.White)
	isUnfilled := p.isClear || !c.isStyled && (p.fill == "none" || p.fill == "transparent" || isWhiteOnWhite)
	// Text runs on from its place, so only what starts a whole canvas away is surely outside.
	isOutside := func(at, from, length float64) bool { return length > 0 && (at < from-length || at > from+2*length) }
	return (!isUnfilled || p.stroke != "" && p.stroke != "none") &&
		(p.isMoved || !isOutside(p.x, c.left, c.width) && !isOutside(p.y, c.top, c.height))
}
