package syntax

import (
	"iter"
	"slices"
	"strings"
)

// Link is an inline link or picture.
type Link struct {
	// Text and Target are as written, less any title and angle brackets.
	Text, Target string
	IsPicture    bool
	// Open is the byte of its "[", Close that of its "]", and End the one after its ")".
	Open, Close, End int
}

// Start returns the byte of its "[", or of a picture's "!".
func (l Link) Start() int {
	if l.IsPicture {
		return l.Open - 1
	}
	return l.Open
}

// Links yields those of a block that is not code, in the order in which they end.
func Links(text string) iter.Seq[Link] {
	const deepest = 16
	return func(yield func(Link) bool) {
		if !strings.Contains(text, "](") {
			return
		}
		var opens []int
		for i := 0; i < len(text); i++ {
			switch c := text[i]; {
			case c == '\\':
				i++
			case c == '`':
				i += codeSpanLen(text[i:]) - 1
			case c == '[':
				opens = append(opens[max(len(opens)-deepest, 0):], i)
			case c == ']' && len(opens) > 0:
				open, size := opens[len(opens)-1], targetLen(text[i:])
				opens = opens[:len(opens)-1]
				if size == 0 {
					continue
				}
				target, _, _ := strings.Cut(strings.TrimSpace(text[i+2:i+size-1]), ` "`)
				link := Link{
					Text: text[open+1 : i], Target: strings.Trim(target, "<>"), IsPicture: strings.HasSuffix(text[:open], "!"),
					Open: open, Close: i, End: i + size,
				}
				if !yield(link) {
					return
				}
				i += size - 1
			}
		}
	}
}

// codeSpanLen returns the length of the code span that s starts with, or else of its backticks.
func codeSpanLen(s string) int {
	const longest = 512
	ticks := len(s) - len(strings.TrimLeft(s, "`"))
	line, _, _ := strings.Cut(s[ticks:min(len(s), ticks+longest)], "\n")
	if end := strings.Index(line, s[:ticks]); end >= 0 {
		return end + 2*ticks
	}
	return ticks
}

// WithoutTargets returns a block that is not code with each link and picture reduced to its text.
func WithoutTargets(text string) string {
	var dropped [][2]int
	for link := range Links(text) {
		dropped = append(dropped, [2]int{link.Start(), link.Open + 1}, [2]int{link.Close, link.End})
	}
	if dropped == nil {
		return text
	}
	slices.SortFunc(dropped, func(a, b [2]int) int { return a[0] - b[0] })
	var kept strings.Builder
	at := 0
	for _, span := range dropped {
		kept.WriteString(text[at:span[0]])
		at = span[1]
	}
	kept.WriteString(text[at:])
	return kept.String()
}

// targetLen returns the length of the "](target)" that s starts with, or 0.
func targetLen(s string) int {
	if !strings.HasPrefix(s, "](") {
		return 0
	}
	for i, depth := 2, 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '\n':
			return 0
		case '(':
			if s[i-1] == ']' { // another target begins, so no text is scanned twice
				return 0
			}
			depth++
		case ')':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
