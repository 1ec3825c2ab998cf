package tree

import (
	"bytes"
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/fault"
)

// builder turns tokens into nodes. Where the standard keeps an insertion mode,
// it looks at the open elements.
type builder struct {
	tree  *Tree
	token tokens
	stack
	active []active
	// copyBudget is what is left, in bytes, for copies of formatting elements.
	copyBudget int
	// space is white space after a block's edge. It is dropped if another follows.
	space string

	standardsMode, hasNUL, inForm bool
	// XHTML closes an element with "/>". Many pages name its namespace and are
	// HTML all the same, so only an XML declaration makes that hold for every
	// element. The namespace is enough for raw text, where <script/> would
	// swallow the page.
	xmlDeclared, xhtmlNamed bool
}

// tokensBetweenChecks is how often the builder asks whether its caller still waits.
const tokensBetweenChecks = 4096

// build parses source into parent. It fails with the context's error or fault.TooComplex.
func (b *builder) build(ctx context.Context, t *Tree, parent *html.Node, source []byte) error {
	steps := freeSearchSteps - t.Budget.searchSteps + searchStepsPerByte*len(source)
	*b = builder{
		tree: t, token: b.token, active: b.active[:0],
		stack:       stack{open: append(b.open[:0], open{node: parent, traits: special | scope}), steps: steps},
		copyBudget:  freeCopyBytes + len(source)/2,
		hasNUL:      bytes.IndexByte(source, 0) >= 0,
		xmlDeclared: bytes.HasPrefix(source, []byte("<?xml ")),
	}
	defer func() { t.Budget.searchSteps = freeSearchSteps - b.steps }()
	b.token.start(source)
	for count := 0; t.Budget.nodeBytes <= maxNodeBytes && b.steps >= 0; count++ {
		if count%tokensBetweenChecks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		top := b.top()
		// Most end tags close the innermost element, which needs no search.
		closesSimply := len(b.open) > 1 && top.traits&formatting == 0 && top.node.DataAtom != atom.Form
		if closesSimply && b.token.skipEndTag(top.node.Data) {
			b.closeFrom(len(b.open) - 1)
			continue
		}
		switch b.token.next(top.traits&foreign != 0) {
		case textToken:
			b.text(view(b.token.data))
		case startTag:
			b.start()
		case endTag:
			b.end()
		case commentToken:
			if data := view(b.token.data); marksStreamedPart(data) {
				b.top().node.AppendChild(t.node(html.CommentNode, 0, data))
			}
		case doctypeToken:
			// Of the old doctypes, those without a DTD's address mean quirks mode.
			name := strings.TrimSpace(view(b.token.data))
			b.standardsMode = strings.EqualFold(name, "html") || strings.Contains(name, ":")
		case endOfInput:
			return nil
		}
	}
	return fault.New(fault.TooComplex)
}

// marksStreamedPart reports whether a comment is one that stands by a part of the page that may
// come later: React's <!--$?--> and <!--/$-->, or Marko's <!--M_!^1-->, <!--M_!1--> and <!--M_#1-->.
func marksStreamedPart(comment string) bool {
	const longestReact, longestMarko = 2, 40
	if len(comment) <= longestReact {
		return strings.Contains(comment, "$")
	}
	return len(comment) <= longestMarko && ascii.IsLetter(comment[0]) && strings.ContainsAny(comment, "!#") &&
		!strings.ContainsAny(comment, " \n[")
}

func (b *builder) inHead() bool { return len(b.open) == 1 && b.open[0].node == b.tree.Head }

