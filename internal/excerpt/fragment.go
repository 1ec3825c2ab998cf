package excerpt

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

// fragment returns the page that starts at the place a URL's fragment names.
func (s *Source) fragment(ctx context.Context, fragment string, budget int) Excerpt {
	start, found := s.locate(ctx, fragment)
	if !found {
		reason := "The URL's fragment names nothing in this view"
		if s.doc.OmittedChars > 0 {
			reason += " (it may in view=full)"
		}
		return s.instead(ctx, reason, "the fragment", 0, budget)
	}
	// A start inside a block has the block's fence or header before it.
	head := s.head(start)
	e := s.page(ctx, start, budget-tokens.Count(head))
	if head != "" && !tokens.Fits(ctx, head+e.Markdown, budget) {
		e, head = s.page(ctx, start, budget), ""
	}
	e.Markdown = head + e.Markdown
	if start > 0 {
		e.Hint = fmt.Sprintf("This starts at the URL's fragment (offset=%d); drop the fragment to read what comes before",
			s.offsetOf(start))
		if e.Truncated {
			e.Hint += fmt.Sprintf(", or call again with offset=%d to read on", e.NextOffset)
		}
		e.Hint += "."
	}
	return e
}

// locate looks as a browser does, for the name as written and then decoded, and
// then more leniently.
func (s *Source) locate(ctx context.Context, fragment string) (start int, found bool) {
	if s.doc.Syntax == document.JSON && strings.HasPrefix(document.PercentDecoded(fragment), "/") {
		v, _, found := s.valueAt(ctx, fragment)
		return v.Start, found
	}
	name, directive, _ := strings.Cut(fragment, ":~:")
	if words := wordsOf(quotation(directive)); words != "" {
		if start, found := s.findWords(ctx, words); found || ctx.Err() != nil {
			return start, found
		}
	}
	decoded := document.PercentDecoded(name)
	for _, names := range [...]func(id string) bool{
		func(id string) bool { return id == name },
		func(id string) bool { return id == decoded },
		// GitHub and its like prefix the ids in user content, and let a script do the scrolling.
		func(id string) bool { return strings.EqualFold(strings.TrimPrefix(id, "user-content-"), decoded) },
	} {
		for _, anchor := range s.doc.Anchors {
			if names(anchor.ID) && anchor.Start < len(s.doc.Markdown) {
				return anchor.Start, true
			}
		}
	}
	if start, found := s.line(name); found {
		return start, true
	}
	return 0, strings.EqualFold(decoded, "top")
}

// findWords looks in each block for words, as wordsOf spells them. It looks through
// windows that overlap, so that a huge block costs no more memory than a small one.
func (s *Source) findWords(ctx context.Context, words string) (start int, found bool) {
	const window, overlap = 64 << 10, 8 << 10
	text, wanted, spelt, split := s.doc.Markdown, []byte(" "+words), []byte(" "), new(splitter)
	for i, block := range s.doc.Blocks {
		for from, to := block.Start, s.doc.BlockEnd(i); from < to; from = tokens.CharStart(text, min(from+window, to)) {
			if ctx.Err() != nil {
				return 0, false
			}
			spelt = split.appendWords(spelt[:1], s.doc.Unlinked(from, min(from+window+overlap, to), " "))
			if bytes.Contains(spelt, wanted) {
				return from, true
			}
		}
	}
	return 0, false
}

// line finds the line that a fragment such as "L40" names. Lines are counted from the nearest
// such anchor before it, or from the top of a file that is returned as it is.
func (s *Source) line(name string) (start int, found bool) {
	wanted, number, end := lineNumber(name), 0, len(s.doc.Markdown)
	if s.doc.Syntax != document.Markdown {
		number = 1
	}
	for _, anchor := range s.doc.Anchors {
		isLine := strings.HasPrefix(anchor.ID, "L") && anchor.Start < len(s.doc.Markdown)
		if n := lineNumber(anchor.ID); isLine && number < n && n <= wanted {
			number = n
			start, end = anchor.Start, s.doc.BlockEnd(s.blockAt(anchor.Start))
		}
	}
	if number == 0 {
		return 0, false
	}
	for line := range strings.Lines(s.doc.Markdown[start:end]) {
		if number == wanted {
			return start, true
		}
		number, start = number+1, start+len(line)
	}
	return 0, false
}

// lineNumber returns 40 for each of the ways in which code browsers name that line, or
// lines from it on: L40, L40C7, L40-L52, L-40, l00040, n40 and 40. It returns 0 for any other name.
func lineNumber(name string) int {
	name = strings.TrimPrefix(name, "L-")
	if end := strings.IndexAny(name, "-C"); end >= 0 {
		name = name[:end]
	}
	n, _ := strconv.Atoi(strings.TrimLeft(name, "Lln"))
	return n
}

// quotation returns the start of a directive, text=[prefix-,]start[,end][,-suffix], or "".
func quotation(directive string) string {
	directive, _, _ = strings.Cut(directive, "&")
	if parts, isText := strings.CutPrefix(directive, "text="); isText {
		for part := range strings.SplitSeq(parts, ",") {
			if part != "" && !strings.HasSuffix(part, "-") {
				return document.PercentDecoded(part)
			}
		}
	}
	return ""
}
