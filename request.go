package safefetch

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/page"
)

// View is which form of a document a call returns.
type View string

// The views. The zero View is ViewMain.
const (
	ViewMain    View = "main"    // the main content
	ViewFull    View = "full"    // the whole visible page
	ViewOutline View = "outline" // the main content's headings, with offsets
	ViewRaw     View = "raw"     // the source, decoded to text
)

// Render is when a page is opened in the browser.
type Render int

// The choices of when to render.
const (
	RenderShells Render = iota // only a page that is empty without JavaScript
	RenderAlways
	RenderNever
)

// Request says what to read. Only URL is required.
type Request struct {
	// URL is parsed as a browser would, and no scheme means https. A fragment
	// that names an element starts the result there.
	URL string
	// Caller names the caller in rate limits and the audit log. It is "default" if empty.
	Caller string

	View View
	// Selector is a CSS selector. Only what it matches is converted.
	Selector string
	// NoLinks keeps the text of links and drops their targets.
	NoLinks bool
	Render  Render
	// Fresh ignores anything cached.
	Fresh bool

	// MaxTokens is the most cl100k tokens in the content. Zero means no limit.
	MaxTokens int
	// Offset is the character of the converted document to start at.
	Offset int
	// Query returns the passages that match it best, in place of the start.
	Query string
}

const (
	defaultCaller  = "default"
	maxCallerBytes = 256
	maxQueryBytes  = 4096
)

// normalized returns r with its defaults spelled out, or names what is wrong with it.
func (r Request) normalized() (Request, error) {
	r.Caller = cmp.Or(strings.TrimSpace(r.Caller), defaultCaller)
	r.View = cmp.Or(View(strings.ToLower(strings.TrimSpace(string(r.View)))), ViewMain)
	r.Selector, r.Query = strings.TrimSpace(r.Selector), strings.TrimSpace(r.Query)
	switch {
	case len(r.Caller) > maxCallerBytes:
		r.Caller = r.Caller[:maxCallerBytes] // it is still counted and audited
		return r, invalid("caller_id must be at most %d bytes long.", maxCallerBytes)
	case r.View != ViewMain && r.View != ViewFull && r.View != ViewOutline && r.View != ViewRaw:
		return r, invalid("view must be main, full, outline or raw.")
	case r.Render < RenderShells || r.Render > RenderNever:
		return r, invalid("Render must be RenderShells, RenderAlways or RenderNever.")
	case r.MaxTokens < 0:
		return r, invalid("max_tokens must be 0, for no limit, or more.")
	case r.Offset < 0:
		return r, invalid("offset must be 0 or more.")
	case len(r.Query) > maxQueryBytes:
		return r, invalid("query must be at most %d bytes long.", maxQueryBytes)
	case r.Query != "" && r.View == ViewOutline:
		return r, invalid("query cannot be used with view=outline; drop one of them.")
	case r.Selector != "" && r.View == ViewRaw:
		return r, invalid("selector cannot be used with view=raw; drop one of them.")
	case r.Selector != "":
		return r, page.CheckSelector(r.Selector)
	}
	return r, nil
}

func invalid(format string, args ...any) error {
	return fault.Hintf(fault.InvalidArgument, format, args...)
}

// readingKey is the same for requests that convert a page in the same way.
func (r Request) readingKey() string {
	view := r.View
	if view == ViewOutline {
		view = ViewMain
	}
	links := "links"
	if r.NoLinks {
		links = "text"
	}
	return string(view) + " " + links + " " + strconv.Itoa(int(r.Render)) + " " + r.Selector
}
