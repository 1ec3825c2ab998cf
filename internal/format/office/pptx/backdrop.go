package pptx

import (
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// backdrop is what a slide, a layout or a master puts behind text.
type backdrop struct {
	hasBackground bool
	// colour is that of its background, if that is plain. isThemed says that the theme's first style paints it.
	colour   string
	isThemed bool
	// isBusy says that it has a picture, a filled shape or a broad line, which any text may stand on, or that it maps colours anew.
	isBusy bool
}

func backdropOf(root xmltree.Node) backdrop {
	background, shapes := root.Child("cSld", "bg"), root.Child("cSld", "spTree")
	b := backdrop{hasBackground: background.Exists(), colour: ooxml.ColourIn(background.Child("bgPr", "solidFill"))}
	const firstStyle = 1001 // of the theme's backgrounds
	if style := background.Child("bgRef"); style.Int("idx", 0) == firstStyle {
		b.colour, b.isThemed = ooxml.ColourIn(style), true
	}
	b.isBusy = root.Child("clrMapOvr", "overrideClrMapping").Exists() || paintsAnArea(shapes)
	return b
}

// broadLine is the width from which text can stand on a line: 6 points, in EMUs.
const broadLine = 6 * 12_700

// paintsAnArea reports whether some shape in a group paints more than text and thin lines.
func paintsAnArea(group xmltree.Node) bool {
	for n := range group.Children() {
		switch n.Name() {
		case "pic", "graphicFrame", "contentPart":
			return true
		case "sp", "cxnSp":
			if n.Name() == "sp" && isFilled(n) || n.Child("spPr", "ln").Int("w", 0) >= broadLine {
				return true
			}
		default:
			if paintsAnArea(n) {
				return true
			}
		}
	}
	return false
}

// surroundsItsText reports whether a shape's fill lies behind all its text. That of a line, an arc or a ring does not.
func surroundsItsText(shape xmltree.Node) bool {
	switch shape.Child("spPr", "prstGeom").Attr("prst") {
	case "rect", "roundRect", "ellipse":
		return true
	case "":
		return !shape.Child("spPr", "custGeom").Exists()
	}
	return false
}

func isFilled(shape xmltree.Node) bool {
	for n := range shape.Child("spPr").Children() {
		switch n.Name() {
		case "noFill":
			return false
		case "solidFill", "gradFill", "blipFill", "pattFill", "grpFill":
			return true
		}
	}
	return shape.Child("style", "fillRef").Int("idx", 0) != 0
}

// paper returns the one colour that is behind all of a slide's unfilled shapes, or "" if that is not known.
func (s *slide) paper() string {
	master := s.layout.master
	if master == nil {
		return ""
	}
	own := backdropOf(s.part.Root)
	if own.isBusy || s.layout.backdrop.isBusy || master.backdrop.isBusy {
		return ""
	}
	for _, b := range [...]backdrop{own, s.layout.backdrop, master.backdrop} {
		if b.isThemed && !master.theme.HasPlainBackground {
			return ""
		}
		if b.hasBackground {
			return b.colour
		}
	}
	return ""
}

// groundOf returns what the text of a shape stands on.
func (s *slide) groundOf(shape xmltree.Node) ooxml.Ground {
	ground := ooxml.Ground{Colour: s.paperColour}
	if s.layout.master != nil {
		ground.Palette = s.layout.master.theme.Palette
	}
	// With a filled shape on it, the paper's colour is unknown already.
	if isFilled(shape) && surroundsItsText(shape) {
		ground.Colour = ooxml.ColourIn(shape.Child("spPr", "solidFill"))
	}
	return ground
}
