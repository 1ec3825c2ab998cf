// Package css reads as much of CSS as it takes to tell what a page hides, and
// matches selectors at a cost that the caller bounds.
//
// Pages carry far more CSS than they use, so a style sheet is only cut into
// rules here, and a rule is parsed once it may match something.
package css

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Kinds of punctuation, by which indexTop passes over the bytes that it need not think about.
const (
	nesting = 1 << iota
	semicolon
	comma
)

var punctuation = [256]uint8{
	'{': nesting, '}': nesting, '(': nesting, ')': nesting, '[': nesting, ']': nesting,
	'"': nesting, '\'': nesting, '\\': nesting, '/': nesting, ';': semicolon, ',': comma,
}

// indexPunctuation returns the index of the first byte from i on that is of these kinds, or len(s).
func indexPunctuation(s string, i int, kinds uint8) int {
	for i < len(s) && punctuation[s[i]]&kinds == 0 {
		i++
	}
	return i
}

// indexTop returns the index of the first a or b that is outside strings,
// comments and brackets, or len(s). Both must be punctuation.
func indexTop(s string, a, b byte) int {
	depth, kinds := 0, nesting|punctuation[a]|punctuation[b]
	for i := indexPunctuation(s, 0, kinds); i < len(s); i = indexPunctuation(s, i+1, kinds) {
		c := s[i]
		if depth == 0 && (c == a || c == b) {
			return i
		}
		switch c {
		case '{', '(', '[':
			depth++
		case '}', ')', ']':
			depth = max(depth-1, 0)
		case '\\':
			i++
		case '"', '\'':
			for i++; i < len(s) && s[i] != c && s[i] != '\n'; i++ {
				if s[i] == '\\' {
					i++
				}
			}
		case '/':
			i += max(commentLength(s[i:])-1, 0)
		}
	}
	return len(s)
}

// cutTop splits s around the first top-level separator.
func cutTop(s string, separator byte) (before, after string) {
	i := indexTop(s, separator, separator)
	return s[:i], s[min(i+1, len(s)):]
}

func commentLength(s string) int {
	if len(s) < 2 || s[0] != '/' || s[1] != '*' {
		return 0
	}
	if end := strings.Index(s[2:], "*/"); end >= 0 {
		return end + 4
	}
	return len(s)
}

// skipSpace drops the white space and comments that s starts with.
func skipSpace(s string) string {
	for s != "" && s[0] <= '/' {
		if tree.IsSpace(s[0]) {
			s = s[1:]
		} else if n := commentLength(s); n > 0 {
			s = s[n:]
		} else {
			break
		}
	}
	return s
}

func isNameByte(c byte) bool {
	return ascii.IsLetter(c) || ascii.IsDigit(c) || c == '-' || c == '_' || c >= utf8.RuneSelf
}

// cutName splits s after the identifier that it starts with, and resolves its escapes.
func cutName(s string) (name, rest string) {
	i := 0
	for i < len(s) && isNameByte(s[i]) {
		i++
	}
	if i == len(s) || s[i] != '\\' {
		return s[:i], s[i:]
	}
	var out strings.Builder
	out.WriteString(s[:i])
	for s = s[i:]; s != "" && (isNameByte(s[0]) || s[0] == '\\' && len(s) > 1); {
		if s[0] == '\\' {
			s = s[1:]
			digits := s[:min(len(s), 6)]
			digits = digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789abcdefABCDEF"))]
			if code, err := strconv.ParseInt(digits, 16, 32); err == nil {
				out.WriteRune(rune(code))
				s = s[len(digits):]
				if s != "" && tree.IsSpace(s[0]) {
					s = s[1:]
				}
				continue
			}
		}
		out.WriteByte(s[0])
		s = s[1:]
	}
	return out.String(), s
}

// cutNumber splits a value such as "-1.5em" into its number and the rest.
func cutNumber(s string) (number float64, rest string, ok bool) {
	i := 0
	for i < len(s) && (ascii.IsDigit(s[i]) || s[i] == '.' || i == 0 && (s[i] == '-' || s[i] == '+')) {
		i++
	}
	if i == 0 || s[i-1] == '-' {
		return 0, s, false
	}
	if i < len(s) && s[i] == 'e' { // an exponent, unless it begins "em" or "ex"
		exponent := strings.TrimLeft(s[i+1:], "+-")
		if rest := strings.TrimLeft(exponent, "0123456789"); len(rest) < len(exponent) {
			i = len(s) - len(rest)
		}
	}
	number, err := strconv.ParseFloat(s[:i], 64)
	return number, s[i:], err == nil
}

// The pixels in a unit on a usual screen, roughly: only lengths of next to nothing or far past the screen matter.
const emPixels, viewportPixels, pointPixels, inchPixels, otherPixels = 16, 9, 4.0 / 3, 64, 4

// pixels returns the length that s starts with.
func pixels(s string) (length float64, ok bool) {
	length, rest, ok := cutNumber(s)
	switch unit, _ := cutName(rest); {
	case unit == "em" || unit == "rem" || unit == "pc":
		length *= emPixels
	case unit == "vw" || unit == "vh" || unit == "ch" || unit == "ex":
		length *= viewportPixels
	case unit == "pt":
		length *= pointPixels
	case unit == "in" || unit == "cm":
		length *= inchPixels
	case unit != "" && unit != "px" || strings.HasPrefix(rest, "%"):
		length *= otherPixels
	}
	return length, ok
}
