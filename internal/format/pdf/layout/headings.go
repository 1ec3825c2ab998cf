package layout

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
)

const (
	deepestHeading = 6
	// A heading is at most this many lines and bytes long.
	headingLines, headingBytes = 3, 250
	// Type that is this many times the body's size is a heading by that alone.
	largeType = 1.14
	// titleType is larger than running heads, bylines and labels are set.
	titleType = 1.3
	// displayType is a heading even if it is a sentence, or stands in a figure.
	displayType = 1.5
	// A heading in bold or in color is at least bodyType times the body's size. With a number it may
	// be as small as numberedType, and in capitals as smallestType. From raisedType, its size is a sign too.
	smallestType, numberedType, bodyType, raisedType = 0.75, 0.85, 0.93, 1.04
	// openStep is the least distance between baselines, in ems, that sets a line apart from the one above.
	openStep = 1.7
)

// bodyStyle returns how the document's running text is set. References and notes can
// outweigh it, so it is the largest size that sets a good share of the sentences.
func bodyStyle(pages []Page) style {
	const proseWeight, leastShare = 4, 0.25
	weights, bySize, sentences := map[style]int{}, map[float32]int{}, map[float32]int{}
	total := 0
	for _, page := range pages {
		for i := range page.Blocks {
			b := &page.Blocks[i]
			weight := 0
			for text := range b.texts {
				weight += len(*text)
			}
			if b.Kind == Paragraph && b.lines > 1 && b.place == inBody && endsSentence(b.Text) {
				weight *= proseWeight
				sentences[b.style.size]++
			} else if b.Kind == Table || b.place == inFootnotes {
				weight /= proseWeight
			}
			if b.Kind != Heading && b.Kind != Picture {
				weights[b.style] += weight
				bySize[b.style.size] += weight
				total += weight
			}
		}
	}
	var body style
	for _, size := range slices.Sorted(maps.Keys(bySize)) {
		isRunningText := sentences[size] > 0 && float32(bySize[size]) >= leastShare*float32(total)
		if bySize[size] > bySize[body.size] || isRunningText {
			body.size = size
		}
	}
	best := 0
	for _, page := range pages { // in order, so that a tie always ends the same way
		for i := range page.Blocks {
			if s := page.Blocks[i].style; s.size == body.size && weights[s] > best {
				body, best = s, weights[s]
			}
		}
	}
	return body
}

// headingsFromType makes headings of the short blocks that are set off from the body.
func headingsFromType(ctx context.Context, pages []Page, body style) {
	var found, given []*Block
	for p := 0; p < len(pages) && ctx.Err() == nil; p++ {
		pages[p].Blocks = joinTitleLines(pages[p].Blocks, body)
		blocks := pages[p].Blocks
		for i := range blocks {
			if blocks[i].Kind == Heading {
				given = append(given, &blocks[i])
			} else if isHeading(blocks, i, body) {
				found = append(found, &blocks[i])
			}
		}
	}
	levels := headingLevels(found, given)
	for _, b := range found {
		if b.Kind == Item {
			b.Text = strconv.Itoa(b.Number) + ". " + b.Text
		}
		b.Kind, b.Number, b.Level = Heading, 0, levels[rankOf(b)]
	}
}

// joinTitleLines joins the lines of a title in large type, which end early or are centered and so were kept apart.
func joinTitleLines(blocks []Block, body style) []Block {
	const widestStep = 1.6 // ems
	joined := blocks[:0]
	for _, b := range blocks {
		if n := len(joined); n > 0 {
			last := &joined[n-1]
			isTitle := b.style.size >= largeType*body.size && b.Kind == Paragraph && last.lines+b.lines <= headingLines
			isAlike := b.style == last.style && b.Kind == last.Kind && b.place == last.place
			goesOn := b.spaceAbove < widestStep && !endsSentence(last.Text) && !isNumbered(&b)
			if isTitle && isAlike && goesOn {
				last.Text, last.lines, last.box = last.Text+"\n"+b.Text, last.lines+b.lines, last.box.Union(b.box)
				last.Links = append(last.Links, b.Links...)
				continue
			}
		}
		joined = append(joined, b)
	}
	return joined
}

