package pdfium

import (
	"context"
	"errors"
	"math"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// File is an open PDF, for one goroutine. Its methods return nothing useful once
// one has failed, so check [File.Err] before relying on what they returned.
type File struct {
	*sandbox
	pool                     *pool
	document, form, formType uint32
	isTagged                 bool
	// shownLayers were seen to be switched on, and layerCount is how many have a number.
	shownLayers map[layerPath]bool
	layerCount  uint32
	// annotated counts the characters in the annotations of the present page.
	annotated int64
	glyphs    []layout.Glyph
}

// Open loads data into a clean sandbox, which runs until ctx ends.
func (e *Engine) Open(ctx context.Context, data []byte) (*File, error) {
	if len(data) >= MemoryLimit {
		return nil, ErrTooLarge
	}
	s, err := e.take(ctx)
	if err != nil {
		return nil, err
	}
	size := uint32(len(data))
	address := s.call("malloc", size)
	if s.err == nil {
		copy(s.view(address, size), data)
	}
	// No password stands for the empty one, which opens a file that only has an owner's.
	f := &File{sandbox: s, pool: &e.pool, document: s.call("FPDF_LoadMemDocument", address, size, 0)}
	if f.document == 0 {
		const errPassword, errSecurity = 4, 5
		switch code := s.call("FPDF_GetLastError"); {
		case s.err != nil:
		case code == errPassword || code == errSecurity:
			s.err = ErrEncrypted
		default:
			s.err = ErrDamaged
		}
		return nil, errors.Join(s.err, s.close())
	}
	f.formType, f.shownLayers = s.call("FPDF_GetFormType", f.document), map[layerPath]bool{}
	f.isTagged = s.call("FPDFCatalog_IsTagged", f.document) != 0
	return f, nil
}

// Err returns the first failure: one of this package's errors, or the context's.
func (f *File) Err() error { return f.err }

// Close wipes or destroys the sandbox. The file must not be used afterwards.
func (f *File) Close() error {
	s := f.sandbox
	f.sandbox = nil
	return f.pool.release(s)
}

// PageCount returns the number of pages that the file claims to have.
func (f *File) PageCount() int { return int(f.count("FPDF_GetPageCount", f.document)) }

// Info returns an entry of the information dictionary, such as "Title".
func (f *File) Info(key string) string {
	return f.text("FPDF_GetMetaText", f.document, f.key(key))
}

// AttachmentCount returns how many files are embedded in this one.
func (f *File) AttachmentCount() int { return int(f.count("FPDFDoc_GetAttachmentCount", f.document)) }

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
