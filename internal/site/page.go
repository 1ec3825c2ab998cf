package site

import (
	"cmp"
	"context"
	"slices"
	"unsafe"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

const (
	// mostLinks bounds those that are kept of one page.
	mostLinks = 40_000
	// nearBytes is how far from a link the words of its line still describe it.
	nearBytes = 120
)

// Page is a page as a search keeps it. It does not change, so searches may share it.
type Page struct {
	url   policy.Target
	title string
	// source is the whole visible page, without the targets of its links, which would be a fifth of an answer.
	source *excerpt.Source
	// links are in the order of the text.
	links []link
	// index is the search index that the page's generator publishes, if any.
	index searchIndex
}

type link struct {
	// url is absolute.
	url, text string
	// at is the byte of the page's text where the link stands.
	at int
	// line is the text around it, and parent the item, term or heading that it is listed under.
	line, parent excerpt.Span
	// definition is the start of the next line, if that describes the link.
	definition excerpt.Span
}

// NewPage prepares doc, which was converted with its links and its Whole from body, at its final url.
// It keeps nothing of body. If ctx ends, the page is incomplete.
func NewPage(ctx context.Context, url policy.Target, doc *document.Document, body []byte) *Page {
	url.Fragment = ""
	plain := cmp.Or(doc.Whole, doc).WithoutLinkMarkup()
	p := &Page{url: url, title: doc.Title, index: indexOf(url.String(), body), links: linksOf(ctx, plain, url.String())}
	plain.Links, plain.Pictures = nil, nil
	p.source = excerpt.NewSource(plain)
	return p
}

// Size returns the bytes of memory that the page holds.
func (p *Page) Size() int {
	size := p.source.Size() + len(p.title) + cap(p.links)*int(unsafe.Sizeof(link{}))
	for _, l := range p.links {
		size += len(l.url) + len(l.text)
	}
	return size
}

func (p *Page) text(span excerpt.Span) string {
	return p.source.Document().Markdown[span.Start:span.End]
}

// linksIn returns the links that stand in a span.
func (p *Page) linksIn(span excerpt.Span) []link {
	find := func(at int) int {
		i, _ := slices.BinarySearchFunc(p.links, at, func(l link, at int) int { return l.at - at })
		return i
	}
	return p.links[find(span.Start):find(span.End)]
}
