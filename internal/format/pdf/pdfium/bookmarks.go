package pdfium

import (
	"math"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// Bookmarks returns the entries of the outline that lead to a page, in order.
func (f *File) Bookmarks() []layout.Bookmark {
	const mostBookmarks = 20_000
	type place struct {
		handle uint32
		level  int
	}
	var bookmarks []layout.Bookmark
	// PDFium leaves it to its caller to notice an outline that runs in a circle.
	seen := map[uint32]bool{0: true}
	pending := []place{{f.call("FPDFBookmark_GetFirstChild", f.document, 0), 1}}
	for len(pending) > 0 && len(seen) <= mostBookmarks {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[at.handle] {
			continue
		}
		seen[at.handle] = true
		pending = append(pending,
			place{f.call("FPDFBookmark_GetNextSibling", f.document, at.handle), at.level},
			place{f.call("FPDFBookmark_GetFirstChild", f.document, at.handle), at.level + 1})

		// This follows a GoTo action too.
		destination := f.call("FPDFBookmark_GetDest", f.document, at.handle)
		page := int32(f.call("FPDFDest_GetDestPageIndex", f.document, destination))
		if page >= 0 {
			title := f.text("FPDFBookmark_GetTitle", at.handle)
			bookmarks = append(bookmarks, layout.Bookmark{Title: title, Level: at.level, Page: int(page), Y: f.heightOf(destination)})
		}
	}
	return bookmarks
}

// heightOf returns how far up its page a destination is.
func (f *File) heightOf(destination uint32) float32 {
	const hasX, hasY, hasZoom, x, y, zoom = 0, 4, 8, 12, 16, 20
	at := f.scratch
	found := f.call("FPDFDest_GetLocationInPage", destination, at+hasX, at+hasY, at+hasZoom, at+x, at+y, at+zoom) != 0
	if !found || f.results().uint(hasY) == 0 {
		return math.MaxFloat32
	}
	return f.results().float(y)
}
