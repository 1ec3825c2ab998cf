package layout

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
)

// fullLine is the share of its column's width that a line fills when its paragraph goes on.
const fullLine = 0.8

// paragraphStep is how many times the usual leading sets a line apart from the paragraph above.
const paragraphStep = 1.17

// continues reports whether lines[i] goes on with the open block.
func (f *flow) continues(lines []line, i int) bool {
	if len(f.open) == 0 {
		return false
	}
	above, l := f.last(), &lines[i]
	finished := endsSentence(above.text)
	midSentence := !finished && unicode.IsLower(firstRune(l.text))
	passesFigure := midSentence && (above.place == inFigure || l.place == inFigure) // as a paragraph's short last line may
	changesTag := above.tag != nil && l.tag != nil && above.tag != l.tag
	switch {
	case above.heading > 0 || l.heading > 0:
		return l.continues
	case above.place != l.place && !passesFigure, l.place == inMargin:
		return false
	case changesSize(above, l), hasLeader(above.text), f.startsEntry(lines, i):
		return false
	case i == 0: // at the top of a column
		hasNoCase := document.IsChineseOrJapanese(lastRune(above.text)) && document.IsChineseOrJapanese(firstRune(l.text))
		runsOn := midSentence || !finished && hasNoCase
		return runsOn && above.width() > fullLine*f.width
	case changesTag && (!midSentence || l.tag.OpensItem):
		return false
	case !midSentence && changesStyle(above, l), hasWideGap(above):
		return false
	}
	return !f.isSpacedApart(above, l, midSentence) && !f.isIndentedApart(above, l, midSentence) && !f.endsEarly(lines, i, midSentence)
}

// changesSize allows for inline code, which is often smaller than the text around it.
func changesSize(above, l *line) bool {
	isMostlyText := func(l *line) bool { return isMost(l.chars-l.mono, l.chars) }
	return !sameSize(above.size, l.size) && isMostlyText(above) && isMostlyText(l)
}

// changesStyle reports whether a line is set off from the next, as a heading in bold or in color is from its paragraph.
func changesStyle(above, l *line) bool {
	if above.isBold() != l.isBold() && (above.bold == 0 || l.bold == 0) {
		return true
	}
	const shorter = 3 // ems
	isShort := above.right < l.right-shorter*l.size
	isInOneStyle := !above.isMixed() && above.links == nil
	standsOut := above.color != l.color || above.isBold() && !l.isBold()
	return isShort && isInOneStyle && standsOut
}

// startsEntry reports whether lines[i] opens an item, a footnote, a caption or an entry of an index.
func (f *flow) startsEntry(lines []line, i int) bool {
	const shortEntry = 25 // characters
	first, above, l := f.open[0], f.last(), &lines[i]
	finished := endsSentence(above.text)
	switch {
	case isIndexEntry(l.text) && (isIndexEntry(above.text) || above.chars < shortEntry):
		return true
	case l.place == inFootnotes && opensWithNumber(l.text):
		previous, _ := cutNoteNumber(first.text)
		number, _ := cutNoteNumber(l.text)
		return number == previous+1 || len(l.cells) > 1 || isSuperscript(firstRune(l.text))
	case areLineNumbers(firstWord(above.text), firstWord(l.text)):
		return true
	case !opensItem(l.text):
		return false
	}
	// "...on page / 12. Then" wraps, and opens no item.
	isNextItem := opensItem(first.text) && l.left < first.left+l.size/2
	hasBullet := strings.ContainsRune(bullets, firstRune(l.text))
	precedesItem := i+1 < len(lines) && opensItem(lines[i+1].text)
	return finished || isNextItem || hasBullet || precedesItem
}

// isSpacedApart reports whether there is more room above a line than within a paragraph.
func (f *flow) isSpacedApart(above, l *line, midSentence bool) bool {
	const leastStep, midSentenceStep = 1.25, 1.35 // ems, and times the usual leading
	leading := (above.base - l.base) / max(above.size, l.size)
	return leading > max(paragraphStep*f.leading, leastStep) && (!midSentence || leading > midSentenceStep*f.leading)
}

// isIndentedApart reports whether a line's indent starts a paragraph, or its lack of one an entry with a hanging indent.
func (f *flow) isIndentedApart(above, l *line, midSentence bool) bool {
	indent := (l.left - above.left) / max(above.size, l.size)
	finished, inItem, isLater := endsSentence(above.text), opensItem(f.open[0].text), len(f.open) > 1
	if indent > wideGap {
		return finished && (isLater || !inItem && above.right < l.right-l.size)
	}
	endsHanging := indent < -wideGap && isLater
	return endsHanging && !midSentence && (finished || inItem)
}

// isIndexEntry reports whether a line is like "kettle, 212".
func isIndexEntry(text string) bool {
	const mostWords = 5
	term := strings.TrimRightFunc(text, unicode.IsDigit)
	return term != text && strings.HasSuffix(term, ", ") && wordCount(term) <= mostWords
}

// hasWideGap reports whether a line has a gap that justification does not explain, as before an equation's number.
func hasWideGap(l *line) bool {
	const leastGap, widestLabel = 4, 8 // ems
	n := len(l.cells)
	return n > 1 && l.cells[n-1].left-l.cells[n-2].right > leastGap*l.size && l.cells[n-1].width() < widestLabel*l.size
}

// endsEarly reports whether the line above lines[i] was ended on purpose: the next
// word would have fitted on it.
func (f *flow) endsEarly(lines []line, i int, midSentence bool) bool {
	const (
		shortLine, fewWords = 0.4, 3 // of the column's width, and on such a line
		raggedShare         = 0.25   // of its width, by which a line in mid-sentence may fall short
		unspacedWord        = 2      // ems, in Chinese and Japanese
	)
	above, l := &lines[i-1], &lines[i]
	if midSentence && lastRune(above.text) == '-' {
		return false
	}
	// The margin is taken from nearby lines, since a quotation has its own.
	margin := max(above.right, l.right)
	if len(f.open) > 1 && i > 1 {
		margin = max(margin, lines[i-2].right)
	}
	if i+1 < len(lines) && l.base-lines[i+1].base < paragraphStep*f.leading*l.size {
		margin = max(margin, lines[i+1].right)
	}
	isShort := margin-above.left < shortLine*f.width
	if isShort && (!midSentence || wordCount(above.text) <= fewWords) && !above.isBold() {
		return true // a stack of short lines, such as an address
	}
	word := firstWord(l.text)
	needed := l.charWidth() * float32(utf8.RuneCountInString(word)+1)
	if strings.ContainsFunc(word, document.IsChineseOrJapanese) {
		needed = unspacedWord * l.size
	}
	ragged := l.size
	if !endsSentence(above.text) {
		ragged = raggedShare * (margin - above.left)
	}
	return margin-above.right > needed+ragged
}

// areLineNumbers reports whether two words count on, as at the start of an algorithm's lines.
func areLineNumbers(above, below string) bool {
	if !unicode.IsDigit(firstRune(above)) {
		return false
	}
	number, err := strconv.Atoi(strings.TrimSuffix(above, ":"))
	return err == nil && strings.TrimSuffix(below, ":") == strconv.Itoa(number+1)
}
