// Package browser renders pages in the user's installed Chromium, Chrome or
// Edge. The browser has no network of its own: each request that a page makes
// is either answered by the caller's [Fetch] or refused.
package browser

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/browser/process"
)

const (
	idleLife             = 2 * time.Minute
	defaultDocumentBytes = 32 << 20
)

// Options configure a [Browser].
type Options struct {
	// Path names the program. Empty takes the first on the system that starts.
	Path string
	// MaxDocumentBytes caps the serialised DOM. Zero means 32 MiB.
	MaxDocumentBytes int64
}

// Request is one HTTP exchange that a page asks for.
type Request struct {
	Method, URL string
	Header      http.Header
	Body        []byte
	// Navigation marks the top frame's document.
	Navigation bool
	// Redirects holds the earlier URLs of this request's redirect chain.
	Redirects []string
	// Initiator is the URL of the document that caused the request. It comes
	// from the browser, and a page cannot forge it. It is empty for the first
	// navigation and its redirects, and about:blank when documents of more
	// than one origin could have caused it.
	Initiator string
}

// Response answers a [Request]. Its body is already decompressed.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// Fetch makes one guarded, size-limited exchange and follows no redirect. It is
// called concurrently, and must return once its context ends. It fails a
// navigation to anything but a page with fault.MIMENotAllowed, which fails the
// render only if the page that is left has no content.
type Fetch func(context.Context, Request) (Response, error)

// Page is a rendered page.
type Page struct {
	// HTML is the DOM in UTF-8, with open shadow roots and same-origin frames
	// in place. Elements that a visitor cannot see carry data-safefetch-hidden.
	HTML []byte
	// URL is the address after any client-side navigation.
	URL string
	// Unfinished says that more may have come: the page was still changing or
	// loading when it was read, or had spent its budget.
	Unfinished bool
}

// Info describes the browser in use.
type Info struct {
	Path, Version string
	// Namespace says that the system, and not only flags, denies it a network.
	Namespace bool
	// Sandbox says that Chromium's own sandbox is on.
	Sandbox bool
	// PassedOver says why each browser that was found before this one failed.
	PassedOver []error
}

// Browser starts a browser on first need, shares it among renders, replaces it
// if it dies and stops it when idle. It is safe for concurrent use, and has no
// queue: the caller bounds how many pages are open at once.
type Browser struct {
	options  Options
	barriers barriers
	idleLife time.Duration
	// work counts the instances that have not yet been cleaned up.
	work sync.WaitGroup

	mu      sync.Mutex
	current *instance
	users   int
	idle    *time.Timer
	closed  bool
}

// New returns a Browser. It starts nothing and touches no file.
func New(options Options) *Browser {
	if options.MaxDocumentBytes <= 0 {
		options.MaxDocumentBytes = defaultDocumentBytes
	}
	return &Browser{
		options:  options,
		barriers: barriers{flags: networkFlags(), namespace: process.HasNamespaces},
		idleLife: idleLife,
	}
}

// Close ends the browser, with any renders under way, and removes its files.
func (b *Browser) Close() error {
	b.mu.Lock()
	b.closed = true
	if b.idle != nil {
		b.idle.Stop()
	}
	if b.current != nil {
		b.current.stop()
	}
	b.mu.Unlock()
	b.work.Wait()
	return nil
}

// Render loads url in a context of its own and returns the page once its
// content has settled. A failure is a *fault.Error: the browser's, or that of
// fetch for a navigation of the top frame.
func (b *Browser) Render(ctx context.Context, url string, fetch Fetch) (page Page, err error) {
	err = b.inTab(ctx, func(t *tab) (err error) {
		page, err = render(ctx, t, url, fetch, b.options.MaxDocumentBytes)
		return err
	})
	if err != nil {
		return Page{}, err
	}
	return page, nil
}

// inTab runs work in a new tab, and names its failure.
func (b *Browser) inTab(ctx context.Context, work func(*tab) error) error {
	defer b.use()()
	t, err := b.openTab(ctx)
	if err != nil {
		return toFault(ctx, err)
	}
	defer t.close()
	if err := work(t); err != nil {
		return toFault(ctx, err)
	}
	return nil
}

// Probe starts the browser if need be, and describes it. If none starts, the
// failure's Cause says why.
func (b *Browser) Probe(ctx context.Context) (Info, error) {
	defer b.use()()
	in, err := b.running(ctx)
	if err != nil {
		return Info{}, toFault(ctx, err)
	}
	return in.info, nil
}

// openTab tries again, because a death may come to light only when the dead are asked for
// something: first that of the spare tab, then that of its browser.
func (b *Browser) openTab(ctx context.Context) (t *tab, err error) {
	const tries = 3
	for range tries {
		var in *instance
		if in, err = b.running(ctx); err != nil {
			return nil, err
		}
		t, err = in.takeTab(ctx)
		if err == nil || ctx.Err() != nil {
			break
		}
	}
	return t, err
}

// running returns a live instance. A start goes on when the caller that began
// it gives up, so that the next one finds it done.
func (b *Browser) running(ctx context.Context) (*instance, error) {
	b.mu.Lock()
	if b.closed {
		b.mu.Unlock()
		return nil, fault.Hintf(fault.BrowserFailed, "SafeFetch is shutting down; ask again once it has restarted.")
	}
	if b.current == nil || b.current.ended() {
		in := newInstance()
		b.current = in
		b.work.Go(func() { in.guard(func() { in.run(b.options, b.barriers) }) })
	}
	in := b.current
	b.mu.Unlock()
	select {
	case <-in.started:
		return in, in.startErr
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// use keeps the browser from being stopped as idle until done is called.
func (b *Browser) use() (done func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.users++
	if b.idle != nil {
		b.idle.Stop()
	}
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.users--
		if b.users == 0 && !b.closed {
			b.idle = time.AfterFunc(b.idleLife, b.stopIfIdle)
		}
	}
}

func (b *Browser) stopIfIdle() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.users == 0 && b.current != nil {
		b.current.stop()
	}
}

// toFault gives err its reason.
func toFault(ctx context.Context, err error) *fault.Error {
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		return failure
	}
	if ctx.Err() != nil {
		return fault.New(fault.BrowserTimeout).Because(err)
	}
	return fault.New(fault.BrowserFailed).Because(err)
}