// isHeading reports whether blocks[i] is one: by its size, or else by how it is set off from the block that follows.
func isHeading(blocks []Block, i int, body style) bool {
	b := &blocks[i]
	if !hasHeadingShape(b) || isInList(blocks, i) {
		return false
	}
	const (
		runningHeadShare            = 0.07 // of the page's height
		shortestSentence, mostLines = 7, 2 // words, and lines of a heading that is not both large and a phrase
	)
	size, next := b.style.size/body.size, textAfter(blocks, i)
	isRunningHead, isRunningFoot := b.fromEdge < runningHeadShare, next == nil && i > 0 && b.fromEdge < marginShare
	isSentence := strings.HasSuffix(b.Text, ".") && wordCount(b.Text) >= shortestSentence
	switch {
	case b.place == inFigure && size < displayType, (isRunningHead || isRunningFoot) && size < titleType:
		return false
	case next != nil && isKicker(b, next, body), i > 0 && isDateline(b, &blocks[i-1]):
		return false
	case size < titleType && !isNumbered(b) && isInRun(blocks, i):
		return false
	case size >= largeType:
		return !isSentence || size > displayType && b.lines <= mostLines
	case b.lines > mostLines || isSentence || size < smallestType:
		return false
	case next == nil: // Its section starts on the next page.
		return b.style.bold && !body.bold && isNumbered(b) && b.Kind != Item
	case next.place == inFigure:
		return false
	}
	return isSetOff(b, next, body)
}

// textAfter returns the block that follows blocks[i] past any pictures, or nil if only the page's foot does.
func textAfter(blocks []Block, i int) *Block {
	for j := i + 1; j < len(blocks) && blocks[j].place != inMargin; j++ {
		if blocks[j].Kind != Picture {
			return &blocks[j]
		}
	}
	return nil
}

// isInList reports whether a numbered block has the number before or after its own right beside it, as "2. Stir" under "1. Pour".
func isInList(blocks []Block, i int) bool {
	isItem := func(j int) bool {
		return j >= 0 && j < len(blocks) && blocks[j].Kind == Item && blocks[j].Number == blocks[i].Number+j-i
	}
	return blocks[i].Kind == Item && (isItem(i-1) && blocks[i].Number > 1 || isItem(i+1))
}

// isInRun reports whether a block is one of three in a row in one style, as the authors under a title are.
func isInRun(blocks []Block, i int) bool {
	isAlike := func(j int) bool {
		exists := j >= 0 && j < len(blocks)
		return exists && blocks[j].Kind == Paragraph && blocks[j].style == blocks[i].style && !blocks[j].isMixed
	}
	isFirst, isMiddle, isLast := isAlike(i+1) && isAlike(i+2), isAlike(i-1) && isAlike(i+1), isAlike(i-2) && isAlike(i-1)
	return isFirst || isMiddle || isLast
}

// isKicker reports whether a block is a small line over a title, such as a series' name.
func isKicker(b, title *Block, body style) bool {
	const muchLarger, farthestTitle = 1.2, 3 // times its size, and ems below it
	isLarger := title.style.size >= muchLarger*b.style.size && title.style.size > titleType*body.size
	namesPart := isNumbered(b) || unicode.IsDigit(lastRune(b.Text)) // "Chapter 2"
	return isLarger && title.spaceAbove < farthestTitle && hasHeadingShape(title) && !namesPart
}

// isDateline reports whether a block is like "June 2023", under a title.
func isDateline(b, title *Block) bool {
	const mostWords = 3
	return document.IsYear(lastWord(b.Text)) && wordCount(b.Text) <= mostWords && title.style.size > b.style.size
}

// isSetOff reports whether a block of about the body's size is a heading of the next, by its weight, color or font.
func isSetOff(b, next *Block, body style) bool {
	size, numbered, capitals := b.style.size/body.size, isNumbered(b), isCapitals(b.Text)
	mayBeSmaller := capitals && b.lines == 1 || numbered && size >= numberedType
	if isLargeEnough := size >= bodyType || mayBeSmaller; !isLargeEnough {
		return false
	}
	if !numbered && (opensRun(b, next) || strings.HasSuffix(b.Text, ".")) {
		return false
	}
	isPlainLine := b.lines == 1 && !b.isMixed && b.Links == nil
	standsApart := b.spaceAbove > openStep && isPlainLine && !strings.HasSuffix(b.Text, ":")
	isPlainItem := b.Kind == Item && !capitals && b.style.font == body.font // "3. Stir"
	switch {
	case b.style.bold && !body.bold:
		return true
	case !standsApart || isPlainItem || next.Kind == Table:
		return false
	case b.style.color != body.color && b.style.color.isVivid(), capitals && next.lines > 1:
		return true
	}
	leadsProse := next.style.size == body.size && next.lines > 1 && next.spaceAbove <= b.spaceAbove
	isOtherFont := b.style.font != body.font && !b.style.italic
	isSubsection := numbered && (sectionDepth(b) > 0 || b.style.italic) // "2.1 Tools"
	return leadsProse && (size > raisedType || isOtherFont || isSubsection)
}

