package css

import (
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
	// Steps is the work that may still be done, at about 10 ns a step. Once it is negative, results mean nothing.
	Steps int
	// Cancelled, if set, is asked now and then whether to give up the remaining steps.
	Cancelled func() bool

	askedAt int
	places  map[*html.Node]place
	// searches remembers the long ones, so that the next element need not repeat them.
	searches map[search]found
	// anchor is the element that a :has is being asked about, or nil.
	anchor *html.Node
}

const (
	// stepsBetweenChecks is how often Cancelled is asked.
	stepsBetweenChecks = 1 << 16
	// longSearch is the number of steps from which a search is remembered.
	longSearch = 128
	// libraryCallSteps is the cost of a pseudo-class that the library matches.
	libraryCallSteps = 32
	// attributeCallSteps is the same for an attribute's test.
	attributeCallSteps = 4
	// One step passes over so many attributes, searches so many bytes of a value, or gathers so many of text.
	attributesPerStep, valueBytesPerStep, textBytesPerStep = 8, 16, 4
)

// Spend takes steps from the budget, and reports whether work may go on.
func (m *Matcher) Spend(steps int) bool {
	m.Steps -= steps
	if m.Cancelled != nil && m.askedAt != m.Steps/stepsBetweenChecks {
		m.askedAt = m.Steps / stepsBetweenChecks
		if m.Cancelled() {
			m.Steps = -1
		}
	}
	return m.Steps >= 0
}

// search is a "~" asked among the children of node, or a :has asked about node.
type search struct {
	test *test
	node *html.Node
	when When
}

// found is how a search ended. at is the sibling from which that holds.
type found struct {
	at      *html.Node
	outcome outcome
}

func (m *Matcher) remember(s search, f found) {
	if m.searches == nil {
		m.searches = map[search]found{}
	}
	m.searches[s] = f
}

// place is an element's number, from 1, among all its siblings and among those of its tag.
type place struct{ all, ofType ordinal }

type ordinal struct{ fromStart, fromEnd int32 }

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
	if !m.Spend(0) {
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
	return m.matchBefore(&tests[i], left, n, when)
}

// matchBefore matches left against the siblings before n. Asked of each of many
// siblings in turn, as "#a ~ p" is, it goes back only to the one last asked about.
func (m *Matcher) matchBefore(relation *test, left []test, n *html.Node, when When) outcome {
	asked, steps := search{relation, n.Parent, when}, m.Steps
	// Inside :has, the answer depends on the anchor too.
	mayRemember := relation.name == "~" && m.anchor == nil
	var last found
	if mayRemember && m.searches != nil {
		last = m.searches[asked]
	}
	result := failedForSiblings
	for at := n; at.PrevSibling != nil; at = at.PrevSibling {
		if at == last.at {
			result = last.outcome
			break
		}
		m.Steps--
		if at.PrevSibling.Type == html.ElementNode {
			if here := m.match(left, at.PrevSibling, when); here != failedHere || relation.name == "+" {
				result = here
				break
			}
		}
	}
	if mayRemember && (last.at != nil || steps-m.Steps >= longSearch) {
		m.remember(asked, found{n, result})
	}
	return result
}

func (m *Matcher) passes(t *test, n *html.Node, when When) bool {
	m.Steps -= 1 + len(n.Attr)/attributesPerStep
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
		m.Steps -= len(classes) / valueBytesPerStep
		return tree.HasWord(classes, t.name)
	case attribute:
		m.Steps -= attributeCallSteps + len(tree.Attr(n, t.name))/valueBytesPerStep
		return t.library.Match(n)
	case simple:
		m.Steps -= libraryCallSteps
		return t.library.Match(n)
	case textual:
		for d := n; d != nil; d = tree.Next(d, n) {
			m.Steps -= 2 + len(d.Data)/textBytesPerStep
		}
		return t.library.Match(n)
	case position:
		return m.isAt(t, n)
	case is:
		return m.MatchesAny(t.arguments, n, when)
	case not:
		return !m.MatchesAny(t.arguments, n, -when)
	case has:
		return m.has(t, n, when)
	case anchor:
		return n == m.anchor
	}
	return false
}

