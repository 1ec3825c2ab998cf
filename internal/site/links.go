package site

import (
	"context"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

// linkReader finds the text that describes each link of a page.
type linkReader struct {
	base, text string
	links      []link
	// parents are the lines that later ones may be listed under, from the outermost in.
	parents []parent
}

type parent struct {
	excerpt.Span
	// depth is an item's indent, and less for a term or a heading.
	depth int
}

// linksOf returns the links of a document without link markup, whose address is base. If ctx ends, it returns some.
func linksOf(ctx context.Context, doc *document.Document, base string) []link {
	r := linkReader{base: base, text: doc.Markdown}
	links, pictures := doc.Links, doc.Pictures
	for i, block := range doc.Blocks {
		if len(doc.Links) == 0 || ctx.Err() != nil {
			break
		}
		if block.Kind == document.CodeBlock {
			continue
		}
		kind, span := block.Kind, excerpt.Span{End: block.Start}
		for line := range strings.Lines(doc.Markdown[block.Start:doc.BlockEnd(i)]) {
			span = excerpt.Span{Start: span.End, End: span.End + len(line)}
			if strings.TrimSpace(line) == "" {
				continue
			}
			own, ownPictures := takeBefore(&links, span.End), takeBefore(&pictures, span.End)
			r.nest(kind, span, len(own)+len(ownPictures) > 0)
			kind = document.ParagraphBlock // only a block's first line is its heading or term
			for _, l := range own {
				r.add(l, span)
			}
		}
	}
	return slices.Clip(r.links)
}

// takeBefore removes from a list the links that start before the byte end, and returns them.
func takeBefore(list *[]document.Link, end int) (taken []document.Link) {
	count := 0
	for count < len(*list) && (*list)[count].Start < end {
		count++
	}
	taken, *list = (*list)[:count], (*list)[count:]
	return taken
}

// nest makes a line the parent of what is indented under it, and the definition of the links in a term just
// above it. So is a line without links under any short one, as a card's summary is under its title.
func (r *linkReader) nest(kind document.Kind, line excerpt.Span, hasLinks bool) {
	const headingDepth, termDepth = -2, -1
	depth := line.End - line.Start - len(strings.TrimLeft(r.text[line.Start:line.End], " "))
	line.End = tokens.CharStart(r.text, min(line.End, line.Start+2*nearBytes))
	switch {
	case kind == document.HeadingBlock:
		depth = headingDepth
	case kind == document.TermBlock && depth == 0:
		depth = termDepth
	case len(r.parents) > 0:
		above := r.parents[len(r.parents)-1]
		if describes := above.depth == termDepth || above.End-above.Start < nearBytes && !hasLinks; describes {
			for n := len(r.links); n > 0 && r.links[n-1].at >= above.Start; n-- {
				r.links[n-1].definition = line
			}
		}
	}
	for len(r.parents) > 0 && r.parents[len(r.parents)-1].depth >= depth {
		r.parents = r.parents[:len(r.parents)-1]
	}
	r.parents = append(r.parents, parent{line, depth})
}

func (r *linkReader) add(l document.Link, line excerpt.Span) {
	url, at := l.Target, max(l.Start, line.Start) // one with no text may stand on a blank line
	if !ascii.HasAnyPrefix(url, "https://", "http://") {
		url = document.ResolveURL(r.base, url)
	}
	if url == "" || len(r.links) == mostLinks {
		return
	}
	if line.End-line.Start > 3*nearBytes {
		line.Start = tokens.CharStart(r.text, max(line.Start, at-nearBytes))
		line.End = tokens.CharStart(r.text, min(line.End, at+nearBytes))
	}
	added := link{url: strings.Clone(url), text: strings.Clone(l.Text), at: at, line: line}
	if n := len(r.parents); n > 1 {
		added.parent = r.parents[n-2].Span
	}
	r.links = append(r.links, added)
}
