// Package page converts HTML to a document. It connects the stages in its
// subpackages, in this order:
//
//	tree     a bounded parse
//	markup   formulas, code and tabs are rebuilt as plain elements
//	visible  what a visitor cannot see is removed
//	meta     title, author and date
//	verdict  shells, partial pages and walls
//	content  the main content is chosen
//	markup   the rest is written as Markdown
package page

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/page/content"
	"github.com/safefetch/safefetch/internal/format/page/markup"
	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/format/page/verdict"
)

// Options say what to convert.
type Options struct {
	// URL is the page's final URL, against which links are resolved.
	URL string
	// Full keeps the whole visible page, and not only its main content.
	Full bool
	// Selector, if set, keeps all that matches it and nothing else.
	Selector string
	// Links keeps the targets of links.
	Links bool
	// Rendered says that the HTML is a browser's DOM, in which hiding.Mark is on
	// each element that the browser found invisible.
	Rendered bool
	// Refresh is the response's header of that name.
	Refresh string
	// Whole asks for Document.Whole beside the main content.
	Whole bool
	// Model, if set, chooses the main content in place of the shipped one.
	Model *content.Model
}

// Page is a converted page.
type Page struct {
	Document *document.Document
	// Shell says that content is yet to be brought by scripts. Partial is set beside it
	// if the document holds some already, such as a teaser or a thread's first post.
	Shell, Partial bool
	// Refresh is the target of a meta refresh that acts as a redirect, or "".
	Refresh string
	// Miss is the fault.SelectorNotFound of a selector that found nothing, which
	// leaves the document empty. It is a failure unless the content is elsewhere.
	Miss error
}

// Convert turns src, which is valid UTF-8, into a document. It neither changes
// nor keeps src. It fails with the context's error, or with fault.TooComplex,
// BotChallenge or InvalidArgument.
func Convert(ctx context.Context, src []byte, opts Options) (Page, error) {
	wanted, err := parseSelection(opts.Selector)
	if err != nil {
		return Page{}, err
	}
	page, err := convertOnce(ctx, src, wanted, opts)
	isMainView := wanted == nil && !opts.Full
	if err == nil && isMainView && page.Document.Markdown == "" && page.Document.OmittedChars > 0 {
		// The choice kept nothing, and pruned the tree in doing so.
		opts.Full = true
		return convertOnce(ctx, src, wanted, opts)
	}
	return page, err
}

// convertOnce holds one tree, which it releases before it returns.
func convertOnce(ctx context.Context, src []byte, wanted selection, opts Options) (Page, error) {
	p, err := prepare(ctx, src, wanted, opts.Rendered)
	if err != nil {
		return Page{}, err
	}
	defer p.Release()
	if p.isWall(false) {
		return Page{}, fault.New(fault.BotChallenge)
	}
	if err := p.useStandIns(ctx, opts.Rendered); err != nil {
		return Page{}, err
	}
	if wanted == nil { // a selector is written for the page as it is
		if err := p.findRecords(ctx); err != nil {
			return Page{}, err
		}
	}
	v := views{Prepared: p, opts: opts, base: p.base(opts.URL)}
	page := Page{
		Shell:   p.state.Substance == verdict.Shell || p.state.Substance == verdict.Partial,
		Partial: p.state.Substance == verdict.Partial,
		Refresh: p.redirect(cmp.Or(opts.Refresh, p.meta.Refresh), opts.URL, v.base),
	}
	switch {
	case wanted != nil:
		var roots []*html.Node
		if roots, err = p.roots(ctx, wanted); fault.Is(err, fault.SelectorNotFound) {
			page.Miss = err
		} else if err != nil {
			return Page{}, err
		}
		page.Document, err = v.write(ctx, document.NewWriter(), roots, nil)
	case opts.Full:
		page.Document, err = v.write(ctx, document.NewWriter(), []*html.Node{p.Body}, nil)
	default:
		page.Document, err = v.main(ctx)
	}
	if err != nil {
		return Page{}, err
	}
	return page, nil
}

// base returns the URL against which the page's references are resolved.
func (p *Prepared) base(pageURL string) string {
	if p.meta.Base != "" {
		if base := document.ResolveURL(pageURL, p.meta.Base); isAbsolute(base) {
			return base
		}
	}
	return pageURL
}

// isAbsolute reports whether a resolved URL is not one that stayed relative, for want of a base.
func isAbsolute(url string) bool {
	return strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
}

// Fragments writes the pieces of HTML in one document, such as a feed's entries
// or a book's chapters, within one budget.
type Fragments struct {
	// Links keeps the targets of links.
	Links bool

	budget tree.Budget
}

// Write writes all that is visible in source. base is the URL against which its
// links are resolved. It fails with the context's error or fault.TooComplex.
func (f *Fragments) Write(ctx context.Context, w *document.Writer, source, base string) error {
	t, err := tree.ParseWithin(ctx, &f.budget, []byte(source))
	if err != nil {
		return err
	}
	defer t.Release()
	counts, err := clean(ctx, t, t.Body, false)
	if err != nil {
		return err
	}
	w.CountHidden(counts.Hidden)
	return markup.Write(ctx, w, []*html.Node{t.Body}, markup.Options{Base: base, Links: f.Links})
}

// IsWall reports whether src, the body of a response that refuses a request, is
// a bot check or a block page rather than an ordinary error page.
func IsWall(ctx context.Context, src []byte) bool {
	p, err := prepare(ctx, src, nil, false)
	if err != nil {
		return false
	}
	defer p.Release()
	return p.isWall(true)
}
