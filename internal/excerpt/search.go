package excerpt

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	// weakest is the least score worth returning, as a share of the best.
	weakest = 0.16
	// mostMisses is how many passages may prove too long before the budget counts as full.
	mostMisses = 16
)

// search returns the passages from the byte start on that best match the query. From the
// very start, it looks at what the main content lacks as well.
func (s *Source) search(ctx context.Context, r Request, start, budget int) Excerpt {
	search := NewSearch(NewQuery(r.Query), budget)
	search.add(ctx, scope{Source: s, start: start})
	if s.whole != nil && start == 0 {
		search.add(ctx, scope{Source: s.whole, omittedOnly: true})
	}
	matches := search.Matches(ctx)
	switch {
	case ctx.Err() != nil:
		return Excerpt{}
	case len(matches) == 0 && r.MatchesOnly:
		return Excerpt{Hint: "Nothing matches the query."}
	case len(matches) == 0:
		return s.instead(ctx, "Nothing matches the query", "query", start, budget)
	}
	matches = Best(matches, weakest)
	// The costs that fill adds up are close, and the count of the whole is exact.
	for chosen := search.fill(ctx, matches, budget); len(chosen) > 0 && ctx.Err() == nil; chosen = chosen[:len(chosen)-1-len(chosen)/32] {
		if text := search.quote(ctx, chosen); tokens.Fits(ctx, text, budget) {
			hint := "These are the passages that best match; to read on from one, call again with its offset and without query"
			if len(chosen) < len(matches) {
				hint += "; a larger max_tokens adds weaker ones"
			}
			return Excerpt{Markdown: text, Hint: hint + "."}
		}
	}
	best := search.scanned[matches[0].Source]
	at := int(best.all[matches[0].passage].start)
	return Excerpt{
		Markdown: clip(ctx, best.page(ctx, at, budget).Markdown, budget),
		Hint:     "Only the start of the best match fits; raise max_tokens, or call again with " + best.place(at) + " and without query.",
	}
}

// fill returns the best matches that the budget holds, with their headings and
// offsets. It returns none if it cannot hold the very best.
func (s *Search) fill(ctx context.Context, matches []Match, budget int) (chosen []Match) {
	if budget == unlimited {
		return matches
	}
	shown := make([][]bool, len(s.scanned))
	for n, sc := range s.scanned {
		shown[n] = make([]bool, len(sc.all))
	}
	misses := 0
	for _, m := range matches {
		sc := s.scanned[m.Source]
		if cost := sc.cost(m.passage, shown[m.Source]); cost <= budget && ctx.Err() == nil {
			budget, chosen = budget-cost, append(chosen, m)
			sc.show(m.passage, shown[m.Source])
			continue
		}
		misses++
		if misses == mostMisses || len(chosen) == 0 {
			break
		}
	}
	return chosen
}

// above returns the passage that must be shown above passage i, or -1. A JSON value's pointer stands for those.
func (sc *scanned) above(i int32) int32 {
	if sc.doc.Syntax == document.JSON {
		return -1
	}
	return sc.all[i].under
}

func (sc *scanned) show(i int32, shown []bool) {
	for ; i >= 0; i = sc.above(i) {
		shown[i] = true
	}
}

// cost returns about how many tokens passage i adds to those shown.
func (sc *scanned) cost(i int32, shown []bool) (cost int) {
	for ; i >= 0 && !shown[i]; i = sc.above(i) {
		p := sc.all[i]
		followsShown := i > 0 && (shown[i-1] || p.under == i-1)
		joinsLast, joinsNext := followsShown && sc.runsOn(i), int(i)+1 < len(sc.all) && shown[i+1] && sc.runsOn(i+1)
		if joinsLast || joinsNext {
			cost += tokens.Count(sc.doc.Markdown[p.start:p.end])
		} else {
			cost += tokens.Count(sc.run(i, i, shown, followsShown))
		}
	}
	return cost
}

// runsOn reports whether passage i continues the text of the one before it.
func (sc *scanned) runsOn(i int32) bool {
	before, p := sc.all[i-1], sc.all[i]
	return before.end == p.start && !before.isHeading() && !p.isHeading() && sc.doc.Syntax != document.JSON
}

// run writes a heading, or the passages from first to last. Text has its
// offset, unless it directly follows a heading, which has its own.
func (sc *scanned) run(first, last int32, shown []bool, followsShown bool) string {
	p := sc.all[first]
	start, end := int(p.start), int(sc.all[last].end)
	switch {
	case sc.doc.Syntax == document.JSON:
		return sc.pointer(first) + " (" + sc.place(start) + ")\n" + sc.Quote(start, end)
	case p.isHeading():
		return sc.headingLine(int(p.block), longestHeading)
	case followsShown && sc.all[first-1].isHeading() && sc.all[first-1].end == p.start:
		return sc.Quote(start, end)
	}
	return "(" + sc.place(start) + ")\n" + sc.LeadIn(sc.shownBefore(first, shown), start) + sc.Quote(start, end)
}

// shownBefore returns the byte at which the last text that is shown above passage i ends, or 0 if none is near.
func (sc *scanned) shownBefore(i int32, shown []bool) int {
	p := sc.all[i]
	for i--; i >= 0 && p.start-sc.all[i].end < leadInReach; i-- {
		if shown[i] || i == p.under {
			return int(sc.all[i].end)
		}
	}
	return 0
}

// quote writes matches in document order, under their headings.
func (s *Search) quote(ctx context.Context, chosen []Match) string {
	var runs []string
	for n, sc := range s.scanned {
		shown := make([]bool, len(sc.all)+1)
		for _, m := range chosen {
			if int(m.Source) == n {
				sc.show(m.passage, shown)
			}
		}
		for next := 0; ctx.Err() == nil; {
			skipped := slices.Index(shown[next:], true)
			if skipped < 0 {
				break
			}
			first := int32(next + skipped)
			for next = int(first) + 1; shown[next] && sc.runsOn(int32(next)); {
				next++
			}
			runs = append(runs, sc.run(first, int32(next-1), shown, first > 0 && shown[first-1]))
		}
	}
	return strings.Join(runs, "\n\n")
}

// place returns the arguments that start a call at the byte at.
func (s scope) place(at int) string {
	offset := "offset=" + strconv.Itoa(s.offsetOf(at))
	if s.omittedOnly {
		return "view=full, " + offset
	}
	return offset
}
