// Package document holds what every format is converted to: Markdown with the
// positions of its blocks, and the one writer that produces it.
package document

// Document is a converted page, PDF, feed or text. It is not changed once
// built, so calls may share it, and it holds no reference to its source's bytes.
type Document struct {
	// Markdown is valid UTF-8.
	Markdown string
	// Blocks are in order, and the first starts at 0 unless Markdown is empty.
	Blocks []Block
	// Anchors are the places that a URL's fragment can name, in order.
	Anchors []Anchor

	// Title and Author are plain text on one line, of at most 500 characters.
	// Published is YYYY-MM-DD. Each is empty when unknown.
	Title, Author, Published string

	// OmittedChars counts visible text left out as boilerplate, and HiddenChars
	// invisible text that was removed, both in code points.
	OmittedChars, HiddenChars int
}

// Block is a paragraph, heading, list item, code block, table or the like. It
// runs to the start of the next, so it owns the blank lines that follow it.
type Block struct {
	// Start is a byte offset into Markdown.
	Start int
	// Level is 1 to 6 for a heading, whose first line is its text, and else 0.
	Level int
}

// Anchor is a named place in a document.
type Anchor struct {
	ID string
	// Start is the Start of the block that holds or follows the named element.
	Start int
}
