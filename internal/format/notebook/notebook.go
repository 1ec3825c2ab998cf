// Package notebook converts Jupyter notebooks, of nbformat 3 and 4. Nothing is
// run: a cell's outputs are those that the file keeps.
package notebook

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/markdown"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/text"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

const (
	// maxPieces is the most cells and outputs in a notebook. A long one has a thousand.
	maxPieces = 100_000
	// maxRepeated bounds what relative links in outputs add to the text, on top of the source's size.
	maxRepeated = 4 << 20
)

// Options say how to write links.
type Options struct {
	// URL is the notebook's own, against which the links in outputs are resolved.
	URL string
	// Links keeps their targets.
	Links bool
}

// MayBe is the part of [Is] that takes no memory.
func MayBe(src []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(src), []byte("{")) && bytes.Contains(src, []byte(`"nbformat"`))
}

// Is reports whether src is a whole notebook.
func Is(src []byte) bool {
	if !MayBe(src) || !json.Valid(src) {
		return false
	}
	root := syntax.JSON(string(src))
	return member(root, "nbformat").Text() != "" && (member(root, "cells").IsContainer() || member(root, "worksheets").IsContainer())
}

func member(v syntax.Value, path ...string) syntax.Value {
	for _, key := range path {
		v, _ = v.Member(key)
	}
	return v
}

// joined returns a text that is stored whole, or as a list of its lines.
func joined(v syntax.Value) string {
	if !v.IsContainer() {
		return v.Text()
	}
	var lines strings.Builder
	for _, line := range v.Members() {
		lines.WriteString(line.Text())
	}
	return lines.String()
}

// converter joins the pieces of a notebook. Its prose is Markdown already, and all else is written by a document.Writer.
type converter struct {
	ctx       context.Context
	opts      Options
	language  string
	fragments page.Fragments

	out                      strings.Builder
	pieces, hidden, mostText int
	err                      error
}

// Convert turns src, for which [Is] holds, into a document. It fails with the context's error or fault.TooComplex.
func Convert(ctx context.Context, src []byte, opts Options) (*document.Document, error) {
	root := syntax.JSON(string(src))
	metadata := member(root, "metadata")
	c := &converter{ctx: ctx, opts: opts, fragments: page.Fragments{Links: opts.Links}, mostText: 2*len(src) + maxRepeated}
	language := cmp.Or(member(metadata, "language_info", "name").Text(), member(metadata, "kernelspec", "language").Text())
	c.language = strings.ToLower(language)
	c.each(member(root, "cells"), c.cell)
	c.each(member(root, "worksheets"), func(sheet syntax.Value) { c.each(member(sheet, "cells"), c.cell) })
	if c.err != nil {
		return nil, c.err
	}
	doc, err := text.Convert(ctx, c.out.String(), media.Markdown)
	if err != nil {
		return nil, err
	}
	doc.HiddenChars += c.hidden
	doc.Title = cmp.Or(document.Line(member(metadata, "title").Text()), doc.Title)
	for _, author := range member(metadata, "authors").Members() {
		doc.Author = document.Line(member(author, "name").Text())
		break
	}
	return doc, nil
}

func (c *converter) each(list syntax.Value, visit func(syntax.Value)) {
	for _, v := range list.Members() {
		c.pieces++
		if c.pieces > maxPieces || c.out.Len() > c.mostText {
			c.fail(fault.Hintf(fault.TooComplex, "The notebook has too many cells and outputs to convert safely; read it with view=raw."))
		}
		c.fail(c.ctx.Err())
		if c.err != nil {
			return
		}
		visit(v)
	}
}

func (c *converter) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *converter) cell(cell syntax.Value) {
	source := joined(member(cell, "source"))
	switch member(cell, "cell_type").Text() {
	case "markdown":
		c.prose(source)
	case "heading":
		level, _ := strconv.Atoi(member(cell, "level").Text())
		c.prose(strings.Repeat("#", min(max(level, 1), 6)) + " " + source)
	case "code":
		c.code(cmp.Or(c.language, member(cell, "language").Text()), source+joined(member(cell, "input")))
		c.each(member(cell, "outputs"), c.output)
	default:
		c.code("", source)
	}
}

// add appends a piece of Markdown, and reports whether it had any.
func (c *converter) add(piece string) bool {
	piece = strings.TrimRight(strings.TrimLeft(piece, "\r\n"), " \t\r\n")
	if piece == "" {
		return false
	}
	if c.out.Len() > 0 {
		c.out.WriteString("\n\n")
	}
	c.out.WriteString(piece)
	return true
}

// write appends what is written to a Writer, and reports whether anything was.
func (c *converter) write(write func(w *document.Writer)) bool {
	w := document.NewWriter()
	write(w)
	doc, err := w.Document()
	c.fail(err)
	if err != nil {
		return false
	}
	c.hidden += doc.HiddenChars
	return c.add(doc.Markdown)
}

func (c *converter) code(language, code string) {
	c.write(func(w *document.Writer) { w.CodeBlock(language, code) })
}

// prose appends the Markdown of a cell, less what it hides. Code that it leaves open ends with it, as in Jupyter.
func (c *converter) prose(source string) {
	source, hidden, err := markdown.Visible(c.ctx, strings.ReplaceAll(source, "\r\n", "\n"))
	c.fail(err)
	c.hidden += hidden
	fence := ""
	for line := range strings.Lines(source) {
		if fence == "" {
			fence = syntax.Fence(line)
		} else if syntax.Closes(line, fence) {
			fence = ""
		}
	}
	c.add(strings.TrimRight(withoutPastedImages(source), "\n") + "\n" + fence)
}

// withoutPastedImages drops the base64 of images that are pasted into a text.
func withoutPastedImages(source string) string {
	const base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
	const shortest = 200
	var kept strings.Builder
	for {
		before, after, found := strings.Cut(source, ";base64,")
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		kept.WriteString(";base64,")
		source = strings.TrimLeft(after, base64)
		if len(after)-len(source) < shortest {
			source = after
		} else {
			kept.WriteString("...")
		}
	}
}
