// Package load obtains the document at a URL. It walks redirects and refreshes,
// retries what may pass, and turns to the browser when a page is a shell. Only
// a reading shows those last things, so each order brings a function that reads.
package load

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/flight"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/guard"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/guard/robots"
	"github.com/safefetch/safefetch/internal/load/browser"
	"github.com/safefetch/safefetch/internal/load/download"
	"github.com/safefetch/safefetch/internal/load/egress"
	"github.com/safefetch/safefetch/internal/lru"
	"github.com/safefetch/safefetch/internal/resource"
)

const (
	maxAttempts  = 3
	firstBackoff = 200 * time.Millisecond
	// AttemptTime is what must be left of the deadline for another attempt to be worth it.
	AttemptTime = 500 * time.Millisecond

	acceptMarkdown = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.5"
	acceptHTML     = "text/html, application/xhtml+xml, */*;q=0.5"
)

// Config is all required, but for Browser.
type Config struct {
	Transport *egress.Transport
	Downloads *download.Client
	// Browser is nil when it is off.
	Browser *browser.Browser
	// IsWall tells a bot check from an ordinary error page.
	IsWall func(context.Context, resource.Resource) bool
	// Timeout bounds the download of a robots.txt, which calls share.
	Timeout time.Duration
}

// Loader is safe for concurrent use.
type Loader struct {
	Config
	robots        *lru.Cache[robots.Rules]
	robotsFlights flight.Group[robots.Rules]
}

// New returns a Loader.
func New(config Config) *Loader {
	return &Loader{Config: config, robots: lru.New[robots.Rules](capacity.RobotsCache)}
}

// Render is when a page is opened in the browser.
type Render int

// The choices of when to render.
const (
	RenderShells Render = iota
	RenderAlways
	RenderNever
)

// Order says what to load.
type Order struct {
	Target policy.Target
	// Pass judges each request after the first, and Permit, if set, may refuse more.
	Pass   *guard.Pass
	Permit func(policy.Target) error
	// Read converts each document on the way. It must not keep the resource's bytes.
	Read func(context.Context, resource.Resource) (format.Reading, error)

	Render Render
	// Screenshot asks for a picture of a page, from the pixel ScreenshotTop down.
	Screenshot    bool
	ScreenshotTop int
	// TakesMarkdown lets the site send Markdown in place of a page.
	TakesMarkdown bool
	// Charset, unless empty, overrules the one that is declared.
	Charset     string
	Fresh       bool
	ObeysRobots bool
	// RecordRobots is as in [Loader.Robots].
	RecordRobots Recorder
	// TriesOnce leaves retries to the caller.
	TriesOnce bool
	// MaxBytes, unless 0, lowers the limits on the body.
	MaxBytes int64
}

// Outcome is a document, or a failure and as much of its origin as was learned before it.
type Outcome struct {
	resource.Origin
	// Reading holds a document unless Failure is set.
	Reading format.Reading
	Failure *fault.Error
	// Refused is a URL that is not among the hops, for the audit log alone.
	Refused   string
	Attempts  int
	FromCache bool
	// NextTop is the pixel at which the page goes on below a screenshot, or 0.
	NextTop int

	held *download.Response
}

// Release lets other documents into memory. It may be called twice.
func (o Outcome) Release() { o.held.Release() }

// failed returns o as the failure err, if there is one.
func (o Outcome) failed(err error) Outcome {
	if err != nil {
		o.Release()
		o.Failure, o.Reading = fault.From(err), format.Reading{}
	}
	return o
}

// Load obtains the whole document. ctx must have a deadline.
func (l *Loader) Load(ctx context.Context, order Order) Outcome {
	if order.Render == RenderAlways && l.Browser == nil {
		return Outcome{}.failed(browserIsOff())
	}
	w := &walk{Loader: l, Order: order, chain: l.Downloads.NewChain(order.Target)}
	w.chain.Accept, w.chain.Fresh, w.chain.MaxBytes = acceptHTML, order.Fresh, order.MaxBytes
	w.chain.Admit, w.chain.Permit = w.admit, w.permit
	if order.TakesMarkdown {
		w.chain.Accept = acceptMarkdown
	}
	for attempt := 1; ; {
		o := w.toDocument(ctx)
		o.Attempts, o.Refused = attempt, w.chain.Refused
		// A page's scripts are not run twice: they may have had effects.
		if o.Failure == nil || o.Rendered {
			return o
		}
		// A site may have the page, and a broken Markdown variant of it.
		askedForMarkdown := w.chain.Accept == acceptMarkdown
		if askedForMarkdown && o.Failure.Status == fault.StatusHTTPError && mayBeMarkdownFailure(o.Status) {
			w.chain.Accept = acceptHTML
		}
		// Asking for HTML instead is a new request, which needs no pause and uses up no attempt.
		switchedToHTML := askedForMarkdown && w.chain.Accept == acceptHTML
		if !switchedToHTML || o.Failure.Retryable {
			if attempt == maxAttempts || order.TriesOnce || !pause(ctx, o.Failure, attempt) {
				return o
			}
			attempt++
		}
		w.chain.Restart()
	}
}

// mayBeMarkdownFailure holds for what servers answer when they lack or fail to make the Markdown variant. A 503 is about the whole site.
func mayBeMarkdownFailure(status int) bool {
	switch status {
	case http.StatusBadRequest, http.StatusNotFound, http.StatusNotAcceptable, http.StatusUnsupportedMediaType:
		return true
	}
	return status >= http.StatusInternalServerError && status != http.StatusServiceUnavailable
}

// pause waits before another attempt, and reports whether one should be made.
func pause(ctx context.Context, failure *fault.Error, attempt int) bool {
	backoff := firstBackoff << (attempt - 1)
	wait := max(backoff/2, failure.RetryAfter) + rand.N(backoff/2)
	if deadline, _ := ctx.Deadline(); !failure.Retryable || failure.NeedsOperator || time.Until(deadline) < wait+AttemptTime {
		return false
	}
	return flight.Sleep(ctx, wait) == nil
}
