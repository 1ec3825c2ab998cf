// Package visible prunes a page to what a visitor can see, now or after a
// click, a scroll or the page's loading, on a screen of any width.
//
// It reads attributes, inline styles and the page's own style elements. Linked
// style sheets are not fetched, and a class name alone removes nothing. For each element:
//
//	cascade.go  finds its style, from the rules that sheets.go read and index.go filed
//	judge.go    lists the effects that hide it, with colour.go for text on its own colour
//	reveal.go   strikes out those that a visitor can undo, going by the names in roles.go
//	struck.go   marks it, if it is shown and a rule draws a line through it
//
// What is uncertain stays: a calc() that mixes units, a var() in a shadow root, text
// whose colour or background is only implied, and text far down the page.
package visible

import (
	"cmp"
	"context"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Counts are the code points of a page's text, with white space collapsed.
// Shown stops soon after EnoughShown, because callers only ask whether a page is short.
type Counts struct {
	Shown, Hidden int
	// Withheld are the long parts that were hidden as a script can undo, and are no
	// dialog or menu. They may be the content that the page lacks.
	Withheld []Withheld
}

// Withheld is a part of Parent that was removed.
type Withheld struct {
	Parent     *html.Node
	ProseChars int
}

// EnoughShown is how far Counts.Shown is exact.
const EnoughShown = 2048

// minPageChars is the least text that is taken for a page's content, when it is hidden.
const minPageChars = 500

// pruner holds the state of one Prune.
type pruner struct {
	cascade
	page   survey
	counts Counts
	// Nodes are removed at the end, so that selectors see the whole tree.
	unseen, shadowRoots []*html.Node
	// backgrounds and textColours remember the elements that were asked about.
	backgrounds, textColours map[*html.Node]css.Colour
}

// pruners keeps the memory of rules and their indexes for the next page.
var pruners = sync.Pool{New: func() any { return &pruner{cascade: cascade{places: map[ruleKey]int{}}} }}

// release lets go of the tree. A map is cleared in time that grows with the most it has held, so a large one is not kept.
func (p *pruner) release() {
	const maxPooledRules = 2048
	if cap(p.rules) > maxPooledRules || p.places == nil {
		return
	}
	clear(p.rules)
	clear(p.places)
	*p = pruner{cascade: cascade{
		rules: p.rules[:0], places: p.places, hiding: p.hiding.emptied(), all: p.all.emptied(),
		striking: p.striking.emptied(), decorating: p.decorating.emptied(),
		variables: variables{defining: p.variables.defining.emptied()},
	}}
	pruners.Put(p)
}

// inheritance is what an element passes to its children.
type inheritance struct {
	// hiding are the effects among inheritedEffects that hide its text. A child may undo them.
	hiding css.Effects
	// scope says whose style rules apply.
	scope scope
	// trustsMarks is set in a rendered page, but not inside a closed tab, where the browser found everything invisible.
	trustsMarks bool
}

// Prune removes from root, which is part of t, all that is not shown: hidden text,
// which it counts, and scripts, styles and the like. If rendered is set, hiding.Mark
// stands in for the style elements. It fails with the context's error or fault.TooComplex.
func Prune(ctx context.Context, t *tree.Tree, root *html.Node, rendered bool) (Counts, error) {
	p, steps := pruners.Get().(*pruner), t.Budget.StyleSteps()
	defer p.release()
	p.matcher = css.Matcher{Steps: steps, Cancelled: func() bool { return ctx.Err() != nil }}
	p.page.read(t, root)
	if rendered {
		p.page.hasUnknownStyles = true // the browser applied the sheets, and left them out
	} else {
		p.readSheets(t.Notes)
	}
	p.children(root, inheritance{trustsMarks: rendered})
	// "<style>p{visibility:hidden}</style>" over a whole page is removed by a script once the page has loaded.
	if sheetsHideAll := p.counts.Shown == 0 && p.counts.Hidden > minPageChars && len(p.rules) > 0; sheetsHideAll && p.page.hasScript {
		*p = pruner{cascade: cascade{matcher: p.matcher}, page: p.page}
		p.children(root, inheritance{})
	}
	t.Budget.SpendStyleSteps(steps - p.matcher.Steps)
	if p.matcher.Steps < 0 {
		return Counts{}, cmp.Or[error](ctx.Err(), fault.New(fault.TooComplex))
	}
	for _, n := range p.unseen {
		n.Parent.RemoveChild(n)
	}
	for _, shadow := range p.shadowRoots {
		p.counts.Hidden += compose(shadow)
	}
	return p.counts, nil
}

func (p *pruner) children(parent *html.Node, around inheritance) {
	isHost := false // a second shadow root is an ordinary template
	for n := parent.FirstChild; n != nil && p.matcher.Spend(1); n = n.NextSibling {
		switch {
		case isFallback(n):
			p.unseen = append(p.unseen, n)
		case n.Type == html.TextNode && (around.hiding == 0 || tree.IsBlank(n.Data)):
			if p.counts.Shown <= EnoughShown {
				p.counts.Shown += chars(n.Data)
			}
		case n.Type == html.TextNode:
			p.hide(n)
		case tree.IsShadowRoot(n) && !isHost:
			inside := around
			inside.scope, isHost = p.scopeOf(n), true
			p.children(n, inside)
			p.shadowRoots = append(p.shadowRoots, n)
		case n.Type != html.ElementNode || neverShown(n):
			p.unseen = append(p.unseen, n)
		case n.FirstChild == nil && !mayBeWrittenEmpty(n):
			// It stays, hidden or not, because a fragment may name it.
			p.silenceIfHidden(n, around)
		default:
			p.element(n, around)
		}
	}
}

func (p *pruner) element(n *html.Node, around inheritance) {
	switch inside, verdict := p.judge(n, around); verdict {
	case shown:
		if inside.hiding&^around.hiding == css.Invisible && p.matcher.Spend(stepsUnder(n)) {
			p.noteWithheld(n) // its text is removed piece by piece
		}
		if len(p.striking.entries) > 0 && p.isStruck(n, around.scope) {
			tree.SetMark(n, tree.StruckMark, "")
		}
		if inside.hiding != 0 {
			silence(n)
		}
		p.children(n, inside)
	case emptied:
		for child := range n.ChildNodes() {
			p.hide(child)
		}
	case removed:
		p.hide(n)
	case switchedOff:
		if p.hide(n) >= minPageChars {
			p.noteWithheld(n)
		}
	}
}

// silence keeps an element that stays, though its text is hidden, from being written as its mark or its value.
func silence(n *html.Node) {
	if tree.HasMark(n, tree.WordsMark) {
		tree.RemoveAttr(n, tree.WordsMark)
	}
	if n.DataAtom == atom.Input || n.DataAtom == atom.Progress {
		tree.RemoveAttr(n, "value")
	}
}

// silenceIfHidden silences an empty element that is hidden. An icon inherits no size or colour that hides it.
func (p *pruner) silenceIfHidden(n *html.Node, around inheritance) {
	if !tree.HasMark(n, tree.WordsMark) {
		return
	}
	if inside, verdict := p.judge(n, around); verdict != shown || inside.hiding&css.Invisible != 0 {
		silence(n)
	}
}

func (p *pruner) noteWithheld(n *html.Node) {
	if prose := tree.ProseChars(n); prose >= minPageChars && !rolesOf(n).is(overlay) && !isInSiteFrame(n) {
		p.counts.Withheld = append(p.counts.Withheld, Withheld{n.Parent, prose})
	}
}

// stepsUnder is the cost of reading all that is under root.
func stepsUnder(root *html.Node) (steps int) {
	for n := root; n != nil; n = tree.Next(n, root) {
		steps += 2 + len(n.Data)/8
	}
	return steps
}

// hide marks n for removal, and returns the length of its text.
func (p *pruner) hide(n *html.Node) int {
	size := charsUnder(n)
	p.unseen = append(p.unseen, n)
	p.counts.Hidden += size
	return size
}

func isInSiteFrame(n *html.Node) bool {
	for n != nil && !tree.IsFurnitureLandmark(n) {
		n = n.Parent
	}
	return n != nil
}

// neverShown reports whether an element's content is code or data.
func neverShown(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Meta, atom.Link, atom.Base, atom.Title,
		atom.Noframes, atom.Noembed, atom.Datalist, atom.Rp:
		return true
	}
	if n.Namespace != "svg" {
		return false
	}
	switch n.Data {
	case "desc", "defs", "symbol", "metadata", "clippath", "mask", "pattern", "marker":
		return true
	}
	return false
}

