package tokens

import (
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
)

type class uint8

const (
	symbol class = iota
	letter
	number
	space
	newline
	nothing // the end of the text
)

// pieceLen returns the length of the first piece of s, which is not empty. No
// token spans two pieces. It stands for cl100k's pattern, whose branches are:
//
//	(?i:'s|'t|'re|'ve|'m|'ll|'d)
//	[^\r\n\p{L}\p{N}]?\p{L}+
//	\p{N}{1,3}
//	 ?[^\s\p{L}\p{N}]+[\r\n]*
//	\s*[\r\n]+
//	\s+(?!\S)
//	\s+
func pieceLen(s string) int {
	if n := contractionLen(s); n > 0 {
		return n
	}
	first, size := classAt(s, 0)
	second, _ := classAt(s, size)
	switch {
	case first == number:
		for range 2 {
			if next, n := classAt(s, size); next == number {
				size += n
			}
		}
		return size
	case first == letter, first != newline && second == letter:
		return skip(s, size, letter)
	case first == symbol, s[0] == ' ' && second == symbol:
		return skip(s, skip(s, size, symbol), newline)
	}
	return blankLen(s)
}

func contractionLen(s string) int {
	if s[0] != '\'' || len(s) < 2 {
		return 0
	}
	const lower = 'a' - 'A'
	switch s[1] | lower {
	case 's', 't', 'm', 'd':
		return 2
	case 'r', 'v':
		if len(s) > 2 && s[2]|lower == 'e' {
			return 3
		}
	case 'l':
		if len(s) > 2 && s[2]|lower == 'l' {
			return 3
		}
	}
	return 0
}

// blankLen takes white space up to its last line break, or else all of it but
// the character that leads the next piece.
func blankLen(s string) int {
	afterBreak, last := 0, 0
	for i := 0; ; {
		c, size := classAt(s, i)
		switch {
		case c == newline:
			afterBreak = i + size
		case c == space:
			last = i
		case afterBreak > 0:
			return afterBreak
		case c == nothing || last == 0:
			return i
		default:
			return last
		}
		i += size
	}
}

func skip(s string, i int, wanted class) int {
	for {
		for wanted == letter && i < len(s) && ascii.IsLetter(s[i]) {
			i++
		}
		c, size := classAt(s, i)
		if c != wanted {
			return i
		}
		i += size
	}
}

func classAt(s string, i int) (c class, size int) {
	if i >= len(s) {
		return nothing, 0
	}
	switch b := s[i]; {
	case ascii.IsLetter(b):
		return letter, 1
	case b == '\n', b == '\r':
		return newline, 1
	case b == ' ', '\t' <= b && b <= '\f':
		return space, 1
	case b-'0' < 10:
		return number, 1
	case b < utf8.RuneSelf:
		return symbol, 1
	}
	r, size := utf8.DecodeRuneInString(s[i:])
	switch {
	case 0x4e00 <= r && r <= 0x9fff, unicode.IsLetter(r): // the common Chinese characters skip a search
		return letter, size
	case unicode.IsNumber(r):
		return number, size
	case unicode.IsSpace(r):
		return space, size
	}
	return symbol, size
}
