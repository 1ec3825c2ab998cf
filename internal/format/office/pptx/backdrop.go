package pptx

import (
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// backdrop is what a slide, a layout or a master puts behind text.
type backdrop struct {
	// colour is that of its background, if it has one and that is plain.
	hasBackground bool
	colour        string
	// isBusy says that it has a picture or a filled shape, which any text may stand on, or that it maps colours anew.
	isBusy bool
}

func backdropOf(root xmltree.Node) backdrop {
	background, shapes := root.Child("cSld", "bg"), root.Child("cSld", "spTree")
	b := backdrop{hasBackground: background.Exists(), colour: ooxml.ColourIn(background.Child("bgPr", "solidFill"))}
	const plainStyle = 1001 // the first of the theme's backgrounds
	if style := background.Child("bgRef"); style.Int("idx", 0) == plainStyle {
		b.colour = ooxml.ColourIn(style)
	}
	b.isBusy = root.Child("clrMapOvr", "overrideClrMapping").Exists() || shapes.Find("pic").Exists() || shapes.Find("graphicFrame").Exists()
	for shape := range shapes.Descendants("sp") {
		b.isBusy = b.isBusy || isFilled(shape)
	}
	return b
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
	for _, b := range [...]backdrop{own, s.layout.backdrop} {
		if b.hasBackground {
			return b.colour
		}
	}
	return master.backdrop.colour
}

// groundOf returns what the text of a shape stands on.
func (s *slide) groundOf(shape xmltree.Node) ooxml.Ground {
	ground := ooxml.Ground{Colour: s.paperColour}
	if s.layout.master != nil {
		ground.Palette = s.layout.master.palette
	}
	if isFilled(shape) {
		ground.Colour = ooxml.ColourIn(shape.Child("spPr", "solidFill"))
	}
	return ground
}
