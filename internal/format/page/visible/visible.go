// Package visible prunes a page to what a visitor can see, now or after a
// click, a scroll or the page's loading, on a screen of any width.
//
// It reads attributes, inline styles and the page's own style elements. Linked
// style sheets are not fetched, and a class name alone removes nothing.
package visible

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Mark is the attribute that a browser puts on each element that it found invisible.
const Mark = "data-safefetch-hidden"

// Counts are the code points of a page's text, with white space collapsed.
// Shown stops soon after EnoughShown, because callers only ask whether a page is short.
type Counts struct{ Shown, Hidden int }

// EnoughShown is how far Counts.Shown is exact.
const EnoughShown = 4096

// pruner holds the state of one Prune.
type pruner struct {
	cascade
	page   survey
	counts Counts
	// Nodes are removed at the end, so that selectors see the whole tree.
	unseen, shadowRoots []*html.Node
	// papers and inks remember the colours of the elements that were asked about.
	papers, inks map[*html.Node]css.Colour
}

var pruners = sync.Pool{New: func() any { return new(pruner) }}

// surroundings is what an element inherits.
type surroundings struct {
	// veil holds the inherited effects that hide text: Invisible, TinyFont and Ink.
	veil css.Effects
	// scope is the shadow root whose styles apply, or nil.
	scope *html.Node
	// marked says that Mark is to be believed. It is not inside a closed tab,
	// where the browser found everything invisible.
	marked bool
	// keepsPlace says that the element is a cell, which holds its column even if it shows nothing.
	keepsPlace bool
}

