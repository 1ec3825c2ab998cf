package text

import (
	"context"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

// mostLinks bounds those that are listed, and so the document's memory.
const mostLinks = 1 << 16

// describeBlocks gives the blocks of a Markdown file their kinds and heads, and lists
// their inline links, with the targets as they are written.
func describeBlocks(ctx context.Context, doc *document.Document) {
	for i := range doc.Blocks {
		if ctx.Err() != nil {
			return
		}
		block, end := &doc.Blocks[i], len(doc.Markdown)
		if i+1 < len(doc.Blocks) {
			end = doc.Blocks[i+1].Start
		}
		text := doc.Markdown[block.Start:end]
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
		for link := range syntax.Links(text) {
			if len(doc.Links) == mostLinks {
				break
			}
			if !link.IsPicture {
				doc.Links = append(doc.Links, document.Link{Start: block.Start, Text: link.Text, Target: link.Target})
			}
		}
	}
}

// isTableRule matches the line under a table's header, such as "| --- | :-: |".
func isTableRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-: \r") == ""
}
