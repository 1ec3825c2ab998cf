package layout

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"
)

// flow turns the lines of a page's columns into blocks.
type flow struct {
	// leading is the usual distance between baselines, in ems.
	leading float32
	blocks  []Block
	// open holds the lines of the paragraph, item or heading being read.
	open []*line
	// width is that of the present column's longest line.
	width float32
}

func (f *flow) addColumn(ctx context.Context, lines []line) {
	f.width = 0
	for i := range lines {
		f.width = max(f.width, lines[i].width())
	}
	for i := 0; i < len(lines) && ctx.Err() == nil; {
		l := &lines[i]
		for _, bookmark := range l.unplaced {
			f.add(Block{Kind: Heading, Level: bookmark.Level, Text: bookmark.Title})
		}
		continues := f.continues(lines, i)
		block, n := Block{}, 0
		// A line in mid-sentence may be all code, or have its spaces stretched.
		if !continues || endsSentence(f.last().text) || f.last().width() < 0.8*f.width {
			block, n = codeOrTable(lines[i:])
		}
		if n > 0 {
			f.add(block)
			i += n
			continue
		}
		if !continues {
			f.close()
		}
		f.open = append(f.open, l)
		i++
	}
}

// codeOrTable reads whichever takes more lines. Aligned code fits both, and is code.
func codeOrTable(lines []line) (Block, int) {
	listing, listed := code(lines)
	if grid, gridded := table(lines); gridded > listed {
		return grid, gridded
	}
	return listing, listed
}

func (f *flow) last() *line { return f.open[len(f.open)-1] }

// continues reports whether lines[i] goes on with the open block.
func (f *flow) continues(lines []line, i int) bool {
	if len(f.open) == 0 {
		return false
	}
	above, l := f.last(), &lines[i]
	if above.heading > 0 || l.heading > 0 {
		return l.continues
	}
	// Inline code is often smaller than the text around it.
	if !sameSize(above.size, l.size) && above.mono*2 < above.chars && l.mono*2 < l.chars || hasLeader(above.text) {
		return false
	}
	if isIndexEntry(l.text) && (isIndexEntry(above.text) || above.chars < 25) {
		return false
	}
	finished := endsSentence(above.text)
	inItem := isItem(f.open[0].text)
	if isItem(l.text) && (finished || inItem && l.left < f.open[0].left+l.size/2 ||
		strings.ContainsRune(bullets, firstRune(l.text)) || i+1 < len(lines) && isItem(lines[i+1].text)) {
		return false
	}
	midSentence := !finished && unicode.IsLower(firstRune(l.text))
	if i == 0 { // at the top of a column
		return above.width() > 0.8*f.width && (midSentence || !finished && isChineseOrJapanese(lastRune(above.text)) && isChineseOrJapanese(firstRune(l.text)))
	}

	size := max(above.size, l.size)
	leading := (above.base - l.base) / size
	if leading > max(1.17*f.leading, 1.25) && (!midSentence || leading > 1.35*f.leading) {
		return false
	}
	if above.isBold() != l.isBold() && !midSentence && above.bold*l.bold == 0 || hasWideGap(above) {
		return false
	}
	indent := (l.left - above.left) / size
	if finished && indent > wideGap && (len(f.open) > 1 || !inItem && above.right < l.right-size) || len(f.open) > 1 && indent < -wideGap && !midSentence && (finished || inItem) {
		return false
	}
	return !f.endsEarly(lines, i, midSentence)
}

// isIndexEntry reports whether a line is like "kettle, 212".
func isIndexEntry(text string) bool {
	term := strings.TrimRightFunc(text, unicode.IsDigit)
	return term != text && strings.HasSuffix(term, ", ") && strings.Count(term, " ") < 5
}

// hasWideGap reports whether a line has a gap that justification does not explain.
func hasWideGap(l *line) bool {
	n := len(l.cells)
	return n > 1 && l.cells[n-1].left-l.cells[n-2].right > 4*l.size && l.cells[n-1].width() < 8*l.size
}

// endsEarly reports whether the line above lines[i] was ended on purpose: the next
// word would have fitted on it.
func (f *flow) endsEarly(lines []line, i int, midSentence bool) bool {
	above, l := &lines[i-1], &lines[i]
	if midSentence && lastRune(above.text) == '-' {
		return false
	}
	// The margin is taken from nearby lines, since a quotation has its own.
	margin := max(above.right, l.right)
	if len(f.open) > 1 && i > 1 {
		margin = max(margin, lines[i-2].right)
	}
	if i+1 < len(lines) && l.base-lines[i+1].base < 1.17*f.leading*l.size {
		margin = max(margin, lines[i+1].right)
	}
	if margin-above.left < 0.4*f.width && (!midSentence || strings.Count(above.text, " ") < 3) && !above.isBold() {
		return true // a stack of short lines, such as an address
	}
	word, _, _ := strings.Cut(l.text, " ")
	needed := l.charWidth() * float32(utf8.RuneCountInString(word)+1)
	if strings.ContainsFunc(word, isChineseOrJapanese) {
		needed = 2 * l.size
	}
	slack := l.size
	if midSentence || !endsSentence(above.text) {
		slack = (margin - above.left) / 4
	}
	return margin-above.right > needed+slack
}

func (f *flow) add(block Block) {
	f.close()
	f.blocks = append(f.blocks, block)
}

// close ends the open block. Its lines stay apart until [joinLines].
func (f *flow) close() {
	if len(f.open) == 0 {
		return
	}
	first := f.open[0]
	block := Block{size: first.size, left: first.left, bold: true}
	texts := make([]string, len(f.open))
	for i, l := range f.open {
		texts[i] = shortenLeaders(l.text)
		block.bold = block.bold && l.isBold()
	}
	block.Text = strings.Join(texts, "\n")
	if first.heading > 0 {
		block.Kind, block.Level = Heading, first.heading
	} else if number, rest, found := cutMarker(block.Text); found {
		block.Kind, block.Number, block.Text = Item, number, rest
	}
	f.blocks, f.open = append(f.blocks, block), f.open[:0]
}

func (f *flow) finish() []Block {
	f.close()
	nestItems(f.blocks)
	return f.blocks
}
