// Package excerpt chooses the part of a document that a call asks for, within
// its budget of tokens: a page, an outline, or the passages that match a query.
package excerpt

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
)

// Request says which part is wanted.
type Request struct {
	// MaxTokens is the most cl100k tokens to return. 0 means no limit.
	MaxTokens int
	// Offset, in code points, is where the page, the outline or the search starts.
	Offset int
	// Fragment is as in the URL, still percent-encoded. It is used only when
	// Offset is 0 and there is no Query or Outline, but a JSON Pointer also chooses what to outline.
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
	// Truncated says that there is a next page, at NextOffset. What else a budget
	// leaves out, such as weaker matches, only the hint tells: no offset leads to it.
	Truncated  bool
	NextOffset int
	// Hint is one sentence on what happened and how to go on, or empty.
	Hint string
}

// unlimited is the budget of a request that sets none.
const unlimited = math.MaxInt

func (r Request) budget() int {
	if r.MaxTokens <= 0 {
		return unlimited
	}
	return r.MaxTokens
}

func (r Request) isSearch() bool { return !r.Outline && strings.TrimSpace(r.Query) != "" }

// Select returns the part of the document that r asks for. It stops when ctx
// ends, and fails only with the context's error.
func (s *Source) Select(ctx context.Context, r Request) (Excerpt, error) {
	e := s.part(ctx, r)
	if err := ctx.Err(); err != nil {
		return Excerpt{}, err
	}
	return e, nil
}

// part returns nothing of use if ctx ends.
func (s *Source) part(ctx context.Context, r Request) Excerpt {
	if r.Offset > 0 && r.Offset >= s.chars {
		hint := fmt.Sprintf("The offset is past the end of the document, which has %d characters; use a smaller one.", s.chars)
		return Excerpt{Hint: hint}
	}
	if s.chars == 0 {
		return Excerpt{}
	}
	start, budget := s.byteOf(max(r.Offset, 0)), r.budget()
	switch {
	case r.Outline && s.doc.Syntax == document.JSON:
		return s.jsonOutline(ctx, r.Fragment, start, budget)
	case r.Outline:
		return s.outline(ctx, start, budget)
	case r.isSearch():
		return s.search(ctx, r, start, budget)
	case start == 0 && r.Fragment != "":
		return s.fragment(ctx, r.Fragment, budget)
	}
	return s.page(ctx, start, budget)
}

// instead returns a page in place of what was asked for, with the reason.
func (s *Source) instead(ctx context.Context, reason, argument string, start, budget int) Excerpt {
	e := s.page(ctx, start, budget)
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
