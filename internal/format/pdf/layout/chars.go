package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/safefetch/safefetch/internal/ascii"
)

// judgeUnmapped weighs the glyphs of fonts that do not say what they mean. Their
// codes may be ASCII, as in TeX's bitmap fonts; Unicode, which it then takes them
// for; or mere positions in the font, as when "These are" reads "7KHVH DUH". It
// reports whether nearly the whole page is of the last kind.
func judgeUnmapped(glyphs []Glyph) (isUndecodable bool) {
	const (
		commonInUnicode = 25 // in real text, more than one character in 25 is a space or the like
		fewestToJudge   = 10
		leastUnmapped   = 0.9
		leastLatin      = 0.25 // of the codes of text in ASCII
	)
	var mapped, unmapped, latin, common int
	for i := range glyphs {
		g := &glyphs[i]
		if !g.Unmapped {
			if g.Char != ' ' {
				mapped++
			}
			continue
		}
		unmapped++
		isBitmapASCII := g.Font.isType3() && g.Char >= ' ' && g.Char < 'a'
		if ascii.IsLower(g.Char) || isBitmapASCII {
			latin++
		}
		if g.Char == ' ' && !g.Font.isType3() || strings.ContainsRune("、。，的の", g.Char) {
			common++
		}
	}
	if isUnicode := common*commonInUnicode > unmapped; isUnicode {
		for i := range glyphs {
			glyphs[i].Unmapped = glyphs[i].Unmapped && glyphs[i].Char < ' '
		}
		return false
	}
	nearlyAllUnmapped, looksLikeASCII := share(unmapped, unmapped+mapped) > leastUnmapped, share(latin, unmapped) >= leastLatin
	return unmapped >= fewestToJudge && nearlyAllUnmapped && !looksLikeASCII
}

// decode drops the glyphs that are no characters or have no place, in place. A bare
// code that can be no letter becomes U+FFFD, so that its loss shows.
func decode(glyphs []Glyph) []Glyph {
	kept := glyphs[:0]
	for i, g := range glyphs {
		// Fonts for mathematics have other things at the ligatures' codes.
		inWord := len(kept) > 0 && !g.Spaced && ascii.IsLower(kept[len(kept)-1].Char) ||
			i+1 < len(glyphs) && !glyphs[i+1].Spaced && ascii.IsLower(glyphs[i+1].Char)
		if g.Unmapped && inWord {
			g.Char = texLigature(g.Char)
		}
		if g.Unmapped && (unicode.IsControl(g.Char) || glyphs[i].Char > unicode.MaxLatin1) {
			g.Char = utf8.RuneError
		}
		if g.Char == '\u00ad' { // a soft hyphen that is drawn is a hyphen
			g.Char = '-'
		}
		if g.hasPlace() && isCharacter(g.Char) {
			kept = append(kept, g)
		} else if i+1 < len(glyphs) {
			glyphs[i+1].Spaced = glyphs[i+1].Spaced || g.Spaced
		}
	}
	return kept
}

// hasPlace is false for a glyph whose numbers are huge, infinite or NaN.
func (g *Glyph) hasPlace() bool {
	return g.Box.isFinite() && abs(g.X)+abs(g.Y)+abs(g.Angle)+g.Size < farthest && g.Size > 0
}

func isCharacter(char rune) bool {
	isNoncharacter := char == 0xfffe || char == 0xffff
	return utf8.ValidRune(char) && !unicode.IsControl(char) && !isNoncharacter
}

// appendChar spells out ligatures, and the shaped forms and look-alike radicals
// that some fonts report in place of Arabic letters and Han characters.
func appendChar(text []byte, char rune) []byte {
	isRadical := char >= 0x2f00 && char <= 0x2fd5
	if isRadical || isPresentationForm(char) {
		return norm.NFKC.AppendString(text, string(char))
	}
	return utf8.AppendRune(text, char)
}

// isPresentationForm is true of a ligature, such as "ﬁ", and of a letter's shape at one place in an Arabic word.
func isPresentationForm(char rune) bool {
	return char >= 0xfb00 && char <= 0xfdff || char >= 0xfe70 && char <= 0xfefc
}

func firstRune(s string) rune {
	char, _ := utf8.DecodeRuneInString(s)
	return char
}

func lastRune(s string) rune {
	char, _ := utf8.DecodeLastRuneInString(s)
	return char
}

func firstWord(s string) string {
	if end := strings.IndexAny(s, " \n"); end >= 0 {
		return s[:end]
	}
	return s
}

func wordCount(s string) int { return strings.Count(s, " ") + 1 }

func lastWord(s string) string { return s[strings.LastIndexByte(s, ' ')+1:] }

// endsSentence looks past closing quotes and the marks of notes.
func endsSentence(s string) bool {
	return strings.ContainsRune(".!?:。！？：؟", lastRune(strings.TrimRight(s, `)]"'”’」）`+"⁰¹²³⁴⁵⁶⁷⁸⁹")))
}
