package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
)

// Font is a font as one page uses it.
type Font struct {
	// Name is empty for a Type 3 font.
	Name       string
	FixedPitch bool
	// Weight is PDFium's guess from the font's stems, with 400 for regular and 700 for bold, or 0.
	Weight int

	mono, bold, italic, math bool
	// downward is how many more of its glyphs stand under the last than beside it.
	downward int
	// narrow and round are the mean widths, in ems, of letters like i and like n.
	narrow, round, all mean
}

func (f *Font) isType3() bool { return f.Name == "" }

type mean struct{ sum, count float32 }

func (m *mean) add(x float32) { m.sum, m.count = m.sum+x, m.count+1 }

// value is NaN for no samples, which fails every comparison.
func (m mean) value() float32 { return m.sum / m.count }

// measureFonts finds the monospaced and bold fonts, and corrects the size of
// glyphs whose font has a scale of its own.
func measureFonts(glyphs []Glyph) {
	var fonts []*Font
	for i := range glyphs {
		g := &glyphs[i]
		if g.Font.all.count == 0 {
			fonts = append(fonts, g.Font)
		}
		width := g.Box.Right - g.Box.Left
		const leastTurn, mostTurn = 0.8, 2.4 // radians, either side of a right angle
		if isSideways := abs(g.Angle) > leastTurn && abs(g.Angle) < mostTurn; isSideways {
			width = g.Box.Top - g.Box.Bottom
		}
		g.Font.all.add(width / g.Size)
		// A ligature's letters each have the width of the whole.
		if i > 0 && glyphs[i-1].Box == g.Box {
			continue
		}
		switch g.Char {
		case 'i', 'l':
			g.Font.narrow.add(width / g.Size)
		case 'a', 'e', 'n', 'o', 'u':
			g.Font.round.add(width / g.Size)
		}
	}
	if len(fonts) == 0 {
		return
	}
	usual := slices.MaxFunc(fonts, func(a, b *Font) int { return cmp.Compare(a.all.count, b.all.count) })
	for _, f := range fonts {
		f.classify(usual)
	}
	const narrowest, usualWidth, widest = 0.15, 0.5, 1.6 // ems, for the mean letter of a font
	for i := range glyphs {
		g := &glyphs[i]
		width := g.Font.all.value()
		if isImplausible := width > 0 && (width < narrowest || width > widest); g.Font.isType3() && isImplausible {
			g.Size *= width / usualWidth
		}
	}
}

// classify reads a font's kind from its name, such as "Arial-BoldMT" or TeX's "CMBX10", and from its widths.
func (f *Font) classify(usual *Font) {
	name := baseName(f.Name)
	isNamed := func(parts ...string) bool { return ascii.ContainsAny(name, parts...) }
	f.bold = isNamed("bold", "black", "heavy", "demi", "-medi", "cmbx", "sfbx", "-bd", "libertinetb", "biolinumtb") ||
		isHeavier(f, usual) && !isNamed("regular", "roman", "book", "light")
	f.italic = isNamed("ital", "oblique", "-it", "cmti", "cmsl", "sfti")
	f.math = isNamed("math", "cmmi", "cmsy", "cmex", "msbm", "txmi", "txsy", "mtmi", "mtsy")
	// The flag is often missing or wrong, so widths decide where there are any:
	// only in a monospaced font is an i as wide as an n.
	const tolerance = 0.07
	if ratio := f.narrow.value() / f.round.value(); ratio > 0 {
		f.mono = abs(ratio-1) < tolerance
		return
	}
	isNamedMono := isNamed("mono", "courier", "consol", "menlo", "typewriter", "nimbusmon", "cmtt", "sltt", "sftt")
	f.mono = f.FixedPitch || isNamedMono && !isNamed("monotype")
}

// baseName is a font's name in lower case, without the tag of its subset: "ABCDEF+Arial" is "arial".
func baseName(name string) string { return strings.ToLower(name[strings.IndexByte(name, '+')+1:]) }

// isHeavier finds a bold font whose name, such as "F2", does not say so. Weights are rough, so it
// must be much heavier than the page's usual font.
func isHeavier(f, usual *Font) bool {
	const bold, muchHeavier = 600, 1.4
	return f.Weight >= bold && usual.Weight > 0 && share(f.Weight, usual.Weight) >= muchHeavier
}
