// Package text makes documents of the formats that are returned as they are:
// plain text, Markdown, JSON, CSV and XML. It only finds where they may be cut,
// so malformed input is no error.
package text

import (
	"context"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/media"
)

// mostBlocks bounds the blocks of a document, headings aside, and so its memory.
// Pages are cut between lines inside a block.
const mostBlocks = 1 << 16

// Convert returns src, which is valid UTF-8, as a document. Plain text and
// Markdown lose their invisible characters; data is not altered at all.
// It fails only with the context's error.
func Convert(ctx context.Context, src string, kind media.Kind) (*document.Document, error) {
	doc := &document.Document{Markdown: src}
	switch kind {
	case media.JSON:
		doc.Syntax = document.JSON
		divideJSON(&watch{ctx: ctx}, doc)
	case media.XML:
		doc.Syntax = document.XML
		divideXML(ctx, doc)
	case media.CSV:
		doc.Syntax = document.CSV
		divideCSV(&watch{ctx: ctx}, doc)
	case media.Markdown:
		doc.Markdown, doc.HiddenChars = document.Visible(src)
		divideMarkdown(ctx, doc)
		describeBlocks(ctx, doc)
	default:
		doc.Markdown, doc.HiddenChars = document.Visible(src)
		doc.Syntax = document.Plain
		divideParagraphs(ctx, doc)
	}
	return doc, ctx.Err()
}

// Raw returns any source, which is valid UTF-8, as a document, unaltered.
func Raw(ctx context.Context, src string) (*document.Document, error) {
	doc := &document.Document{Markdown: src, Syntax: document.Plain}
	divideParagraphs(ctx, doc)
	return doc, ctx.Err()
}

// startBlock starts a block at the byte at, unless a heading or the document's
// start does not call for one and the last is too near.
func startBlock(doc *document.Document, at int) {
	if at >= len(doc.Markdown) {
		return
	}
	if n := len(doc.Blocks); n > 0 {
		if last := doc.Blocks[n-1]; last.Level == 0 && at-last.Start <= len(doc.Markdown)/mostBlocks {
			return
		}
	}
	doc.Blocks = append(doc.Blocks, document.Block{Start: at})
}

func divideParagraphs(ctx context.Context, doc *document.Document) {
	startBlock(doc, 0)
	at, afterBlank := 0, false
	for line := range strings.Lines(doc.Markdown) {
		if ctx.Err() != nil {
			return
		}
		blank := isBlank(line)
		if afterBlank && !blank {
			startBlock(doc, at)
		}
		at, afterBlank = at+len(line), blank
	}
}

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }
