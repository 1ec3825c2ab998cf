package excerpt

import (
	"strconv"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/safefetch/safefetch/internal/ascii"
)

// longestWord is how many bytes of a word are compared.
const longestWord = 64

// splitter breaks text into words, in lower case and without accents.
type splitter struct {
	word []byte
	// humps makes a word such as KeepAlive give its parts, and then itself.
	humps bool
}

// split calls visit with each word of text, in a buffer that it then reuses.
// Scripts that are written without spaces give each character and each pair of
// neighbours.
func (sp *splitter) split(text string, visit func(word []byte)) {
	word := sp.word[:0]
	var previous rune // the last character, if it can begin a pair
	hump := 0         // where the word's last part starts
	finish := func() {
		if 0 < hump && hump < len(word) {
			visit(word[hump:])
		}
		visit(withoutArticle(word))
		word, hump = word[:0], 0
	}
	for i := 0; i < len(text); {
		r, size := rune(text[i]), 1
		switch {
		case r >= utf8.RuneSelf:
			r, size = utf8.DecodeRuneInString(text[i:])
		case r == '\\':
			r, size = escaped(text[i:])
		}
		i += size
		unspaced := isUnspaced(r)
		switch {
		case ascii.IsAlphanumeric(r):
			if len(word) < longestWord {
				if isHump := ascii.IsUpper(r) && len(word) > 0 && ascii.IsLower(text[i-2]); isHump && sp.humps {
					visit(word[hump:])
					hump = len(word)
				}
				word = append(word, byte(r|0x20))
			}
		case r >= utf8.RuneSelf && !unspaced && (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)):
			if len(word) < longestWord {
				word = appendFolded(word, r)
			}
		case len(word) > 0:
			finish()
		}
		if !unspaced {
			previous = 0
			continue
		}
		word = utf8.AppendRune(word, r)
		visit(word)
		if previous != 0 {
			word = utf8.AppendRune(utf8.AppendRune(word[:0], previous), r)
			visit(word)
		}
		word, previous = word[:0], r
	}
	if len(word) > 0 {
		finish()
	}
	sp.word = word
}

// withoutArticle drops the "the" that Arabic joins to a word, with an "and", "by" or "for" before it.
func withoutArticle(word []byte) []byte {
	const leastRest = len("كتب")
	if word[0] >= utf8.RuneSelf {
		for _, article := range [...]string{"ال", "وال", "بال", "لل"} {
			if len(word) >= len(article)+leastRest && string(word[:len(article)]) == article {
				return word[len(article):]
			}
		}
	}
	return word
}

// wordsOf spells text as a reader would quote it, with a space after each word
// and no case, punctuation or emphasis.
func wordsOf(text string) string {
	return string(new(splitter).appendWords(make([]byte, 0, len(text)+1), text))
}

func (sp *splitter) appendWords(words []byte, text string) []byte {
	sp.split(text, func(word []byte) {
		if first, size := utf8.DecodeRune(word); size == len(word) || !isUnspaced(first) { // not a pair
			words = append(append(words, word...), ' ')
		}
	})
	return words
}

// escaped reads what starts with a backslash as JSON would, so that data can be
// searched for the text that it stands for.
func escaped(text string) (r rune, size int) {
	if len(text) >= 6 && text[1] == 'u' {
		if code, err := strconv.ParseUint(text[2:6], 16, 16); err == nil {
			return rune(code), 6
		}
	}
	if len(text) >= 2 && (text[1] == 'n' || text[1] == '\\') {
		return ' ', 2
	}
	return ' ', 1
}

// appendFolded appends one character as its plain, lower-case letters.
func appendFolded(word []byte, r rune) []byte {
	char := utf8.AppendRune(word, r)[len(word):]
	if parts := norm.NFKD.Properties(char).Decomposition(); parts != nil {
		char = parts
	}
	for _, r := range string(char) {
		switch {
		case r == 'ß':
			word = append(word, "ss"...)
		case r == 'ς':
			word = append(word, "σ"...)
		case 0x300 <= r && r <= 0x36f, 0x64b <= r && r <= 0x65f: // a combining accent, or an Arabic vowel mark
		default:
			word = utf8.AppendRune(word, unicode.ToLower(r))
		}
	}
	return word
}

// isUnspaced reports whether r is of a script whose words spaces do not mark
// off, or, as in Korean, mark off only with their particles.
func isUnspaced(r rune) bool {
	const firstThai = 0xe00
	return r >= firstThai && inUnspacedScript(r)
}

func inUnspacedScript(r rune) bool {
	isCommonHan := 0x4e00 <= r && r <= 0x9fff
	return isCommonHan || r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
			unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}