func (b *builder) text(text string) {
	if b.hasNUL {
		text = strings.ReplaceAll(text, "\x00", "")
	}
	top := b.top()
	if IsBlank(text) {
		// Space is not shown between a table's rows, nor between a picture's shapes.
		isNeverShown := top.traits&(tableGrid|foreign) != 0 && top.node.Namespace != "math" && !isSVGText(top.node)
		if text == "" || isNeverShown || b.inHead() {
			return
		}
		last := top.node.LastChild
		followsBlockEdge := last == nil && top.traits&(block|tablePart) != 0 || last != nil && IsBlock(last.DataAtom)
		if followsBlockEdge && b.preformatted == 0 {
			b.space = text
			return
		}
	} else if b.inHead() {
		top.node = b.tree.Body
	}
	b.beforeInline()
	b.attach(len(b.open)-1, b.tree.node(html.TextNode, 0, text), false)
}

func (b *builder) beforeInline() {
	if b.space != "" {
		b.top().node.AppendChild(b.tree.node(html.TextNode, 0, b.space))
		b.space = ""
	}
	if last := len(b.active) - 1; last >= 0 && b.active[last].closed && b.top().traits&foreign == 0 {
		b.reopen()
	}
}

func (b *builder) start() {
	z := &b.token
	t := z.traits
	b.makeRoom()
	if b.top().traits&foreign != 0 {
		if t&breakout == 0 {
			b.startForeign(b.top().node.Namespace)
			return
		}
		b.leaveForeign()
	}
	if b.inHead() && t&metadata == 0 && z.atom != atom.Html && z.atom != atom.Head {
		b.top().node = b.tree.Body
	}
	if t&tablePart != 0 && !b.placeTablePart(z.atom) || !b.closeImplied(z.atom, t) {
		return
	}
	if t&(block|tablePart) != 0 {
		b.space = ""
	} else if t&metadata == 0 {
		b.beforeInline()
	}
	switch z.atom {
	case atom.Svg, atom.Math:
		b.startForeign(z.atom.String())
		return
	case atom.Image:
		z.atom, t = atom.Img, void
	}

	n := b.newElement()
	// A form in a table's grid stays empty, and its controls are in the cells.
	emptyForm := z.atom == atom.Form && b.top().traits&tableGrid != 0
	b.attach(len(b.open)-1, n, t&(tablePart|metadata) != 0 || emptyForm)
	if t&metadata != 0 && b.inert == 0 {
		b.tree.Notes = append(b.tree.Notes, n)
	}
	switch {
	case t&void != 0, emptyForm, z.selfClosing && (b.xmlDeclared || b.xhtmlNamed && t&raw != 0):
	case t&raw != 0:
		b.fillRaw(n)
	default:
		b.push(n, t)
		if t&formatting != 0 {
			b.remember(n)
		}
		if z.atom == atom.Pre || z.atom == atom.Listing {
			b.token.skipLineBreak()
		}
	}
}

func (b *builder) newElement() *html.Node {
	name := view(b.token.data)
	if b.token.atom != 0 {
		name = b.token.atom.String()
	}
	n := b.tree.node(html.ElementNode, b.token.atom, name)
	n.Attr = b.tree.keep(b.token.attributes)
	return n
}

func (b *builder) fillRaw(n *html.Node) {
	if n.DataAtom == atom.Textarea {
		b.token.skipLineBreak()
	}
	content := b.token.rawText()
	text := view(content)
	if n.DataAtom == atom.Title || n.DataAtom == atom.Textarea {
		text = view(b.token.decode(content, false))
	}
	if text != "" {
		n.AppendChild(b.tree.node(html.TextNode, 0, text))
	}
}

