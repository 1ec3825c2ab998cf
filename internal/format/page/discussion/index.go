package discussion

import (
	"context"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// index lists a page's elements and texts in order, so that what any of them holds is one subtraction.
type index struct {
	ctx   context.Context
	title string
	// isDeclared says that the page calls itself a thread, in JSON-LD or microdata.
	isDeclared bool
	names      *tree.Memo[marks]
	entries    []entry
	// before[i] is the sum of all that precedes entry i.
	before []tally
}

// indexes keeps the memory of small indexes for the next page.
var indexes = sync.Pool{New: func() any { return new(index) }}

func newIndex(ctx context.Context, body *html.Node, names *tree.Memo[marks], title string, isDeclared bool) *index {
	x := indexes.Get().(*index)
	*x = index{ctx: ctx, names: names, title: title, isDeclared: isDeclared, entries: x.entries[:0], before: append(x.before[:0], tally{})}
	x.add(body, 0)
	return x
}

func (x *index) release() {
	const maxPooled = 20_000
	if len(x.entries) <= maxPooled {
		clear(x.entries)
		x.ctx, x.names, x.title = nil, nil, ""
		indexes.Put(x)
	}
}

// entry is an element, or a text that is not blank. Its descendants follow it, up to end.
type entry struct {
	node        *html.Node
	parent, end int
	own         marks
	// near has the marks of the entry and of its closest ancestors, and within those of all of them.
	near, within marks
	// shape is equal for entries that one line of a template made.
	shape uint32
	// A text may be the name of a post's author, or its date.
	isAuthor, isDate bool
}

// tally is an amount of text and of the signs of a post.
type tally struct {
	// prose leaves out links and discounts short texts, such as labels.
	chars, prose int32
	// headlines counts the texts that link to another page as a card's title does.
	authors, profiles, dates, headlines int32
	// replies counts buttons such as "Reply". furniture and bodies count the elements that are named as such: "actions", "comment-body".
	replies, furniture, bodies int32
}

func (t tally) plus(u tally, times int32) tally {
	return tally{
		t.chars + times*u.chars, t.prose + times*u.prose,
		t.authors + times*u.authors, t.profiles + times*u.profiles, t.dates + times*u.dates, t.headlines + times*u.headlines,
		t.replies + times*u.replies, t.furniture + times*u.furniture, t.bodies + times*u.bodies,
	}
}

func (t tally) isWholePost() bool { return t.authors > 0 && t.dates > 0 && t.prose > 0 }

// between sums the entries from first up to end.
func (x *index) between(first, end int) tally { return x.before[end].plus(x.before[first], -1) }

func (x *index) under(i int) tally { return x.between(i, x.entries[i].end) }

func (x *index) holds(outer, inner int) bool { return outer <= inner && inner < x.entries[outer].end }

func (x *index) isText(i int) bool { return x.entries[i].node.Type == html.TextNode }

// text returns what an entry says on one line, or "" if that is more than limit characters.
func (x *index) text(i, limit int) string {
	const maxEntries = 64
	if int(x.under(i).chars) > limit || x.entries[i].end-i > maxEntries {
		return ""
	}
	return tree.OneLine(tree.Text(x.entries[i].node, 4*limit))
}

func isSkipped(n *html.Node) bool { return n.DataAtom == atom.Svg || n.DataAtom == atom.Select }

const (
	// nearby is how many ancestors of a text say what it is.
	nearby = 3
	// A text shorter than minSentence is taken for a label, and a link of minHeadline may be a card's title.
	minSentence, minHeadline = 25, 12
	// stride is how many entries are read between looks at the context.
	stride = 4096
)

// add lists n and all under it. It recurses as deep as the tree, which the parser bounds.
func (x *index) add(n *html.Node, parent int) {
	i := len(x.entries)
	e := entry{node: n, parent: parent, end: i + 1}
	if n.Type == html.ElementNode && i > 0 {
		e.own = marksOf(n, x.names)
		x.isDeclared = x.isDeclared || e.own.has(isThreadScope)
	}
	e.near, e.within = e.own, e.own
	if i > 0 {
		e.within |= x.entries[parent].within
		if e.own.has(namedBody) { // some forums put each post's text in a blockquote
			e.within &^= isQuote &^ x.entries[parent].within
		}
		e.shape = shapeOf(n, x.entries[parent].shape)
	}
	for up, a := 0, parent; up < nearby && a > 0; up, a = up+1, x.entries[a].parent {
		e.near |= x.entries[a].own
	}
	var own tally
	switch {
	case n.Type == html.TextNode:
		own = x.readText(&e)
	case e.own.has(namedDate) && n.FirstChild == nil && tree.HasAttr(n, "datetime"): // a script is to fill it
		e.isDate, own.dates = true, 1
	case e.own.has(furniture) && n.FirstChild != nil && !e.within.has(isQuote|isCode):
		own.furniture = 1
	case e.own.has(namedBody) && e.own.has(namedComment|namedPost) && tree.IsBlock(n.DataAtom):
		own.bodies = 1
	}
	x.entries = append(x.entries, e)
	x.before = append(x.before, x.before[i].plus(own, 1))
	for child := n.FirstChild; child != nil && !isSkipped(n); child = child.NextSibling {
		if len(x.entries)%stride == 0 && x.ctx.Err() != nil {
			break
		}
		if child.Type == html.ElementNode || child.Type == html.TextNode && !isEmpty(child.Data) {
			x.add(child, i)
		}
	}
	x.entries[i].end = len(x.entries)
}

func isEmpty(text string) bool { return strings.TrimSpace(text) == "" }

// isInline is false for a custom element, which a style sheet most often makes a block.
func isInline(n *html.Node) bool { return !tree.IsBlock(n.DataAtom) && n.DataAtom != 0 }

// shapeOf hashes an element's tag and first class. What has no class takes after its parent.
func shapeOf(n *html.Node, parentShape uint32) uint32 {
	for class := range tree.Words(tree.Attr(n, "class")) {
		return hash(hash(0, n.Data), class)
	}
	if n.Type == html.TextNode || isInline(n) && n.DataAtom != atom.A {
		return parentShape | 1 // a name is the same in bold, or in a span
	}
	return hash(parentShape, n.Data)
}

// hash is FNV-1a over all but digits, so that "row1" and "row2" are alike. It leaves the lowest bit clear.
func hash(h uint32, name string) uint32 {
	const fnvPrime = 16777619
	for _, c := range []byte(name[:min(len(name), maxName)]) {
		if !ascii.IsDigit(c) {
			h = (h ^ uint32(c)) * fnvPrime
		}
	}
	return (h ^ ' ') * fnvPrime << 1
}
