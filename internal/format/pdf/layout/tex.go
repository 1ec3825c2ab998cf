package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
)

// TeX's fonts for mathematics seldom say what their glyphs mean, so that a prime reads
// "0" and a sum "X". These are their encodings, from appendix F of The TeXbook. A space
// stands for a piece of a tall bracket that has no meaning by itself.
const (
	texSymbols = "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338 ∀∃¬∅ℜℑ⊤⊥" +
		"ℵABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√∐∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠"
	texExtensions = "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\()[]        {}  " +
		"    ⟨⟩⊔⊔∮∮⊙⊙⊕⊕⊗⊗∑∏∫⋃⋂⊎⋀⋁∑∏∫⋃⋂⊎⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√  ‖↑↓    ⇑⇓"
	texItalics = "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁  ▷◁0123456789.,</>⋆" +
		"∂ABCDEFGHIJKLMNOPQRSTUVWXYZ♭♮♯⌣⌢ℓabcdefghijklmnopqrstuvwxyzıȷ℘→⁀"
)

// texEncoding returns the characters of a font by their codes, or nil if it is not one of TeX's for mathematics.
func texEncoding(font string) []rune {
	switch name := baseName(font); {
	case ascii.ContainsAny(name, "cmsy", "cmbsy", "lmmathsymbols", "txsy", "pxsy") && !strings.ContainsAny(name[len(name)-1:], "abc"):
		return []rune(texSymbols)
	case ascii.ContainsAny(name, "cmex", "lmmathextension", "txex", "pxex") && !strings.HasSuffix(name, "a"):
		return []rune(texExtensions)
	case ascii.ContainsAny(name, "cmmi", "lmmathitalic"):
		return []rune(texItalics)
	}
	return nil
}

// mapTeXSymbols gives their meaning to the glyphs of those fonts that lack one.
func mapTeXSymbols(glyphs []Glyph) {
	encodings := map[*Font][]rune{}
	for i := range glyphs {
		g := &glyphs[i]
		if !g.Unmapped {
			continue
		}
		encoding, known := encodings[g.Font]
		if !known {
			encoding = texEncoding(g.Font.Name)
			encodings[g.Font] = encoding
		}
		if g.Char >= 0 && int(g.Char) < len(encoding) {
			g.Char, g.Unmapped = encoding[g.Char], false
		}
	}
}

// texLigature reads the codes at which TeX's OT1 and T1 encodings keep ligatures.
func texLigature(code rune) rune {
	const inOT1, inT1, ligatures = 0x0b, 0x1b, 5 // ff, fi, fl, ffi and ffl, in Unicode's order
	for _, first := range []rune{inOT1, inT1} {
		if code >= first && code < first+ligatures {
			return 'ﬀ' + code - first
		}
	}
	return code
}

// combining returns the mark for an accent that TeX draws as a glyph of its own over a letter, or 0.
func combining(accent rune) rune {
	const accents, marks = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
	if accent != '`' && (accent < '¨' || accent > '˝') {
		return 0
	}
	at := strings.IndexRune(accents, accent)
	if at < 0 {
		return 0
	}
	return []rune(marks)[utf8.RuneCountInString(accents[:at])]
}

// placeAccents puts each such accent after its letter, as a mark. PDFium sorts the pieces
// of a line by where they start, which can leave an accent many words from its letter.
func placeAccents(glyphs []Glyph) []Glyph {
	const reach = 150 // glyphs, which is more than a line has
	for i := 0; i < len(glyphs); i++ {
		mark := combining(glyphs[i].Char)
		if mark == 0 {
			continue
		}
		accent, from := glyphs[i], max(i-reach, 0)
		at := slices.IndexFunc(glyphs[from:min(i+reach, len(glyphs))], func(g Glyph) bool { return isOver(&accent, &g) })
		if at < 0 {
			continue
		}
		at += from
		if glyphs[at].Char == 'ı' {
			glyphs[at].Char = 'i'
		}
		// PDFium takes the jumps to and from the accent for spaces.
		glyphs[at].Spaced = false
		if i+1 < len(glyphs) {
			glyphs[i+1].Spaced = false
		}
		placed := glyphs[at]
		placed.Char = mark
		if at < i {
			copy(glyphs[at+2:], glyphs[at+1:i])
			glyphs[at+1] = placed
		} else {
			copy(glyphs[i:], glyphs[i+1:at+1])
			glyphs[at] = placed
			i--
		}
	}
	return glyphs
}

func isOver(accent, letter *Glyph) bool {
	middle := accent.Box.middle()
	isAligned := middle > letter.Box.Left && middle < letter.Box.Right && abs(accent.Y-letter.Y) < letter.Size/2
	return isAligned && unicode.IsLetter(letter.Char) && combining(letter.Char) == 0 && accent.Box != letter.Box
}

// isMathematical reports whether char is an operator, or a letter that only formulas use.
func isMathematical(char rune) bool {
	isOperator, isStyledLetter := char >= '∀' && char <= '⋿', char >= '𝐀' && char <= '𝟿'
	return char == '=' || isOperator || isStyledLetter
}

// placeUnderscores adds those that TeX draws as a short rule on the baseline, as in "user_id".
func placeUnderscores(glyphs []Glyph, shapes []Shape) []Glyph {
	const (
		longest, leastFlatness = 8, 2       // points, and width for height
		sideSlack, baseSlack   = 0.2, 0.125 // ems
	)
	var dashes []rule
	for _, s := range shapes {
		if s.Kind == Rule && s.Box.Width() < longest && s.Box.Width() > leastFlatness*s.Box.Height() && len(dashes) < mostRules {
			dashes = append(dashes, rule{at: s.Box.middleY(), interval: interval{s.Box.Left, s.Box.Right}})
		}
	}
	if len(dashes) == 0 {
		return glyphs
	}
	slices.SortFunc(dashes, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	all := make([]Glyph, 0, len(glyphs)+len(dashes))
	for i, g := range glyphs {
		if i > 0 && glyphs[i-1].Y == g.Y && isAlphanumeric(glyphs[i-1].Char) && isAlphanumeric(g.Char) {
			left := glyphs[i-1].Box.Right
			fillsGap := func(d rule) bool {
				return abs(d.from-left) < sideSlack*g.Size && abs(d.to-g.Box.Left) < sideSlack*g.Size
			}
			if slices.ContainsFunc(between(dashes, g.Y-baseSlack*g.Size, g.Y+baseSlack*g.Size), fillsGap) {
				g.Spaced = false
				underscore := g
				underscore.Char, underscore.X, underscore.Box.Left, underscore.Box.Right = '_', left, left, g.Box.Left
				all = append(all, underscore)
			}
		}
		all = append(all, g)
	}
	return all
}
