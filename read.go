package safefetch

import (
	"bytes"
	"context"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/semaphore"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/feed"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/text"
	"github.com/safefetch/safefetch/internal/serve/store"
)

// body is a complete document before conversion.
type body struct {
	data        []byte
	contentType string
	kind        media.Kind
	url         string
	// refresh is the Refresh header.
	refresh    string
	isRendered bool
}

func newBody(data []byte, contentType, url string) (body, error) {
	kind, err := media.Identify(contentType, data)
	url, _, _ = strings.Cut(url, "#")
	return body{data: data, contentType: contentType, kind: kind, url: url}, err
}

func (b body) text() []byte { return media.Decode(b.data, b.contentType, b.kind) }

// reading is a converted body.
type reading struct {
	source  *excerpt.Source
	isShell bool
	refresh string
	// miss is the failure of a selector, unless a refresh or the browser brings what it asks for.
	miss error
	// isGarbled means that some of the text was not valid in the charset.
	isGarbled bool
}

// convertedBytes bounds the conversions that are kept for bodies seen again.
const convertedBytes = 8 << 20

// readOnce spares a second conversion of a body that is costly or is being
// explored: an agent often asks for an outline, then searches, then searches again.
func (c *Client) readOnce(ctx context.Context, request Request, b body) (reading, error) {
	if b.kind != media.PDF && len(b.data) <= largeBody && request.Query == "" && request.View != ViewOutline {
		return c.read(ctx, request, b)
	}
	key := strconv.FormatUint(xxhash.Sum64(b.data), 36) + " " + b.contentType + "\n" + b.refresh + "\n" + c.documentKey(request, b.url)
	if known, found := c.converted.Get(key); found && !request.Fresh {
		return known, nil
	}
	r, err := c.read(ctx, request, b)
	if err == nil {
		c.converted.Put(key, r, r.source.Size(), store.SnapshotTime)
	}
	return r, err
}

// read converts a body of any kind.
func (c *Client) read(ctx context.Context, request Request, b body) (r reading, err error) {
	if request.Selector != "" && b.kind != media.HTML {
		return r, fault.Hintf(fault.SelectorNotFound, "The document is not HTML, so selector does not apply; drop it, or use query.")
	}
	var doc *document.Document
	if b.kind == media.PDF { // it has a queue of its own, and no source that is text
		doc, err = c.pdf.Convert(ctx, b.data)
	} else if err = c.conversions.enter(ctx, len(b.data)); err == nil {
		defer c.conversions.leave(len(b.data))
		source := b.text()
		if doc, err = convertText(ctx, request, b, source, &r); err == nil && strings.Contains(doc.Markdown, replacement) {
			r.isGarbled = bytes.Count(source, []byte(replacement)) > bytes.Count(b.data, []byte(replacement))
		}
	}
	if err == nil {
		// An echoed credential may show only now that its escapes are decoded.
		redact := c.credentials.Redact
		doc.Markdown, doc.Title, doc.Author = redact(doc.Markdown), redact(doc.Title), redact(doc.Author)
		r.source = excerpt.NewSource(doc)
	}
	return r, err
}

const replacement = "\ufffd"

func convertText(ctx context.Context, request Request, b body, source []byte, r *reading) (*document.Document, error) {
	switch {
	case request.View == ViewRaw:
		return text.Raw(ctx, string(source))
	case b.kind == media.HTML:
		options := page.Options{URL: b.url, Full: request.View == ViewFull, Selector: request.Selector, Links: !request.NoLinks, Rendered: b.isRendered, Refresh: b.refresh}
		converted, err := page.Convert(ctx, source, options)
		r.isShell, r.refresh, r.miss = converted.Shell, converted.Refresh, converted.Miss
		return converted.Document, err
	case b.kind == media.XML:
		entries := page.Fragments{Links: !request.NoLinks}
		entry := func(w *document.Writer, html, base string) error { return entries.Write(ctx, w, html, base) }
		if doc, isFeed, err := feed.Convert(source, feed.Options{URL: b.url, Links: !request.NoLinks, HTML: entry}); isFeed || err != nil {
			return doc, err
		}
	}
	return text.Convert(ctx, string(source), b.kind)
}

const (
	largeBody = 1 << 20
	// A tree can take a hundred times the memory of its source, so the sources
	// in conversion are bounded: a few MiB of ordinary ones, and one large one.
	ordinaryBodies = 3 << 20
	leastWeight    = 128 << 10
)

// conversionGate has two queues, so that ordinary pages never wait for a large one.
type conversionGate struct{ ordinary, large *semaphore.Weighted }

func newConversionGate() conversionGate {
	return conversionGate{semaphore.NewWeighted(ordinaryBodies), semaphore.NewWeighted(1)}
}

func (g conversionGate) queue(size int) (*semaphore.Weighted, int64) {
	if size > largeBody {
		return g.large, 1
	}
	return g.ordinary, int64(max(size, leastWeight))
}

func (g conversionGate) enter(ctx context.Context, size int) error {
	queue, weight := g.queue(size)
	return queue.Acquire(ctx, weight)
}

func (g conversionGate) leave(size int) {
	queue, weight := g.queue(size)
	queue.Release(weight)
}
