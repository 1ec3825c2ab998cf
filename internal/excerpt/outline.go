package excerpt

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	deepestLevel = 6
	// longestHeading is how many bytes of a heading are shown.
	longestHeading = 240
)

// outline lists the headings from the byte start on. It drops the deepest levels
// until the rest fit, and pages what is still too long.
func (s *Source) outline(ctx context.Context, start, budget int) Excerpt {
	first := s.blockAt(start-1) + 1
	var counts [deepestLevel + 1]int
	deepest := 0
	for i, block := range s.doc.Blocks {
		counts[block.Level]++
		if i >= first {
			deepest = max(deepest, block.Level)
		}
	}
	if deepest == 0 {
		return s.instead(ctx, "There are no headings", "view=outline", start, budget)
	}
	// A title alone is no outline, so the level below it is never dropped.
	top := 1
	for seen := counts[1]; seen < 2 && top < deepest; seen += counts[top] {
		top++
	}
	var e Excerpt
	depth := deepest
	for {
		e, _ = s.list(ctx, scope{Source: s}.headings(first, depth), budget)
		if !e.Truncated || depth == top {
			break
		}
		shallower := depth - 1
		for shallower > top && counts[shallower] == 0 {
			shallower--
		}
		if !s.hasHeading(first, shallower) {
			break
		}
		depth = shallower
	}
	e.Hint = "To read a section, call again with its offset and without view=outline"
	if e.NextOffset > 0 {
		e.Hint += fmt.Sprintf("; for more headings, keep view=outline and pass offset=%d", e.NextOffset)
	}
	if depth < deepest {
		e.Hint += fmt.Sprintf("; levels below %d were dropped to fit, so raise max_tokens to see them", depth)
	} else if !strings.HasSuffix(e.Markdown, ")\n") {
		e.Hint += "; raise max_tokens to see the whole line"
	}
	e.Hint += "."
	return e
}

func (s *Source) hasHeading(first, depth int) bool {
	for _, block := range s.doc.Blocks[first:] {
		if 0 < block.Level && block.Level <= depth {
			return true
		}
	}
	return false
}

// outlineLine is one line of an outline.
type outlineLine struct {
	// start is the byte that it points at.
	start int
	// text writes the line, with at most size bytes of a heading. It starts with "#".
	text func(size int) string
	// hidesMore says that a deeper outline would have lines below this one.
	hidesMore bool
}

// headings yields those down to depth, from the block first on.
func (s scope) headings(first, depth int) iter.Seq[outlineLine] {
	return func(yield func(outlineLine) bool) {
		for i := first; i < len(s.doc.Blocks); i++ {
			block := s.doc.Blocks[i]
			if block.Level == 0 || block.Level > depth {
				continue
			}
			if !yield(outlineLine{start: block.Start, text: func(size int) string { return s.headingLine(i, size) }}) {
				return
			}
		}
	}
}

// list writes lines until the budget is spent.
func (s *Source) list(ctx context.Context, lines iter.Seq[outlineLine], budget int) (_ Excerpt, hidesMore bool) {
	var out strings.Builder
	left, clipped := budget, false
	for next := range lines {
		// A line starts with # and ends with a break, so the lines' tokens add up exactly.
		line := next.text(longestHeading) + "\n"
		left -= tokens.Count(line)
		isFull := left < 0 && (out.Len() > 0 || clipped)
		if isFull || ctx.Err() != nil {
			return Excerpt{Markdown: out.String(), Truncated: true, NextOffset: s.offsetOf(next.start)}, true
		}
		if left < 0 { // not even one line fits: its offset matters more than its words
			for size := longestHeading / 2; size > 0 && !tokens.Fits(ctx, line, budget); size /= 2 {
				line = next.text(size) + "\n"
			}
			line, clipped = clip(ctx, line, budget), true
		}
		out.WriteString(line)
		hidesMore = hidesMore || next.hidesMore
	}
	return Excerpt{Markdown: out.String()}, hidesMore
}

// headingLine writes a heading as "## Text (offset=1234)", with at most size bytes of its text.
func (s scope) headingLine(i, size int) string {
	block := s.doc.Blocks[i]
	return "######"[:block.Level] + " " + s.headingText(Span{block.Start, s.doc.BlockEnd(i)}, size) + " (" + s.place(block.Start) + ")"
}

// HeadingText returns the words of a heading, still as Markdown, shortened if they are many.
func (s *Source) HeadingText(heading Span) string { return s.headingText(heading, longestHeading) }

func (s *Source) headingText(heading Span, size int) string {
	const longestSource = 4096 // with room for link targets
	end := tokens.CharStart(s.doc.Markdown, min(heading.End, heading.Start+longestSource))
	text := s.doc.HeadingText(heading.Start, end)
	if len(text) > size {
		text = text[:tokens.CharStart(text, size)] + "…"
	}
	return text
}
