package excerpt

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/safefetch/safefetch/internal/text/syntax"
)

// longestWord is how many bytes of a word are compared.
const longestWord = 64

// splitter breaks text into words, in lower case and without accents.
type splitter struct{ word []byte }

// split calls visit with each word of text, in a buffer that it then reuses.
// Scripts that are written without spaces give each character and each pair of
// neighbours. Link targets give nothing.
func (sp *splitter) split(text string, visit func(word []byte)) {
	word := sp.word[:0]
	pairFrom := -1 // the start of the previous character, if it can begin a pair
	for i := 0; i < len(text); {
		r, size := rune(text[i]), 1
		inWord, unspaced := false, false
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			inWord = true
		case 'A' <= r && r <= 'Z':
			r, inWord = r+'a'-'A', true
		case r == ']':
			size = max(1, syntax.TargetLen(text[i:]))
		case r >= utf8.RuneSelf:
			r, size = utf8.DecodeRuneInString(text[i:])
			if unspaced = isUnspaced(r); !unspaced {
				inWord = unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
			}
		}
		switch {
		case !inWord && len(word) > 0:
			visit(word)
			word = word[:0]
		case !inWord, len(word) >= longestWord:
		case size == 1:
			word = append(word, byte(r))
		default:
			word = appendFolded(word, text[i:i+size])
		}
		if unspaced {
			visit(append(word, text[i:i+size]...))
			if pairFrom >= 0 {
				word = append(word, text[pairFrom:i+size]...)
				visit(word)
				word = word[:0]
			}
			pairFrom = i
		} else {
			pairFrom = -1
		}
		i += size
	}
	if len(word) > 0 {
		visit(word)
	}
	sp.word = word
}

// appendFolded appends one character as its plain, lower-case letters.
func appendFolded(word []byte, char string) []byte {
	if parts := norm.NFKD.PropertiesString(char).Decomposition(); parts != nil {
		char = string(parts)
	}
	for _, r := range char {
		switch {
		case r == 'ß':
			word = append(word, "ss"...)
		case r < 0x300 || r > 0x36f: // not a combining accent
			word = utf8.AppendRune(word, unicode.ToLower(r))
		}
	}
	return word
}

// isUnspaced reports whether r is of a script whose words spaces do not mark
// off, or, as in Korean, mark off only with their particles.
func isUnspaced(r rune) bool {
	const firstThai, lastCommonHan, firstCommonHan = 0xe00, 0x9fff, 0x4e00
	return r >= firstThai && (firstCommonHan <= r && r <= lastCommonHan || r == 'ー' ||
		unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Han, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}
