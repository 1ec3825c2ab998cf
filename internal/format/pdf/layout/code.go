package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/ascii"
)

// code reads monospaced lines from the start of lines, with their indentation and
// blank lines, and returns how many it took.
func code(lines []line) (Block, int) {
	n := 0
	for n < len(lines) && isCode(lines, n) {
		n++
	}
	if n == 0 {
		return Block{}, 0
	}
	const (
		widestLeading, narrowestPitch = 1.5, 0.3 // ems
		blankLine                     = 1.6      // times the leading
		widestGap                     = 100      // spaces
	)
	lines = lines[:n]
	margin, leading, longest := lines[0].left, widestLeading*lines[0].size, &lines[0].cells[0]
	for i := range lines {
		margin = min(margin, lines[i].left)
		if i > 0 {
			leading = max(min(leading, lines[i-1].base-lines[i].base), lines[i].size)
		}
		if cell := &lines[i].cells[0]; cell.mono == cell.chars && cell.chars > longest.chars {
			longest = cell
		}
	}
	pitch := max(longest.charWidth(), narrowestPitch*longest.size)
	var text strings.Builder
	for i := range lines {
		if i > 0 {
			text.WriteByte('\n')
			if skipsLine := lines[i-1].base-lines[i].base > blankLine*leading; skipsLine {
				text.WriteByte('\n')
			}
		}
		column := 0
		for j, cell := range lines[i].cells {
			gap := min(max(rounded((cell.left-margin)/pitch)-column, min(j, 1)), widestGap)
			text.WriteString(strings.Repeat(" ", gap))
			text.WriteString(cell.text)
			column += gap + utf8.RuneCountInString(cell.text)
		}
	}
	return Block{Kind: Code, Text: text.String()}, n
}

// isCode reports whether lines[i] belongs to a listing that starts at lines[0].
func isCode(lines []line, i int) bool {
	const nextLine, widestBreak = 1.4, 4 // ems
	l := &lines[i]
	isMonoItem := isItem(l.text) && !l.opensMono // "• fopen", with the bullet in the text's font
	switch {
	case l.heading > 0 || l.table != nil:
		return false
	case slices.ContainsFunc(l.links, func(link Link) bool { return link.IsStruck }):
		return false // A listing cannot show that the 3 of "x = 3 4" is struck out.
	case i == 0:
		return l.isMono() && !isMonoItem
	}
	drop := lines[i-1].base - l.base
	if l.unplaced != nil || drop > widestBreak*l.size {
		return false
	}
	// Comments and placeholders are often set in another font, as in "n++ // count it".
	isMixed := l.opensMono && (l.isMostlyMono() || ascii.ContainsAny(l.text, "#", "//"))
	followsOn := drop < nextLine*l.size && l.left > lines[0].left-l.size/2
	return l.isMono() && !isMonoItem || isMixed && followsOn
}
