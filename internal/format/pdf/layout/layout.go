// Package layout recovers a document from glyphs placed on pages. It is pure.
//
// [Arrange] works on one page: glyphs become fragments, fragments are divided
// into columns, and each column's lines become headings, paragraphs, list items,
// code and tables. [Finish] then settles what takes the whole document: which
// type sizes are headings, and which hyphens belong to their words.
//
// Distances are compared in ems, multiples of the type size.
package layout

import (
	"context"
	"slices"
	"unicode/utf8"
)

// Rect is an area of a page in points, with y growing upward.
type Rect struct{ Left, Bottom, Right, Top float32 }

// Overlaps reports whether r and o touch.
func (r Rect) Overlaps(o Rect) bool {
	return r.Left <= o.Right && o.Left <= r.Right && r.Bottom <= o.Top && o.Bottom <= r.Top
}

// farthest bounds coordinates, in points, so that sums of them stay finite.
const farthest = 1e7

func (r Rect) isFinite() bool { return abs(r.Left)+abs(r.Right)+abs(r.Top)+abs(r.Bottom) < farthest }

// Area is in square points.
func (r Rect) Area() float32 { return (r.Right - r.Left) * (r.Top - r.Bottom) }

func (r Rect) middle() float32 { return (r.Left + r.Right) / 2 }

// Union returns the least area that holds r and o.
func (r Rect) Union(o Rect) Rect {
	return Rect{min(r.Left, o.Left), min(r.Bottom, o.Bottom), max(r.Right, o.Right), max(r.Top, o.Top)}
}

// Glyph is one character on a page. The letters of a ligature share one box.
type Glyph struct {
	Char rune
	// X and Y are its origin on the baseline, and Box spans its advance.
	X, Y float32
	Box  Rect
	// Size is the type size in points, and Angle the baseline's, in radians.
	Size, Angle float32
	Font        *Font
	// Spaced says that PDFium infers a word space before it.
	Spaced bool
	// Unmapped says that the font gives it no meaning, so that Char is a bare code.
	Unmapped bool
	// Recognized marks OCR's reading of a picture, whose font tells nothing.
	Recognized bool
}

// Sheet is what a page shows, with its glyphs in the order that they are drawn.
type Sheet struct {
	Glyphs []Glyph
	// Hidden counts the characters left out of Glyphs as invisible.
	Hidden int
	// Damaged marks a page that cannot be loaded, Pictured one with an image and little or no text.
	Damaged, Pictured bool
}

// Bookmark is an entry of the file's outline.
type Bookmark struct {
	Title string
	// Level counts from 1 and Page from 0. Y is above the page when it is unknown.
	Level, Page int
	Y           float32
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
)

// Block is a piece of a page, in plain text.
type Block struct {
	Kind Kind
	// Text has line breaks only in Code, once the document is finished.
	Text string
	// Level is a Heading's level or an Item's depth, from 1.
	Level int
	// Number is an Item's number, or 0 for a bullet.
	Number int
	// Rows are a Table's cells. Each row has as many.
	Rows [][]string

	size, left float32
	bold       bool
}

// Problem is why a page has no blocks or, if it is Scanned, perhaps a few.
type Problem uint8

// The reasons, from the least telling to the most.
const (
	Blank Problem = iota
	Damaged
	Scanned
	Undecodable
)

// Page is an arranged page.
type Page struct {
	Blocks  []Block
	Problem Problem
}

// Arrange puts a page's text into reading order. The bookmarks are those that
// lead to this page. It changes the sheet's glyphs and fonts, and keeps neither.
// Its only error is ctx's.
func Arrange(ctx context.Context, sheet Sheet, bookmarks []Bookmark) (Page, error) {
	page := arrange(ctx, sheet, bookmarks)
	return page, ctx.Err()
}

// arrange returns a part of the page if ctx ends.
func arrange(ctx context.Context, sheet Sheet, bookmarks []Bookmark) Page {
	var page Page
	switch {
	case sheet.Damaged:
		return Page{Problem: Damaged}
	case sheet.Pictured:
		page.Problem = Scanned
	case judgeUnmapped(sheet.Glyphs):
		return Page{Problem: Undecodable}
	}
	glyphs := decode(sheet.Glyphs)
	isLost := func(g Glyph) bool { return g.Char == utf8.RuneError }
	if slices.ContainsFunc(glyphs, isLost) && !slices.ContainsFunc(glyphs, func(g Glyph) bool { return !isLost(g) && g.Char != ' ' }) {
		return Page{Problem: Undecodable}
	}
	measureFonts(glyphs)
	var columns [][]line
	for _, facing := range byDirection(glyphs) {
		columns = splitColumns(ctx, columns, fragments(facing), 0)
	}
	if len(columns) == 0 {
		return page
	}
	markHeadings(columns, bookmarks)
	flow := flow{leading: usualLeading(columns)}
	for _, column := range columns {
		flow.addColumn(ctx, column)
	}
	page.Blocks = flow.finish()
	return page
}

// Finish completes the blocks of all pages, in place. Its only error is ctx's.
func Finish(ctx context.Context, pages []Page) error {
	headingsFromType(pages)
	joinLines(ctx, pages)
	return ctx.Err()
}

func abs(x float32) float32 { return max(x, -x) }
