package visible

import (
	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// index finds the rules that may match an element. Each is filed under a name that its subject must
// have: ".title" for "#card7 .title". Once that list is crowded, as when each of a thousand cards
// has such a rule, further rules are filed under that name together with one of an ancestor.
type index struct {
	lists   map[uint64]list
	entries []entry
	// outlines has a bit for the outline of each name that a list is under. Most names are ruled out by it, unhashed.
	outlines [outlines / 64]uint64
	// byAttribute says that some list is under the name of an attribute.
	byAttribute bool
}

const outlines = 4096

// outlineOf is a hash of a name's length and its first and last bytes.
func outlineOf(name string) uint {
	if name == "" {
		return 0
	}
	return (uint(name[0])*1021 + uint(name[len(name)-1])*61 + uint(len(name))) % outlines
}

func (x *index) mayHave(name string) bool {
	outline := outlineOf(name)
	return x.outlines[outline/64]&(1<<(outline%64)) != 0
}

// emptied returns an index without rules that has x's memory.
func (x *index) emptied() index {
	clear(x.lists)
	clear(x.entries)
	return index{lists: x.lists, entries: x.entries[:0]}
}

// crowded is the length of list from which looking through an element's ancestors costs less than trying each rule.
const crowded = 16

// list is a chain of entries. Places in entries count from 1.
type list struct {
	last, length int32
	// isSplit says that more of its rules are filed with an ancestor's name.
	isSplit bool
}

type entry struct {
	rule     *rule
	previous int32
}

func (x *index) add(r *rule) {
	if x.lists == nil {
		x.lists = map[uint64]list{}
	}
	name, isAttribute := css.Key(r.text)
	x.byAttribute = x.byAttribute || isAttribute
	x.outlines[outlineOf(name)/64] |= 1 << (outlineOf(name) % 64)
	key := keyOf(uint64(r.scope), name)
	shortest := x.lists[key]
	if subjectKey, subjects := key, shortest; subjects.length >= crowded && r.isValid() {
		for ancestor := range r.selector.AncestorNames() {
			if pair := keyOf(subjectKey, ancestor); x.lists[pair].length < shortest.length {
				key, shortest, subjects.isSplit = pair, x.lists[pair], true
			}
		}
		x.lists[subjectKey] = subjects
	}
	x.entries = append(x.entries, entry{r, shortest.last})
	shortest.last, shortest.length = int32(len(x.entries)), shortest.length+1
	x.lists[key] = shortest
}

// candidates is a search of an index for the rules that might match one element.
type candidates struct {
	*index
	matcher *css.Matcher
	element *html.Node
	in      scope
	try     func(*rule) bool
}

// anyCandidate calls try with each rule that might match n, until it returns true. A rule may come twice.
func (c *cascade) anyCandidate(x *index, n *html.Node, own *attributes, in scope, try func(*rule) bool) bool {
	if len(x.entries) == 0 {
		return false
	}
	search := candidates{x, &c.matcher, n, in, try}
	for class := range tree.Words(own.class) {
		if x.mayHave(class) && search.under(class) {
			return true
		}
	}
	for i := 0; x.byAttribute && i < len(n.Attr); i++ {
		if key := n.Attr[i].Key; x.mayHave(key) && search.under(key) {
			return true
		}
	}
	return own.id != "" && x.mayHave(own.id) && search.under(own.id) ||
		x.mayHave(n.Data) && search.under(n.Data) || x.mayHave("") && search.under("")
}

// under tries the rules that are filed under a name, alone or with that of one of the element's ancestors.
func (c *candidates) under(name string) bool {
	key := keyOf(uint64(c.in), name)
	l := c.lists[key]
	for a := c.element.Parent; l.isSplit && a != nil; a = a.Parent {
		id, class := tree.Attr(a, "id"), tree.Attr(a, "class")
		withAncestor := func(name string) bool { return c.among(c.lists[keyOf(key, name)]) }
		if !c.matcher.Spend(2+len(a.Attr)/8+(len(id)+len(class))/2) || anyName(id, class, withAncestor) {
			return true
		}
	}
	return c.among(l)
}

func (c *candidates) among(l list) bool {
	for at := l.last; at > 0 && c.matcher.Spend(1); at = c.entries[at-1].previous {
		if r := c.entries[at-1].rule; r.isValid() && c.try(r) {
			return true
		}
	}
	return false
}

// anyName reports whether test holds for an element's id or one of its classes.
func anyName(id, classes string, test func(string) bool) bool {
	for class := range tree.Words(classes) {
		if test(class) {
			return true
		}
	}
	return id != "" && test(id)
}
