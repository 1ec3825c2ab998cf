package site

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unsafe"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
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
	whole := cmp.Or(doc.Whole, doc)
	plain := &document.Document{Syntax: whole.Syntax, Markdown: whole.Markdown, Blocks: whole.Blocks, Anchors: whole.Anchors}
	p := &Page{url: url, title: doc.Title, index: indexOf(url.String(), body)}
	if len(whole.Links)+len(whole.Pictures) > 0 {
		plain, p.links = unlink(ctx, whole, url.String())
	}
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

// unlinker copies a document without its targets, and notes where each link stands in the copy.
type unlinker struct {
	base  string
	out   strings.Builder
	links []link
	// parents are the lines that later ones may be listed under, from the outermost in.
	parents []parent
}

type parent struct {
	excerpt.Span
	// depth is an item's indent, and less for a term or a heading.
	depth int
}

func unlink(ctx context.Context, doc *document.Document, base string) (*document.Document, []link) {
	u := unlinker{base: base}
	plain := &document.Document{Blocks: slices.Clone(doc.Blocks)}
	links, anchors := doc.Links, doc.Anchors
	for i, block := range doc.Blocks {
		end := len(doc.Markdown)
		if i+1 < len(doc.Blocks) {
			end = doc.Blocks[i+1].Start
		}
		start := u.out.Len()
		for ; len(anchors) > 0 && anchors[0].Start < end; anchors = anchors[1:] {
			plain.Anchors = append(plain.Anchors, document.Anchor{ID: anchors[0].ID, Start: start})
		}
		own := 0
		for own < len(links) && links[own].Start < end {
			own++
		}
		text, head := doc.Markdown[block.Start:end], min(int(block.Head), end-block.Start)
		if block.Kind == document.CodeBlock || ctx.Err() != nil {
			u.out.WriteString(text)
		} else {
			u.block(block.Kind, text, links[:own])
			head = min(len(syntax.WithoutTargets(text[:head])), u.out.Len()-start)
		}
		if u.out.Len() == start { // no block may be empty
			u.out.WriteByte('\n')
		}
		plain.Blocks[i].Start, plain.Blocks[i].Head, links = start, int32(head), links[own:]
	}
	plain.Markdown = u.out.String()
	return plain, slices.Clip(u.links)
}

func (u *unlinker) block(kind document.Kind, text string, links []document.Link) {
	for line := range strings.Lines(text) {
		span := excerpt.Span{Start: u.out.Len()}
		u.out.WriteString(syntax.WithoutTargets(line))
		span.End = u.out.Len()
		if strings.TrimSpace(line) == "" {
			continue
		}
		u.nest(kind, line, span)
		kind = document.ParagraphBlock // only a block's first line is its heading or term
		at, dropped := span.Start, 0
		for written := range syntax.Links(line) {
			at = max(at, min(span.Start+written.Open-dropped, span.End))
			dropped += 1 + written.End - written.Close
			// A link that shows only its address is not among those written with brackets.
			const mostBare = 8
			i := slices.IndexFunc(links[:min(len(links), mostBare)], func(l document.Link) bool { return l.Target == written.Target })
			if written.IsPicture || i < 0 {
				continue
			}
			for _, l := range links[:i+1] {
				u.add(l, at, span)
			}
			links = links[i+1:]
		}
	}
	end := max(u.out.Len()-1, 0)
	for _, l := range links {
		u.add(l, end, excerpt.Span{Start: end, End: end})
	}
}

// nest makes a line the parent of what is indented under it, and the definition of the links in a term just
// above it. So is a line without links under any short one, as a card's summary is under its title.
func (u *unlinker) nest(kind document.Kind, line string, span excerpt.Span) {
	const headingDepth, termDepth = -2, -1
	depth := len(line) - len(strings.TrimLeft(line, " "))
	span.End = tokens.CharStart(u.out.String(), min(span.End, span.Start+2*nearBytes))
	switch {
	case kind == document.HeadingBlock:
		depth = headingDepth
	case kind == document.TermBlock && depth == 0:
		depth = termDepth
	case len(u.parents) > 0:
		above := u.parents[len(u.parents)-1]
		if describes := above.depth == termDepth || above.End-above.Start < nearBytes && !strings.Contains(line, "]("); describes {
			for n := len(u.links); n > 0 && u.links[n-1].at >= above.Start; n-- {
				u.links[n-1].definition = span
			}
		}
	}
	for len(u.parents) > 0 && u.parents[len(u.parents)-1].depth >= depth {
		u.parents = u.parents[:len(u.parents)-1]
	}
	u.parents = append(u.parents, parent{span, depth})
}

func (u *unlinker) add(l document.Link, at int, line excerpt.Span) {
	url := l.Target
	if !strings.HasPrefix(url, "https://") && !strings.HasPrefix(url, "http://") {
		url = document.ResolveURL(u.base, url)
	}
	if url == "" || len(u.links) == mostLinks {
		return
	}
	text := u.out.String()
	if line.End-line.Start > 3*nearBytes {
		line.Start = tokens.CharStart(text, max(line.Start, at-nearBytes))
		line.End = tokens.CharStart(text, min(line.End, at+nearBytes))
	}
	added := link{url: strings.Clone(url), text: strings.Clone(l.Text), at: at, line: line}
	if n := len(u.parents); n > 1 {
		added.parent = u.parents[n-2].Span
	}
	u.links = append(u.links, added)
}
