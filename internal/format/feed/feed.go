// Package feed converts RSS and Atom to a document with a linked heading for each entry.
package feed

import (
	"cmp"
	"context"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
)

// Options say how to convert.
type Options struct {
	// URL is the feed's own, against which links are resolved.
	URL string
	// Links keeps the targets of links.
	Links bool
	// HTML writes a piece of HTML, whose links are relative to base.
	HTML func(ctx context.Context, w *document.Writer, html, base string) error
}

// Convert turns src, which is UTF-8 whatever it declares, into a document. It
// neither changes nor keeps src. Other XML is not a feed, and nor is a feed so
// damaged that entries could be lost: the caller shows those as they are.
func Convert(ctx context.Context, src []byte, opts Options) (doc *document.Document, isFeed bool, err error) {
	f, err := parse(ctx, src, opts.URL)
	if f == nil {
		return nil, err != nil, err
	}
	w := writer{Writer: document.NewWriter(), opts: opts}
	if err := w.entry(ctx, &f.channel, 1); err != nil {
		return nil, true, err
	}
	for _, e := range f.entries {
		e.title = cmp.Or(e.title, "Untitled")
		if err := w.entry(ctx, e, 2); err != nil {
			return nil, true, err
		}
	}
	if !f.closed {
		w.Rule()
		w.Text("The feed is cut off here, so entries may be missing.")
	}
	if doc, err = w.Document(); err != nil {
		return nil, true, err
	}
	doc.Title, doc.Author = document.Line(f.channel.title), document.Line(strings.Join(f.channel.authors, ", "))
	doc.OmittedChars = f.omitted
	return doc, true, nil
}

type writer struct {
	*document.Writer
	opts Options
}

// entry writes an entry, or the description of the feed itself.
func (w writer) entry(ctx context.Context, e *entry, level int) error {
	w.Anchor(e.id)
	w.Heading(level)
	w.link(e.title, cmp.Or(e.link, e.permalink))
	w.Paragraph()

	facts := []string{e.dates(), strings.Join(e.authors, ", "), strings.Join(e.categories, ", ")}
	separator := ""
	for _, fact := range append(facts, e.extras...) {
		if fact != "" {
			w.Text(separator + fact)
			separator = " · "
		}
	}
	if !repeats(e.content, e.summary) {
		if err := w.body(ctx, e.summary); err != nil {
			return err
		}
	}
	if err := w.body(ctx, e.content); err != nil {
		return err
	}
	for _, file := range e.enclosures {
		w.Paragraph()
		w.link(strings.TrimSpace("Attachment "+file.mediaType), file.link)
	}
	w.Paragraph()
	return ctx.Err()
}

// dates returns when an entry was published and, if that differs, when it was updated.
func (e *entry) dates() string {
	if e.published == "" || e.updated == "" || e.updated == e.published {
		return cmp.Or(e.published, e.updated)
	}
	return e.published + ", updated " + e.updated
}

func (w writer) link(text string, to link) {
	if w.opts.Links && to.reference != "" {
		w.SetBase(to.base, "")
		w.StartLink(to.reference)
	}
	w.Text(text)
	w.EndLink()
}

func (w writer) body(ctx context.Context, b body) error {
	w.Paragraph()
	if strings.ContainsAny(b.text, "<&") && b.isHTML {
		return w.opts.HTML(ctx, w.Writer, demoted(b.text), b.base)
	}
	for line := range strings.Lines(b.text) {
		w.Text(line)
		if strings.TrimSpace(line) == "" {
			w.Paragraph()
		}
	}
	return nil
}

// repeats reports whether a summary only quotes the content, as most do.
func repeats(content, summary body) bool {
	if content.text == "" || summary.text == "" {
		return false
	}
	quoted := strings.TrimRight(summary.plain(), " .…[]")
	return quoted != "" && strings.Contains(content.plain(), quoted)
}

// demoted puts the headings of an entry's HTML below the entry's own, which is of level 2.
func demoted(html string) string {
	out := []byte(html)
	for i := 1; i+1 < len(out); i++ {
		inTag := out[i-1] == '<' || out[i-1] == '/' && i > 1 && out[i-2] == '<'
		if inTag && (out[i] == 'h' || out[i] == 'H') && '1' <= out[i+1] && out[i+1] <= '5' {
			out[i+1] = max(out[i+1]+1, '3')
		}
	}
	return string(out)
}
