package format

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page"
)

// View is which form of a document is wanted.
type View int

// The views.
const (
	Main View = iota
	Full
	Raw
	Image
)

// Options say how to read a document. Equal ones give equal documents.
type Options struct {
	View View
	// Selector keeps only what it matches. It needs HTML.
	Selector string
	// Links keeps the targets of links.
	Links bool
	// Whole asks for Document.Whole.
	Whole bool
	// Charset, unless empty, overrules the one that is declared.
	Charset string
	// Page counts from 1, and is that of a PDF which the Image view shows.
	Page int
}

// ParseOptions reads a caller's arguments of these names, so that nothing is downloaded in vain.
func ParseOptions(view, selector, charset string) (Options, error) {
	known, isKnown := map[string]View{"main": Main, "outline": Main, "full": Full, "raw": Raw, "image": Image}[view]
	o := Options{View: known, Selector: strings.TrimSpace(selector), Charset: strings.ToLower(strings.Trim(charset, " \t\r\n\"'"))}
	switch {
	case !isKnown:
		return o, fault.Hintf(fault.InvalidArgument, "view must be main, full, outline, raw or image.")
	case o.Charset != "" && !media.IsCharset(o.Charset):
		return o, fault.Hintf(fault.InvalidArgument, "charset must name one, such as utf-8, windows-1252, gbk or utf-16le.")
	case o.Selector != "" && (o.View == Raw || o.View == Image):
		return o, fault.Hintf(fault.InvalidArgument, "selector cannot be used with view=%s; drop one of them.", view)
	}
	return o, page.CheckSelector(o.Selector)
}

// At returns o for a URL with this fragment, in which RFC 8118 names a page as in "page=3&zoom=200".
func (o Options) At(fragment string) Options {
	if parameters, _ := url.ParseQuery(fragment); o.View == Image { // what is malformed names no page
		o.Page, _ = strconv.Atoi(parameters.Get("page"))
	}
	return o
}

// SuitsMarkdown reports whether a site's own Markdown would do as well as its page.
func (o Options) SuitsMarkdown() bool { return o.View == Main && o.Selector == "" && o.Links }
