package layout

import (
	"context"
	"strings"
)

// flow turns the lines of a page's columns into blocks.
type flow struct {
	// leading is the usual distance between baselines, in ems.
	leading float32
	blocks  []Block
	// open holds the lines of the paragraph, item or heading being read.
	open []*line
	// width is that of the present column's longest line, and art what is drawn around it.
	width float32
	art   *artwork
	// lastTag is that of the last block.
	lastTag *Tag
	// nested says that the present column is one of several texts side by side.
	nested bool
}

func (f *flow) addColumn(ctx context.Context, c column) {
	lines := c.lines
	f.width, f.art = max(c.width, longestWidth(lines)), c.art
	for i := range lines {
		lines[i].spaceAbove = farthest
		if i > 0 && lines[i-1].table == nil {
			lines[i].spaceAbove = (lines[i-1].base - lines[i].base) / lines[i].size
		}
	}
	// The lines before tried were aligned but no table. They are not tried again, so that time is linear.
	tried := 0
	for i := 0; i < len(lines) && ctx.Err() == nil; {
		l := &lines[i]
		for _, bookmark := range l.unplaced {
			f.add(Block{Kind: Heading, Level: bookmark.Level, Text: bookmark.Title}, l)
		}
		if l.table != nil {
			f.add(Block{Kind: Table, Rows: l.table}, l)
			i++
			continue
		}
		continues := f.continues(lines, i)
		// A line in mid-sentence may be all code, or have its spaces stretched.
		midParagraph := continues && !endsSentence(f.last().text) && f.last().width() >= fullLine*f.width
		if !midParagraph && l.place != inFootnotes && l.place != inMargin {
			listing, listed := code(lines[i:])
			if i >= tried {
				tried = i + alignedLines(lines[i:])
				// Aligned code fits both, and is code.
				if tried-i > listed && f.addAligned(ctx, lines[i:tried]) {
					i = tried
					continue
				}
			}
			if listed > 0 {
				f.add(listing, l)
				i += listed
				continue
			}
		}
		if !continues {
			f.close()
		}
		f.open = append(f.open, l)
		i++
	}
}

// addAligned adds lines that keep to columns, and reports whether they were a table,
// a table of contents, or texts side by side.
func (f *flow) addAligned(ctx context.Context, lines []line) bool {
	g := gridOf(lines, f.art)
	switch {
	case len(g.gutters) == 0:
		return false
	case g.isContents():
		f.addContents(g)
	case g.areTextsSideBySide() && !f.nested:
		f.addSideBySide(ctx, g)
	case g.isAlignedTable(f.art):
		f.add(Block{Kind: Table, Rows: g.cells()}, &lines[0])
	default:
		return false
	}
	return true
}

// addContents adds each entry as a paragraph, such as "Preface … 3".
func (f *flow) addContents(g *grid) {
	for _, row := range g.rows {
		var title []string
		block, page := Block{}, ""
		for i := row.start; i < row.end; i++ {
			for _, cell := range g.lines[i].cells {
				block.Links = append(block.Links, cell.links...)
				if isLast := g.columnsOf(&cell).start == len(g.gutters); isLast {
					page += " … " + cell.text
				} else {
					title = append(title, withoutLeader(cell.text))
				}
			}
		}
		block.Text = strings.Join(title, "\n") + page
		g.lines[row.start].place = inContents
		f.add(block, &g.lines[row.start])
	}
}

// addSideBySide reads each of the grid's columns by itself.
func (f *flow) addSideBySide(ctx context.Context, g *grid) {
	columns := make([][]line, len(g.gutters)+1)
	for i := range g.lines {
		for _, cell := range g.lines[i].cells {
			at := g.columnsOf(&cell).start
			columns[at] = append(columns[at], lineOf([]fragment{cell}))
		}
	}
	width := f.width
	f.nested = true
	for i, lines := range columns {
		if i > 0 {
			f.close()
		}
		f.addColumn(ctx, column{lines: lines, art: f.art})
	}
	f.close()
	f.width, f.nested = width, false
}

func (f *flow) last() *line { return f.open[len(f.open)-1] }

// add ends the open block, and adds one that starts at a line.
func (f *flow) add(block Block, first *line) {
	f.close()
	f.blocks = append(f.blocks, f.placed(block, first))
}

func (f *flow) placed(block Block, first *line) Block {
	page := f.art.page
	block.box, block.style, block.place, block.spaceAbove = first.box(), first.style(), first.place, first.spaceAbove
	block.isArtifact = first.tag != nil && first.tag.Artifact
	block.fromEdge = min(page.Top-first.base, first.base-page.Bottom) / max(page.Height(), 1)
	block.reachesFoot = reachesFoot(block.Rows, page)
	return block
}

// close ends the open block. Its lines stay apart until [joinLines].
func (f *flow) close() {
	if len(f.open) == 0 {
		return
	}
	const (
		leastMath = 1.0 / 3 // of a formula's characters
		mostParts = 2       // of a line with no gap, such as a number and a title
		mostPlain = 1       // characters of a bold line, such as a note's mark
	)
	first := f.open[0]
	block := f.placed(Block{lines: len(f.open)}, first)
	block.isFormula = first.isFormula() || share(first.math, first.chars) > leastMath
	block.hasGap = hasWideGap(first) || len(first.cells) > mostParts
	texts := make([]string, len(f.open))
	for i, l := range f.open {
		texts[i] = shortenLeaders(l.text)
		block.Links = append(block.Links, l.links...)
		block.style.bold = block.style.bold && l.isBold() && l.chars-l.bold <= mostPlain
		block.isMixed = block.isMixed || l.isMixed() || l.font != first.font || l.color != first.color
		if isInFirstColumn := l.base < block.box.Bottom+l.size; isInFirstColumn {
			block.box = block.box.Union(l.box())
		}
	}
	block.Text = strings.Join(texts, "\n")
	if hasLeader(first.text) {
		block.place = inContents
	}
	number, rest, isMarked := cutMarker(block.Text)
	switch {
	case first.heading > 0:
		block.Kind, block.Level = Heading, first.heading
	case isMarked:
		block.Kind, block.Number, block.Text = Item, number, rest
	case first.tag != nil && first.tag.OpensItem && first.tag != f.lastTag && !isMarker(firstWord(block.Text)):
		block.Kind = Item // whose bullet is drawn, and no glyph
	}
	f.blocks, f.open, f.lastTag = append(f.blocks, block), f.open[:0], first.tag
}

func (f *flow) finish() []Block {
	f.close()
	nestItems(f.blocks)
	return f.blocks
}
