// Package pdf converts a PDF to a document. Package pdfium reads the file inside a
// sandbox, package layout finds the order and structure of its text, and this
// package connects them under the limits on time, memory and size.
package pdf

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/pdf/pdfium"
)

var errClosed = errors.New("the PDF reader is closed")

// Options configure a [Reader].
type Options struct {
	// CacheDir keeps the compiled PDFium between runs, and is created when the first
	// PDF is read. If it is empty, unusable or writable by others, each process
	// compiles for itself.
	CacheDir string
}

// Reader converts PDFs. It is safe for concurrent use.
type Reader struct {
	cacheDir string
	// life ends at Close, and takes compilation and conversions with it.
	life context.Context
	end  context.CancelFunc
	// slots holds a token for each sandbox in use.
	slots chan struct{}
	// waiting counts the documents that wait for a slot.
	waiting atomic.Int32

	start sync.Once
	// compiled is closed once engine or err is set.
	compiled chan struct{}
	engine   *pdfium.Engine
	err      error

	close func() error
}

// New returns a reader. It does no work until the first PDF.
func New(options Options) *Reader {
	r := &Reader{
		cacheDir: options.CacheDir,
		// At least two, so that one long document does not hold up every other.
		slots:    make(chan struct{}, min(max(runtime.GOMAXPROCS(0), 2), 4)),
		compiled: make(chan struct{}),
	}
	r.life, r.end = context.WithCancel(context.Background())
	r.close = sync.OnceValue(r.shutDown)
	return r
}

// Convert returns all of the PDF in data, which it does not modify, or an error:
// a [fault.Error] that names the cause, or ctx's own.
func (r *Reader) Convert(ctx context.Context, data []byte) (*document.Document, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.life, cancel)()

	// Compilation outlives the call that starts it, so that the next call gains.
	r.start.Do(func() {
		go func() {
			defer close(r.compiled)
			r.engine, r.err = pdfium.Compile(r.life, r.cacheDir)
		}()
	})
	select {
	case <-r.compiled:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if r.err != nil {
		return nil, fault.New(fault.Internal).Because(r.err)
	}
	if err := r.takeSlot(ctx); err != nil {
		return nil, err
	}
	defer func() { <-r.slots }()
	doc, err := r.convert(ctx, data)
	if err != nil {
		return nil, explain(ctx, err)
	}
	return doc, nil
}

func (r *Reader) takeSlot(ctx context.Context) error {
	r.waiting.Add(1)
	defer r.waiting.Add(-1)
	select {
	case r.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close stops the conversions under way, waits for them, and frees the compiled code.
func (r *Reader) Close() error { return r.close() }

func (r *Reader) shutDown() error {
	r.end()
	r.start.Do(func() {
		r.err = errClosed
		close(r.compiled)
	})
	<-r.compiled
	for range cap(r.slots) {
		r.slots <- struct{}{}
	}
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
		return fault.Hintf(fault.TooComplex, "The PDF needs more than %d MiB of memory to read; use another source.", pdfium.MemoryLimit>>20).Because(err)
	case errors.Is(err, pdfium.ErrEncrypted):
		return fault.Hintf(fault.Unreadable, "The PDF is encrypted and needs a password; use another source.").Because(err)
	case errors.Is(err, pdfium.ErrDamaged):
		return fault.Hintf(fault.Unreadable, "The PDF is broken: it is damaged or cut short; use another source.").Because(err)
	}
	return fault.From(err)
}
