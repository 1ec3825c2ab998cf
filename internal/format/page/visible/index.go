package visible

import (
	"slices"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// index finds rules by a name that their subject must have.
type index struct {
	// last leads to each name's chain of entries. Places in entries count from 1.
	last        map[key]int32
	entries     []entry
	hashes      filter
	byAttribute bool
}

type key struct {
	hash  uint64
	scope *html.Node
}

type entry struct{ rule, previous int32 }

func (x *index) emptied() index {
	clear(x.last)
	return index{last: x.last, entries: x.entries[:0]}
}

func (x *index) add(r *rule, number int, scope *html.Node) {
	if x.last == nil {
		x.last = map[key]int32{}
	}
	name, isAttribute := css.Key(r.text)
	k := key{xxhash.Sum64String(name), scope}
	x.entries = append(x.entries, entry{int32(number), x.last[k]})
	x.last[k] = int32(len(x.entries))
	x.hashes.add(k.hash)
	x.byAttribute = x.byAttribute || isAttribute
}

// candidates calls try with each rule that might match n, until it returns true.
func (c *cascade) candidates(x *index, n *html.Node, own *attributes, scope *html.Node, try func(*rule) bool) bool {
	if len(x.entries) == 0 {
		return false
	}
	named := func(name string) bool {
		hash := xxhash.Sum64String(name)
		if !x.hashes.mayHold(hash) || c.matcher.Steps < 0 {
			return false
		}
		for at := x.last[key{hash, scope}]; at > 0; at = x.entries[at-1].previous {
			c.matcher.Steps--
			if r := &c.rules[x.entries[at-1].rule]; r.isValid() && try(r) {
				return true
			}
		}
		return false
	}
	for class := range tree.Words(own.class) {
		if named(class) {
			return true
		}
	}
	return named(n.Data) || named("") || own.id != "" && named(own.id) ||
		x.byAttribute && slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return named(a.Key) })
}
