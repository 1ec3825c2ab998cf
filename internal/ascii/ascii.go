// Package ascii has the small tests of characters and strings that the standard library lacks.
package ascii

import (
	"slices"
	"strings"
)

// Char is a byte of text or a code point.
type Char interface{ byte | rune }

// IsDigit reports whether c is 0 to 9.
func IsDigit[C Char](c C) bool { return '0' <= c && c <= '9' }

// IsLower reports whether c is a to z.
func IsLower[C Char](c C) bool { return 'a' <= c && c <= 'z' }

// IsUpper reports whether c is A to Z.
func IsUpper[C Char](c C) bool { return 'A' <= c && c <= 'Z' }

// IsLetter reports whether c is a to z, in either case.
func IsLetter[C Char](c C) bool { return IsLower(c | ('a' - 'A')) }

// IsAlphanumeric reports whether c is an ASCII letter or digit.
func IsAlphanumeric[C Char](c C) bool { return IsLetter(c) || IsDigit(c) }

// HasDigit reports whether text holds one of 0 to 9.
func HasDigit(text string) bool {
	for _, c := range []byte(text) {
		if IsDigit(c) {
			return true
		}
	}
	return false
}

// ContainsAny reports whether one of parts is in text.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// HasAnyPrefix reports whether text starts with one of prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
