package tree

import "github.com/cespare/xxhash/v2"

// Memo remembers what a stage made of lists of names, such as class attributes, of which a page
// has a few hundred that it repeats. It holds the tree's strings, so it must not outlive the tree.
// The zero value is ready, and serves one function.
type Memo[Flags ~uint8 | ~uint16 | ~uint32 | ~uint64] struct {
	slots [256]struct {
		list  string
		flags Flags
	}
}

// Union returns the flags that read gives to any of the Words of list.
func (m *Memo[Flags]) Union(list string, read func(name string) Flags) Flags {
	slot := &m.slots[xxhash.Sum64String(list)%uint64(len(m.slots))]
	if slot.list != list {
		slot.list, slot.flags = list, 0
		for name := range Words(list) {
			slot.flags |= read(name)
		}
	}
	return slot.flags
}
