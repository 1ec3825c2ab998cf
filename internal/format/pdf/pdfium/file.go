package pdfium

import (
	"context"
	"errors"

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
	// annotationChars counts the characters in the annotations of the present page.
	annotationChars int64
	glyphs          []layout.Glyph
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