// Prune removes from root, which is part of t, all that is not shown: hidden
// text, which it counts, and scripts, styles and the like. If rendered is set,
// Mark stands in for the style elements. The only failure is fault.TooComplex.
func Prune(ctx context.Context, t *tree.Tree, root *html.Node, rendered bool) (Counts, error) {
	p := pruners.Get().(*pruner)
	defer func() {
		*p = pruner{cascade: p.emptied()}
		pruners.Put(p)
	}()
	steps := t.Budget.StyleSteps()
	p.matcher.Steps, p.matcher.Cancelled = steps, func() bool { return ctx.Err() != nil }
	p.page.read(t, root)
	if !rendered {
		p.readSheets(t.Notes, &p.page.names)
	}
	p.children(root, surroundings{marked: rendered})
	if p.counts.Shown == 0 && p.counts.Hidden > 500 && p.page.hasScript && len(p.rules) > 0 {
		// A sheet that hides everything is a curtain, which a script lifts once the page has loaded.
		*p = pruner{cascade: cascade{matcher: p.matcher}, page: p.page}
		p.children(root, surroundings{})
	}
	if t.Budget.SpendStyleSteps(steps - p.matcher.Steps); p.matcher.Steps < 0 {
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

func (p *pruner) children(parent *html.Node, around surroundings) {
	isHost := false // a second shadow root is an ordinary template
	for n := parent.FirstChild; n != nil && p.matcher.Steps >= 0; n = n.NextSibling {
		switch {
		case isFallback(n):
			p.unseen = append(p.unseen, n)
		case n.Type == html.TextNode && (around.veil == 0 || tree.IsBlank(n.Data)):
			if p.counts.Shown <= EnoughShown {
				p.counts.Shown += chars(n.Data)
			}
		case n.Type == html.TextNode:
			p.hide(n)
		case tree.IsShadowRoot(n) && !isHost:
			inside := around
			inside.scope, isHost = n, true
			p.children(n, inside)
			p.shadowRoots = append(p.shadowRoots, n)
		case n.Type != html.ElementNode || neverShown(n):
			p.unseen = append(p.unseen, n)
		case n.FirstChild == nil && !saysSomething(n):
			// It stays, hidden or not, because a fragment may name it.
		default:
			if inside, shown := p.judge(n, around); shown {
				p.children(n, inside)
			} else if inside.keepsPlace {
				for child := n.FirstChild; child != nil; child = child.NextSibling {
					p.hide(child)
				}
			} else {
				p.hide(n)
			}
		}
	}
}

func (p *pruner) hide(n *html.Node) {
	p.unseen = append(p.unseen, n)
	p.counts.Hidden += charsUnder(n)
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

// isFallback reports whether n is for browsers that lack its parent element.
func isFallback(n *html.Node) bool {
	switch n.Parent.DataAtom {
	case atom.Iframe, atom.Video, atom.Audio, atom.Canvas:
		return n.DataAtom != atom.Source
	}
	return false
}

// saysSomething reports whether an empty element may still be written.
func saysSomething(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Div, atom.Span, atom.I, atom.P, atom.Svg, atom.Source, atom.Td:
		return false
	case atom.A:
		return tree.HasAttr(n, "href")
	}
	return true
}

const (
	offset    = css.FarLeft | css.FarRight | css.FarTop
	flattened = css.NoHeight | css.NoMaxHeight | css.NoWidth | css.NoMaxWidth
	faded     = css.Faded | css.FilteredOut | css.ScaledAway | css.Shifted
	// outOfSight are the ways to give text to screen readers alone.
	outOfSight = offset | css.PastBottom | flattened | css.FarMargin | css.FarIndent | css.Clipped | css.ClippedByPath
	inherited  = css.Invisible | css.TinyFont | css.Ink
)

// judge decides whether an element is shown, and what its children inherit.
func (p *pruner) judge(n *html.Node, around surroundings) (inside surroundings, shown bool) {
	inside = around
	inside.keepsPlace = false
	own := readAttributes(n)
	marked := around.marked && own.marked
	if own.hidden || around.veil&css.Invisible != 0 && n.DataAtom == atom.Img {
		return inside, false
	}
	if around.veil == 0 && !marked && !p.mayHide(&own) && !p.mayBeHidden(n, own, around.scope) {
		return inside, true
	}

	style := p.style(n, own, around.scope)
	inside.veil &^= p.lifted(n, own, style)
	hiding := style.On & css.Hiding
	if marked {
		hiding |= css.NoDisplay
	}
	if style.Set&(css.Ink|css.Paper) == css.Paper && style.Paper != css.Transparent && !p.page.designed && around.scope == nil {
		style.Ink = p.inkIn(n)
	}
	if p.inkIsLost(n, style, around.scope) {
		hiding |= css.Ink
	}
	if hiding != 0 {
		hiding &^= p.excused(n, hiding, style, marked)
	}
	inside.veil |= hiding & inherited
	inside.marked = around.marked && !marked
	inside.keepsPlace = (n.DataAtom == atom.Td || n.DataAtom == atom.Th) && style.On&css.NoDisplay == 0 && hiding&css.NoDisplay == 0
	return inside, hiding&^inherited == 0 && (hiding&css.Invisible == 0 || n.FirstChild != nil)
}

// lifted returns the inherited effects that do not reach n's own text.
func (p *pruner) lifted(n *html.Node, own attributes, style css.Style) css.Effects {
	lifted := style.Set & inherited
	if style.Set&(css.Paper|css.Picture|css.PaintedText) != 0 || hasOwnInk(n) {
		lifted |= css.Ink
	}
	// A row of inline blocks often has a font size of 0, which a linked sheet resets for each.
	// That is not how paragraphs are set, so a style attribute around them means what it says.
	if p.page.designed && (own.class != "" || tree.HasAttr(n.Parent, "class") && (n.DataAtom != atom.P || !tree.HasAttr(n.Parent, "style"))) {
		lifted |= css.TinyFont | css.Ink
	}
	return lifted
}

// attributes is what an element's own attributes say about its look.
type attributes struct {
	id, class, style string
	// presented comes from attributes such as bgcolor, and yields to every rule.
	presented, inline, important css.Style
	// closed is the hidden attribute or its like, and hidden is beyond appeal.
	closed, hidden, marked bool
}

func (p *pruner) mayHide(a *attributes) bool {
	effects := a.presented.On | a.inline.On | a.important.On
	return a.closed || effects&(css.Hiding|css.Ink|css.Varies) != 0 || effects&css.Paper != 0 && !p.page.designed
}

func readAttributes(n *html.Node) (own attributes) {
	// Backwards, because the first of two attributes with one name counts.
	for i := len(n.Attr) - 1; i >= 0; i-- {
		switch key, value := n.Attr[i].Key, n.Attr[i].Val; key {
		case "id":
			own.id = value
		case "class":
			own.class = value
		case "style":
			own.style = value
			own.inline, own.important = css.ParseStyle(value, nil)
		case "hidden":
			own.closed = !strings.EqualFold(value, "until-found")
		case "popover":
			own.closed = true
		case Mark:
			own.marked = true
		case "color", "text", "bgcolor", "background", "display", "visibility", "opacity", "font-size":
			own.present(n, key, value)
		}
	}
	switch n.DataAtom {
	case atom.Dialog:
		own.closed = own.closed || !tree.HasAttr(n, "open")
	case atom.Img, atom.Iframe:
		own.hidden = isSpeck(tree.Attr(n, "width")) && isSpeck(tree.Attr(n, "height")) ||
			own.inline.On&(css.NoWidth|css.NoHeight) == css.NoWidth|css.NoHeight && own.inline.On&css.Positioned == 0
	case atom.Svg:
		own.hidden = isSpeck(tree.Attr(n, "width")) && isSpeck(tree.Attr(n, "height"))
	}
	return own
}

func (a *attributes) present(n *html.Node, key, value string) {
	switch {
	case key == "bgcolor":
		key = "background"
	case key == "text" && n.DataAtom == atom.Body:
		key = "color"
	case key == "background":
		key, value = "background-image", "url()"
	case n.Namespace != "svg" && (key != "color" || n.DataAtom != atom.Font):
		return
	}
	style, _ := css.ParseStyle(key+":"+value, nil)
	a.presented.Apply(style, style.Set)
}

func isSpeck(size string) bool { return size == "0" || size == "1" }

// chars counts the code points of text, and one for each gap between its words.
func chars(text string) (count int) {
	gap := 0
	for _, c := range []byte(text) {
		if c <= ' ' {
			gap = min(count, 1)
		} else if c&0xC0 != 0x80 {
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