// has answers a :has. In "main:has(.wide) p" it is asked about one element again and again.
func (m *Matcher) has(t *test, n *html.Node, when When) bool {
	asked, steps := search{t, n, when}, m.Steps
	if last, known := m.searches[asked]; known {
		return last.outcome == matched
	}
	result := failedHere
	for i := range t.arguments {
		if m.leadsTo(&t.arguments[i], n, when) {
			result = matched
			break
		}
	}
	if steps-m.Steps >= longSearch {
		m.remember(asked, found{outcome: result})
	}
	return result == matched
}

// leadsTo reports whether a relative selector, started at n, matches anything.
func (m *Matcher) leadsTo(s *Selector, n *html.Node, when When) bool {
	relation, subject := s.tests[1].name, s.subject()
	isOneCompound := len(subject) == len(s.tests)-2
	if isOneCompound && relation == "~" {
		last := m.lastSibling(s, n, when)
		return last != nil && m.placeOf(n).all.fromStart < m.placeOf(last).all.fromStart
	}
	outer := m.anchor
	m.anchor = n
	defer func() { m.anchor = outer }()
	root, first := n, n.FirstChild
	if relation == "+" || relation == "~" {
		root, first = n.Parent, n.NextSibling
	}
	// "+ p" can only match the next element.
	nextOnly := isOneCompound && relation == "+"
	for d := first; d != nil && m.Steps >= 0; d = tree.Next(d, root) {
		m.Steps--
		if d.Type == html.ElementNode {
			if found := m.Matches(s, d, when); found || nextOnly {
				return found
			}
		}
	}
	return false
}

// lastSibling returns the last of n and its siblings that matches the subject of s, or nil.
func (m *Matcher) lastSibling(s *Selector, n *html.Node, when When) *html.Node {
	asked, steps, compound := search{&s.tests[0], n.Parent, when}, m.Steps, s.subject()
	if last, known := m.searches[asked]; known {
		return last.at
	}
	last := n.Parent.LastChild
	for last != nil && (last.Type != html.ElementNode || m.match(compound, last, when) != matched) {
		last, m.Steps = last.PrevSibling, m.Steps-1
	}
	if steps-m.Steps >= longSearch {
		m.remember(asked, found{at: last})
	}
	return last
}

// isAt answers :nth-child(an+b) and its kin.
func (m *Matcher) isAt(t *test, n *html.Node) bool {
	p := m.placeOf(n)
	among := p.all
	if t.ofType {
		among = p.ofType
	}
	number := among.fromStart
	if t.fromEnd {
		number = among.fromEnd
	}
	beyond := int(number) - t.offset
	if t.step == 0 {
		return beyond == 0
	}
	return beyond%t.step == 0 && beyond/t.step >= 0
}

// placeSteps is the cost of numbering one element.
const placeSteps = 8

// placeOf numbers all of n's siblings at once, the first time that one is asked about.
func (m *Matcher) placeOf(n *html.Node) place {
	if p, known := m.places[n]; known {
		return p
	}
	if m.places == nil {
		m.places = map[*html.Node]place{}
	}
	var all int32
	ofType := map[string]int32{}
	for child := range n.Parent.ChildNodes() {
		m.Steps -= placeSteps
		if child.Type == html.ElementNode {
			all++
			ofType[child.Data]++
			m.places[child] = place{ordinal{fromStart: all}, ordinal{fromStart: ofType[child.Data]}}
		}
	}
	for child := range n.Parent.ChildNodes() {
		if p, ok := m.places[child]; ok {
			p.all.fromEnd, p.ofType.fromEnd = all-p.all.fromStart+1, ofType[child.Data]-p.ofType.fromStart+1
			m.places[child] = p
		}
	}
	return m.places[n]
}
