package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// judgeUnmapped weighs the glyphs of fonts that do not say what they mean. Their
// codes may be ASCII, as in TeX's bitmap fonts; Unicode, which it then takes them
// for; or mere positions in the font, as when "These are" reads "7KHVH DUH". It
// reports whether nearly the whole page is of the last kind.
func judgeUnmapped(glyphs []Glyph) (isUndecodable bool) {
	const (
		commonInUnicode = 25 // in real text, more than one character in 25 is a space or the like
		fewestToJudge   = 10
	)
	var mapped, unmapped, ascii, common int
	for i := range glyphs {
		g := &glyphs[i]
		if !g.Unmapped {
			if g.Char != ' ' {
				mapped++
			}
			continue
		}
		unmapped++
		if isSmallLatin(g.Char) || g.Font.isType3() && g.Char >= ' ' && g.Char < 'a' {
			ascii++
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
	nearlyAllUnmapped, looksLikeASCII := unmapped > 9*mapped, ascii*4 >= unmapped
	return unmapped >= fewestToJudge && nearlyAllUnmapped && !looksLikeASCII
}

// decode drops the glyphs that are no characters or have no place, in place. A bare
// code that can be no letter becomes U+FFFD, so that its loss shows.
func decode(glyphs []Glyph) []Glyph {
	kept := glyphs[:0]
	for i, g := range glyphs {
		// Fonts for mathematics have other things at the ligatures' codes.
		inWord := len(kept) > 0 && !g.Spaced && isSmallLatin(kept[len(kept)-1].Char) ||
			i+1 < len(glyphs) && !glyphs[i+1].Spaced && isSmallLatin(glyphs[i+1].Char)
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
	return utf8.ValidRune(char) && !unicode.IsControl(char) && char != 0xfffe && char != 0xffff
}

func isSmallLatin(char rune) bool { return char >= 'a' && char <= 'z' }

// appendChar spells out ligatures, and the shaped forms and look-alike radicals
// that some fonts report in place of Arabic letters and Han characters.
func appendChar(text []byte, char rune) []byte {
	isRadical := char >= 0x2f00 && char <= 0x2fd5
	isPresentationForm := char >= 0xfb00 && char <= 0xfdff || char >= 0xfe70 && char <= 0xfefc
	if isRadical || isPresentationForm {
		return norm.NFKC.AppendString(text, string(char))
	}
	return utf8.AppendRune(text, char)
}

// isChineseOrJapanese reports whether char is Chinese or Japanese, which have no word spaces.
func isChineseOrJapanese(char rune) bool {
	return char >= 0x2e80 && (char <= 0x312f || char >= 0x3190 && char <= 0x9fff || char >= 0xf900 && char <= 0xfaff ||
		char >= 0xfe10 && char <= 0xfe4f || char >= 0xff00 && char <= 0xff9f || char >= 0x20000 && char <= 0x3ffff)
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

func lastWord(s string) string { return s[strings.LastIndexByte(s, ' ')+1:] }

// endsSentence looks past closing quotes and the marks of notes.
func endsSentence(s string) bool {
	return strings.ContainsRune(".!?:。！？：؟", lastRune(strings.TrimRight(s, `)]"'”’」）`+"⁰¹²³⁴⁵⁶⁷⁸⁹")))
}
