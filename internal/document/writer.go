package document

import (
	"bytes"
	"slices"
	"sync"

	"github.com/safefetch/safefetch/internal/fault"
)

const (
	// Base URLs, merged cells and the prefixes of nested lines repeat what the
	// input says once. They may add freeRepeats bytes, and repeatsPerByte for each
	// byte of input. Past that, links lose their targets and merged cells are not
	// filled. Prefixes cannot be left out, so they may go on for freeRepeats more.
	freeRepeats    = 4 << 20
	repeatsPerByte = 4
	// maxOutput is the most Markdown in one document.
	maxOutput = 96 << 20
	maxLevel  = 6
	// maxPooled is the most output for which a Writer's buffers are kept.
	maxPooled = 1 << 20
)

// Writer builds a Document from a stream of calls. Text is always text: no
// argument can become Markdown structure or HTML. Calls may come in any order,
// elements with no content leave no trace, and no argument is kept.
//
// Inline content goes to the open block, which is a paragraph unless Heading
// said otherwise. Every call that concerns blocks ends the open one.
type Writer struct {
	out    []byte
	blocks []Block
	index  index

	inline inline
	// level is that of the open heading, or 0.
	level int
	// term says that the open block is a TermBlock.
	term  bool
	nest  nest
	table table
	base  base
	// page is the document's own URL, less its fragment.
	page string
	// ruled says that a rule is due before the next block.
	ruled bool
	// omitted and wanted are what MarkOmitted and Locate ask of the open block.
	omitted bool
	// defined says that EndDefinition was called since the last block.
	defined bool
	wanted  []*int

	hidden int
	// spare is how many more bytes may be repeated.
	spare int
}

var writers = sync.Pool{New: func() any { return new(Writer) }}

// NewWriter returns an empty Writer.
func NewWriter() *Writer {
	w := writers.Get().(*Writer)
	w.spare = freeRepeats
	return w
}

// Document ends all that is open and returns the result, with HiddenChars set.
// It fails with fault.TooComplex if the Markdown is out of all proportion to the
// input. The Writer must not be used afterwards.
func (w *Writer) Document() (*Document, error) {
	w.endAll()
	if w.overflowed() {
		return nil, fault.New(fault.TooComplex)
	}
	doc := &Document{Markdown: string(w.out), HiddenChars: w.hidden}
	if len(w.blocks) > 0 {
		doc.Blocks = slices.Clone(w.blocks)
	}
	if last := len(doc.Blocks) - 1; last >= 0 { // A table of one row may end the document, with no line end.
		doc.Blocks[last].Head = min(doc.Blocks[last].Head, int32(len(w.out)-doc.Blocks[last].Start))
	}
	w.index.fill(doc)
	w.release()
	return doc, nil
}

// Discard ends a Writer of which only Locate was wanted. It must not be used afterwards.
func (w *Writer) Discard() {
	w.endAll()
	w.release()
}

func (w *Writer) endAll() {
	for w.table.depth > 0 {
		w.EndTable()
	}
	w.Paragraph()
}

func (w *Writer) release() {
	if cap(w.out)+cap(w.index.text)+cap(w.inline.targets)+cap(w.table.cells) > maxPooled {
		return
	}
	w.inline.clear()
	*w = Writer{
		out: w.out[:0], blocks: w.blocks[:0], index: w.index.emptied(),
		inline: inline{buffers: w.inline.buffers}, table: w.table,
	}
	writers.Put(w)
}

func (w *Writer) overflowed() bool { return w.spare < -freeRepeats || len(w.out) > maxOutput }

// accept cleans a piece of input and credits its length.
func (w *Writer) accept(s string) string {
	w.spare += repeatsPerByte * len(s)
	s, removed := Visible(s)
	w.hidden += removed
	return s
}

// CountHidden adds to HiddenChars what the caller removed before writing.
func (w *Writer) CountHidden(chars int) { w.hidden += chars }

// afford reports whether n more bytes may be repeated, and if so counts them.
func (w *Writer) afford(n int) bool {
	if n > w.spare {
		return false
	}
	w.spare -= n
	return true
}

// MarkOmitted sets Omitted on the block that holds the next content.
func (w *Writer) MarkOmitted() { w.omitted = true }

// Locate sets *offset to that of the block that holds the next content, in code points, once that block is written.
func (w *Writer) Locate(offset *int) { w.wanted = append(w.wanted, offset) }

// Paragraph ends the open block, so that what follows starts a paragraph. In a
// table cell it starts a line.
func (w *Writer) Paragraph() {
	if w.table.depth > 0 {
		w.inline.separate(lineBreak)
		return
	}
	if len(w.inline.text) > 0 {
		text := w.inline.render(&w.index, false)
		if w.level > 0 {
			w.writeHeading(text)
		} else {
			w.writeParagraph(text)
		}
		w.inline.clear()
	}
	w.level, w.term = 0, false
}

// Heading starts a heading of level 1 to 6. Paragraph ends it.
func (w *Writer) Heading(level int) {
	w.Paragraph()
	if w.table.depth == 0 {
		w.level = min(max(level, 1), maxLevel)
	}
}

// Term starts a paragraph whose first line is a term to be defined.
func (w *Writer) Term() {
	w.Paragraph()
	w.term = w.table.depth == 0
}

