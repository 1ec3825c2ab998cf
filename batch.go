package safefetch

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/safefetch/safefetch/internal/tokens"
)

// FetchAll reads urls side by side, each as request says, and returns their
// results in the same order. request.MaxTokens is for all of them together:
// each gets an equal share, and what short documents leave goes to the longer.
func (c *Client) FetchAll(ctx context.Context, urls []string, request Request) []Result {
	results := make([]Result, len(urls))
	if request.MaxTokens > 0 && request.MaxTokens < len(urls)*leastShare {
		for i := range results {
			results[i] = failed(invalid("max_tokens must be 0, or at least %d for each URL.", leastShare)).result(noPart)
		}
		return results
	}
	calls, wants := make([]call, len(urls)), make([]int, len(urls))
	var all sync.WaitGroup
	for i, url := range urls {
		all.Go(func() {
			request := request
			request.URL = url
			calls[i] = c.begin(ctx, request)
			if request.MaxTokens > 0 {
				wants[i] = tokens.Count(calls[i].cut(request.MaxTokens).Markdown)
			}
		})
	}
	all.Wait()

	smallestFirst := make([]int, len(urls))
	for i := range smallestFirst {
		smallestFirst[i] = i
	}
	slices.SortStableFunc(smallestFirst, func(a, b int) int { return cmp.Compare(wants[a], wants[b]) })
	left := request.MaxTokens
	for served, i := range smallestFirst {
		results[i] = c.finish(ctx, calls[i], left/(len(urls)-served))
		if request.MaxTokens > 0 {
			left -= tokens.Count(results[i].ContentMarkdown)
		}
	}
	return results
}

// leastShare is enough tokens for any one character, so that every page advances.
const leastShare = 4
