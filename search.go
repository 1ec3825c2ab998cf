package safefetch

import (
	"cmp"
	"context"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/site"
)

// SearchRequest says what to look for in a site. Only URL is required.
type SearchRequest struct {
	// URL is a page of the site. The search keeps to its site and path.
	URL string
	// Query is what to find. Without one, the result is a map of the site.
	Query string
	// MaxPages is the most pages to download: 30 if it is zero, and at most 200.
	MaxPages int
	// These are as in a [Request].
	Caller              string
	MaxTokens, MaxBytes int
	Fresh               bool
	// Progress, if set, is told how many pages have been read, and of how many at most.
	Progress func(read, most int)
}

// SearchSite returns the passages of a site's pages that best match a query, each under its
// page's title and address. It always obeys robots.txt. At the deadline it returns what it has.
func (c *Client) SearchSite(ctx context.Context, s SearchRequest) Result {
	call := c.begin(ctx, Request{Query: s.Query, Caller: s.Caller, MaxTokens: s.MaxTokens})
	defer call.End()
	if s.MaxPages < 0 || s.MaxPages > site.MostPages {
		call.argumentErr = invalid("max_pages must be from 1 to %d.", site.MostPages)
	}
	var part excerpt.Excerpt
	if call.Enter(s.URL, call.argumentErr) {
		r := site.Request{Query: s.Query, MaxTokens: s.MaxTokens, MaxPages: cmp.Or(s.MaxPages, site.DefaultPages), Progress: s.Progress}
		part = call.Search(r, s.Fresh, call.limitOf(s.MaxBytes))
	}
	return call.finish(part)
}
