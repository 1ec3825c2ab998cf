package document

import (
	"strings"
	"unicode/utf8"
)

const (
	// maxNoteLabel is the most bytes in a footnote's label.
	maxNoteLabel = 16
	// noteIndent is the indentation of a footnote's later lines.
	noteIndent = 4
)

// NoteMark writes the mark of a footnote, such as [^1], against the text before it.
// Of the label it keeps letters, digits, hyphens and signs such as †.
func (w *Writer) NoteMark(label string) {
	if w.inline.due != lineBreak {
		w.inline.due = joined
	}
	w.add("[^"+noteLabel(label)+"]", noteRun, piece{})
}

// StartNote starts the footnote of that label, as "[^1]: text". It may hold any
// blocks. The caller keeps labels unique, and chooses where notes stand.
func (w *Writer) StartNote(label string) {
	w.push(container{note: "[^" + noteLabel(label) + "]: ", due: true})
	if w.nest.excess > 0 { // In a cell, or nested too deep, it is a line like any other.
		w.inline.marker = "[^" + noteLabel(label) + "] "
	}
}

// EndNote ends the footnote that StartNote began.
func (w *Writer) EndNote() { w.pop() }

func noteLabel(label string) string {
	var kept strings.Builder
	for _, r := range label {
		if r == '*' {
			r = '∗' // Two marks with asterisks would emphasise the text between them.
		}
		if isLabelRune(r) && kept.Len()+utf8.RuneLen(r) <= maxNoteLabel {
			kept.WriteRune(r)
		}
	}
	if kept.Len() == 0 {
		return "note"
	}
	return kept.String()
}

func isLabelRune(r rune) bool {
	return IsWordRune(r) && !isInvisible(r) || strings.ContainsRune("-∗†‡§¶", r)
}

// noteMarkLength returns the length of the mark, such as [^1], that text starts with, or 0.
func noteMarkLength(text []byte) int {
	const opening = len("[^")
	if len(text) <= opening || text[0] != '[' || text[1] != '^' {
		return 0
	}
	for i, r := range string(text[opening:min(len(text), opening+maxNoteLabel+1)]) {
		if r == ']' && i > 0 {
			return opening + i + 1
		}
		if !isLabelRune(r) {
			break
		}
	}
	return 0
}
