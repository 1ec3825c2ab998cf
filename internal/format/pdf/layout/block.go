package layout

// Page is an arranged page.
type Page struct {
	Blocks   []Block
	Comments []Comment
	Problem  Problem
	// Number is the page number that was printed in its margin and left out of Blocks, or "".
	Number string
}

// Problem is why a page has no blocks or, if it is Scanned, perhaps a few.
type Problem uint8

// The problems, from the least telling to the most.
const (
	Blank Problem = iota
	Damaged
	Scanned
	Undecodable
)

// Block is a piece of a page, in plain text. Raised digits are Unicode's superscripts.
type Block struct {
	Kind Kind
	// Text has line breaks only in Code, once the document is finished. A Picture's is its description.
	Text  string
	Links []Link
	// Level is a Heading's level or an Item's depth, from 1.
	Level int
	// Number is a Note's or an Item's number, or 0 for a bullet.
	Number int
	// Rows hold the cells that start in each row of a Table.
	Rows [][]Cell

	// box is where the block starts: it ends with its first column.
	box   Rect
	style style
	place place
	// lines counts the lines that it was printed on.
	lines int
	// spaceAbove is the distance from the baseline above, in ems. It is large at the top of a column.
	spaceAbove float32
	// fromEdge is how far it starts from the top or foot of the page, as a share of the page's height.
	fromEdge float32
	// reachesFoot says that a table ends so low that the page may have had no room for more of it.
	reachesFoot bool
	// isMixed says that no one style sets nearly all of it, and isFormula that it is mostly mathematics.
	isMixed, isFormula bool
	// isArtifact says that a tagged file counts it as no part of its content.
	isArtifact bool
	// hasGap says that it is in several parts, or its last word stands far from the rest as a page number may.
	hasGap bool
}

// Kind is a kind of block.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Item
	Code
	Table
	// Note is a footnote, which a superscript of its Number refers to.
	Note
	Picture
)

// Cell is a cell of a table, which spans some columns and rows: 1 and 1 unless it is merged.
type Cell struct {
	Text         string
	Links        []Link
	Across, Down int

	isBold bool
	// box is that of its text.
	box Rect
}

// Link is a stretch of one printed line that leads to a URL, or is struck out.
type Link struct {
	// Before is some of the line before Text, which tells it from the same words elsewhere.
	Before, Text string
	Target       string
	IsStruck     bool
}

// place is the part of a page that text stands in.
type place uint8

const (
	inBody place = iota
	// inMargin is where running heads and page numbers stand.
	inMargin
	inFootnotes
	inFigure
	// inContents is an entry of a table of contents.
	inContents
	// sideways is text that does not run the way that most of its page does.
	sideways
)

// style is how text is set.
type style struct {
	font         string
	size         float32
	color        Color
	bold, italic bool
}
