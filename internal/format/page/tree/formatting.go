package tree

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// active is an entry in the standard's list of active formatting elements. The
// zero value is a marker.
type active struct {
	node   *html.Node
	closed bool
}

// maxActive is how many formatting elements are remembered for reopening.
const maxActive = 8

func (b *builder) lastMarker() int {
	i := len(b.active) - 1
	for i >= 0 && b.active[i].node != nil {
		i--
	}
	return i
}

func (b *builder) clearToMarker() { b.active = b.active[:max(b.lastMarker(), 0)] }

func (b *builder) remember(n *html.Node) {
	if first := b.lastMarker() + 1; len(b.active)-first == maxActive {
		b.forget(first)
	}
	b.active = append(b.active, active{node: n})
}

func (b *builder) forget(entry int) { b.active = slices.Delete(b.active, entry, entry+1) }

// findActive returns the last entry since the last marker that is wanted, or -1.
func (b *builder) findActive(wanted func(*html.Node) bool) int {
	for i := len(b.active) - 1; i >= 0 && b.active[i].node != nil; i-- {
		if wanted(b.active[i].node) {
			return i
		}
	}
	return -1
}

func (b *builder) entryOf(n *html.Node) int {
	return b.findActive(func(other *html.Node) bool { return other == n })
}

func (b *builder) entryNamed(a atom.Atom) int {
	return b.findActive(func(n *html.Node) bool { return n.DataAtom == a })
}

func (b *builder) cutShort(n *html.Node) {
	if entry := b.entryOf(n); entry >= 0 {
		b.active[entry].closed = true
	}
}

// reopen carries formatting that a block's end cut short into what follows.
func (b *builder) reopen() {
	first := len(b.active)
	for first > 0 && b.active[first-1].closed {
		first--
	}
	for i := first; i < len(b.active); i++ {
		if b.copyBudget < 0 || len(b.open) >= MaxDepth {
			b.active = b.active[:i]
			return
		}
		n := b.copyOf(b.active[i].node)
		b.attach(len(b.open)-1, n, false)
		b.push(n, traitsOf(n.DataAtom))
		b.active[i] = active{node: n}
	}
}

// copyOf charges a copy as if its tag had been written out again, so that later
// stages never read much more than the source holds.
func (b *builder) copyOf(n *html.Node) *html.Node {
	const tagBytes = 16
	b.copyBudget -= tagBytes
	for _, a := range n.Attr {
		b.copyBudget -= len(a.Key) + len(a.Val) + 1
	}
	twin := b.tree.element(n.DataAtom)
	twin.Attr = b.tree.keep(n.Attr)
	return twin
}

// endFormatting is the standard's adoption agency algorithm, which untangles
// <b>1<p>2</b>3 into <b>1</b><p><b>2</b>3.
func (b *builder) endFormatting(a atom.Atom) {
	const rounds = 8 // as the standard says
	for range rounds {
		entry := b.entryNamed(a)
		if entry < 0 {
			b.closeFrom(b.find(a, special))
			return
		}
		element := b.active[entry].node
		if b.active[entry].closed {
			b.forget(entry)
			return
		}
		at := b.search(scope, func(o *open) bool { return o.node == element })
		if at == 0 {
			return
		}
		inner := slices.IndexFunc(b.open[at:], func(o open) bool { return o.traits&special != 0 })
		if inner < 0 || b.copyBudget < 0 {
			b.forget(entry)
			b.closeFrom(at)
			return
		}
		b.adopt(at, at+inner)
	}
}

// adopt moves the block at index inner out of the formatting element at index
// outer, and wraps the block's children in a copy of that element.
func (b *builder) adopt(outer, inner int) {
	element, container := b.open[outer], b.open[inner]
	moved := container.node
	moved.Parent.RemoveChild(moved)
	reopened := []open{container}
	for _, between := range slices.Backward(b.open[outer+1 : inner]) {
		entry := b.entryOf(between.node)
		if entry < 0 {
			b.count(between.node, -1)
			continue
		}
		between.node = b.copyOf(between.node)
		between.node.AppendChild(moved)
		moved, b.active[entry].node = between.node, between.node
		reopened = append(reopened, between)
	}
	b.attach(outer-1, moved, false)

	twin := b.copyOf(element.node)
	b.steps -= MoveChildren(twin, nil, container.node)
	container.node.AppendChild(twin)
	b.forget(b.entryOf(element.node))
	// The copy goes after the entries that are now outside it.
	after := b.findActive(func(n *html.Node) bool {
		return slices.ContainsFunc(b.open[:outer], func(o open) bool { return o.node == n }) ||
			slices.ContainsFunc(reopened, func(o open) bool { return o.node == n })
	})
	b.active = slices.Insert(b.active, max(after, b.lastMarker())+1, active{node: twin})
	b.steps -= len(b.open)

	slices.Reverse(reopened)
	b.open = slices.Replace(b.open, outer, inner+1, append(reopened, open{node: twin, traits: element.traits})...)
}
