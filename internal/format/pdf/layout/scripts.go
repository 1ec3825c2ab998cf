package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
)

// Raised characters are written as Unicode's superscripts, so that a note's mark or
// an exponent stays apart from the number before it: "2022¹⁵" and "10⁻³".
const raisable, superscripts = "0123456789+-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾"

// script is where a glyph stands against its line.
type script uint8

const (
	noScript script = iota
	superscript
	// subscript is a variable's index. Any other lowered text, as in "H2O", is plainSubscript and reads best as it is.
	subscript
	plainSubscript
)

const (
	// A script is from smallestScript to scriptSize times as large as its line.
	smallestScript, scriptSize = 0.35, 0.87
	// A superscript stands at least leastRise over the baseline and a subscript leastDrop under it, in ems.
	leastRise, leastDrop = 0.15, 0.05
)

// scriptOf places g against the last glyph that stood on the line.
func scriptOf(g, onLine *Glyph) script {
	switch {
	case isRaised(g.Size, g.Y, onLine.Size, onLine.Y):
		return superscript
	case g.Size >= scriptSize*onLine.Size || onLine.Y-g.Y < leastDrop*onLine.Size:
		return noScript
	case onLine.Font.math || onLine.Font.italic || unicode.IsDigit(onLine.Char):
		return subscript
	}
	return plainSubscript
}

// respell rewrites the characters from start, which stand in the script: "x₁", "x_out" and "x_(n+1)" for subscripts.
func (s script) respell(chars []rune, start int) []rune {
	if s != superscript && s != subscript {
		return chars
	}
	var before rune
	if start > 0 {
		before = chars[start-1]
	}
	own := chars[start:]
	switch {
	case s == superscript:
		return append(chars[:start], raised(own, before)...)
	case strings.Trim(string(own), "0123456789") == "":
		for i := range own {
			own[i] += '₀' - '0'
		}
		return chars
	case !slices.ContainsFunc(own, func(char rune) bool { return !isAlphanumeric(char) }):
		return slices.Insert(chars, start, '_')
	}
	return append(chars[:start], introduced('_', own)...)
}

// introduced puts a sign before a script, and brackets round one that is longer than a character.
func introduced(sign rune, chars []rune) []rune {
	if isBracketed := chars[0] == '(' && slices.Index(chars, ')') == len(chars)-1; len(chars) == 1 || isBracketed {
		return slices.Concat([]rune{sign}, chars)
	}
	return slices.Concat([]rune{sign, '('}, chars, []rune{')'})
}

// isRaised reports whether a glyph is a superscript of text with a size and a baseline.
func isRaised(size, y, textSize, textBase float32) bool {
	return size < scriptSize*textSize && size > smallestScript*textSize && y-textBase > leastRise*textSize
}

// isSuperscript reports whether char is a raised digit.
func isSuperscript(char rune) bool {
	isOneToThree := char == '¹' || char == '²' || char == '³' // which Unicode keeps apart from the rest
	return isOneToThree || char == '⁰' || char >= '⁴' && char <= '⁹'
}

// SuperscriptNumber returns the number that raised digits spell, or 0 if text is anything else.
func SuperscriptNumber(text string) (number int) {
	const longest = 12 // bytes
	for _, char := range text {
		if !isSuperscript(char) || len(text) > longest {
			return 0
		}
		number = 10*number + slices.Index([]rune(superscripts), char)
	}
	return number
}

// raised spells characters that stand above the line, after the character before, which is 0 at the start.
// Where Unicode has no raised form, it is "x^k" or "x^(k+1)". "1st", "[4]" and "Acme™" stay as they are.
func raised(chars []rune, before rune) []rune {
	text := string(chars)
	switch {
	case strings.Trim(text, raisable+", –") == "" && strings.ContainsFunc(text, unicode.IsDigit):
		forms := []rune(superscripts)
		for i, char := range chars {
			if at := slices.Index([]rune(raisable), char); at >= 0 {
				chars[i] = forms[at]
			}
		}
		return chars
	case before == 0 || before == ' ' || !strings.ContainsFunc(text, isAlphanumeric) || isOrdinalSuffix(text):
		return chars
	case chars[0] == '[' && chars[len(chars)-1] == ']':
		return chars
	}
	return introduced('^', chars)
}

func isAlphanumeric(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

func isOrdinalSuffix(text string) bool {
	return slices.Contains([]string{"st", "nd", "rd", "th", "er", "re", "e", "ème", "o", "tm"}, strings.ToLower(text))
}

// isExponent reports whether a superscript after some text is a power and no note's mark,
// as in "m²", "10⁶" or "s⁻¹". A mark follows a word, a longer number or a stop.
func isExponent(before, superscript string) bool {
	word := before[len(strings.TrimRightFunc(before, isAlphanumeric)):]
	unit := strings.TrimLeftFunc(word, unicode.IsDigit)
	isUnit := (superscript == "²" || superscript == "³") && slices.Contains([]string{"mm", "cm", "km", "ft"}, unit)
	isVariable := utf8.RuneCountInString(unit) == 1 && !document.IsChineseOrJapanese(firstRune(unit))
	isUsualBase := word == "10" || word == "2"
	return isUnit || isVariable || isUsualBase || lastRune(before) == '⁻'
}

// CutMark splits text around the first superscript that may be a note's mark. If there is none, before is all of it.
func CutMark(text string) (before, mark, after string) {
	for after = text; ; {
		start := strings.IndexFunc(after, isSuperscript)
		if start < 0 {
			return text, "", ""
		}
		before, after = text[:len(text)-len(after)+start], strings.TrimLeftFunc(after[start:], isSuperscript)
		mark = text[len(before) : len(text)-len(after)]
		if !isExponent(before, mark) {
			return before, mark, after
		}
	}
}
