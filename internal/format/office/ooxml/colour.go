package ooxml

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// Palette gives the colours of a theme by name, in hexadecimal. It may be nil.
type Palette map[string]string

// Theme is the colours of a slide master.
type Theme struct {
	// Palette has the master's own names too, such as bg1 for lt1.
	Palette Palette
	// HasPlainBackground says that its first background style paints the colour that it is given, with no shade or gradient.
	HasPlainBackground bool
}

// Theme reads that of a slide master.
func (p *Part) Theme() Theme {
	palette, elements := Palette{}, p.Related("theme").Child("themeElements")
	for n := range elements.Child("clrScheme").Children() {
		palette[strings.Clone(n.Name())] = strings.Clone(cmp.Or(n.Child("srgbClr").Attr("val"), n.Child("sysClr").Attr("lastClr")))
	}
	for _, name := range [...]string{"bg1", "tx1", "bg2", "tx2"} {
		palette[name] = palette[p.Root.Child("clrMap").Attr(name)]
	}
	const givenColour = "phClr"
	return Theme{Palette: palette, HasPlainBackground: ColourIn(elements.Child("fmtScheme", "bgFillStyleLst").First()) == givenColour}
}

// ColourIn returns the colour in a fill, in hexadecimal or by its name in a Palette.
// It returns "" for any other, or one that is lightened or otherwise changed.
func ColourIn(fill xmltree.Node) string {
	colour := fill.First()
	isKnownKind := colour.Name() == "srgbClr" || colour.Name() == "schemeClr"
	if isKnownKind && !colour.First().Exists() {
		return strings.Clone(colour.Attr("val"))
	}
	return ""
}

// Ground is what some text stands on. The zero Ground is unknown.
type Ground struct {
	// Colour is as ColourIn gives it.
	Colour  string
	Palette Palette
}

// hides reports whether a run with those properties cannot be told from the ground.
func (g Ground) hides(run xmltree.Node) bool {
	standsOut := run.Child("highlight").Exists() || run.Child("effectLst").First().Exists() ||
		run.Child("hlinkClick").Exists() // A link is drawn in the theme's colour for links.
	resolved := func(colour string) string { return cmp.Or(g.Palette[colour], colour) }
	return !standsOut && compose.Blends(resolved(ColourIn(run.Child("solidFill"))), resolved(g.Colour))
}
