package layout

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	deepestHeading = 6
	// A heading is at most this many lines and bytes long.
	headingLines, headingBytes = 3, 300
	// mostBookmarks bounds the searches of one page.
	mostBookmarks = 100
)

// markHeadings finds the lines that the page's bookmarks name.
func markHeadings(columns [][]line, bookmarks []Bookmark) {
	if len(bookmarks) == 0 {
		return
	}
	var lines []*line
	var keys []string
	for _, column := range columns {
		for i := range column {
			lines, keys = append(lines, &column[i]), append(keys, titleKey(column[i].text))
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
				lines[i].heading, lines[i].continues = bookmark.Level, i > found.start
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
		if unicode.IsLetter(char) || unicode.IsDigit(char) {
			return unicode.ToLower(char)
		}
		return -1
	}, norm.NFKC.String(title))
}

// findTitle returns the lines that spell a title. A running head may spell it too,
// so it prefers those just below y, and then large type.
func findTitle(lines []*line, keys []string, title string, y float32) (best span) {
	bestScore := float32(math.Inf(-1))
	for start, l := range lines {
		key := ""
		for end := start; end < min(start+headingLines, len(lines)) && lines[end].heading == 0 && len(key) < len(title); end++ {
			key += keys[end]
			if keys[end] == "" || !spells(key, title, l.text) {
				continue
			}
			// A label on a line of its own, such as "Chapter 2", belongs with the title.
			score := min(l.size*1.5, lines[end].size) + float32(end-start)/10
			if l.isBold() {
				score++
			}
			if drop := y - l.base; drop > -l.size && drop < 5*l.size {
				score += 100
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
	const longestLabel = 14
	if label, found := strings.CutSuffix(title, key); found {
		return len(label) <= 5 && len(label) < len(key)
	}
	label, found := strings.CutSuffix(key, title)
	if !found || len(label) > longestLabel {
		return false
	}
	words := strings.Fields(text)
	for i := range min(len(words), 2) {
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
	return strings.ContainsFunc(word, unicode.IsDigit) || strings.Trim(word, "IVX") == "" || len(word) == 1 && unicode.IsUpper(rune(word[0]))
}

// headingsFromType makes headings of short blocks in large type, the largest first,
// unless bookmarks have already given the document an outline.
func headingsFromType(pages []Page) {
	const fewestBookmarks = 2
	var blocks []*Block
	bookmarked := 0
	bytesBySize := map[int]int{}
	for _, page := range pages {
		for i := range page.Blocks {
			switch b := &page.Blocks[i]; b.Kind {
			case Heading:
				bookmarked++
			case Paragraph, Item:
				blocks = append(blocks, b)
				bytesBySize[halfPoints(b.size)] += len(b.Text)
			}
		}
	}
	if bookmarked >= fewestBookmarks {
		return
	}
	body := 0
	for _, size := range slices.Sorted(maps.Keys(bytesBySize)) {
		if bytesBySize[size] > bytesBySize[body] {
			body = size
		}
	}
	blocks = slices.DeleteFunc(blocks, func(b *Block) bool { return !looksLikeHeading(b, body) })
	var sizes []int
	for _, b := range blocks {
		sizes = append(sizes, -halfPoints(b.size))
	}
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)
	for _, b := range blocks {
		if b.Kind == Item {
			b.Text = strconv.Itoa(b.Number) + ". " + b.Text
		}
		rank, _ := slices.BinarySearch(sizes, -halfPoints(b.size))
		b.Kind, b.Number, b.Level = Heading, 0, min(rank+1, deepestHeading)
	}
}

func halfPoints(size float32) int { return int(2*size + 0.5) }

func looksLikeHeading(b *Block, body int) bool {
	if len(b.Text) > headingBytes || strings.Count(b.Text, "\n") >= headingLines || b.Kind == Item && b.Number == 0 ||
		strings.Contains(b.Text, " … ") || len(b.Text) < 2 || !strings.ContainsFunc(b.Text, unicode.IsLetter) {
		return false
	}
	size := halfPoints(b.size)
	if size*100 >= body*114 {
		return true
	}
	// In about the body's size, it takes bold type and a number or capitals.
	first, _, _ := strings.Cut(b.Text, " ")
	labeled := b.Kind == Item || isNumbering(first) && len(first) < len(b.Text) && !unicode.IsDigit(lastRune(b.Text)) || b.Text == strings.ToUpper(b.Text)
	return b.bold && size*100 >= body*85 && (labeled || size > body) && !endsSentence(b.Text) && !strings.Contains(b.Text, "\n")
}
