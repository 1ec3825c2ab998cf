package css

import (
	"slices"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// When says what to assume of states such as :hover and ".active".
type When int8

const (
	// Now takes the page as it is.
	Now When = 0
	// Ever asks whether there is a state in which the selector matches.
	Ever When = 1
	// Always asks whether it matches in every state.
	Always When = -Ever
)

// Matcher matches selectors against a tree that does not change meanwhile.
//
// The library matches attributes and simple pseudo-classes. Combinators and
// whatever else walks the tree are matched here, because its walks take time
// exponential in a selector's length and cannot be interrupted.
type Matcher struct {
	// Steps is the work that may still be done. Once it is negative, results mean nothing.
	Steps int
	// Cancelled, if set, is asked now and then whether to give up the remaining steps.
	Cancelled func() bool

	askedAt int
	places  map[*html.Node]place
	anchor  *html.Node
}

// place is an element's number among its siblings, from 1: among all of them
// and among those of its tag, from the start and from the end.
type place [2][2]int32

// outcome is how a match ended. A failure says which retries would be in vain.
type outcome uint8

const (
	matched outcome = iota
	failedHere
	failedForSiblings
	failedForAncestors
)

// Matches reports whether the element n matches s.
func (m *Matcher) Matches(s *Selector, n *html.Node, when When) bool {
	return m.match(s.tests, n, when) == matched
}

// MatchesAny reports whether the element n matches one of selectors.
func (m *Matcher) MatchesAny(selectors []Selector, n *html.Node, when When) bool {
	for i := range selectors {
		if m.Matches(&selectors[i], n, when) {
			return true
		}
	}
	return false
}

func (m *Matcher) match(tests []test, n *html.Node, when When) outcome {
	if m.Cancelled != nil && m.askedAt != m.Steps>>16 {
		if m.askedAt = m.Steps >> 16; m.Cancelled() {
			m.Steps = -1
		}
	}
	if m.Steps < 0 {
		return failedForAncestors
	}
	i := len(tests) - 1
	for ; i >= 0 && tests[i].kind != combinator; i-- {
		if !m.passes(&tests[i], n, when) {
			return failedHere
		}
	}
	if i < 0 {
		return matched
	}
	relation, left := tests[i].name, tests[:i]
	if relation == " " || relation == ">" {
		for n = n.Parent; n != nil && n.Type == html.ElementNode; n = n.Parent {
			if result := m.match(left, n, when); result == matched || result == failedForAncestors {
				return result
			} else if relation == ">" {
				return failedForSiblings
			}
		}
		return failedForAncestors
	}
	for n = n.PrevSibling; n != nil; n = n.PrevSibling {
		if m.Steps--; n.Type == html.ElementNode {
			if result := m.match(left, n, when); result != failedHere || relation == "+" {
				return result
			}
		}
	}
	return failedForSiblings
}

func (m *Matcher) passes(t *test, n *html.Node, when When) bool {
	m.Steps -= 1 + len(n.Attr)/8
	if t.state && when != Now {
		return when == Ever
	}
	switch t.kind {
	case anyTag:
		return true
	case tag:
		return n.Data == t.name
	case id:
		return tree.Attr(n, "id") == t.name
	case class:
		classes := tree.Attr(n, "class")
		m.Steps -= len(classes) / 16
		return tree.HasWord(classes, t.name)
	case attribute:
		m.Steps -= 4 + len(tree.Attr(n, t.name))/16
		return t.library.Match(n)
	case simple:
		m.Steps -= 32
		return t.library.Match(n)
	case textual:
		for d := n; d != nil; d = tree.Next(d, n) {
			m.Steps -= 2 + len(d.Data)/4
		}
		return t.library.Match(n)
	case position:
		return m.isAt(t, n)
	case is:
		return m.MatchesAny(t.arguments, n, when)
	case not:
		return !m.MatchesAny(t.arguments, n, -when)
	case has:
		return slices.ContainsFunc(t.arguments, func(s Selector) bool { return m.leadsTo(&s, n, when) })
	case anchor:
		return n == m.anchor
	}
	return false
}

// leadsTo reports whether a relative selector, started at n, matches anything.
func (m *Matcher) leadsTo(s *Selector, n *html.Node, when When) bool {
	outer := m.anchor
	m.anchor = n
	defer func() { m.anchor = outer }()
	root, first := n, n.FirstChild
	if relation := s.tests[1].name; relation == "+" || relation == "~" {
		root, first = n.Parent, n.NextSibling
	}
	// "+ p" can only match the next element.
	nextOnly := s.tests[1].name == "+" && len(s.subject()) == len(s.tests)-2
	for d := first; d != nil && m.Steps >= 0; d = tree.Next(d, root) {
		if m.Steps--; d.Type == html.ElementNode {
			if found := m.Matches(s, d, when); found || nextOnly {
				return found
			}
		}
	}
	return false
}

func (m *Matcher) isAt(t *test, n *html.Node) bool {
	if _, known := m.places[n]; !known {
		m.number(n.Parent)
	}
	var among, from int
	if t.ofType {
		among = 1
	}
	if t.fromEnd {
		from = 1
	}
	beyond := int(m.places[n][among][from]) - t.offset
	if t.step == 0 {
		return beyond == 0
	}
	return beyond%t.step == 0 && beyond/t.step >= 0
}

// number records the places of all parent's children at once.
func (m *Matcher) number(parent *html.Node) {
	if m.places == nil {
		m.places = map[*html.Node]place{}
	}
	var all int32
	ofTag := map[string]int32{}
	for child := range parent.ChildNodes() {
		if m.Steps -= 8; child.Type == html.ElementNode {
			all++
			ofTag[child.Data]++
			m.places[child] = place{{all}, {ofTag[child.Data]}}
		}
	}
	for child := range parent.ChildNodes() {
		if p, ok := m.places[child]; ok {
			p[0][1], p[1][1] = all-p[0][0]+1, ofTag[child.Data]-p[1][0]+1
			m.places[child] = p
		}
	}
}
