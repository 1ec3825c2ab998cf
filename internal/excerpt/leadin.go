package excerpt

import (
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

const (
	// leadInReach is how many bytes above an item its lead-in is looked for.
	leadInReach = 32 << 10
	// Text of at most shortLeadIn bytes introduces the list below it even with no colon, as "**Not covered**" does.
	shortLeadIn = 120
	// longestLeadIn is the most bytes of one sentence that are quoted.
	longestLeadIn = 400
)

// LeadIn returns what introduces the list in which the byte at stands: the items that it is nested in, and a
// line such as "We do not pay for:". An ellipsis stands for the items between. What comes before the byte
// shown is left out, since the text that ends there has been quoted with its own lead-in.
func (s *Source) LeadIn(shown, at int) string {
	text, kind := s.doc.Markdown, s.doc.Blocks[s.blockAt(at)].Kind
	isProse := s.doc.Syntax == document.Markdown || s.doc.Syntax == document.Plain
	if !isProse || kind == document.CodeBlock || kind == document.TableBlock || shown >= at {
		return ""
	}
	floor := max(shown, at-leadInReach)
	lineStart := func(end int) int { return floor + strings.LastIndexByte(text[floor:end], '\n') + 1 }
	start := lineStart(at)
	depth, inList := listPlace(text[start:])
	quoted, next := "", at
	for start > floor && (inList || depth > 0) {
		end := start - len("\n")
		start = lineStart(end)
		indent, isItem := listPlace(text[start:end])
		isSibling := indent == depth && (isItem || !inList)
		isCutOff := start > 0 && text[start-1] != '\n'
		if indent > depth || isSibling || isCutOff || strings.TrimSpace(text[start:end]) == "" {
			continue
		}
		if !isItem && indent == 0 { // A Markdown file may wrap a paragraph over several lines.
			start = max(s.doc.Blocks[s.blockAt(start)].Start, floor)
		}
		if words := introduction(text[start:end]); words != "" && (isItem || inList) {
			gap := "\n"
			if strings.TrimSpace(text[end:next]) != "" {
				gap = "\n…\n"
			}
			quoted, next = words+gap+quoted, start
		}
		// A list in a PDF goes on over the page's end.
		if isPageMark := strings.HasPrefix(text[start:end], "[Page "); !isPageMark {
			depth, inList = indent, isItem
		}
	}
	return quoted
}

// listPlace returns the indent of the line that text starts with, and whether it starts an item.
func listPlace(text string) (indent int, isItem bool) {
	rest := strings.TrimLeft(text, " \t")
	indent = len(text) - len(rest)
	afterNumber, markers := strings.TrimLeft(rest, "0123456789"), "-*+"
	if len(afterNumber) < len(rest) {
		markers = ".)"
	}
	return indent, len(afterNumber) > 1 && strings.IndexByte(markers, afterNumber[0]) >= 0 && afterNumber[1] == ' '
}

// introduction returns as much of the text above a list as introduces it: all if it is short, or a last sentence that ends in a colon.
func introduction(text string) string {
	text = strings.TrimRight(text, " \r")
	words := strings.TrimSpace(text)
	isOtherBlock := strings.HasPrefix(words, "#") || strings.HasPrefix(words, "|") || strings.HasSuffix(words, "```") ||
		strings.HasSuffix(words, "---") || strings.HasSuffix(words, "===")
	unstyled := strings.TrimRight(words, "*_")
	switch {
	case isOtherBlock:
		return ""
	case len(words) <= shortLeadIn:
		return text
	case !strings.HasSuffix(unstyled, ":") && !strings.HasSuffix(unstyled, "："):
		return ""
	}
	// A full stop among the last words may be that of "e.g.", and "These are:" says too little.
	const leastBytes = 40
	earlier, start := text[:len(text)-leastBytes], 0
	for _, stop := range [...]string{". ", ".\n", "。"} {
		if at := strings.LastIndex(earlier, stop); at >= 0 {
			start = max(start, at+len(stop))
		}
	}
	if len(text)-start > longestLeadIn {
		return "…" + text[tokens.CharStart(text, len(text)-longestLeadIn):]
	}
	return text[start:]
}
