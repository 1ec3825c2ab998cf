package layout

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
)

// bullets include the private codes of Word's Symbol and Wingdings bullets.
const bullets = "•◦▪▫‣⁃●○■□◆◇►▶➢➤・\uf0b7\uf0a7\uf0d8\uf076\uf0a8\uf0fc✓✔❖"

// dashes mark items too, but may also just start a line.
const dashes = "-–—*∗·"

func isBullet(text string) bool {
	return utf8.RuneCountInString(text) == 1 && strings.Contains(bullets+dashes, text)
}

// cutMarker splits the first line of a list item into its number, which is 0 for a
// bullet, and its text: "3. Stir" into 3 and "Stir".
func cutMarker(text string) (number int, rest string, found bool) {
	if first, size := utf8.DecodeRuneInString(text); strings.ContainsRune(bullets, first) && size < len(text) {
		return 0, strings.TrimLeft(text[size:], " "), true
	}
	const longestMarker = len("999.")
	marker, rest, _ := strings.Cut(text, " ")
	if rest == "" || len(marker) > longestMarker {
		return 0, text, false
	}
	if isBullet(marker) {
		return 0, rest, true
	}
	digits := strings.TrimRight(marker, ".)")
	parsed, err := strconv.ParseUint(digits, 10, 0)
	if err == nil && digits[0] != '0' && len(digits) == len(marker)-1 {
		return int(parsed), rest, true
	}
	return 0, text, false
}

func isItem(text string) bool {
	_, _, found := cutMarker(text)
	return found
}

// isMarker reports whether a word could be the marker of an item: a bullet, "3.", "b)", "(iv)", "[12]" or "[Bla93]".
func isMarker(word string) bool {
	const shortest, longest, longestKey, longestNumber = 2, 6, 12, 3 // bytes
	if strings.HasPrefix(word, "[") && strings.HasSuffix(word, "]") {
		return len(word) <= longestKey && unicode.IsDigit(lastRune(strings.TrimRight(word, "]abc")))
	}
	if len(word) > longest || len(word) < shortest || isBullet(word) {
		return isBullet(word)
	}
	label := strings.TrimLeft(word[:len(word)-1], "(")
	isLetter := len(label) == 1 && ascii.IsLetter(label[0])
	return strings.ContainsRune(".)", lastRune(word)) && (isLetter || isPageNumber(label) && len(label) <= longestNumber)
}

// opensItem also knows the markers that Markdown has no list for, which stay in the text.
func opensItem(text string) bool {
	word := firstWord(text)
	isInitial := len(word) == 2 && ascii.IsUpper(word[0]) && word[1] == '.' // "J. Smith"
	return isItem(text) || len(word) < len(text) && isMarker(word) && !isInitial
}

// nestItems sets each item's depth from its indentation.
func nestItems(blocks []Block) {
	const deepest, longestIndent = 6, 6 // levels, and ems
	var lefts []float32
	for i := range blocks {
		b := &blocks[i]
		if b.Kind != Item {
			lefts = lefts[:0]
			continue
		}
		// A jump too long for an indent is a new column.
		isInside := func(outer float32) bool {
			return b.box.Left >= outer+b.style.size && b.box.Left <= outer+longestIndent*b.style.size
		}
		for n := len(lefts); n > 0 && (!isInside(lefts[n-1]) || n == deepest); n-- {
			lefts = lefts[:n-1]
		}
		lefts = append(lefts, b.box.Left)
		b.Level = len(lefts)
	}
}
