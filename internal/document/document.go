// Package document holds what every format is converted to: Markdown with the
// positions of its blocks, links and pictures, and the one writer that produces it.
package document

// Document is a converted page, file or text. It is not changed once built, so
// calls may share it, and it holds no reference to its source's bytes.
type Document struct {
	// Markdown is valid UTF-8.
	Markdown string
	Syntax   Syntax
	// Blocks are in order, and the first starts at 0 unless Markdown is empty.
	Blocks []Block
	// Headings holds the text of each heading block, without its # marks or underline.
	Headings []Span
	// Anchors are the places that a URL's fragment can name, in order.
	Anchors []Anchor
	// Links and Pictures are those whose addresses Markdown shows, in order.
	Links, Pictures []Link
	// LinkMarkup holds, in order, what stands around the texts of links and pictures: each "[", "![" and "](target)".
	LinkMarkup []Span

	// Title and Author are plain text on one line, of at most 500 characters.
	// Published is YYYY-MM-DD. Each is empty when unknown.
	Title, Author, Published string
	// NextURL is the absolute address of the page that continues this one, or "".
	NextURL string
	// Notice is one sentence of ours on what could not be read, such as a scanned page, or "".
	Notice string

	// OmittedChars counts visible text that was left out, and HiddenChars invisible
	// text that was removed, both in code points.
	OmittedChars, HiddenChars int
	// OmittedParts are the largest of the parts left out, other than the site's own furniture.
	OmittedParts []Part
	// Whole is the full view of a page of which this is the main content. It is nil
	// unless it was asked for and something was left out.
	Whole *Document

	// Image is the picture that goes with the text, or nil.
	Image *Image
}

// BlockEnd returns the byte at which block i ends.
func (d *Document) BlockEnd(i int) int {
	if i+1 < len(d.Blocks) {
		return d.Blocks[i+1].Start
	}
	return len(d.Markdown)
}

// Syntax is the notation of a document's text.
type Syntax uint8

// Data is returned as it is, so its text is not Markdown.
const (
	Markdown Syntax = iota
	Plain
	JSON
	CSV
	XML
)

// Block is a paragraph, heading, list item, code block, table or the like. It
// runs to the start of the next, so it owns the blank lines that follow it. Code
// or a table inside an item or a quote is a block of its own, and its Head is indented.
type Block struct {
	// Start is a byte offset into Markdown.
	Start int
	// Level is 1 to 6 for a heading, and else 0.
	Level int
	Kind  Kind
	// Omitted marks, in a document's Whole, a block with text that the main content lacks.
	Omitted bool
	// AfterDefinition marks the first block that no longer belongs to the last TermBlock.
	AfterDefinition bool
	// Head is how many of the block's first bytes a later part of it needs to be
	// understood: a code block's opening fence, or a table's header, with the line's end.
	Head int32
}

// Kind is what a block is.
type Kind uint8

// The kinds of block.
const (
	ParagraphBlock Kind = iota
	HeadingBlock
	ItemBlock
	QuoteBlock
	CodeBlock
	TableBlock
	RuleBlock
	// TermBlock is a paragraph whose first line is a term that its other lines, or the next blocks, define.
	TermBlock
)

// Span is a range of the bytes of Markdown.
type Span struct{ Start, End int32 }

// Anchor is a named place in a document.
type Anchor struct {
	ID string
	// Start is the Start of the block that holds or follows the named element or,
	// for a line of a code block, the start of that line.
	Start int
}

// Link is a link or a picture.
type Link struct {
	// Start is the byte of Markdown at which it is written.
	Start int
	// Text is a link's text or a picture's description, as plain text.
	Text string
	// Target is absolute if the document has an address.
	Target string
}

// Part is a stretch of a page that its main content lacks.
type Part struct {
	// Name is its heading or first words, on one line.
	Name string
	// Chars is its length and Offset its place in the full view, in code points.
	Chars, Offset int
}

// Image is a picture that we encoded.
type Image struct {
	// MIMEType is image/png or image/jpeg.
	MIMEType string
	Data     []byte
}
