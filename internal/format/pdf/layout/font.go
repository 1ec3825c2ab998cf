package layout

import (
	"cmp"
	"slices"
	"strings"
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
		if isSideways := abs(g.Angle) > 0.8 && abs(g.Angle) < 2.4; isSideways {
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
		name := baseName(f.Name)
		f.bold = containsAny(name, "bold", "black", "heavy", "demi", "-medi", "cmbx", "sfbx", "-bd", "libertinetb", "biolinumtb") ||
			isHeavier(f, usual) && !containsAny(name, "regular", "roman", "book", "light")
		f.italic = containsAny(name, "ital", "oblique", "-it", "cmti", "cmsl", "sfti")
		f.math = containsAny(name, "math", "cmmi", "cmsy", "cmex", "msbm", "txmi", "txsy", "mtmi", "mtsy")
		// The flag is often missing or wrong, so widths decide where there are any:
		// only in a monospaced font is an i as wide as an n.
		if ratio := f.narrow.value() / f.round.value(); ratio > 0 {
			f.mono = ratio > 0.93 && ratio < 1.07
		} else {
			namedMono := containsAny(name, "mono", "courier", "consol", "menlo", "typewriter", "nimbusmon", "cmtt", "sltt", "sftt")
			f.mono = f.FixedPitch || namedMono && !strings.Contains(name, "monotype")
		}
	}
	for i := range glyphs {
		g := &glyphs[i]
		width := g.Font.all.value()
		if isImplausible := width > 0 && (width < 0.15 || width > 1.6); g.Font.isType3() && isImplausible {
			g.Size *= 2 * width // letters average half an em
		}
	}
}

// baseName is a font's name in lower case, without the tag of its subset: "ABCDEF+Arial" is "arial".
func baseName(name string) string { return strings.ToLower(name[strings.IndexByte(name, '+')+1:]) }

// isHeavier finds a bold font whose name, such as "F2", does not say so. Weights are rough, so it
// must be much heavier than the page's usual font.
func isHeavier(f, usual *Font) bool {
	const bold = 600
	return f.Weight >= bold && usual.Weight > 0 && f.Weight*10 >= usual.Weight*14
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
