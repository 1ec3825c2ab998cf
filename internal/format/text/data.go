package text

import (
	"context"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

const (
	// Small values are grouped into blocks of at least shortestGroup bytes, and
	// one of more than longestValue is divided among its own members.
	shortestGroup = 64
	longestValue  = 1024
)

// nesting starts blocks between the values of nested data, as far out as it can,
// so that records stay whole.
type nesting struct {
	doc *document.Document
	// depth is that of the last block's start. It is tentative if the block
	// starts inside a value whose end may yet prove near.
	depth     int
	tentative bool
}

// between is told of each place between two values.
func (n *nesting) between(at, depth int) {
	text := n.doc.Markdown
	// A value keeps the end of its line.
	if rest := strings.TrimLeft(text[at:], " \t\r"); strings.HasPrefix(rest, "\n") {
		at = len(text) - len(rest) + 1
	}
	blocks := n.doc.Blocks
	if at == len(text) {
		return
	}
	last := &blocks[len(blocks)-1]
	switch size := at - last.Start; {
	case depth < n.depth && n.tentative:
		last.Start, n.depth = at, depth
	case depth < n.depth && size > 0, depth == n.depth && size >= shortestGroup, size > longestValue:
		startBlock(n.doc, at)
		if len(n.doc.Blocks) > len(blocks) {
			n.depth, n.tentative = depth, depth > n.depth
		}
	}
}

// divideJSON also reads JSON Lines, whose records are values at depth 0.
func divideJSON(watch *watch, doc *document.Document) {
	startBlock(doc, 0)
	n, text := nesting{doc: doc}, doc.Markdown
	for i, depth := 0, 0; i < len(text) && !watch.isOver(); i++ {
		switch text[i] {
		case '"':
			i = syntax.StringEnd(text, i)
		case '{', '[':
			depth++
		case '}', ']':
			depth = max(depth-1, 0)
			if depth == 0 {
				n.between(i+1, 0)
			}
		case ',':
			n.between(i+1, depth)
		}
	}
}

func divideXML(ctx context.Context, doc *document.Document) {
	startBlock(doc, 0)
	n, text := nesting{doc: doc}, doc.Markdown
	for at, depth := 0, 0; ctx.Err() == nil; {
		open := strings.IndexByte(text[at:], '<')
		if open < 0 {
			return
		}
		tag, end := text[at+open:], ">"
		switch {
		case strings.HasPrefix(tag, "<!--"):
			end = "-->"
		case strings.HasPrefix(tag, "<![CDATA["):
			end = "]]>"
		}
		size := strings.Index(tag, end)
		if size < 0 {
			return
		}
		at += open + size + len(end)
		switch {
		case tag[1] == '!', tag[1] == '?':
		case tag[1] == '/':
			depth = max(depth-1, 0)
			n.between(at, depth)
		case tag[size-1] == '/':
			n.between(at, depth)
		default:
			depth++
		}
	}
}
