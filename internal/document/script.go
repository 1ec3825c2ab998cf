package document

import (
	"strings"
	"unicode"
)

// MaxScript is the most bytes of raised or lowered text that are an exponent, an
// index or a note's mark. Longer, it is small print.
const MaxScript = 40

// Script returns how to write raised or lowered text between the characters before and
// after it, which may be 0: as in 10^3, x^(n+1), 1st, H₂O and x_i.
func Script(raised bool, text string, before, after rune) string {
	if !raised && text != "" && strings.Trim(text, "0123456789") == "" {
		return strings.Map(func(digit rune) rune { return '₀' + digit - '0' }, text)
	}
	opening, closing := ScriptSigns(raised, text, before, after)
	return opening + text + closing
}

// ScriptSigns returns what Script puts around the text, for callers that write the text themselves.
func ScriptSigns(raised bool, text string, before, after rune) (opening, closing string) {
	isMarkAlready := !strings.ContainsFunc(text, IsWordRune) || raised && text[0] == '[' // ® or [1]
	if isMarkAlready || raised && unicode.IsDigit(before) && isOrdinalEnding(text) {
		return "", ""
	}
	if len(text) > MaxScript {
		return " ", " "
	}
	sign := "_"
	if raised {
		sign = "^"
	}
	isOneWord := !strings.ContainsFunc(strings.TrimLeft(text, "-−+"), func(r rune) bool { return !IsWordRune(r) })
	if text[0] == '(' || isOneWord && !IsWordRune(after) {
		return sign, ""
	}
	return sign + "(", ")"
}

func isOrdinalEnding(text string) bool {
	switch text {
	case "st", "nd", "rd", "th", "er", "re", "ère", "ème", "º", "ª":
		return true
	}
	return false
}
