// Package site answers a question from many pages of one site, or maps the site.
//
// A search reads the start page, and then goes in rounds. Whatever names a page
// is evidence of what the page holds: a link and the words around it, its path, a
// line of llms.txt or a sitemap, an entry in a generator's search index. Each round
// reads the likeliest pages side by side, and the search stops when none of the rest
// is likely to better the best passage so far.
//
// The package opens nothing itself: a [Reader] makes each request.
package site

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

const (
	// MaxPageBytes and MaxFileBytes are the most that a Reader should read of any URL after the first.
	MaxPageBytes = 3 << 20
	MaxFileBytes = 8 << 20
	// DefaultPages and MostPages are the usual and the largest MaxPages.
	DefaultPages = 30
	MostPages    = 200
)

// Reader makes requests, up to four at once. It guards each, obeys robots.txt and never
// retries. It follows only the redirects that follow allows. Its errors are those of package fault.
type Reader interface {
	// Page returns the page at target, made by [NewPage].
	Page(ctx context.Context, target policy.Target, follow func(policy.Target) bool) (*Page, error)
	// File returns the text at target, whatever its type.
	File(ctx context.Context, target policy.Target, follow func(policy.Target) bool) (string, error)
	// Sitemaps returns the URLs of those that the robots.txt of target's site names.
	Sitemaps(ctx context.Context, target policy.Target) []string
}

// Request says what to search.
type Request struct {
	// Start is the first page. Only pages under its path are read.
	Start policy.Target
	// Query is empty for a map of the site.
	Query string
	// MaxTokens is the answer's budget, which the size of passages suits. 0 means no limit.
	MaxTokens int
	// MaxPages bounds the pages and files that are read.
	MaxPages int
	// Deadline is when reading stops, and the answer is made of what there is.
	Deadline time.Time
	// Progress, if set, is told after each page how many were read, of MaxPages at most.
	Progress func(read, most int)
}

// Findings are what a search has read.
type Findings struct {
	// Title is that of the start page.
	Title string
	crawl *crawl
}

// Search fails only if the start page does.
func Search(ctx context.Context, reader Reader, r Request) (_ Findings, err error) {
	defer fault.Recover(&err)
	reading, cancel := context.WithDeadline(ctx, r.Deadline)
	defer cancel()
	start, err := reader.Page(reading, r.Start, func(policy.Target) bool { return true })
	if err != nil {
		return Findings{}, err
	}
	c := newCrawl(reader, r, start)
	c.run(ctx, reading, start)
	return Findings{start.title, c}, nil
}

// Answer returns the best passages, or a map, within so many cl100k tokens, where 0 means no limit.
// Its hint says how much of the site was seen. It is of no use if ctx ends.
func (f Findings) Answer(ctx context.Context, maxTokens int) excerpt.Excerpt {
	c, write := f.crawl, f.crawl.passages
	if c.isMapping() {
		write = c.siteMap
	}
	markdown, advice := write(ctx, cmp.Or(maxTokens, math.MaxInt))
	return excerpt.Excerpt{Markdown: markdown, Hint: c.account() + "; " + advice + "."}
}

// account says how much of the site was seen.
func (c *crawl) account() string {
	var hint strings.Builder
	fmt.Fprintf(&hint, "Read %d of the %d pages found under this URL", c.pagesRead, c.frontier.pages)
	if c.excluded > 0 {
		fmt.Fprintf(&hint, ", robots.txt excluded %d", c.excluded)
	}
	if c.failed > 0 {
		fmt.Fprintf(&hint, ", %d could not be read", c.failed)
	}
	if c.stoppedBy != "" {
		hint.WriteString(", and stopped " + c.stoppedBy)
	}
	if c.frontier.pages == 1 && c.frontier.linksElsewhere {
		hint.WriteString("; its links all lead outside its path, so a shorter url would search more")
	}
	return hint.String()
}
