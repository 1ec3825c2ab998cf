// Package svg reads the text that an SVG picture shows.
package svg

import (
	"bytes"
	"context"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
	"github.com/safefetch/safefetch/internal/format/page/markup"
	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/format/page/visible"
)

// Options say how to write the links in a picture's HTML labels.
type Options struct {
	URL   string
	Links bool
}

// MayBe is the part of [Is] that takes no memory.
func MayBe(src []byte) bool { return start(src) >= 0 }

// Is reports whether src is one svg element, and not a page that starts with an icon.
func Is(src []byte) bool {
	at := start(src)
	if at < 0 || bytes.Contains(bytes.ToLower(src[:at]), []byte("<!doctype html")) {
		return false
	}
	end := bytes.LastIndex(src, []byte("</svg>"))
	if end < 0 { // It is empty, or cut off.
		return true
	}
	after := bytes.TrimSpace(src[end+len("</svg>"):])
	return len(after) == 0 || bytes.HasPrefix(after, []byte("<!--"))
}

// start returns the place of the svg element if only declarations and comments come before it, and else -1.
func start(src []byte) int {
	for rest := src; ; {
		rest = bytes.TrimLeft(rest, " \t\r\n]>")
		end := ">"
		switch {
		case bytes.HasPrefix(rest, []byte("<svg")) && len(rest) > 4 && (rest[4] <= ' ' || rest[4] == '>'):
			return len(src) - len(rest)
		case bytes.HasPrefix(rest, []byte("<!--")):
			end = "-->"
		case !bytes.HasPrefix(rest, []byte("<?")) && !bytes.HasPrefix(rest, []byte("<!")):
			return -1
		}
		_, rest, _ = bytes.Cut(rest, []byte(end))
	}
}

// Convert returns the text of src, for which [Is] holds: its title, and a line for each label.
// It fails with the context's error or fault.TooComplex.
func Convert(ctx context.Context, src []byte, opts Options) (*document.Document, error) {
	at := max(start(src), 0)
	if err := xmltree.CheckEntities(string(src[:at])); err != nil {
		return nil, err
	}
	t, err := tree.ParseWithin(ctx, new(tree.Budget), src[at:])
	if err != nil {
		return nil, err
	}
	defer t.Release()
	r := &reader{ctx: ctx, w: document.NewWriter(), opts: markup.Options{Base: opts.URL, Links: opts.Links}}
	r.canvas = newCanvas(t.Body.FirstChild, src)
	title := titleOf(t.Body.FirstChild)
	counts, err := visible.Prune(ctx, t, t.Body, false)
	if err != nil {
		return nil, err
	}
	r.w.CountHidden(counts.Hidden)
	r.w.Heading(1)
	r.w.Text(title)
	r.w.Paragraph()
	if err := r.children(t.Body, paint{x: r.canvas.left, y: r.canvas.top}); err != nil {
		return nil, err
	}
	doc, err := r.w.Document()
	if err != nil {
		return nil, err
	}
	doc.Title = title
	if doc.Markdown == "" {
		doc.Notice = "The SVG picture has shapes but no text."
	}
	return doc, nil
}

func titleOf(root *html.Node) string {
	if root != nil {
		for n := range root.ChildNodes() {
			if n.Type == html.ElementNode && n.Data == "title" {
				return document.Line(tree.RawText(n))
			}
		}
	}
	return ""
}

type reader struct {
	ctx    context.Context
	w      *document.Writer
	opts   markup.Options
	canvas canvas
}

func (r *reader) children(parent *html.Node, outer paint) error {
	for n := range parent.ChildNodes() {
		if n.Type == html.TextNode {
			if outer.inText && r.canvas.shows(outer) {
				r.w.Text(n.Data)
			} else {
				r.w.CountHidden(tree.Chars(strings.TrimSpace(n.Data)))
			}
			continue
		}
		if err := r.element(n, outer.within(n)); err != nil {
			return err
		}
		// A switch draws only its first child that applies: an HTML label, or else its plain copy.
		if parent.Data == "switch" && !tree.HasAttr(n, "requiredextensions") && !tree.HasAttr(n, "systemlanguage") {
			break
		}
	}
	return nil
}

func (r *reader) element(n *html.Node, p paint) error {
	switch n.Data {
	case "foreignobject":
		defer r.w.Paragraph()
		var roots []*html.Node
		for child := range n.ChildNodes() {
			roots = append(roots, child)
		}
		return markup.Write(r.ctx, r.w, roots, r.opts)
	case "text":
		defer r.w.Paragraph()
	case "tspan":
		if startsLine := tree.HasAttr(n, "x") && (tree.HasAttr(n, "y") || tree.HasAttr(n, "dy")); startsLine {
			r.w.Text(" ")
		}
	}
	if err := r.ctx.Err(); err != nil {
		return err
	}
	return r.children(n, p)
}
