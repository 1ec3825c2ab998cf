package ooxml

import (
	"strings"
	"unicode/utf8"
)

// symbolArea is where Windows puts the 256 characters of a symbol font, in Unicode's private area.
const symbolArea = 0xF000

func isInSymbolArea(r rune) bool { return r&^0xFF == symbolArea }

// isSymbolCode reports whether r is one of a symbol font's 256 codes, in either spelling.
func isSymbolCode(r rune) bool { return r <= 0xFF || isInSymbolArea(r) }

// InFont returns the characters that text shows in a font. In Symbol an "m" is a
// mu, so that "5 mg" would else stand for "5 μg".
func InFont(font, text string) string {
	switch font {
	case "Symbol":
		return strings.Map(fromSymbol, text)
	case "Wingdings":
		return strings.Map(fromWingdings, text)
	}
	return text
}

// inSymbolFont is like InFont for a font that applies only to the characters of symbolArea.
func inSymbolFont(font, text string) string {
	if !strings.Contains(text, "\xef") { // They all start so in UTF-8.
		return text
	}
	return strings.Map(func(r rune) rune {
		if isInSymbolArea(r) {
			r, _ = utf8.DecodeRuneInString(InFont(font, string(r)))
		}
		return r
	}, text)
}

// fromSymbol follows Adobe's Symbol encoding.
func fromSymbol(r rune) rune {
	const (
		from20 = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
		fromA0 = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
	)
	code := r &^ symbolArea
	switch {
	case !isSymbolCode(r):
	case code >= 0x20 && code <= 0x7E:
		return nth(from20, code-0x20)
	case code >= 0xA0 && code <= 0xE5:
		return nth(fromA0, code-0xA0)
	}
	return r
}

func nth(characters string, n rune) rune {
	for _, r := range characters {
		n--
		if n < 0 {
			return r
		}
	}
	return 0
}

// fromWingdings knows the ticks, boxes and arrows that carry meaning in forms. The rest are ornaments.
func fromWingdings(r rune) rune {
	if r <= ' ' || !isSymbolCode(r) {
		return r
	}
	switch r &^ symbolArea {
	case 0xFC:
		return '✓'
	case 0xFB:
		return '✗'
	case 0xFE:
		return '☑'
	case 0xFD, 0x78:
		return '☒'
	case 0xA8, 0x6F, 0x70, 0x71, 0x72:
		return '☐'
	case 0xE0, 0xE8:
		return '→'
	case 0xDF, 0xE7:
		return '←'
	case 0xE1, 0xE9:
		return '↑'
	case 0xE2, 0xEA:
		return '↓'
	case 0x4A:
		return '☺'
	case 0x4C:
		return '☹'
	case 0x20:
		return ' '
	}
	return '•'
}

// IsCodeFont knows the fonts of fixed width that code is set in.
func IsCodeFont(font string) bool {
	switch font {
	case "Consolas", "Courier", "Courier New", "Menlo", "Monaco", "Lucida Console", "Source Code Pro", "Cascadia Code", "Fira Code":
		return true
	}
	return strings.HasSuffix(font, " Mono")
}