// isFallback reports whether n is for browsers that lack its parent element: <video>Please upgrade</video>.
func isFallback(n *html.Node) bool {
	switch n.Parent.DataAtom {
	case atom.Iframe, atom.Video, atom.Audio, atom.Canvas:
		return n.DataAtom != atom.Source
	}
	return false
}

// mayBeWrittenEmpty reports whether an element with no children may still show in the Markdown, as an image does.
func mayBeWrittenEmpty(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Div, atom.Span, atom.I, atom.P, atom.Svg, atom.Source, atom.Td:
		return false
	case atom.A:
		return tree.HasAttr(n, "href")
	}
	return true
}

// chars counts the code points of text, and one for each gap between its words.
func chars(text string) (count int) {
	gap := 0
	for _, c := range []byte(text) {
		if c <= ' ' {
			gap = min(count, 1)
		} else if utf8.RuneStart(c) {
			count, gap = count+1+gap, 0
		}
	}
	return count
}

func charsUnder(root *html.Node) (count int) {
	for n := root; n != nil; {
		switch {
		case n.Type == html.TextNode:
			count += chars(n.Data)
		case n.DataAtom == atom.Img:
			count += chars(tree.Attr(n, "alt"))
		case neverShown(n):
			n = tree.After(n, root)
			continue
		}
		n = tree.Next(n, root)
	}
	return count
}
