package excerpt

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

const (
	deepestLevel = 6
	// longestHeading is how many bytes of a heading are shown.
	longestHeading = 240
)

// outline lists the headings from the byte start on. It drops the deepest levels
// until the rest fit, and pages what is still too long.
func (s *Source) outline(start, budget int) Excerpt {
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
		return s.instead("There are no headings", "view=outline", start, budget)
	}
	// A title alone is no outline, so the level below it is never dropped.
	top := 1
	for seen := counts[1]; seen < 2 && top < deepest; seen += counts[top] {
		top++
	}
	var e Excerpt
	depth := deepest
	for {
		e = s.headings(first, depth, budget)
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
		e.Truncated = true
		e.Hint += fmt.Sprintf("; levels below %d were dropped to fit, so raise max_tokens to see them", depth)
	} else if e.Truncated && e.NextOffset == 0 {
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

// headings lists those down to depth, from the block first on, until the budget is spent.
func (s *Source) headings(first, depth, budget int) Excerpt {
	var out strings.Builder
	left, clipped := budget, false
	for i := first; i < len(s.doc.Blocks); i++ {
		block := s.doc.Blocks[i]
		if block.Level == 0 || block.Level > depth {
			continue
		}
		// A line starts with # and ends with a break, so the lines' tokens add up exactly.
		line := s.headingLine(i, longestHeading) + "\n"
		left -= tokens.Count(line)
		if left < 0 && (out.Len() > 0 || clipped) {
			return Excerpt{Markdown: out.String(), Truncated: true, NextOffset: s.offsetOf(block.Start)}
		}
		if left < 0 { // not even one line fits: its offset matters more than its words
			for size := longestHeading / 2; size > 0 && !tokens.Fits(line, budget); size /= 2 {
				line = s.headingLine(i, size) + "\n"
			}
			line, clipped = clip(line, budget), true
		}
		out.WriteString(line)
	}
	return Excerpt{Markdown: out.String(), Truncated: clipped}
}

// headingLine writes a heading as "## Text (offset=1234)", with at most size bytes of its text.
func (s *Source) headingLine(i, size int) string {
	block := s.doc.Blocks[i]
	const longestSource = 4096 // with room for link targets
	end := tokens.CharStart(s.doc.Markdown, min(s.blockEnd(i), block.Start+longestSource))
	text := syntax.HeadingText(s.doc.Markdown[block.Start:end])
	if len(text) > size {
		text = text[:tokens.CharStart(text, size)] + "…"
	}
	return "######"[:block.Level] + " " + text + " " + s.marker(block.Start)
}

func (s *Source) marker(at int) string {
	return "(offset=" + strconv.Itoa(s.offsetOf(at)) + ")"
}
