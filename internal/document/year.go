package document

import "strconv"

// EarliestYear is the least number that is taken for a year.
const EarliestYear = 1900

const latestYear = 2099

// IsYear tells a year from a quantity or a page number, so that "2025 | 2026" can be a table's header.
func IsYear(word string) bool {
	if len(word) != len("2026") {
		return false
	}
	number, err := strconv.Atoi(word)
	return err == nil && number >= EarliestYear && number <= latestYear
}
