package excerpt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	// A passage has at most passageBytes, or less under a small budget, so that several fit.
	passageBytes      = 480
	leastPassageBytes = 120
	// mostMisses is how many passages may prove too long before the budget counts as full.
	mostMisses = 16
)

// search returns the passages from the byte start on that best match query.
func (s *Source) search(query string, start, budget int) Excerpt {
	passages := s.passages(start, max(leastPassageBytes, min(budget, passageBytes/2)*2))
	order := s.rank(query, passages, start)
	if len(order) == 0 {
		return s.instead("Nothing matches the query", "query", start, budget)
	}
	// The costs that fill adds up are close, and the count of the whole is exact.
	for chosen := s.fill(passages, order, budget); len(chosen) > 0; chosen = chosen[:len(chosen)-1-len(chosen)/32] {
		if text := s.quote(passages, chosen); tokens.Fits(text, budget) {
			return Excerpt{
				Markdown: text, Truncated: len(chosen) < len(order),
				Hint: "These are the passages that best match; to read on from one, call again with its offset and without query.",
			}
		}
	}
	at := passages[order[0]].start
	e := s.page(at, budget)
	e.Markdown = clip(e.Markdown, budget)
	return Excerpt{
		Markdown: e.Markdown, Truncated: true,
		Hint: fmt.Sprintf("Only the start of the best match fits; raise max_tokens, or call again with offset=%d and without query.", s.offsetOf(at)),
	}
}

// fill returns the best passages that the budget holds, with their headings and
// offsets. It returns none if it cannot hold the very best.
func (s *Source) fill(passages []passage, order []int, budget int) (chosen []int) {
	if budget/2 > len(s.doc.Markdown) {
		return order
	}
	shown := make([]bool, len(passages))
	misses := 0
	for _, i := range order {
		p := passages[i]
		cost, heading := 0, i
		if p.level == 0 {
			cost, heading = tokens.Count(s.doc.Markdown[p.start:p.end]), p.under
			afterHeading, afterText := i > 0 && passages[i-1].level > 0, i > 0 && shown[i-1]
			beforeText := i+1 < len(passages) && shown[i+1] && passages[i+1].level == 0
			if !afterHeading && !afterText && !beforeText {
				opening, closing := s.frame(p.block, p.start)
				cost += tokens.Count(s.marker(p.start) + "\n" + opening + closing)
			}
		}
		for h := heading; h >= 0 && !shown[h]; h = passages[h].under {
			cost += tokens.Count(s.headingLine(passages[h].block, longestHeading))
		}
		if cost > budget {
			if misses++; misses == mostMisses || len(chosen) == 0 {
				break
			}
			continue
		}
		budget -= cost
		chosen = append(chosen, i)
		for h := i; h >= 0; h = passages[h].under {
			shown[h] = true
		}
	}
	return chosen
}

// quote writes passages in document order, under their headings. Each run of
// text has its offset, unless it directly follows a heading, which has its own.
func (s *Source) quote(passages []passage, chosen []int) string {
	var shown []int
	for _, i := range chosen {
		for ; i >= 0; i = passages[i].under {
			shown = append(shown, i)
		}
	}
	slices.Sort(shown)
	shown = slices.Compact(shown)

	var out strings.Builder
	for n := 0; n < len(shown); n++ {
		if n > 0 {
			out.WriteString("\n\n")
		}
		first := passages[shown[n]]
		if first.level > 0 {
			out.WriteString(s.headingLine(first.block, longestHeading))
			continue
		}
		if n == 0 || passages[shown[n-1]].end != first.start {
			out.WriteString(s.marker(first.start) + "\n")
		}
		for n+1 < len(shown) && shown[n+1] == shown[n]+1 && passages[shown[n+1]].level == 0 {
			n++
		}
		last := passages[shown[n]]
		opening, _ := s.frame(first.block, first.start)
		out.WriteString(opening)
		out.WriteString(strings.TrimRight(s.doc.Markdown[first.start:last.end], "\r\n"))
		if _, closing := s.frame(last.block, last.start); last.end < s.blockEnd(last.block) {
			out.WriteString(closing)
		}
	}
	return out.String()
}
