package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// A PDF holds right-to-left text as it looks. PDFium reverses each stretch of such
// letters, but does not restore the order of words, numbers and punctuation. So we
// put a line back as it looks, and undo the bidirectional algorithm ourselves.

func isRightToLeft(char rune) bool {
	const firstHebrew, lastArabic, firstHebrewForm = 0x590, 0x8ff, 0xfb1d
	isInScript := char >= firstHebrew && char <= lastArabic || char >= firstHebrewForm && isPresentationForm(char)
	return isInScript && !unicode.IsDigit(char)
}

func hasRightToLeft(glyphs []Glyph) bool {
	for i := range glyphs {
		if isRightToLeft(glyphs[i].Char) {
			return true
		}
	}
	return false
}

// rightToLeftExcess counts the letters that run from right to left, less the others.
func rightToLeftExcess(glyphs []Glyph) int {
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

// hasRightToLeftEnd reports whether the first or the last letter runs from right to left.
func hasRightToLeftEnd(chars []rune) bool {
	letters := slices.DeleteFunc(slices.Clone(chars), func(c rune) bool { return !unicode.IsLetter(c) })
	return len(letters) > 0 && (isRightToLeft(letters[0]) || isRightToLeft(letters[len(letters)-1]))
}

func isMark(char rune) bool {
	const firstMark = 0x300
	return char >= firstMark && unicode.Is(unicode.Mn, char)
}

// sortVisually orders a run from left to right and finds its word spaces. Reversing
// the result leaves a mark after its letter, and a ligature's letters in order.
func sortVisually(run []Glyph) {
	var origins []float32
	for i := range run {
		g := &run[i]
		if g.Char != ' ' && !isMark(g.Char) {
			origins = append(origins, g.X)
		}
		// PDFium gives the two letters of this ligature in either order.
		if i > 0 && run[i-1].Box == g.Box && run[i-1].Char == 'ل' && strings.ContainsRune("اأإآ", g.Char) {
			run[i-1].Char, g.Char = g.Char, run[i-1].Char
		}
	}
	slices.Sort(origins)
	for i := range run {
		g := &run[i]
		_, shared := slices.BinarySearch(origins, g.X)
		switch {
		case g.Char == ' ' && shared: // PDFium's guess, which has no place of its own
			g.X = -math.MaxFloat32
		case isMark(g.Char) && !shared: // drawn by itself, over the letter before
			if after, _ := slices.BinarySearch(origins, g.Box.middle()); after > 0 {
				g.X = origins[after-1]
				g.Box.Left, g.Box.Right = g.X, g.X
			}
		}
	}
	rank := func(g *Glyph) float32 {
		if !isMark(g.Char) {
			return g.Box.middle()
		} else if isRightToLeft(g.Char) {
			return -math.MaxFloat32
		}
		return math.MaxFloat32
	}
	slices.SortStableFunc(run, func(a, b Glyph) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(rank(&a), rank(&b))) })
	findSpaces(run)
}

// findSpaces marks the gaps between words in a sorted run.
func findSpaces(run []Glyph) {
	var before Glyph
	right, least := float32(math.MaxFloat32), float32(wordGap)
	for i := range run {
		g := &run[i]
		if g.Char == ' ' {
			continue
		}
		g.Spaced = g.X-right > least*g.Size
		if g.X != before.X {
			right, least = g.Box.Right, wordGap
		} else if g.Box != before.Box && before.Box.Left < before.Box.Right {
			// The pieces of a cluster span only its ink, which is less than its advance.
			least = 2 * wordGap
		}
		before, right = *g, max(right, g.Box.Right)
		g.Box.Left = min(g.Box.Left, g.X)
	}
}

// orientBrackets turns brackets to face their words. Programs disagree on whether
// right-to-left text holds the bracket that is meant or the one that is seen.
func orientBrackets(chars []rune) {
	const opening, closing = "([{", ")]}"
	isWord := func(i int) bool {
		return i >= 0 && i < len(chars) && (isAlphanumeric(chars[i]) || isMark(chars[i]))
	}
	for i, char := range chars {
		kind := max(strings.IndexRune(opening, char), strings.IndexRune(closing, char))
		switch {
		case kind < 0:
		case isWord(i+1) && (i == 0 || chars[i-1] == ' '):
			chars[i] = rune(opening[kind])
		case isWord(i-1) && (i+1 == len(chars) || strings.ContainsRune(" .,:;!?،؛؟", chars[i+1])):
			chars[i] = rune(closing[kind])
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
	keepsOrder := func(c rune) bool { return isLeftToRight(c) || unicode.IsDigit(c) }
	forSpans(chars, keepsOrder, isRightToLeft, func(span []rune) {
		// Numbers that stand before the first foreign word are each on their own.
		numbers := len(span)
		if word := slices.IndexFunc(span, isLeftToRight); word >= 0 {
			numbers = word
			for numbers > 0 && span[numbers-1] != ' ' {
				numbers--
			}
			keep(span[numbers:])
		}
		forSpans(span[:numbers], unicode.IsDigit, unicode.IsSpace, keep)
	})
	slices.Reverse(chars)
	orientBrackets(chars)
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
