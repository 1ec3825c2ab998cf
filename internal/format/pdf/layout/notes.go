package layout

import (
	"slices"
	"strconv"
	"strings"
)

// notesLast moves the footnotes under each column to after all columns, so that a sentence
// which runs on from one column to the next is not cut by them.
func notesLast(columns [][]line, bodySize float32, art *artwork) [][]line {
	var body, notes [][]line
	for _, lines := range columns {
		start := firstNoteLine(lines, bodySize, art)
		for i := start; i < len(lines); i++ {
			lines[i].place = inFootnotes
		}
		if start > 0 {
			body = append(body, lines[:start])
		}
		if start < len(lines) {
			notes = append(notes, lines[start:])
		}
	}
	// What stands under all the notes, such as a running foot, stays after them.
	at := len(body)
	for at > 0 && len(notes) > 0 && !slices.ContainsFunc(notes, func(n []line) bool { return n[len(n)-1].base < body[at-1][0].base }) {
		at--
	}
	return slices.Insert(body, at, notes...)
}

// firstNoteLine returns where a column's footnotes start, or its length. They are the lines in small type at
// the foot of the page, from a short rule or from the first that opens with a number.
func firstNoteLine(lines []line, bodySize float32, art *artwork) int {
	const (
		footShare  = 0.25 // of the page's height
		largerType = 1.02 // times the last line's size
		mostParts  = 2    // a number and its text
	)
	last := &lines[len(lines)-1]
	if isLow := last.base < art.page.Bottom+footShare*art.page.Height(); !isLow {
		return len(lines)
	}
	start, numbered := len(lines), false
	for i, l := range slices.Backward(lines) {
		isBodyText := l.size > largerType*last.size && l.size > smallType*bodySize && !isNoteNumber(l.text)
		if l.table != nil || l.place != inBody || isBodyText {
			break
		}
		opensNote := opensWithNumber(l.text) && !isFigure(l.text) && len(l.cells) <= mostParts
		numbered = numbered || opensNote
		if numbered && art.hasNoteRuleOver(&l) {
			return i
		}
		if opensNote && (l.size < smallType*bodySize || isSuperscript(firstRune(l.text))) {
			start = i
		}
	}
	return start
}

// hasNoteRuleOver reports whether the short rule that parts footnotes from the body stands over the start of a line.
func (a *artwork) hasNoteRuleOver(l *line) bool {
	const (
		shortest, longest      = 20, 220 // points
		highest, deepestIndent = 2.2, 4  // ems
	)
	return slices.ContainsFunc(between(a.across, l.base, l.base+highest*l.size), func(r rule) bool {
		return r.from < l.left+l.size && r.from > l.left-deepestIndent*l.size && r.length() > shortest && r.length() < longest
	})
}

// isNoteNumber reports whether a word is like "15", "15." or "¹⁵".
func isNoteNumber(word string) bool {
	_, rest := cutNoteNumber(word)
	return rest == "" && word != ""
}

// cutNoteNumber splits "¹⁵See" or "15. See" into 15 and "See". The number is 0 if text opens with none.
func cutNoteNumber(text string) (number int, rest string) {
	if raised := text[:len(text)-len(strings.TrimLeftFunc(text, isSuperscript))]; raised != "" {
		return SuperscriptNumber(raised), strings.TrimLeft(text[len(raised):], " \n")
	}
	word := firstWord(text)
	const numberBits = 10 // up to 1,023, which leaves out years
	n, err := strconv.ParseUint(strings.TrimSuffix(word, "."), 10, numberBits)
	if err == nil {
		return int(n), strings.TrimLeft(text[len(word):], " \n")
	}
	return 0, text
}

// markNotes makes a Note of each numbered footnote that a superscript on the page refers to.
func markNotes(blocks []Block) {
	isNote := func(b Block) bool { return b.place == inFootnotes }
	if !slices.ContainsFunc(blocks, isNote) {
		return
	}
	marks := map[int]bool{}
	for i := range blocks {
		if !isNote(blocks[i]) {
			for text := range blocks[i].texts {
				for _, mark, rest := CutMark(*text); mark != ""; _, mark, rest = CutMark(rest) {
					marks[SuperscriptNumber(mark)] = true
				}
			}
		}
	}
	for i := range blocks {
		b := &blocks[i]
		number, rest := cutNoteNumber(b.Text)
		if b.Kind == Item {
			number, rest = b.Number, b.Text
		}
		isText := b.Kind != Table && b.Kind != Heading && rest != ""
		isCited := number > 0 && marks[number]
		if isNote(*b) && isText && isCited {
			b.Kind, b.Number, b.Text, b.Level = Note, number, rest, 0
			delete(marks, number)
		}
	}
}

func opensWithNumber(text string) bool {
	number, _ := cutNoteNumber(text)
	return number > 0
}
