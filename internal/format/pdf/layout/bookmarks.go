package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/safefetch/safefetch/internal/ascii"
)

// mostBookmarks bounds the searches of one page.
const mostBookmarks = 100

// markBookmarks finds the lines that the page's bookmarks name.
func markBookmarks(columns []column, bookmarks []Bookmark) {
	if len(bookmarks) == 0 {
		return
	}
	var lines []*line
	var keys []string
	for _, column := range columns {
		for i := range column.lines {
			lines, keys = append(lines, &column.lines[i]), append(keys, titleKey(column.lines[i].text))
		}
	}
	next := 0 // the line after the last heading
	for _, bookmark := range bookmarks[:min(len(bookmarks), mostBookmarks)] {
		bookmark.Level = min(bookmark.Level, deepestHeading)
		title := titleKey(bookmark.Title)
		if title == "" {
			continue
		}
		if found := findTitle(lines, keys, title, bookmark.Y); found.end > 0 {
			for i := found.start; i < found.end; i++ {
				lines[i].heading, lines[i].continues, keys[i] = bookmark.Level, i > found.start, ""
			}
			next = found.end
			continue
		}
		at := min(next, len(lines)-1)
		if below := slices.IndexFunc(lines[at:], func(l *line) bool { return l.base <= bookmark.Y }); below > 0 {
			at += below
		}
		bookmark.Title = strings.Join(strings.Fields(bookmark.Title), " ")
		lines[at].unplaced = append(lines[at].unplaced, bookmark)
	}
}

// titleKey keeps of a title what a bookmark and a page are likely to agree on.
func titleKey(title string) string {
	return strings.Map(func(char rune) rune {
		if isAlphanumeric(char) {
			return unicode.ToLower(char)
		}
		return -1
	}, norm.NFKC.String(title))
}

// findTitle returns the lines that spell a title. A running head may spell it too,
// so it prefers those just below y, and then large type.
func findTitle(lines []*line, keys []string, title string, y float32) (best span) {
	// A candidate scores its type size in points, and these.
	const forEachLine, forBold, forPlace = 0.1, 1, 100
	const (
		largestStep   = 1.5 // from a label's size to its title's
		farthestBelow = 5   // ems under y
	)
	bestScore := float32(math.Inf(-1))
	for start, l := range lines {
		key := ""
		for end := start; end < min(start+headingLines, len(lines)) && keys[end] != "" && len(key) < len(title); end++ {
			key += keys[end]
			if !spells(key, title, l.text) {
				continue
			}
			// A label on a line of its own, such as "Chapter 2", belongs with the title.
			score := min(l.size*largestStep, lines[end].size) + float32(end-start)*forEachLine
			if l.isBold() {
				score += forBold
			}
			if isAtDestination := y-l.base > -l.size && y-l.base < farthestBelow*l.size; isAtDestination {
				score += forPlace
			}
			if score > bestScore {
				best, bestScore = span{start, end + 1}, score
			}
		}
	}
	return best
}

// spells reports whether a line's key is the title's, but for a label such as "2.1"
// or "Appendix B" that only one of them has. text is the line itself.
func spells(key, title, text string) bool {
	const longestNumber, longestLabel, mostLabelWords = 5, 14, 2
	const shortestCut = 30 // Some programs cut a long title short.
	if len(title) >= shortestCut && strings.HasPrefix(key, title) {
		return true
	}
	if label, found := strings.CutSuffix(title, key); found {
		return len(label) <= longestNumber && len(label) < len(key)
	}
	label, found := strings.CutSuffix(key, title)
	if !found || len(label) > longestLabel {
		return false
	}
	words := strings.Fields(text)
	for i := range min(len(words), mostLabelWords) {
		if titleKey(strings.Join(words[:i+1], "")) == label {
			return isNumbering(words[i])
		}
	}
	// Chinese and Japanese put no space after a label.
	return strings.ContainsFunc(label, unicode.IsDigit) && strings.HasPrefix(titleKey(text), label)
}

// isNumbering reports whether a word is like "2.1", "B" or "IV.".
func isNumbering(word string) bool {
	word = strings.TrimRight(word, ".:)")
	return strings.ContainsFunc(word, unicode.IsDigit) || isRoman(word) || len(word) == 1 && ascii.IsUpper(word[0])
}
