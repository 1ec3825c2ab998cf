package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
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
	for i := 0; i < len(s); {
		if c := s[i]; c-' ' < 0x7F-' ' || c == '\n' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		invalid := r == utf8.RuneError && size == 1
		if invalid || isInvisible(r) && !isNeeded(r, s[:i], s[i+size:]) {
			if from == 0 {
				kept.Grow(len(s))
			}
			kept.WriteString(s[from:i])
			if from = i + size; invalid {
				kept.WriteRune(utf8.RuneError)
			} else {
				removed++
			}
		}
		i += size
	}
	if from == 0 {
		return s, 0
	}
	kept.WriteString(s[from:])
	return kept.String(), removed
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
		return r < '\t' || r > '\r' && r < ' ' || r >= 0x7F && r < 0xA0 && r != 0x85 || r == 0xAD
	case r < 0x2000:
		return r == 0x34F || r == 0x61C || r == 0x115F || r == 0x1160 || r == 0x17B4 || r == 0x17B5 || r >= 0x180B && r <= 0x180F
	case r < 0xFE00:
		return r >= 0x200B && r <= 0x200F || r >= 0x202A && r <= 0x202E || r >= 0x2060 && r <= 0x206F || r == 0x3164
	}
	return r <= 0xFE0F || r == 0xFEFF || r == 0xFFA0 || r >= 0xFFF0 && r <= 0xFFFB ||
		r >= 0x1BCA0 && r <= 0x1BCA3 || r >= 0x1D173 && r <= 0x1D17A || r >= 0xE0000 && r <= 0xE0FFF
}

const (
	zeroWidthSpace    = 0x200B
	nonJoiner, joiner = 0x200C, 0x200D
	textStyle         = 0xFE0E
	emojiStyle        = 0xFE0F
	keycap            = 0x20E3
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
		return isUnspaced(prev) && isUnspaced(next)
	case r == 0x200E || r == 0x200F || r == 0x61C: // direction marks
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
	case r == 0x34F: // It keeps Hebrew points in order.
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
	return !isInvisible(r) && (r >= 0x590 && r <= 0x109F || r >= 0x1780 && r <= 0x1CFF || r >= 0xA800 && r <= 0xABFF ||
		r >= 0xFB1D && r <= 0xFDFF || r >= 0xFE70 && r <= 0xFEFC || r >= 0x10A00 && r <= 0x11FFF || r >= 0x1E900 && r <= 0x1E95F)
}

func isUnspaced(r rune) bool {
	return r >= 0xE00 && r <= 0xEFF || r >= 0x1000 && r <= 0x109F || r >= 0x1780 && r <= 0x17FF
}

func isRightToLeft(r rune) bool {
	return r >= 0x590 && r <= 0x8FF && r != 0x61C || r >= 0xFB1D && r <= 0xFDFF || r >= 0xFE70 && r <= 0xFEFC
}
