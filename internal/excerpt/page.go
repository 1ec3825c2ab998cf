package excerpt

import (
	"context"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

// page returns the text from the byte start on, as far as the budget goes.
func (s *Source) page(ctx context.Context, start, budget int) Excerpt {
	rest := s.doc.Markdown[start:]
	size := tokens.Prefix(ctx, rest, budget, func(limit int) int { return s.cut(ctx, start, start+limit, budget) - start })
	if size == 0 {
		_, size = utf8.DecodeRuneInString(rest)
	}
	if size == len(rest) {
		return Excerpt{Markdown: rest}
	}
	next := s.offsetOf(start + size)
	return Excerpt{
		Markdown: rest[:size], Truncated: true, NextOffset: next,
		Hint: fmt.Sprintf("Call again with offset=%d to read on, or use query or view=outline to find a part.", next),
	}
}

// cut chooses where a page that could run from start to limit ends: between
// blocks, else lines, else words. A page stops short of half full only to keep
// whole a block or line that the next page can hold.
func (s *Source) cut(ctx context.Context, start, limit, budget int) int {
	text, blocks := s.doc.Markdown, s.doc.Blocks
	half := start + (limit-start)/2
	good := func(cut, unitEnd int) bool {
		return cut > start && (cut >= half || tokens.Fits(ctx, text[cut:unitEnd], budget))
	}
	block := s.blockAt(limit)
	lead := block // headings go with what follows them
	for lead > 0 && blocks[lead-1].Level > 0 && blocks[lead].Start > start {
		lead--
	}
	if good(blocks[lead].Start, s.doc.BlockEnd(block)) {
		return blocks[lead].Start
	}
	from := max(start, blocks[block].Start)
	if from > half && (blocks[block].Level > 0 || from == limit) {
		return from
	}
	if i := strings.LastIndexByte(text[from:limit], '\n'); i >= 0 {
		// The search for the line's end is bounded, lest each page of one endless line scan it all.
		line, _, _ := strings.Cut(text[limit:min(len(text), limit+4*(limit-start))], "\n")
		if good(from+i+1, tokens.CharStart(text, limit+len(line))) {
			return from + i + 1
		}
	}
	return breakBetween(text, max(from, limit-(limit-start)/4), limit)
}

// breakBetween returns the best place to break text after from and no later
// than limit, which is at a character: the last line, sentence or word, or else
// about limit.
func breakBetween(text string, from, limit int) int {
	for _, marks := range [...][]string{{"\n"}, {". ", "? ", "! ", "。", "？", "！"}, {" ", "\t", "，", "、"}, {",", ">"}} {
		best := 0
		for _, mark := range marks {
			if i := strings.LastIndex(text[from:limit], mark); i >= 0 {
				best = max(best, from+i+len(mark))
			}
		}
		if best > 0 {
			return best
		}
	}
	for at := limit; at > from; at = tokens.CharStart(text, at-1) {
		if r, _ := utf8.DecodeRuneInString(text[at:]); !unicode.IsMark(r) { // an accent stays with its letter
			return at
		}
	}
	return limit
}

// clip returns as much of the start of text as the budget holds.
func clip(ctx context.Context, text string, budget int) string {
	return text[:tokens.Prefix(ctx, text, budget, func(limit int) int { return limit })]
}
