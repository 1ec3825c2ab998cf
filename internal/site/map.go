package site

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	// mostMapped bounds the lines of a map that has no budget.
	mostMapped = 5000
	// mostFolders is how many a map names when it cannot list their pages.
	mostFolders = 12
)

// mapThreshold lets a map read the files that list the site, and its lists too while it knows few pages.
func (c *crawl) mapThreshold() float32 {
	const fewPages, mostLists = 50, 8
	for _, next := range c.frontier.all {
		if next.kind == pageKind && (c.frontier.pages > fewPages || c.pagesRead > mostLists) {
			next.weight = 0
		}
	}
	return folderPriority
}

// siteMap lists the pages that are known: those nearest to the start first, in the order in which the site gives them.
func (c *crawl) siteMap(ctx context.Context, budget int) (markdown, advice string) {
	pages := slices.DeleteFunc(slices.Clone(c.frontier.all), func(p *candidate) bool { return p.kind != pageKind })
	slices.SortStableFunc(pages, func(a, b *candidate) int { return a.depth - b.depth })
	var lines []string
	left := budget
	for _, p := range pages[:min(len(pages), mostMapped)] {
		url := c.frontier.scope.origin + p.path
		line := "- " + inline(cmp.Or(p.name, url), url) + "\n"
		left -= tokens.Count(line)
		if left < 0 || ctx.Err() != nil {
			break
		}
		lines = append(lines, line)
	}
	if len(lines) == len(pages) {
		return strings.Join(lines, ""), "fetch one, or pass a query"
	}
	// The folders get a third of the budget at most. Lines are dropped in steps, so that few counts are needed.
	const foldersPart, steps = 3, 64
	folders := c.folders(pages, mostFolders)
	for n := mostFolders - 1; folders != "" && !tokens.Fits(ctx, folders, budget/foldersPart); n-- {
		folders = c.folders(pages, n)
	}
	for len(lines) > 0 && !tokens.Fits(ctx, strings.Join(lines, "")+folders, budget) {
		lines = lines[:len(lines)-1-len(lines)/steps]
	}
	advice = fmt.Sprintf("the first %d are listed, so for the rest pass a query, a longer url or more max_tokens", len(lines))
	return strings.Join(lines, "") + folders, advice
}

// folders lists the n largest of those just under the search's own, with the number of pages in each.
func (c *crawl) folders(pages []*candidate, n int) string {
	in, counts := c.frontier.scope, map[string]int{}
	for _, p := range pages {
		own, isUnder := strings.CutPrefix(withoutQuery(p.path), in.folder)
		if name, rest, _ := strings.Cut(own, "/"); isUnder && rest != "" {
			counts[name]++
		}
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	var list strings.Builder
	for _, name := range names[:min(len(names), n)] {
		if url := in.origin + in.folder + name + "/"; counts[name] > 1 {
			fmt.Fprintf(&list, "- %s: %d pages\n", inline(url, url), counts[name])
		}
	}
	if list.Len() == 0 {
		return ""
	}
	return "\nLargest folders:\n\n" + list.String()
}