// closeImplied closes what a start tag ends without saying so, and reports
// whether the tag makes an element.
func (b *builder) closeImplied(a atom.Atom, t traits) bool {
	switch a {
	case atom.Html:
		b.mergeAttributes(b.tree.HTML)
		b.xhtmlNamed = Attr(b.tree.HTML, "xmlns") == "http://www.w3.org/1999/xhtml"
		return false
	case atom.Body:
		b.mergeAttributes(b.tree.Body)
		return false
	case atom.Head:
		return false
	case atom.Form:
		if b.inForm && b.inert == 0 {
			return false
		}
		b.inForm = b.inForm || b.inert == 0
	case atom.Li:
		b.closeItem(atom.Li, atom.Li)
	case atom.Dd, atom.Dt:
		b.closeItem(atom.Dd, atom.Dt)
	case atom.A, atom.Nobr:
		if b.entryNamed(a) >= 0 {
			b.endFormatting(a)
		}
	case atom.Button:
		b.closeFrom(b.find(a, scope))
	case atom.Select, atom.Input, atom.Textarea:
		menu := b.find(atom.Select, scope)
		b.closeFrom(menu)
		return menu == 0 || a != atom.Select
	case atom.Optgroup, atom.Option:
		b.closeFrom(b.find(atom.Option, special))
		b.closeFrom(b.find(a, special))
	case atom.Rb, atom.Rp, atom.Rt:
		if top := b.top().node.DataAtom; top == atom.Rb || top == atom.Rp || top == atom.Rt {
			b.closeFrom(len(b.open) - 1)
		}
	case atom.Table:
		b.closeFrom(b.find(atom.Table, marker))
		if !b.standardsMode { // in quirks mode a paragraph may hold a table
			return true
		}
	}
	if t&block != 0 {
		b.closeFrom(b.findParagraph())
	}
	if t&b.top().traits&heading != 0 {
		b.closeFrom(len(b.open) - 1)
	}
	return true
}

// findParagraph relies on a paragraph holding no special element but those that
// put it out of scope.
func (b *builder) findParagraph() int { return b.find(atom.P, special) }

func (b *builder) closeItem(one, other atom.Atom) {
	i := b.search(0, func(o *open) bool {
		a := o.node.DataAtom
		return o.traits&special != 0 && a != atom.Div && a != atom.P && a != atom.Address
	})
	if a := b.open[i].node.DataAtom; a == one || a == other {
		b.closeFrom(i)
	}
}

// mergeAttributes gives n those attributes of a repeated html or body tag that it lacks.
func (b *builder) mergeAttributes(n *html.Node) {
	for _, a := range b.token.attributes {
		b.steps -= len(n.Attr)
		if len(n.Attr) < freeAttributes && b.inert == 0 && !HasAttr(n, a.Key) {
			n.Attr = append(n.Attr, a)
		}
	}
}

func (b *builder) end() {
	z := &b.token
	a, name := z.atom, view(z.data)
	if b.top().node.Namespace != "" && b.endForeign(name) {
		return
	}
	switch t := z.traits; {
	case t&formatting != 0:
		b.endFormatting(a)
	case a == atom.Br:
		z.attributes, z.selfClosing = nil, false
		b.start()
	case a == atom.P:
		b.leaveForeign()
		if i := b.findParagraph(); i > 0 {
			b.closeFrom(i)
		} else if !b.inHead() {
			b.attach(len(b.open)-1, b.tree.element(atom.P), false)
		}
	case a == atom.Li:
		i := b.search(scope, func(o *open) bool {
			return o.node.DataAtom == atom.Li || o.node.DataAtom == atom.Ul || o.node.DataAtom == atom.Ol
		})
		if b.open[i].node.DataAtom == atom.Li {
			b.closeFrom(i)
		}
	case a == atom.Form:
		if i := b.find(a, scope); i > 0 {
			b.open[i].ended = true
			b.closeFrom(b.findParagraph())
			b.closeInside(len(b.open) - 1)
		}
		b.inForm = b.inForm && b.inert > 0
	case a == atom.Template:
		b.closeFrom(b.find(a, 0))
	case a == atom.Table || t&tablePart != 0:
		b.endTablePart(a)
	case t&heading != 0:
		b.closeFrom(b.search(scope, func(o *open) bool { return o.traits&heading != 0 }))
	case t&special != 0:
		b.closeFrom(b.find(a, scope))
	case a != 0:
		b.closeFrom(b.find(a, special))
	case b.counts[bucket(0)] > 0:
		b.closeFrom(b.search(special, func(o *open) bool { return o.node.Data == name }))
	}
}
