package document

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
)

// maxLineChars is the length at which Line cuts.
const maxLineChars = 500

// Visible removes the characters of s that a reader would not see but a model
// or a terminal would obey, and counts them. Joiners and marks stay where a
// script or an emoji needs them, and invalid UTF-8 becomes U+FFFD. A clean s is
// returned as it is.
func Visible(s string) (clean string, removed int) {
	var kept strings.Builder
	from := 0
	for i := nextUnusual(s, 0); i < len(s); i = nextUnusual(s, i) {
		r, size := utf8.DecodeRuneInString(s[i:])
		invalid := r == utf8.RuneError && size == 1
		if invalid || isInvisible(r) && !isNeeded(r, s[:i], s[i+size:]) {
			if from == 0 {
				kept.Grow(len(s))
			}
			kept.WriteString(s[from:i])
			if invalid {
				kept.WriteRune(utf8.RuneError)
			} else {
				code := TerminalCodeLen(s[i:])
				size, removed = max(size, code), removed+max(code, 1)
			}
			from = i + size
		}
		i += size
	}
	if from == 0 {
		return s, 0
	}
	kept.WriteString(s[from:])
	return kept.String(), removed
}

// TerminalCodeLen returns the length of the code that s starts with, if it is one by which a log colours a terminal's
// text or moves its cursor, such as "\x1b[1;32m" or "\x1b[?25l". Else it returns 0.
func TerminalCodeLen(s string) int {
	const longest = 64
	arguments, isCode := strings.CutPrefix(s[:min(len(s), longest)], "\x1b[")
	rest := strings.TrimLeft(arguments, "0123456789;:?")
	if !isCode || rest == "" || !ascii.IsLetter(rest[0]) {
		return 0
	}
	return len("\x1b[m") + len(arguments) - len(rest)
}

// nextUnusual returns the index of the first byte from i on that is not printable ASCII, a newline or a tab, or len(s).
func nextUnusual(s string, i int) int {
	for ; ; i++ {
		i = skipPrintable(s, i)
		for i < len(s) && ' ' <= s[i] && s[i] <= '~' {
			i++
		}
		if i == len(s) || s[i] != '\n' && s[i] != '\t' {
			return i
		}
	}
}

// Line returns a copy of s that is fit for a title or an author: visible, on
// one line, with its white space collapsed, and of at most 500 characters.
func Line(s string) string {
	s, _ = Visible(s)
	line, chars := make([]byte, 0, min(len(s), maxLineChars)), 0
	for word := range strings.FieldsSeq(s) {
		if chars >= maxLineChars-1 {
			break
		}
		if chars > 0 {
			line, chars = append(line, ' '), chars+1
		}
		for _, r := range word {
			if chars == maxLineChars {
				break
			}
			line, chars = utf8.AppendRune(line, r), chars+1
		}
	}
	return string(line)
}

// isInvisible reports whether r is a control character other than white space,
// or one of Unicode's default ignorable code points.
func isInvisible(r rune) bool {
	switch {
	case r < 0x300:
		isControl := r < ' ' && !inRange(r, '\t', '\r') || inRange(r, 0x7F, 0x9F) && r != nextLine
		return isControl || r == softHyphen
	case r < 0x2000:
		return r == graphemeJoiner || r == arabicLetterMark ||
			inRange(r, 0x115F, 0x1160) || // Hangul fillers
			inRange(r, 0x17B4, 0x17B5) || // inherent vowels of Khmer
			inRange(r, 0x180B, 0x180F) // selectors of Mongolian
	case r < 0xFE00:
		return inRange(r, zeroWidthSpace, rightToLeftMark) ||
			inRange(r, 0x202A, 0x202E) || // direction overrides
			inRange(r, 0x2060, 0x206F) || // the word joiner, invisible operators and isolates
			r == 0x3164 // a Hangul filler
	}
	return r <= emojiStyle || // variation selectors
		r == 0xFEFF || r == 0xFFA0 || inRange(r, 0xFFF0, 0xFFFB) || // the byte order mark, a filler and annotation marks
		inRange(r, 0x1BCA0, 0x1BCA3) || inRange(r, 0x1D173, 0x1D17A) || // format controls of shorthand and music
		inRange(r, 0xE0000, 0xE0FFF) // tags and more selectors
}

func inRange(r, first, last rune) bool { return r >= first && r <= last }

