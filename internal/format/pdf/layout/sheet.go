package layout

// Sheet is what a page shows, with its glyphs and shapes in the order that they are drawn.
type Sheet struct {
	Bounds   Rect
	Glyphs   []Glyph
	Shapes   []Shape
	Links    []LinkArea
	Fields   []Field
	Comments []Comment
	// Hidden counts the characters left out of Glyphs as invisible.
	Hidden int
	// Damaged marks a page that cannot be loaded, Pictured one with an image and little or no text.
	Damaged, Pictured bool
}

// Glyph is one character on a page. The letters of a ligature share one box.
type Glyph struct {
	Char rune
	// X and Y are its origin on the baseline, and Box spans its advance.
	X, Y float32
	Box  Rect
	// Size is the type size in points, and Angle the baseline's, in radians.
	Size, Angle float32
	Color       Color
	Font        *Font
	// Tag is nil unless the file says what the glyph is a part of.
	Tag *Tag
	// Spaced says that PDFium infers a word space before it.
	Spaced bool
	// Unmapped says that the font gives it no meaning, so that Char is a bare code.
	Unmapped bool
	// Recognized marks OCR's reading of a picture, whose font tells nothing.
	Recognized bool
	// Outlined marks a glyph that is stroked as well as filled, which stands in for bold type.
	Outlined bool

	// link counts from 1 among the sheet's links, and is 0 for none.
	link uint16
}

// Color is red, green and blue.
type Color [3]uint8

// IsWhite reports whether the color would not show on blank paper.
func (c Color) IsWhite() bool {
	const darkest = 248
	return min(c[0], c[1], c[2]) >= darkest
}

// IsPale reports whether the color is faint on blank paper, as type for a dark backdrop is.
func (c Color) IsPale() bool {
	const darkest = 192
	return min(c[0], c[1], c[2]) >= darkest
}

// isVivid is false for black, white and the greys.
func (c Color) isVivid() bool {
	const widestGrey = 40 // between its channels
	return max(c[0], c[1], c[2])-min(c[0], c[1], c[2]) > widestGrey
}

// Shape is something other than text that a page draws.
type Shape struct {
	Kind  ShapeKind
	Box   Rect
	Color Color
	// Description is what a tagged file says that a picture shows.
	Description string
}

// ShapeKind is a kind of shape.
type ShapeKind uint8

// The kinds of shape.
const (
	// Rule is a line that runs across or down the page.
	Rule ShapeKind = iota
	// Shade is a filled rectangle.
	Shade
	// Curve is any other path.
	Curve
	Image
)

// LinkArea is a part of a page that leads to a URL, or whose text is struck out.
type LinkArea struct {
	Box      Rect
	Target   string
	IsStruck bool
}

// Field is text that lies over a page: a form's value, or what somebody has typed on it.
type Field struct {
	Box  Rect
	Text string
}

// The text of a field that is a check box or a radio button.
const EmptyBox, TickedBox = "☐", "☒"

// Comment is a note that somebody has attached to a page.
type Comment struct {
	Author, Text string
	// Lines are the areas of the text that it marks, if any. [Arrange] puts the start of that text in Quote, and drops them.
	Lines []Rect
	Quote string
}

// Tag is a paragraph, heading or table cell of a tagged file's structure. Its glyphs share one *Tag.
type Tag struct {
	// Heading is its level, or 0.
	Heading int
	// OpensItem marks the first paragraph of a list item.
	OpensItem bool
	// Artifact marks what is no part of the content, such as a running head.
	Artifact bool
	// Table counts from 1 on each page, and is 0 outside a table.
	Table int
	// Row and Column count from 0. Across and Down are how many of them the cell spans.
	Row, Column, Across, Down int
}

// Bookmark is an entry of the file's outline.
type Bookmark struct {
	Title string
	// Level counts from 1 and Page from 0. Y is above the page when it is unknown.
	Level, Page int
	Y           float32
}
