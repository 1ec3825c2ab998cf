package safefetch

import (
	"cmp"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/load"
	"github.com/safefetch/safefetch/internal/serve/reuse"
)

// View is which form of a document a call returns.
type View string

// The views. The zero View is ViewMain.
const (
	ViewMain    View = "main"    // the main content
	ViewFull    View = "full"    // the whole visible page
	ViewOutline View = "outline" // the main content's headings, with offsets
	ViewRaw     View = "raw"     // the source, decoded to text
	ViewImage   View = "image"   // a screenshot of a page, or the page of a PDF that #page=N names
)

// Render is when a page is opened in the browser.
type Render int

// The choices of when to render.
const (
	RenderShells = Render(load.RenderShells) // the zero Render: only a page that is empty without JavaScript
	RenderAlways = Render(load.RenderAlways)
	RenderNever  = Render(load.RenderNever)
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
	// Charset, unless empty, overrules the one that the document declares.
	Charset string

	// MaxTokens is the most cl100k tokens in the content. Zero means no limit.
	MaxTokens int
	// MaxBytes is the most that the result may come to as JSON. Zero means no limit.
	MaxBytes int
	// Offset is the character of the converted document to start at, or the pixel of a screenshot.
	Offset int
	// Query returns the passages that match it best, in place of the start.
	Query string
}

const (
	maxCallerBytes = 256
	maxQueryBytes  = 4096
)

// normalized returns r with its defaults spelled out and how it is to be read, or names what is wrong with it.
func (r Request) normalized() (_ Request, options format.Options, err error) {
	caller := cmp.Or(strings.TrimSpace(r.Caller), reuse.DefaultCaller)
	r.Caller, r.Query = caller[:min(len(caller), maxCallerBytes)], strings.TrimSpace(r.Query) // a long name is still counted and audited
	r.View = cmp.Or(View(strings.ToLower(strings.TrimSpace(string(r.View)))), ViewMain)
	options, err = format.ParseOptions(string(r.View), r.Selector, r.Charset)
	options.Links, options.Whole = !r.NoLinks, r.Query != "" && r.View == ViewMain
	switch {
	case len(caller) > maxCallerBytes:
		err = invalid("caller_id must be at most %d bytes long.", maxCallerBytes)
	case r.Render < RenderShells || r.Render > RenderNever:
		err = invalid("Render must be RenderShells, RenderAlways or RenderNever.")
	case r.MaxTokens < 0:
		err = invalid("max_tokens must be 0, for no limit, or more.")
	case r.MaxBytes < 0:
		err = invalid("MaxBytes must be 0, for no limit, or more.")
	case r.Offset < 0:
		err = invalid("offset must be 0 or more.")
	case len(r.Query) > maxQueryBytes:
		err = invalid("query must be at most %d bytes long.", maxQueryBytes)
	case r.Query != "" && (r.View == ViewOutline || r.View == ViewImage):
		err = invalid("query cannot be used with view=%s; drop one of them.", r.View)
	}
	return r, options, err
}

func invalid(format string, args ...any) error {
	return fault.Hintf(fault.InvalidArgument, format, args...)
}
