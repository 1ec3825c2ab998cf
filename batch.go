package safefetch

import (
	"context"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/stages"
)

// FetchAll reads urls side by side, each as request says, and returns their
// results in the same order. request.MaxTokens and MaxBytes are for all of them
// together: each gets an equal share, and the tokens that short documents leave go
// to the longer. Even with no limit, documents past the first 16 MiB come back truncated.
func (c *Client) FetchAll(ctx context.Context, urls []string, request Request) []Result {
	results := make([]Result, len(urls))
	maxBytes := request.MaxBytes
	if maxBytes > 0 && len(urls) > 0 {
		maxBytes = max(maxBytes/len(urls), 1) // 0 would mean no limit
	}
	stages.Batch(len(urls), request.MaxTokens, func(i int) stages.Member {
		request := request
		request.URL = urls[i]
		call := c.begin(ctx, request)
		call.inBatch = true
		if request.MaxTokens > 0 && request.MaxTokens < len(urls)*stages.LeastShare {
			call.argumentErr = invalid("max_tokens must be 0, or at least %d for each URL.", stages.LeastShare)
		}
		call.get()
		return stages.Member{
			Call:   call.Call,
			Cut:    func(maxTokens int) excerpt.Excerpt { return call.cut(maxTokens, maxBytes) },
			Finish: func(part excerpt.Excerpt) { results[i] = call.finish(part) },
		}
	})
	return results
}
