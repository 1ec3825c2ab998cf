// Package numfmt shows a spreadsheet's numbers as their format codes say
// (ECMA-376, part 1, 18.8.31). Names of months and days are English, and the
// separators of digits are a comma and a point, since a file does not store the reader's own.
package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// forText is the place of the section for text, after the three for numbers.
const forText = 3

// Format is a parsed format code. The zero Format is General.
type Format struct {
	// sections are for positive numbers, negative ones, zero and text, unless they have conditions.
	sections []section
}

type section struct {
	tokens []token
	// operator and operand are a condition such as [>=100].
	operator string
	operand  float64
	isDate   bool
	// hasColour says that it names one, such as [Red].
	hasColour bool
	// percents and thousands count the signs that multiply by 100 and the commas that divide by 1,000.
	percents, thousands int
	grouped             bool
}

type tokenKind uint8

const (
	literal tokenKind = iota
	digit             // 0, # or ?
	point
	exponent
	slash
	general
	cellText // @
	datePart // such as yyyy or mm
	minutes
	elapsed // such as [h]
	meridiem
)

type token struct {
	kind tokenKind
	text string
}

// HasColour reports whether some values are shown in another colour than their font's, as by 0;[Red]-0.
func (f Format) HasColour() bool {
	return slices.ContainsFunc(f.sections, func(s section) bool { return s.hasColour })
}

func (s *section) index(kind tokenKind) int {
	for i, t := range s.tokens {
		if t.kind == kind {
			return i
		}
	}
	return -1
}

func (s *section) admits(value float64) bool {
	return strings.Contains(s.operator, "<") && value < s.operand ||
		strings.Contains(s.operator, ">") && value > s.operand ||
		strings.Contains(s.operator, "=") && value == s.operand
}

// choose returns the section for a value, and whether that section leaves it to us to write a minus sign.
// One that is for negative numbers alone, as the second of 0;(0) is, has its own way to mark them.
func (f Format) choose(value float64) (chosen *section, signed bool) {
	sections := f.sections[:min(len(f.sections), forText)]
	if last := len(sections) - 1; last > 0 && sections[last].index(cellText) >= 0 {
		sections = sections[:last]
	}
	for i := range sections {
		switch s := &sections[i]; {
		case s.operator != "":
			if s.admits(value) {
				isForNegatives := s.operator[0] == '<' && s.operand <= 0
				return s, !isForNegatives
			}
		case i == len(sections)-1:
			isForNegatives := i == 1 && (sections[0].operator == "" || sections[0].operand == 0)
			return s, !isForNegatives
		case i == 0 && (value > 0 || value == 0 && len(sections) == 2), i == 1 && value < 0:
			return s, false
		}
	}
	return nil, true
}

// Number shows a value. from1904 says that day 0 is 1 January 1904, as in old Mac workbooks.
func (f Format) Number(value float64, from1904 bool) string {
	s, signed := f.choose(value)
	if s == nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return General(value)
	}
	if s.isDate {
		return s.date(value, signed, from1904)
	}
	text := strings.TrimSpace(s.number(math.Abs(value)))
	// Markdown has no colours, so a negative number that only red would mark gets a sign.
	signed = signed || s != &f.sections[0] && slices.Equal(s.tokens, f.sections[0].tokens)
	if signed && value < 0 && strings.ContainsAny(text, "123456789") {
		return "-" + text
	}
	return text
}

// Text shows a cell that holds text.
func (f Format) Text(text string) string {
	last := len(f.sections) - 1
	if last < 0 || last < forText && f.sections[last].index(cellText) < 0 {
		return text
	}
	var shown strings.Builder
	for _, t := range f.sections[last].tokens {
		switch t.kind {
		case cellText, general:
			shown.WriteString(text)
			text = "" // Once is enough, and a code could ask for it a thousand times.
		default:
			shown.WriteString(t.text)
		}
	}
	return shown.String()
}

// precision is how many digits a spreadsheet keeps. The rest are the noise of binary fractions.
const precision = 15

const (
	// leastInexact is the least whole number that has more digits than that.
	leastInexact = 1e15
	// General uses an exponent outside these bounds.
	leastPlain, mostPlain = 1e-9, 1e21
)

// General shows a number that has no format.
func General(value float64) string {
	if value == math.Trunc(value) && math.Abs(value) < leastInexact {
		return strconv.FormatInt(int64(value), 10)
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', precision-1, 64), 64)
	if size := math.Abs(value); size < leastPlain || size >= mostPlain {
		return strconv.FormatFloat(value, 'E', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
