// Package layout recovers a document from glyphs and shapes placed on pages. It is pure.
//
// [Arrange] works on one page:
//
//  1. Glyphs become fragments: stretches of one line with no wide gap (fragment.go).
//  2. Tables that tags or drawn lines mark are taken out whole (tagged.go, frames.go).
//  3. The rest is divided into margins, columns and footnotes (margins.go, columns.go, beside.go, notes.go).
//  4. Each column's lines become paragraphs, items, code and aligned tables (flow.go).
//
// [Finish] then settles what takes the whole document: running heads, which styles
// are headings, and which hyphens belong to their words.
//
// Distances are compared in ems, multiples of the type size, unless they are said to be in points.
package layout

import (
	"context"
	"slices"
	"unicode/utf8"
)

// Arrange puts a page's text into reading order. The bookmarks are those that
// lead to this page. It changes the sheet's glyphs and fonts, and keeps neither.
// Its only error is ctx's.
func Arrange(ctx context.Context, sheet Sheet, bookmarks []Bookmark) (Page, error) {
	page := arrange(ctx, sheet, bookmarks)
	page.Comments = sheet.Comments
	return page, ctx.Err()
}

// arrange returns a part of the page if ctx ends.
func arrange(ctx context.Context, sheet Sheet, bookmarks []Bookmark) Page {
	var page Page
	mapTeXSymbols(sheet.Glyphs)
	switch {
	case sheet.Damaged:
		return Page{Problem: Damaged}
	case sheet.Pictured:
		page.Problem = Scanned
	case judgeUnmapped(sheet.Glyphs):
		return Page{Problem: Undecodable}
	}
	glyphs := placeUnderscores(placeAccents(decode(sheet.Glyphs)), sheet.Shapes)
	isLost := func(g Glyph) bool { return g.Char == utf8.RuneError }
	isLegible := func(g Glyph) bool { return !isLost(g) && g.Char != ' ' }
	if !slices.ContainsFunc(glyphs, isLegible) && slices.ContainsFunc(glyphs, isLost) {
		return Page{Problem: Undecodable}
	}
	measureFonts(glyphs)
	sheet.Links = slices.Concat(struckAreas(glyphs, sheet.Shapes), sheet.Links)
	markLinks(glyphs, sheet.Links)
	quoteMarkedText(sheet.Comments, glyphs)

	var columns []column
	var pictures []Shape
	for i, facing := range byDirection(flattenFractions(glyphs, sheet.Shapes)) {
		if i == 0 {
			facing.glyphs = withFields(ctx, facing, sheet.Fields)
		}
		frags, mirrored := fragments(placeStrayScripts(facing.glyphs), sheet.Links)
		art := newArtwork(sheet, facing.angle, mirrored, frags)
		if i == 0 {
			pictures = art.pictures
		}
		columns = append(columns, readingOrder(ctx, frags, art, i == 0)...)
	}
	if len(columns) == 0 {
		return page
	}
	markTaggedHeadings(columns)
	markBookmarks(columns, bookmarks)
	flow := flow{leading: usualLeading(columns)}
	for _, column := range columns {
		flow.addColumn(ctx, column)
	}
	page.Blocks = flow.finish()
	markNotes(page.Blocks)
	if page.Problem != Scanned {
		page.Blocks = withPictures(page.Blocks, pictures)
	}
	return page
}

// column is lines that are read from the top down, and what is drawn around them.
type column struct {
	lines []line
	art   *artwork
	// width is that of the column that the lines were taken from, or 0 if they are the whole of one.
	width float32
}

// readingOrder divides text that runs one way into columns. isMain says that most of the page runs so.
func readingOrder(ctx context.Context, frags []fragment, art *artwork, isMain bool) (columns []column) {
	frags = takeFramedTables(ctx, takeTaggedTables(frags, art), art)
	for i := range frags {
		if !isMain {
			frags[i].place = sideways
		} else if art.isLabel(&frags[i]) {
			frags[i].place = inFigure
		}
	}
	size := usualSize(frags)
	head, body, foot := splitMargins(frags, size, art.page)
	for _, lines := range slices.Concat(head, notesLast(splitColumns(ctx, nil, body, 0), size, art), foot) {
		columns = append(columns, separateStacks(ctx, lines, art)...)
	}
	return columns
}

// Finish completes the blocks of all pages, in place. Its only error is ctx's.
func Finish(ctx context.Context, pages []Page) error {
	body := bodyStyle(pages)
	dropRunningHeads(ctx, pages, body)
	headingsFromType(ctx, pages, body)
	joinLines(ctx, pages)
	repeatHeaders(pages)
	return ctx.Err()
}
