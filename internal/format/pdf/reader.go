// Package pdf converts a PDF to a document. Package pdfium reads the file inside a
// sandbox, package layout finds the order and structure of its text, and this
// package connects them under the limits on time, memory and size.
package pdf

import (
	"cmp"
	"context"
	"errors"
	"image"
	"sync"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/pdf/pdfium"
	"github.com/safefetch/safefetch/internal/format/picture"
)

// SandboxMemory is the most that one sandbox holds. Each call uses one, and one
// more for each slot that it borrows.
const SandboxMemory = pdfium.MemoryLimit

// Options configure a [Reader].
type Options struct {
	// CacheDir keeps the compiled PDFium between runs, and is created when the first
	// PDF is read. If it is empty, unusable or writable by others, each process
	// compiles for itself.
	CacheDir string
	// Spare lends an idle slot without waiting, so that a long document can be read in
	// one more sandbox. Nil lends none.
	Spare func() (release func(), ok bool)
	// Wanted reports whether another call waits for a slot. A borrowed slot is then
	// released after its present page. Nil never wants one.
	Wanted func() bool
}

// Reader converts PDFs. It is safe for concurrent use, and leaves it to its caller
// to bound how many calls run at once.
type Reader struct {
	options Options
	// life ends at Close, and takes compilation and calls with it.
	life context.Context
	end  context.CancelFunc
	// inUse is held for reading by each call, so that Close can wait for them.
	inUse sync.RWMutex

	start sync.Once
	// compiled is closed once engine or err is set.
	compiled chan struct{}
	engine   *pdfium.Engine
	err      error

	close func() error
}

// New returns a reader. It does no work until the first PDF.
func New(options Options) *Reader {
	r := &Reader{options: options, compiled: make(chan struct{})}
	r.life, r.end = context.WithCancel(context.Background())
	r.close = sync.OnceValue(r.shutDown)
	return r
}

// Prepare compiles PDFium into the cache folder, or loads it from there. The first
// PDF does so too, but on a new machine it then waits some seconds.
func (r *Reader) Prepare(ctx context.Context) error {
	// Compilation outlives the call that starts it, so that the next call gains.
	r.start.Do(func() {
		go func() {
			defer close(r.compiled)
			defer fault.Recover(&r.err)
			r.engine, r.err = pdfium.Compile(r.life, r.options.CacheDir)
		}()
	})
	select {
	case <-r.compiled:
	case <-ctx.Done():
		return ctx.Err()
	}
	switch {
	case r.life.Err() != nil:
		return r.life.Err()
	case r.err != nil:
		return fault.New(fault.Internal).Because(r.err)
	}
	return nil
}

// Convert returns all of the PDF in data, which it does not modify, or an error:
// a [fault.Error] that names the cause, or ctx's own.
func (r *Reader) Convert(ctx context.Context, data []byte) (*document.Document, error) {
	return r.convertData(ctx, data, true)
}

// ConvertWithoutLinks is like [Reader.Convert], but keeps only the text of links.
func (r *Reader) ConvertWithoutLinks(ctx context.Context, data []byte) (*document.Document, error) {
	return r.convertData(ctx, data, false)
}

func (r *Reader) convertData(ctx context.Context, data []byte, withLinks bool) (doc *document.Document, err error) {
	err = r.withFile(ctx, data, func(ctx context.Context, file *pdfium.File) (err error) {
		doc, err = r.convert(ctx, file, data, withLinks)
		return err
	})
	return doc, err
}

// Picture draws a page, counted from 1, at most [picture.MaxSide] pixels a side. It also returns
// how many pages the file has. Its errors are those of [Reader.Convert].
func (r *Reader) Picture(ctx context.Context, data []byte, page int) (drawn image.Image, pages int, err error) {
	err = r.withFile(ctx, data, func(_ context.Context, file *pdfium.File) (err error) {
		pages = file.PageCount()
		if pages == 0 {
			return cmp.Or(file.Err(), pdfium.ErrDamaged)
		}
		if page < 1 || page > pages {
			return fault.Hintf(fault.InvalidArgument, "The PDF has no page %d; use #page=1 to #page=%d.", page, pages)
		}
		drawn, err = file.Draw(page-1, picture.MaxSide)
		return err
	})
	return drawn, pages, err
}

// withFile opens data in a sandbox for as long as use runs.
func (r *Reader) withFile(ctx context.Context, data []byte, use func(context.Context, *pdfium.File) error) (err error) {
	defer fault.Recover(&err)
	r.inUse.RLock()
	defer r.inUse.RUnlock()
	if err := r.Prepare(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.life, cancel)()

	file, err := r.engine.Open(ctx, data)
	if err != nil {
		return explain(ctx, err)
	}
	defer file.Close()
	if err := use(ctx, file); err != nil {
		return explain(ctx, err)
	}
	return nil
}

// Close stops the calls under way, waits for them, and frees the compiled code.
func (r *Reader) Close() error { return r.close() }

func (r *Reader) shutDown() error {
	r.end()
	r.start.Do(func() { close(r.compiled) })
	<-r.compiled
	r.inUse.Lock()
	defer r.inUse.Unlock()
	if r.engine == nil {
		return nil
	}
	return r.engine.Close()
}

// explain names an error of the sandbox for the caller.
func explain(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, pdfium.ErrTooLarge):
		return fault.Hintf(fault.TooComplex, "The PDF needs more than %d MiB of memory to read; use another source.",
			SandboxMemory>>20).Because(err)
	case errors.Is(err, pdfium.ErrEncrypted):
		return fault.Hintf(fault.Unreadable, "The PDF is encrypted and needs a password; use another source.").Because(err)
	case errors.Is(err, pdfium.ErrDamaged):
		return fault.Hintf(fault.Unreadable, "The PDF is broken: it is damaged or cut short; use another source.").Because(err)
	}
	return fault.From(err)
}
