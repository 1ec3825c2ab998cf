// Package tree parses HTML in time and memory that are linear in its size.
//
// It follows the HTML standard's tree construction as a browser with scripting
// does, and departs from it where the standard is unbounded: nesting is
// flattened past MaxDepth, misnested formatting is reopened only so often, and
// a document that needs too much memory or searching is refused. It leaves out
// what no later stage reads: most comments, white space between blocks and the
// shapes of SVG pictures (but see Shapes). Neighbouring text nodes are not merged.
package tree

import (
	"bytes"
	"context"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// MaxDepth is the most elements that are open at once, as in Chromium.
	MaxDepth = 512

	slabLen = 1024
	// A tree that grew past these sizes is not kept for reuse.
	pooledSlabs, pooledSource = 48, 4 << 20
)

// Tree is a parsed page. Its nodes and their strings live in memory that
// Release hands to the next parse, so copy whatever must outlast it.
type Tree struct {
	// Root is the document node. HTML, Head and Body are always there.
	Root, HTML, Head, Body *html.Node
	// Notes are the nodes that describe the page or stand in for part of it, in
	// source order: base, link, meta, noframes, noscript, script, style, template
	// and title elements. Those inside an inert template are left out.
	Notes []*html.Node
	// Budget is that of the document which the tree is, or is a piece of.
	Budget *Budget

	source     []byte // a copy, because the tokenizer rewrites it
	nodes      slabs[html.Node]
	attributes slabs[html.Attribute]
	builder    builder
}

var trees = sync.Pool{New: func() any { return new(Tree) }}

// ParseWithin builds the tree of src, which is valid UTF-8 and is neither changed
// nor kept. It fails with the context's error or fault.TooComplex.
func ParseWithin(ctx context.Context, budget *Budget, src []byte) (*Tree, error) {
	t := trees.Get().(*Tree)
	t.Budget = budget
	t.load(bytes.TrimPrefix(src, []byte("\uFEFF")))
	t.Root = t.node(html.DocumentNode, 0, "")
	t.HTML, t.Head, t.Body = t.element(atom.Html), t.element(atom.Head), t.element(atom.Body)
	t.Root.AppendChild(t.HTML)
	t.HTML.AppendChild(t.Head)
	t.HTML.AppendChild(t.Body)
	if err := t.builder.build(ctx, t, t.Head, t.source); err != nil {
		t.Release()
		return nil, err
	}
	return t, nil
}

// ParseInto parses pieces of markup, such as the text of noscript elements, and
// appends the result to parent. It spends from the tree's budget.
func (t *Tree) ParseInto(ctx context.Context, parent *html.Node, pieces []string) error {
	return t.builder.build(ctx, t, parent, []byte(strings.Join(pieces, "")))
}

// Release ends the life of the tree, its nodes and their strings.
func (t *Tree) Release() {
	if testing.Testing() {
		t.poison()
	}
	if cap(t.source) > pooledSource || len(t.nodes.all) > pooledSlabs || len(t.attributes.all) > pooledSlabs {
		return
	}
	t.nodes.rewind()
	t.attributes.rewind()
	t.Notes, t.Budget = t.Notes[:0], nil
	trees.Put(t)
}

// poison ruins a released tree at once. In production, a string that someone forgot
// to copy would show another call's page now and then; in any test it shows garbage always.
func (t *Tree) poison() {
	for i := range t.source {
		t.source[i] = 0xFF
	}
	t.nodes.clear()
	t.attributes.clear()
}

// load copies src with its line ends made LF, as the standard asks.
func (t *Tree) load(src []byte) {
	if cap(t.source) < len(src) {
		t.source = make([]byte, 0, max(len(src), min(2*len(src), pooledSource)))
	}
	t.source = t.source[:0]
	for {
		line, rest, found := bytes.Cut(src, []byte{'\r'})
		t.source = append(t.source, line...)
		if !found {
			return
		}
		src = rest
		if len(rest) == 0 || rest[0] != '\n' {
			t.source = append(t.source, '\n')
		}
	}
}

func (t *Tree) node(kind html.NodeType, a atom.Atom, data string) *html.Node {
	t.Budget.nodeBytes += int(unsafe.Sizeof(html.Node{}))
	n := &t.nodes.take(1)[0]
	*n = html.Node{}
	n.Type, n.DataAtom, n.Data = kind, a, data
	return n
}

func (t *Tree) element(a atom.Atom) *html.Node {
	return t.node(html.ElementNode, a, a.String())
}

const attributeBytes = int(unsafe.Sizeof(html.Attribute{}))

func (t *Tree) keep(attributes []html.Attribute) []html.Attribute {
	if len(attributes) == 0 {
		return nil
	}
	t.Budget.nodeBytes += len(attributes) * attributeBytes
	kept := t.attributes.take(len(attributes))
	copy(kept, attributes)
	return kept
}

// slabs hands out values from arrays that outlive one parse. They are not
// cleared in between, so whoever takes one overwrites it.
type slabs[T any] struct {
	all  [][]T
	used int // how many of all have been started
	free []T
}

func (s *slabs[T]) take(n int) []T {
	if n > len(s.free) {
		if n > slabLen/8 {
			return make([]T, n)
		}
		if s.used == len(s.all) {
			s.all = append(s.all, make([]T, slabLen))
		}
		s.free = s.all[s.used]
		s.used++
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slabs[T]) clear() {
	for _, slab := range s.all[:s.used] {
		clear(slab)
	}
}

func (s *slabs[T]) rewind() { s.used, s.free = 0, nil }

// view returns b as a string without copying it. b must not change afterwards.
func view(b []byte) string {
	return unsafe.String(unsafe.SliceData(b), len(b))
}
