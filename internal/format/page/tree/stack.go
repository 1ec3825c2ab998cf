package tree

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// open is an element whose end tag has not come yet.
type open struct {
	node   *html.Node
	traits traits
	// ended marks a form whose end tag came early. It closes with its last child.
	ended bool
}

// stack is the standard's stack of open elements. Its first entry is the node
// that is being filled, which nothing closes.
type stack struct {
	open []open
	// counts says how many open elements fall in each bucket, so that most
	// searches for one that is not open end at once.
	counts [256]uint16
	// steps is what is left of the budget for searching and rearranging.
	steps int
	// preformatted and inert count the open pre and template elements.
	preformatted, inert int
}

// bucket is a Fibonacci hash of a tag.
func bucket(a atom.Atom) uint8 { return uint8(uint32(a) * 0x9E3779B1 >> 24) }

func (s *stack) top() *open { return &s.open[len(s.open)-1] }

func (s *stack) count(n *html.Node, change int) {
	s.counts[bucket(n.DataAtom)] += uint16(change)
	switch n.DataAtom {
	case atom.Pre, atom.Listing, atom.Code:
		s.preformatted += change
	case atom.Template:
		if !IsShadowRoot(n) {
			s.inert += change
		}
	}
}

// find returns the index of the innermost open HTML element a, or 0 when there
// is none or an element with one of the traits in stop is nearer.
func (s *stack) find(a atom.Atom, stop traits) int {
	if s.counts[bucket(a)] == 0 {
		return 0
	}
	return s.search(stop, func(o *open) bool { return o.node.DataAtom == a && o.node.Namespace == "" })
}

func (s *stack) search(stop traits, wanted func(*open) bool) int {
	for i := len(s.open) - 1; i > 0; i-- {
		s.steps--
		if o := &s.open[i]; wanted(o) {
			return i
		} else if o.traits&stop != 0 {
			break
		}
	}
	return 0
}

func (b *builder) push(n *html.Node, t traits) {
	b.open = append(b.open, open{node: n, traits: t})
	b.count(n, 1)
	if t&marker != 0 {
		b.active = append(b.active, active{})
	}
}

// closeFrom closes the element at index i and all inside it. 0 closes nothing.
func (b *builder) closeFrom(i int) {
	for i > 0 && (len(b.open) > i || b.top().ended) {
		o := *b.top()
		b.open = b.open[:len(b.open)-1]
		b.count(o.node, -1)
		b.space = ""
		switch {
		case o.traits&formatting != 0:
			b.cutShort(o.node)
		case o.traits&marker != 0:
			b.clearToMarker()
		case o.node.FirstChild == nil && o.node.Namespace == "svg" && isShape(o.node.Data, o.node.Attr):
			keepShape(o.node.Parent, o.node.Data, o.node.Attr)
			o.node.Parent.RemoveChild(o.node)
		}
	}
}

// closeInside closes everything inside the element at index i.
func (b *builder) closeInside(i int) { b.closeFrom(i + 1) }

// makeRoom flattens a document that nests too deeply. It closes a few levels
// rather than one, so that paragraphs and tables down there keep their shape.
func (b *builder) makeRoom() {
	const levels = 32
	if len(b.open) >= MaxDepth {
		b.closeFrom(MaxDepth - levels)
		b.active = b.active[:b.lastMarker()+1]
	}
}

// attach adds n to the element at index i or, when that is a table's grid and n
// has no place in one, before the table.
func (b *builder) attach(i int, n *html.Node, belongsInGrid bool) {
	if b.open[i].traits&tableGrid != 0 && !belongsInGrid {
		for j := i; j > 0 && b.open[j].traits&tableGrid != 0; j-- {
			if table := b.open[j].node; table.DataAtom == atom.Table {
				table.Parent.InsertBefore(n, table)
				return
			}
		}
	}
	b.open[i].node.AppendChild(n)
}