// opensRun reports whether the next block goes on in the same style, as bold lines do in a list of names or a notice.
func opensRun(b, next *Block) bool {
	isPlainText := !next.isMixed && next.Kind != Table && next.Kind != Heading && !isNumbered(next)
	return next.style == b.style && isPlainText && next.spaceAbove < openStep
}

// sectionDepth is 0 for "2 Methods", and 1 for "2.1 Tools".
func sectionDepth(b *Block) int { return strings.Count(strings.TrimRight(firstWord(b.Text), "."), ".") }

// hasHeadingShape reports whether a block's place and words would do for a heading.
func hasHeadingShape(b *Block) bool {
	isText := b.Kind == Paragraph || b.isNumberedItem()
	isPhrase := !b.isFormula && !b.hasGap
	isContent := !b.isArtifact && (b.place == inBody || b.place == inFigure)
	isShort := b.lines <= headingLines && len(b.Text) <= headingBytes
	return isText && isPhrase && isContent && isShort && readsAsTitle(b.Text)
}

func (b *Block) isNumberedItem() bool { return b.Kind == Item && b.Number > 0 }

// readsAsTitle is false of "12 kg", "and so it ends", "Table 2: Costs", a list of authors, an address and a quotation.
func readsAsTitle(text string) bool {
	const fewestLetters, mostCommas, longestLowerCase = 2, 3, 3 // the last in words
	letters := countFunc([]rune(text), unicode.IsLetter)
	isWords := letters >= fewestLetters && !isFigure(text) || letters > 0 && document.IsChineseOrJapanese(firstRune(text))
	isCutOff := strings.ContainsRune(",;-", lastRune(text)) || unicode.IsLower(firstRune(text)) && wordCount(text) > longestLowerCase
	isByline := strings.Count(text, ",") > mostCommas || ascii.ContainsAny(text, "@", "://")
	isAside := strings.ContainsRune(`“"(*`, firstRune(text))
	return isWords && !isCutOff && !isByline && !isAside && !isCaption(text)
}

// isNumbered reports whether a block opens like "2.1 Methods" or "IV. Results".
func isNumbered(b *Block) bool {
	first := firstWord(b.Text)
	isArticle := first == "A" || first == "I"
	hasTitle := len(first) < len(b.Text)
	return b.isNumberedItem() || isNumbering(first) && hasTitle && !isArticle
}

func isCapitals(text string) bool {
	const fewestLetters = 4
	return !strings.ContainsFunc(text, unicode.IsLower) && countFunc([]rune(text), unicode.IsUpper) >= fewestLetters
}

// isCaption reports whether text opens like "Table 2:", "Fig. 3" or "Source:".
func isCaption(text string) bool {
	word := firstWord(text)
	label := strings.ToLower(strings.TrimRight(word, ".:0123456789"))
	if label == "source" || label == "sources" {
		return strings.HasSuffix(word, ":")
	}
	labels := []string{
		"table", "tab", "figure", "fig", "chart", "diagram", "graph", "exhibit",
		"tabelle", "abbildung", "abb", "tableau", "tabla", "tabela", "tabella", "figura", "таблица", "рис", "表", "图", "図",
	}
	if !slices.Contains(labels, label) {
		return false
	}
	number := firstWord(strings.TrimSpace(text[len(word):]))
	return strings.ContainsAny(word, ":0123456789") || number != "" && isNumbering(number)
}

// rank orders headings: by size, then bold before plain, then "2" before "2.1".
type rank struct {
	size         float32
	plain, depth int
}

func rankOf(b *Block) rank {
	r := rank{size: b.style.size}
	if !b.style.bold {
		r.plain = 1
	}
	if isNumbered(b) && b.Kind != Item {
		r.depth = sectionDepth(b)
	}
	return r
}

// headingLevels gives each rank the level that bookmarks or tags give it, or else one under the rank above.
func headingLevels(found, given []*Block) map[rank]int {
	levels := map[rank]int{}
	for _, b := range given {
		if r := rankOf(b); b.lines > 0 && (levels[r] == 0 || b.Level < levels[r]) {
			levels[r] = b.Level
		}
	}
	ranks := slices.Collect(maps.Keys(levels))
	for _, b := range found {
		ranks = append(ranks, rankOf(b))
	}
	slices.SortFunc(ranks, func(a, b rank) int { return cmp.Or(cmp.Compare(b.size, a.size), a.plain-b.plain, a.depth-b.depth) })
	above := 0
	for _, r := range slices.Compact(ranks) {
		above = cmp.Or(levels[r], min(above+1, deepestHeading))
		levels[r] = above
	}
	return levels
}
