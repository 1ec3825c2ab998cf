package visible

import (
	"slices"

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
	// byAttribute says that some list is under the name of an attribute.
	byAttribute bool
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

// anyCandidate calls try with each rule that might match n, until it returns true. A rule may come twice.
func (c *cascade) anyCandidate(x *index, n *html.Node, own *attributes, in scope, try func(*rule) bool) bool {
	if len(x.entries) == 0 {
		return false
	}
	anyIn := func(l list) bool {
		for at := l.last; at > 0 && c.matcher.Spend(1); at = x.entries[at-1].previous {
			if r := x.entries[at-1].rule; r.isValid() && try(r) {
				return true
			}
		}
		return false
	}
	anyNamed := func(name string) bool {
		key := keyOf(uint64(in), name)
		l := x.lists[key]
		if l.length == 0 {
			return false
		}
		for a := n.Parent; l.isSplit && a != nil; a = a.Parent {
			id, class := tree.Attr(a, "id"), tree.Attr(a, "class")
			withAncestor := func(name string) bool { return anyIn(x.lists[keyOf(key, name)]) }
			if !c.matcher.Spend(2+len(a.Attr)/8+(len(id)+len(class))/2) || anyName(id, class, withAncestor) {
				return true
			}
		}
		return anyIn(l)
	}
	return anyName(own.id, own.class, anyNamed) || anyNamed(n.Data) || anyNamed("") ||
		x.byAttribute && slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return anyNamed(a.Key) })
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
