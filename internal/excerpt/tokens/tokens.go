// Package tokens counts cl100k tokens exactly, and finds how much of a text a
// budget holds. Texts must be valid UTF-8. Special tokens such as <|endoftext|>
// count as the ordinary text that they are on a page.
package tokens

import (
	"context"
	_ "embed"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/excerpt/tokens/vocabulary"
)

//go:generate go run ../../../tools/tokentable cl100k.bin
//go:embed cl100k.bin
var table vocabulary.Table

// Count returns the number of tokens in s.
func Count(s string) int {
	var m merger
	count := 0
	for s != "" {
		piece := s[:pieceLen(s)]
		count += m.count(piece)
		s = s[len(piece):]
	}
	return count
}

// Fits reports whether s has at most budget tokens. Its cost follows the smaller of the two.
// Once ctx ends it stops counting, and its answer means nothing.
func Fits(ctx context.Context, s string, budget int) bool {
	return reach(ctx, s, budget) == len(s)
}

// Prefix returns the length of a prefix of s that has at most budget tokens: all
// of s if it fits, and else what cut chooses. Cut is given the most that seems to
// fit, and returns a character boundary no later. It is asked again, with less,
// if cutting there makes more tokens. The cost follows the budget, not s.
// Once ctx ends it stops counting, and returns less.
func Prefix(ctx context.Context, s string, budget int, cut func(limit int) int) int {
	limit := reach(ctx, s, budget)
	if limit == len(s) {
		return limit
	}
	for step := 1; limit > 0; step *= 2 {
		end := cut(limit)
		if isSeam(s, end) || Fits(ctx, s[:end], budget) {
			return end
		}
		limit = CharStart(s, max(end-step, 0))
	}
	return 0
}

// isSeam reports whether the text before i has the same tokens alone as it has in s.
func isSeam(s string, i int) bool {
	next, _ := classAt(s, i)
	return i > 0 && s[i-1] == '\n' && next != space && next != newline
}

// reach returns where the budget runs out, or len(s) if it does not. It looks
// through a window that grows, so that an endless word costs no more than the
// part of it that could fit.
func reach(ctx context.Context, s string, budget int) int {
	if len(s) <= budget { // no token is shorter than a byte
		return len(s)
	}
	const ampleBytesPerToken = 8
	for size := (max(budget, 0) + 1) * ampleBytesPerToken; size < len(s); size *= 2 {
		window := s[:CharStart(s, size)]
		// The window's last tokens may differ from those of s, so the end must be well inside it.
		if end := spend(ctx, window, budget); end+2*longestToken < len(window) {
			return end
		}
	}
	return spend(ctx, s, budget)
}

// spend returns where the first budget tokens of s end, to the character, or 0 if ctx ends.
func spend(ctx context.Context, s string, budget int) int {
	m := merger{done: ctx.Done()}
	for at := 0; len(s)-at > budget && at < len(s); {
		piece := s[at : at+pieceLen(s[at:])]
		count := m.count(piece)
		if m.isStopped() {
			return 0
		}
		if count > budget {
			return CharStart(s, at+m.length(piece, budget))
		}
		at, budget = at+len(piece), budget-count
	}
	return len(s)
}

// CharStart returns the start of the character that holds byte i of s. The end
// of s counts as a start.
func CharStart(s string, i int) int {
	for i > 0 && i < len(s) && !utf8.RuneStart(s[i]) {
		i--
	}
	return i
}
