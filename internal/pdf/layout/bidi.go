package layout

import (
	"cmp"
	"slices"
	"unicode"
)

// A PDF holds right-to-left text as it looks. PDFium reverses each stretch of such
// letters, but does not restore the order of words, numbers and punctuation. So we
// put a line back as it looks, and undo the bidirectional algorithm ourselves.

func isRightToLeft(char rune) bool {
	return char >= 0x590 && (char <= 0x8ff || char >= 0xfb1d && char <= 0xfdff || char >= 0xfe70 && char <= 0xfefc) && !unicode.IsDigit(char)
}

func hasRightToLeft(glyphs []Glyph) bool {
	for i := range glyphs {
		if isRightToLeft(glyphs[i].Char) {
			return true
		}
	}
	return false
}

// leaning is positive when most letters run from right to left.
func leaning(glyphs []Glyph) int {
	balance := 0
	for i := range glyphs {
		if isRightToLeft(glyphs[i].Char) {
			balance++
		} else if unicode.IsLetter(glyphs[i].Char) {
			balance--
		}
	}
	return balance
}

// sortAsSeen orders a run from left to right, such that reversing it leaves a
// mark after its letter and a ligature's letters in order.
func sortAsSeen(run []Glyph) {
	middle := func(g Glyph) float32 { return (g.Box.Left + g.Box.Right) / 2 }
	slices.SortStableFunc(run, func(a, b Glyph) int { return cmp.Compare(middle(a), middle(b)) })
	for i := range run {
		run[i].Spaced = i > 0 && run[i].Box.Left-run[i-1].Box.Right > wordGap*run[i].Size
	}
	for i := 1; i < len(run); i++ {
		mark, letter := &run[i], &run[i-1]
		if isRightToLeft(letter.Char) && unicode.Is(unicode.Mn, mark.Char) && !unicode.Is(unicode.Mn, letter.Char) && middle(*mark) < letter.Box.Right {
			mark.Spaced, letter.Spaced = letter.Spaced, false
			*mark, *letter = *letter, *mark
		}
	}
}

// toLogical reorders characters from left to right into the order of reading, in a
// line that starts at the right or at the left.
func toLogical(chars []rune, rightToLeft bool) {
	if rightToLeft {
		reverseRightToLeft(chars)
		return
	}
	forSpans(chars, isRightToLeft, isLeftToRight, reverseRightToLeft)
}

func isLeftToRight(char rune) bool { return unicode.IsLetter(char) && !isRightToLeft(char) }

// reverseRightToLeft reverses text, except for the numbers and foreign words in it.
func reverseRightToLeft(chars []rune) {
	keep := func(span []rune) { slices.Reverse(span) } // twice reversed
	isAlphanumeric := func(c rune) bool { return isLeftToRight(c) || unicode.IsDigit(c) }
	forSpans(chars, isAlphanumeric, isRightToLeft, func(span []rune) {
		// Numbers that stand before the first foreign word are each on their own.
		numbers := len(span)
		if word := slices.IndexFunc(span, isLeftToRight); word >= 0 {
			for numbers = word; numbers > 0 && span[numbers-1] != ' '; numbers-- {
			}
			keep(span[numbers:])
		}
		forSpans(span[:numbers], unicode.IsDigit, unicode.IsSpace, keep)
	})
	slices.Reverse(chars)
}

// forSpans visits each longest span that starts and ends with a member and holds no stop.
func forSpans(chars []rune, member, stop func(rune) bool, visit func([]rune)) {
	for start := 0; start < len(chars); start++ {
		if !member(chars[start]) {
			continue
		}
		last := start
		for i := start; i < len(chars) && !stop(chars[i]); i++ {
			if member(chars[i]) {
				last = i
			}
		}
		visit(chars[start : last+1])
		start = last
	}
}