const (
	nextLine, softHyphen             = 0x85, 0xAD
	graphemeJoiner                   = 0x34F
	arabicLetterMark                 = 0x61C
	leftToRightMark, rightToLeftMark = 0x200E, 0x200F
	zeroWidthSpace                   = 0x200B
	nonJoiner, joiner                = 0x200C, 0x200D
	textStyle                        = 0xFE0E
	emojiStyle                       = 0xFE0F
	keycap                           = 0x20E3
)

// isNeeded reports whether the invisible r shapes the text around it. It never
// does after another invisible character, except in emoji, so no run survives.
func isNeeded(r rune, before, after string) bool {
	if r >= 0xE0020 && r <= 0xE007F {
		return inFlag(before, r, after)
	}
	prev, size := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	if r == joiner && prev == emojiStyle {
		prev, _ = utf8.DecodeLastRuneInString(before[:len(before)-size])
	}
	if isInvisible(prev) {
		return false
	}
	switch {
	case r == joiner && isEmoji(prev) && isEmoji(next):
		return true
	case r == joiner || r == nonJoiner:
		return isShaped(prev) || isShaped(next)
	case r == zeroWidthSpace: // It parts the words of Thai, Lao, Burmese and Khmer.
		return isSoutheastAsian(prev) && isSoutheastAsian(next)
	case r == leftToRightMark || r == rightToLeftMark || r == arabicLetterMark:
		return strings.ContainsFunc(before[max(0, len(before)-8):], isRightToLeft) ||
			strings.ContainsFunc(after[:min(len(after), 8)], isRightToLeft)
	case r == textStyle || r == emojiStyle:
		return isEmoji(prev) || next == keycap
	case r >= 0xFE00 && r <= 0xFE02:
		return unicode.In(prev, unicode.Han, unicode.Myanmar) || prev > 0x2000 && unicode.Is(unicode.Sm, prev)
	case r >= 0xE0100 && r <= 0xE011F: // the registered variants of ideographs
		return unicode.Is(unicode.Han, prev)
	case r >= 0x180B && r <= 0x180F:
		return unicode.Is(unicode.Mongolian, prev)
	case r == graphemeJoiner: // It keeps Hebrew points in order.
		return unicode.Is(unicode.Hebrew, prev)
	}
	return false
}

// inFlag reports whether the tag character r is part of the flag of England,
// Scotland or Wales. Fonts draw no others, so any other sequence is hidden text.
func inFlag(before string, r rune, after string) bool {
	const start = "\U0001F3F4"
	const length = 7 * len(start)
	before = before[max(0, len(before)-length):]
	at := strings.LastIndex(before, start)
	if at < 0 || len(before)-at >= length {
		return false
	}
	sequence := before[at:] + string(r) + after[:min(len(after), length)]
	switch sequence[len(start):min(len(sequence), length)] {
	case "\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F",
		"\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
		"\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F":
		return true
	}
	return false
}

// isEmoji is true for the blocks that hold emoji, and so for some other symbols.
func isEmoji(r rune) bool {
	switch r {
	case 0xA9, 0xAE, 0x203C, 0x2049, 0x2122, 0x2139, 0x3030, 0x303D, 0x3297, 0x3299:
		return true
	}
	return r >= 0x2190 && r <= 0x2BFF || r >= 0x1F000 && r <= 0x1FAFF
}

// isShaped reports whether r belongs to a script whose letters join or combine.
func isShaped(r rune) bool {
	isOfScript := inRange(r, 0x590, 0x109F) || // Hebrew, Arabic and the scripts of India, to Burmese
		inRange(r, 0x1780, 0x1CFF) || inRange(r, 0xA800, 0xABFF) || // Khmer, Mongolian and their neighbours
		inRange(r, 0x10A00, 0x11FFF) || inRange(r, 0x1E900, 0x1E95F) // historic scripts, and Adlam
	return (isOfScript || isPresentationForm(r)) && !isInvisible(r)
}

// isSoutheastAsian reports whether r is Thai, Lao, Burmese or Khmer.
func isSoutheastAsian(r rune) bool {
	return inRange(r, 0xE00, 0xEFF) || inRange(r, 0x1000, 0x109F) || inRange(r, 0x1780, 0x17FF)
}

func isRightToLeft(r rune) bool {
	return inRange(r, 0x590, 0x8FF) && r != arabicLetterMark || isPresentationForm(r)
}

// isPresentationForm reports whether r is a ready-shaped letter of Hebrew or Arabic.
func isPresentationForm(r rune) bool { return inRange(r, 0xFB1D, 0xFDFF) || inRange(r, 0xFE70, 0xFEFC) }
