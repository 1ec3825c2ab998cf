package meta

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// FindDate returns the first whole date in text as YYYY-MM-DD, or "". The day is
// the one written, in the page's own time zone. A date such as 03/04/2026, which
// is read in two ways, is not guessed.
func FindDate(text string) string {
	text = text[:min(len(text), maxByline)]
	if !ascii.HasDigit(text) {
		return ""
	}
	const lastMonth = 12
	parts := dateParts(text)
	for i, part := range parts {
		if len(part) == len("20260304") && i == 0 {
			if date := makeDate(part[:4], part[4:6], part[6:]); date != "" {
				return date
			}
		}
		if i+2 >= len(parts) {
			break
		}
		a, b, c := part, parts[i+1], parts[i+2]
		var date string
		switch {
		case len(a) == len("2026") && number(a) > 0: // 2026-03-04
			date = makeDate(a, b, c)
		case number(a) == 0: // March 4, 2026
			date = makeDate(c, a, b)
		case number(b) == 0, number(a) > lastMonth, a == b, strings.Contains(text, a+"."+b+"."): // 4 March, 14/3, 3/3, 4.3.
			date = makeDate(c, b, a)
		case number(b) > lastMonth: // 3/14/2026
			date = makeDate(c, a, b)
		}
		if date != "" {
			return date
		}
	}
	return ""
}

// dateParts returns the numbers and month names in text.
func dateParts(text string) (parts []string) {
	for text != "" {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !ascii.IsDigit(r) })
		rest := strings.TrimLeftFunc(text, ascii.IsDigit)
		if len(rest) == len(text) {
			rest = strings.TrimLeftFunc(text, unicode.IsLetter)
		}
		if part := text[:len(text)-len(rest)]; part != "" && (ascii.IsDigit(part[0]) || monthNamed(part) > 0) {
			parts = append(parts, part)
		}
		text = rest
	}
	return parts
}

func number(part string) int {
	n, _ := strconv.Atoi(part)
	return n
}

// months maps the names of the months in English, German, French and Spanish, and their first three bytes or more, to their numbers.
var months = sync.OnceValue(func() map[string]int {
	const shortest = len("jan")
	numbers := map[string]int{}
	for i, names := range slices.Backward([]string{
		"january januar janvier enero", "february februar février febrero", "march märz mars marzo", "april avril abril",
		"may mai mayo", "june juni juin junio", "july juli juillet julio", "august août agosto",
		"september septembre septiembre", "october oktober octobre octubre", "november novembre noviembre",
		"december dezember décembre diciembre",
	}) {
		for name := range strings.FieldsSeq(names) {
			for length := shortest; length <= len(name); length++ {
				numbers[name[:length]] = i + 1
			}
		}
	}
	return numbers
})

// monthNamed returns the month whose name starts with word, or 0.
func monthNamed(word string) int {
	var buffer [len("septiembre")]byte
	if len(word) > len(buffer) {
		return 0
	}
	return months()[string(tree.AppendLower(buffer[:0], word))]
}

func makeDate(year, month, day string) string {
	const earliestYear, latestYear = 1500, 2200
	y, m, d := number(year), max(number(month), monthNamed(month)), number(day)
	date := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	exists := date.Day() == d && int(date.Month()) == m // time.Date makes 2 March of 30 February.
	isUnset := y < earliestYear || date.Unix() == 0     // 0001-01-01 or 1970-01-01
	if !exists || isUnset || y > latestYear {
		return ""
	}
	return date.Format(time.DateOnly)
}

// IsMonth reports whether word is the name of a month, or its first three letters or more.
func IsMonth(word string) bool { return monthNamed(word) > 0 }
