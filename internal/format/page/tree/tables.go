package tree

import "golang.org/x/net/html/atom"

// placeTablePart closes and opens elements until a belongs in the current one.
// It reports false when no table is open.
func (b *builder) placeTablePart(a atom.Atom) bool {
	if b.counts[bucket(atom.Table)] == 0 && b.counts[bucket(atom.Template)] == 0 {
		return false
	}
	cell := a == atom.Td || a == atom.Th
	i := b.search(0, func(o *open) bool {
		switch o.node.DataAtom {
		case atom.Table, atom.Template:
			return true
		case atom.Tr:
			return cell
		case atom.Tbody, atom.Thead, atom.Tfoot:
			return cell || a == atom.Tr
		case atom.Colgroup:
			return a == atom.Col
		}
		return false
	})
	if i == 0 {
		return false
	}
	b.closeInside(i)
	if b.top().node.DataAtom == atom.Table {
		if a == atom.Col {
			b.imply(atom.Colgroup)
		} else if cell || a == atom.Tr {
			b.imply(atom.Tbody)
		}
	}
	if top := b.top(); cell && top.traits&tableGrid != 0 && top.node.DataAtom != atom.Tr {
		b.imply(atom.Tr)
	}
	return true
}

func (b *builder) imply(a atom.Atom) {
	n := b.tree.element(a)
	b.top().node.AppendChild(n)
	b.push(n, traitsOf(a))
}

func (b *builder) endTablePart(a atom.Atom) {
	if b.counts[bucket(a)] == 0 {
		return
	}
	i := b.search(0, func(o *open) bool {
		return o.node.DataAtom == a || o.node.DataAtom == atom.Table || o.node.DataAtom == atom.Template
	})
	if b.open[i].node.DataAtom == a {
		b.closeFrom(i)
	}
}
