package markdown

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

// codeIndent is how much further than its container an indented code block stands.
const codeIndent = 4

// blocks follows just enough of a document's structure, line by line, to know its code.
type blocks struct {
	// fence is that of the open code block, if any.
	fence string
	// inParagraph says that an indented line would continue the last, and inHTML that backticks would be only text.
	inParagraph, inHTML bool
	// itemIndent is where the text of the last list item starts, or 0 outside a list.
	itemIndent int
}

func (b *blocks) isCodeOrBlank(line string) bool {
	spaced := strings.ReplaceAll(line[:len(line)-len(strings.TrimLeft(line, " \t"))], "\t", "    ")
	indent, content := len(spaced), withoutMarkers(line)
	switch {
	case b.fence != "":
		if syntax.Closes(strings.TrimLeft(line, " \t>"), b.fence) {
			b.fence = ""
		}
		return true
	case strings.TrimSpace(line) == "":
		b.inParagraph, b.inHTML = false, false
		return true
	case !b.inParagraph && indent >= b.itemIndent+codeIndent:
		return true
	}
	if markers := line[:len(line)-len(content)]; strings.ContainsAny(markers, "-*+.)") && strings.HasSuffix(markers, " ") {
		b.itemIndent = len(markers)
	} else if indent < b.itemIndent && !b.inParagraph {
		b.itemIndent = indent
	}
	if !b.inHTML {
		b.fence = syntax.Fence(content)
	}
	b.inParagraph = b.fence == "" && syntax.HeadingLevel(line) == 0
	b.inHTML = b.inHTML || strings.HasPrefix(content, "<div")
	return b.fence != ""
}

// withoutMarkers drops the indentation and the marks of lists and quotes.
func withoutMarkers(line string) string { return strings.TrimLeft(line, " \t>-*+.)0123456789") }
