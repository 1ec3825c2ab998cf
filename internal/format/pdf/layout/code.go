package layout

import (
	"math"
	"strings"
	"unicode/utf8"
)

// code reads monospaced lines from the start of lines, with their indentation and
// blank lines, and returns how many it took.
func code(lines []line) (Block, int) {
	n := 0
	for ; n < len(lines); n++ {
		l := &lines[n]
		// Comments and placeholders are often set in another font.
		mixed := n > 0 && l.opensMono && (l.mono*2 > l.chars || containsAny(l.text, "#", "//")) &&
			lines[n-1].base-l.base < 1.4*l.size && l.left > lines[0].left-l.size/2
		if l.heading > 0 || (!l.isMono() || isItem(l.text) && !l.opensMono) && !mixed || n > 0 && (l.unplaced != nil || lines[n-1].base-l.base > 4*l.size) {
			break
		}
	}
	if n == 0 {
		return Block{}, 0
	}
	lines = lines[:n]
	margin, leading, longest := lines[0].left, 1.5*lines[0].size, &lines[0].cells[0]
	for i := range lines {
		margin = min(margin, lines[i].left)
		if i > 0 {
			leading = max(min(leading, lines[i-1].base-lines[i].base), lines[i].size)
		}
		if cell := &lines[i].cells[0]; cell.mono == cell.chars && cell.chars > longest.chars {
			longest = cell
		}
	}
	const widestGap = 100
	pitch := max(longest.charWidth(), 0.3*longest.size)
	var text strings.Builder
	for i := range lines {
		if i > 0 {
			text.WriteByte('\n')
			if lines[i-1].base-lines[i].base > 1.6*leading {
				text.WriteByte('\n')
			}
		}
		column := 0
		for j, cell := range lines[i].cells {
			gap := min(max(int(math.Round(float64((cell.left-margin)/pitch)))-column, min(j, 1)), widestGap)
			text.WriteString(strings.Repeat(" ", gap))
			text.WriteString(cell.text)
			column += gap + utf8.RuneCountInString(cell.text)
		}
	}
	return Block{Kind: Code, Text: text.String()}, n
}
