// Package year tells a year from a quantity or a page number, so that "2025 | 2026" can be a table's header.
package year

import "strconv"

// Earliest is the least number that is taken for a year.
const Earliest = 1900

const latest = 2099

// Matches reports whether a word is a year, such as "2026".
func Matches(word string) bool {
	if len(word) != len("2026") {
		return false
	}
	number, err := strconv.Atoi(word)
	return err == nil && number >= Earliest && number <= latest
}
