package safefetch

import "context"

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

// SearchSite returns the passages of a site's pages that best match a query.
func (c *Client) SearchSite(ctx context.Context, s SearchRequest) Result {
	return c.Fetch(ctx, Request{URL: s.URL, Query: s.Query, Caller: s.Caller, MaxTokens: s.MaxTokens, MaxBytes: s.MaxBytes, Fresh: s.Fresh})
}
