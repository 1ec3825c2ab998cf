package safefetch

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	// leastShare is enough tokens for any one character, so that every page advances.
	leastShare = 4
	// batchBytes bounds the documents that one batch holds whole. One that comes
	// after them is cut at once, to its equal share or else to lateShare.
	batchBytes = 16 << 20
	lateShare  = 25_000
)

// FetchAll reads urls side by side, each as request says, and returns their
// results in the same order. request.MaxTokens is for all of them together:
// each gets an equal share, and what short documents leave goes to the longer.
// Even with no limit, documents past the first 16 MiB come back truncated.
func (c *Client) FetchAll(ctx context.Context, urls []string, request Request) []Result {
	results := make([]Result, len(urls))
	if request.MaxTokens > 0 && request.MaxTokens < len(urls)*leastShare {
		for i := range results {
			results[i] = c.Reject(ctx, request.Caller, "max_tokens must be 0, or at least 4 for each URL.")
		}
		return results
	}
	type waiting struct {
		call
		position, wants int
	}
	held := make([]*waiting, len(urls))
	var heldBytes atomic.Int64
	var all sync.WaitGroup
	for i, url := range urls {
		all.Go(func() {
			request := request
			request.URL = url
			call := c.begin(ctx, request)
			if call.failure != nil || heldBytes.Add(int64(call.size())) > batchBytes {
				heldBytes.Add(-int64(call.size()))
				results[i] = c.finish(ctx, call, cmp.Or(request.MaxTokens/len(urls), lateShare))
				return
			}
			held[i] = &waiting{call: call, position: i}
			if request.MaxTokens > 0 {
				held[i].wants = tokens.Count(call.cut(request.MaxTokens).Markdown)
			}
		})
	}
	all.Wait()

	held = slices.DeleteFunc(held, func(w *waiting) bool { return w == nil })
	slices.SortStableFunc(held, func(a, b *waiting) int { return cmp.Compare(a.wants, b.wants) })
	left := request.MaxTokens
	spend := func(r Result) {
		if request.MaxTokens > 0 {
			left -= tokens.Count(r.ContentMarkdown)
		}
	}
	for _, r := range results {
		spend(r)
	}
	for served, w := range held {
		results[w.position] = c.finish(ctx, w.call, left/(len(held)-served))
		spend(results[w.position])
	}
	return results
}
