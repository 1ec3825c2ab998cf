// Package excerpt chooses the part of a document that a call asks for, within
// its budget of tokens: a page, an outline, or the passages that match a query.
package excerpt

import (
	"context"
	"fmt"
	"math"
	"strings"
)

// Request says which part is wanted.
type Request struct {
	// MaxTokens is the most cl100k tokens to return. 0 means no limit.
	MaxTokens int
	// Offset, in code points, is where the page, the outline or the search starts.
	Offset int
	// Fragment is as in the URL, still percent-encoded. It is used only when
	// Offset is 0 and there is no Query or Outline.
	Fragment string
	Query    string
	// Outline asks for the headings. It takes precedence over Query.
	Outline bool
	// MatchesOnly gives no text when nothing matches Query, as befits a page of a batch.
	MatchesOnly bool
}

// Excerpt is the part chosen.
type Excerpt struct {
	// Markdown is within the budget, except that a page has at least one character.
	Markdown string
	// Truncated says that the budget left out some of what was asked for.
	Truncated bool
	// NextOffset is 0 unless there is a next page.
	NextOffset int
	// Hint is one sentence on what happened and how to go on, or empty.
	Hint string
}

// Select returns the part of the document that r asks for.
// It fails only with the context's error.
func (s *Source) Select(ctx context.Context, r Request) (Excerpt, error) {
	return s.choose(r), ctx.Err()
}

func (s *Source) choose(r Request) Excerpt {
	if r.Offset > 0 && r.Offset >= s.chars {
		return Excerpt{Hint: fmt.Sprintf("The offset is past the end of the document, which has %d characters; use a smaller one.", s.chars)}
	}
	if s.chars == 0 {
		return Excerpt{}
	}
	start, budget := s.byteOf(max(r.Offset, 0)), r.MaxTokens
	if budget <= 0 {
		budget = math.MaxInt
	}
	switch {
	case r.Outline:
		return s.outline(start, budget)
	case strings.TrimSpace(r.Query) != "":
		return s.search(r.Query, start, budget)
	case start == 0 && r.Fragment != "":
		return s.fragment(r.Fragment, budget)
	}
	return s.page(start, budget)
}

// instead returns a page in place of what was asked for, with the reason.
func (s *Source) instead(reason, argument string, start, budget int) Excerpt {
	e := s.page(start, budget)
	if start == 0 {
		e.Hint = reason + ", so this is the start of the document"
	} else {
		e.Hint = reason + " from this offset on, so this is the text there"
	}
	if e.Truncated {
		e.Hint += fmt.Sprintf("; to read on, call again with offset=%d and without %s", e.NextOffset, argument)
	}
	e.Hint += "."
	return e
}
