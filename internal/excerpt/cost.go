package excerpt

import "github.com/safefetch/safefetch/internal/document"

// Cost returns the most bytes of memory that Select holds for r, its result included, so that
// they can be reserved first. For 3,000 tokens of a 20 MiB table that is 5 MiB to page and
// 30 MiB to search. Nothing of it is kept after the call.
func (s *Source) Cost(r Request) int {
	const (
		// fixedBytes covers a query's tables, and a window of a text fragment's search.
		fixedBytes = 640 << 10
		// Counting tokens takes countingBytes for each byte of the longest word, which may be as long as twice the budget's bytes.
		countingBytes = 6
		longestToken  = 128
		// passageCost is a passage with its length, score and rank, and hitCost a hit, with room for their slices to grow.
		passageCost = 80
		hitCost     = 4
		// lineCost is what an outline or a search writes beside a heading or a passage, such as its offset.
		lineCost = 96
	)
	text, budget := len(s.doc.Markdown), r.budget()
	written := func(most int) int { return min(most, min(budget, most)*longestToken) }
	cost := fixedBytes
	if budget < text {
		cost += countingBytes * min(text, 2*written(text))
	}
	switch {
	case r.Outline && s.doc.Syntax == document.JSON:
		cost += 3 * written(text*lineCost/8)
	case r.Outline:
		cost += 3 * written(text+len(s.doc.Blocks)*lineCost)
	case r.isSearch():
		passages := s.mostPassages(passageSize(budget))
		if s.whole != nil {
			passages, text = passages+s.whole.mostPassages(passageSize(budget)), text+len(s.whole.doc.Markdown)
		}
		hits := min(passages*len(NewQuery(r.Query).Terms), 2*text)
		cost += passages*passageCost + hits*hitCost + 2*written(text+passages*lineCost)
	case r.Fragment != "":
		cost += written(text)
	}
	return cost
}

// mostPassages bounds their number: a part of a long block is at least 2/9 of size.
func (s *Source) mostPassages(size int) int {
	text := len(s.doc.Markdown)
	if s.doc.Syntax == document.JSON {
		return min(text/2, mostValues) + text*9/2/size
	}
	return len(s.doc.Blocks) + text*9/2/size
}
