// Package numfmt shows a spreadsheet's numbers as their format codes say
// (ECMA-376, part 1, 18.8.31). Names of months and days are English, and the
// separators of digits are a comma and a point, since a file does not store the reader's own.
package numfmt

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxCode is the length past which a code is taken as General. Excel allows 255 characters.
const maxCode = 1024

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

// Builtin returns the code of a format that files name only by its number, or "".
// Those that follow the reader's locale give ISO dates, which cannot be misread.
func Builtin(id int) string {
	codes := [...]string{
		1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00",
		5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)", 7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)",
		9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
		14: isoDate, 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
		18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: isoDate + " h:mm",
		32: "h:mm", 33: "h:mm:ss",
		37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
		41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-", 44: "$#,##0.00;$(#,##0.00);$-",
		45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
	}
	switch isEastAsianDate := id >= 27 && id <= 36 || id >= 50 && id <= 58; {
	case id >= 0 && id < len(codes) && codes[id] != "":
		return codes[id]
	case isEastAsianDate:
		return isoDate
	}
	return ""
}

const isoDate = "yyyy-mm-dd"

// Parse reads a format code.
func Parse(code string) Format {
	if code == "" || len(code) > maxCode {
		return Format{}
	}
	sections := make([]section, 1)
	for code != "" {
		if code[0] == ';' {
			sections, code = append(sections, section{}), code[1:]
		} else {
			code = sections[len(sections)-1].read(code)
		}
	}
	for i := range sections {
		sections[i].findMinutes()
	}
	return Format{sections}
}

// read takes one token from code, and returns the rest.
func (s *section) read(code string) (rest string) {
	_, size := utf8.DecodeRuneInString(code)
	take := func(kind tokenKind, length int) string {
		s.tokens = append(s.tokens, token{kind, code[:length]})
		s.isDate = s.isDate || kind >= datePart
		return code[length:]
	}
	starts := func(word string) bool { return len(code) >= len(word) && strings.EqualFold(code[:len(word)], word) }
	switch c := code[0]; {
	case c == '"':
		text, rest, _ := strings.Cut(code[1:], `"`)
		s.tokens = append(s.tokens, token{literal, text})
		return rest
	case c == '[':
		inside, rest, _ := strings.Cut(code[1:], "]")
		s.readBracket(inside)
		return rest
	case c == '\\' || c == '_' || c == '*':
		code = code[1:]
		_, size = utf8.DecodeRuneInString(code)
		if c == '\\' {
			return take(literal, size)
		}
		return code[size:] // The other two only pad.
	case c == '0' || c == '#' || c == '?':
		return take(digit, 1)
	case c == '.':
		return take(point, 1)
	case c == '/':
		return take(slash, 1)
	case c == '@':
		return take(cellText, 1)
	case c == '%':
		s.percents++
	case c == ',' && !s.isDate && len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].kind == digit:
		if strings.IndexAny(code[1:], "0#?") == 0 {
			s.grouped = true
		} else {
			s.thousands++
		}
		return code[1:]
	case starts("General"):
		return take(general, len("General"))
	case starts("E+"), starts("E-"):
		return take(exponent, 2)
	case starts("AM/PM"):
		return take(meridiem, len("AM/PM"))
	case starts("A/P"):
		return take(meridiem, len("A/P"))
	case starts("aaa"), strings.IndexByte("ymdhsegYMDHSEG", c) >= 0:
		return take(datePart, len(code)-len(strings.TrimLeft(code, string([]byte{c | 0x20, c &^ 0x20}))))
	}
	return take(literal, size)
}

// readBracket reads a currency, a condition, an elapsed time or a colour. The rest are locales.
func (s *section) readBracket(inside string) {
	switch lower := strings.ToLower(inside); {
	case inside == "":
	case inside[0] == '$':
		currency, _, _ := strings.Cut(inside[1:], "-")
		s.tokens = append(s.tokens, token{literal, currency})
	case strings.IndexByte("<>=", inside[0]) >= 0:
		number := strings.TrimLeft(inside, "<>=")
		s.operator = inside[:len(inside)-len(number)]
		s.operand, _ = strconv.ParseFloat(strings.TrimSpace(number), 64)
	case strings.IndexByte("hms", lower[0]) >= 0 && strings.Trim(lower, lower[:1]) == "":
		s.tokens, s.isDate = append(s.tokens, token{elapsed, lower}), true
	case strings.HasPrefix(lower, "color"), slices.Contains(colourNames, lower):
		s.hasColour = true
	}
}

var colourNames = []string{"black", "blue", "cyan", "green", "magenta", "red", "white", "yellow"}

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
func (f Format) choose(value float64) (chosen *section, signed bool) {
	sections := f.sections[:min(len(f.sections), 3)]
	if last := len(sections) - 1; last > 0 && sections[last].index(cellText) >= 0 {
		sections = sections[:last]
	}
	for i := range sections {
		switch s := &sections[i]; {
		case s.operator != "":
			if s.admits(value) {
				return s, s.operand > 0 || s.operator[0] != '<'
			}
		case i == len(sections)-1:
			return s, i != 1 || sections[0].operator != "" && sections[0].operand != 0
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
	const forText = 3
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

// General shows a number that has no format.
func General(value float64) string {
	if value == math.Trunc(value) && math.Abs(value) < 1e15 {
		return strconv.FormatInt(int64(value), 10)
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', precision-1, 64), 64)
	if size := math.Abs(value); size < 1e-9 || size >= 1e21 {
		return strconv.FormatFloat(value, 'E', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