// EndDefinition says that what follows does not belong to the last term.
func (w *Writer) EndDefinition() { w.defined = w.table.depth == 0 && w.nest.depth == 0 }

// Rule writes a thematic break, if it falls between two top-level blocks.
func (w *Writer) Rule() {
	w.Paragraph()
	w.ruled = w.ruled || w.nest.depth == 0 && w.table.depth == 0 && len(w.out) > 0
}

// MathBlock writes a displayed formula.
func (w *Writer) MathBlock(tex string) {
	if w.level > 0 || w.table.depth > 0 {
		w.Math(tex)
		return
	}
	w.Paragraph()
	w.formula(tex, displayMath)
	w.Paragraph()
}

func (w *Writer) writeHeading(text []byte) {
	w.startBlock(HeadingBlock, len(text))
	w.out = append(appendRepeat(w.out, '#', w.level), ' ')
	start := len(w.out)
	w.writeLine(text, 0, closingHashes(text), w.inline.marks)
	w.index.placeMarks(w.inline.marks, 0, true)
	if w.blocks[len(w.blocks)-1].Kind == HeadingBlock { // and not part of an item or a quote
		w.index.headings = append(w.index.headings, Span{int32(start), int32(len(w.out))})
	}
}

// writeLine writes the line that starts at the byte from of a rendered block, with a backslash before
// its byte escapeAt unless that is -1. It moves the line's marks to their places, and returns the later ones.
func (w *Writer) writeLine(line []byte, from, escapeAt int, marks []mark) []mark {
	if escapeAt >= 0 {
		marks = shift(marks, from+escapeAt, len(w.out)-from)
		w.out = append(append(w.out, line[:escapeAt]...), '\\')
		line, from = line[escapeAt:], from+escapeAt
	}
	marks = shift(marks, from+len(line), len(w.out)-from)
	w.out = append(w.out, line...)
	return marks
}

func (w *Writer) writeParagraph(text []byte) {
	kind := ParagraphBlock
	if w.term {
		kind = TermBlock
	}
	w.startBlock(kind, len(text))
	from, marks := 0, w.inline.marks
	for line := range bytes.SplitSeq(text, []byte("\n")) {
		if from > 0 {
			w.newLine(false)
		}
		marks = w.writeLine(line, from, blockMarker(line), marks)
		from += len(line) + len("\n")
	}
	w.index.placeMarks(w.inline.marks, 0, true)
	w.nest.afterParagraph = true
}

// startBlock writes all that comes before a block's own first character, and
// makes room for about size bytes of it.
func (w *Writer) startBlock(kind Kind, size int) {
	const forMarkup = 256
	w.out = grow(w.out, size+size/8+forMarkup)
	if w.ruled {
		w.ruled = false
		w.out = append(w.out, "\n\n"...)
		w.blocks = append(w.blocks, Block{Start: len(w.out), Kind: RuleBlock})
		w.out = append(w.out, "---"...)
	}
	if len(w.out) > 0 {
		if !w.nest.isTight() {
			w.newLine(true)
		}
		w.out = append(w.out, '\n')
	}
	switch outer := w.nest.outermost(); {
	case outer == nil || kind.hasHead():
		w.blocks = append(w.blocks, Block{Start: len(w.out), Kind: kind, Level: w.level})
	case outer.due || w.blocks[len(w.blocks)-1].Kind.hasHead():
		w.blocks = append(w.blocks, Block{Start: len(w.out), Kind: outer.kind()})
	}
	block := &w.blocks[len(w.blocks)-1]
	block.Omitted, w.omitted = block.Omitted || w.omitted, false
	block.AfterDefinition, w.defined = block.AfterDefinition || w.defined, false
	for _, offset := range w.wanted {
		*offset = CountChars(w.out[:block.Start])
	}
	w.wanted = nil
	w.index.place(block.Start)
	w.writePrefix(true)
	w.nest.afterParagraph = false
}

func (k Kind) hasHead() bool { return k == CodeBlock || k == TableBlock }

// endHead marks the line just written as the last of the block's Head.
func (w *Writer) endHead() {
	block := &w.blocks[len(w.blocks)-1]
	block.Head = int32(len(w.out) + len("\n") - block.Start)
}

// newLine starts another line inside the lists and quotes that have begun.
func (w *Writer) newLine(blank bool) {
	w.out = append(w.out, '\n')
	w.writePrefix(false)
	for blank && w.out[len(w.out)-1] == ' ' {
		w.out = w.out[:len(w.out)-1]
	}
}

func (w *Writer) writePrefix(begin bool) {
	if w.nest.depth == 0 || w.overflowed() {
		return
	}
	before := len(w.out)
	w.out = w.nest.appendPrefix(w.out, begin)
	w.spare -= len(w.out) - before
}

func appendRepeat(dst []byte, c byte, count int) []byte {
	for range count {
		dst = append(dst, c)
	}
	return dst
}

func longestRun[T string | []byte](text T, c byte) (longest int) {
	length := 0
	for i := range len(text) {
		length++
		if text[i] != c {
			length = 0
		}
		longest = max(longest, length)
	}
	return longest
}

// grow returns text with room for more bytes. It doubles, where append would add a quarter at a
// time and leave four times a large document's size as garbage.
func grow(text []byte, more int) []byte {
	if len(text)+more <= cap(text) {
		return text
	}
	return append(make([]byte, 0, max(2*len(text), len(text)+more)), text...)
}
