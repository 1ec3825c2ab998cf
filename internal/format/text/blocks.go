package text

import (
	"context"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

// These bound the links and pictures that are listed and the pieces of their markup, and so the document's memory.
const mostLinks, mostMarkup = 1 << 16, 1 << 18

// describeBlocks gives the blocks of a Markdown file their kinds and heads, and lists
// their inline links, with the targets as they are written.
func describeBlocks(ctx context.Context, doc *document.Document) {
	for i := range doc.Blocks {
		if ctx.Err() != nil {
			return
		}
		block := &doc.Blocks[i]
		text := doc.Markdown[block.Start:doc.BlockEnd(i)]
		first, rest, _ := strings.Cut(text, "\n")
		second, _, _ := strings.Cut(rest, "\n")
		switch {
		case block.Level > 0:
			block.Kind = document.HeadingBlock
		case syntax.Fence(first) != "":
			block.Kind, block.Head = document.CodeBlock, int32(min(len(first)+1, len(text)))
			continue
		case isTableRule(second):
			block.Kind, block.Head = document.TableBlock, int32(min(len(first)+len(second)+2, len(text)))
		}
		addLinks(doc, block.Start, text)
	}
}

// addLinks records the links and pictures of the block that starts at the byte at.
func addLinks(doc *document.Document, at int, text string) {
	markup, links, pictures := len(doc.LinkMarkup), len(doc.Links), len(doc.Pictures)
	for link := range syntax.Links(text) {
		if len(doc.LinkMarkup) >= mostMarkup {
			break
		}
		doc.LinkMarkup = append(doc.LinkMarkup, span(at+link.Start(), at+link.Open+1), span(at+link.Close, at+link.End))
		list := &doc.Links
		if link.IsPicture {
			list = &doc.Pictures
		}
		if len(doc.Links)+len(doc.Pictures) < mostLinks {
			*list = append(*list, document.Link{Start: at + link.Start(), Text: link.Text, Target: link.Target})
		}
	}
	// They were found in the order of their ends, and one may hold another.
	slices.SortFunc(doc.LinkMarkup[markup:], func(a, b document.Span) int { return int(a.Start - b.Start) })
	for _, added := range [...][]document.Link{doc.Links[links:], doc.Pictures[pictures:]} {
		slices.SortFunc(added, func(a, b document.Link) int { return a.Start - b.Start })
	}
}

func span(start, end int) document.Span { return document.Span{Start: int32(start), End: int32(end)} }

// isTableRule matches the line under a table's header, such as "| --- | :-: |".
func isTableRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-: \r") == ""
}
