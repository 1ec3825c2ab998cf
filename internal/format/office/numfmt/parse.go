package numfmt

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxCode is the length past which a code is taken as General. Excel allows 255 characters.
const maxCode = 1024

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
	case c == ',' && !s.isDate && s.endsWithDigit(): // It groups in #,##0, and divides in 0.0,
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

func (s *section) endsWithDigit() bool {
	return len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].kind == digit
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
