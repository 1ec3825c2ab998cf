package discussion

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// editor rewrites the posts of an indexed page where they stand. It adds and renames elements, and removes nothing.
type editor struct {
	*index
	found *Found
	// repeats counts the posts in which each text stands outside the body.
	repeats map[string]int
	// leads marks the entries that hold a post or its text.
	leads []bool
	// boxed marks the entries that have been moved into a box.
	boxed []bool
}

// heading is the line that a post stands under, such as "ada · 4 March 2026 · 417 votes · accepted · reply to bo".
func (p *post) heading() string {
	parts := []string{p.author, p.date, p.score}
	if p.accepted {
		parts = append(parts, "accepted")
	}
	if p.answers != nil && p.answers.author != "" {
		parts = append(parts, "reply to "+p.answers.author)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) == 0 {
		return "Post"
	}
	return strings.Join(parts, " · ")
}

func (p *post) level() int { return 2 + p.depth }

// lead makes plain boxes of the tables and lists that merely lay out entry i, which Markdown would make cells and bullets.
func (ed *editor) lead(i int) {
	for ; i > 0 && !ed.leads[i]; i = ed.entries[i].parent {
		ed.leads[i] = true
		switch n := ed.entries[i].node; n.DataAtom {
		case atom.Table, atom.Tbody, atom.Thead, atom.Tr, atom.Td, atom.Th, atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Dt, atom.Dd,
			atom.Blockquote, atom.Summary, atom.I, atom.B:
			tree.Rename(n, atom.Div)
		}
	}
}

func (ed *editor) keep(n *html.Node) { ed.found.Kept = append(ed.found.Kept, n) }

// box puts the siblings from first to last in a block of their own, since blocks are what is kept or left out.
func box(first, last *html.Node) *html.Node {
	if first == last && first.DataAtom == atom.Div {
		return first
	}
	return tree.Wrap(atom.Div, first, last)
}

// rewrite puts a post under its heading, which goes before entry at, and sorts its parts into text and furniture.
func (ed *editor) rewrite(p *post, at int) {
	heading, before := tree.NewElement(tree.Heading(p.level()), p.heading()), ed.entries[at].node
	if at == p.first && ed.leads[at] && at != p.body && before.FirstChild != nil {
		before = before.FirstChild
	}
	before.Parent.InsertBefore(heading, before)
	ed.keep(heading)
	for i := range p.entries() {
		e := &ed.entries[i]
		isInBody := p.body > 0 && ed.holds(p.body, i)
		switch {
		case isInBody && e.node.DataAtom == atom.Blockquote && !e.within.has(isQuote): // the box of the text itself
			tree.Rename(e.node, atom.Div)
		case e.own.has(isHeading) && isInBody: // the outline is to list the posts
			tree.Rename(e.node, tree.Heading(max(tree.HeadingLevel(e.node), p.level()+1)))
		case e.own.has(isHeading):
			tree.Rename(e.node, atom.Div)
		case !isInBody && tree.Attr(e.node, "role") == "heading":
			e.node.Attr = slices.DeleteFunc(slices.Clone(e.node.Attr), func(a html.Attribute) bool { return a.Key == "role" })
		}
	}
	ed.sortParts(p)
}

// sortParts goes through what stands beside the path to a post's body, and boxes each run of text and of furniture.
func (ed *editor) sortParts(p *post) {
	first, last, kind := 0, 0, written
	flush := func() {
		if first == 0 {
			return
		}
		switch run := box(ed.entries[first].node, ed.entries[last].node); kind {
		case written:
			ed.keep(run)
		case trimmings:
			ed.found.Furniture = append(ed.found.Furniture, run)
		}
		first = 0
	}
	done := 0
	for i := range p.entries() {
		if i < done || ed.boxed[i] || ed.leads[i] && !p.isText(i) {
			continue
		}
		v := ed.verdictOn(p, i)
		isNextSibling := ed.entries[last].end == i && ed.entries[last].parent == ed.entries[i].parent
		if v != kind || !isNextSibling {
			flush()
		}
		if first == 0 {
			first, kind = i, v
		}
		last, done = i, ed.entries[i].end
		ed.boxed[i] = true
		if v != trimmings {
			ed.trim(i)
		}
	}
	flush()
}

// verdict is what a part of a post is.
type verdict uint8

const (
	written   verdict = iota // by the poster, in this post
	trimmings                // furniture
	unsure                   // a sentence that nothing explains, which is left to the choice of main content
)

// verdictOn judges an entry beside the path to a post's body.
func (ed *editor) verdictOn(p *post, i int) verdict {
	e := &ed.entries[i]
	isDash := ed.isText(i) && strings.Trim(e.node.Data, " \n\t\u00a0–—-·|") == "" // before a name
	switch {
	case p.isText(i), e.own.has(namedAttachment):
		return written
	case !e.own.has(furniture) && !isDash && ed.continuesBody(p, i):
		return written
	}
	return ed.verdictOnContents(p, i)
}

// continuesBody reports whether entry i is a sibling of the post's body that says more: a paragraph, a quote or a like box.
func (ed *editor) continuesBody(p *post, i int) bool {
	e, body := &ed.entries[i], &ed.entries[p.body]
	if p.body == 0 || e.parent != body.parent || ed.holdsNameOrDate(p, i) {
		return false
	}
	if e.own.has(isQuote|isCode) || e.shape == body.shape && e.own.has(namedBody) {
		return true
	}
	// Text that has no box of its own runs from the post's header on, or up to its footer.
	isBelowHeader := (i > p.authorAt || p.authorAt > p.body) && (i > p.dateAt || p.dateAt > p.body)
	isRunning := isBelowHeader && isFlow(body.node) && isFlow(e.node)
	// A link such as "Quote" runs on too, but has no prose and is in every post.
	return isRunning && (e.node.DataAtom == atom.P || ed.under(i).prose > 0 || !ed.isRepeated(i))
}

// verdictOnContents takes entry i for furniture, unless it holds code or a sentence that no other post has.
func (ed *editor) verdictOnContents(p *post, i int) verdict {
	const minParagraph = 150 // characters, which a name such as "user" does not explain
	furnitureEnd := 0
	for d := i; d < ed.entries[i].end; d++ {
		e := &ed.entries[d]
		if d >= furnitureEnd && e.own.has(furniture) && !ed.holdsHead(p, d) {
			furnitureEnd = e.end
		}
		if e.own.has(namedSignature | namedHidden) {
			d = e.end - 1
			continue
		}
		if e.node.DataAtom == atom.Pre && !ed.holdsNameOrDate(p, i) {
			return written
		}
		if !ed.isText(d) {
			continue
		}
		prose := ed.under(d).prose
		isProse := prose >= minParagraph || prose >= minSentence && d >= furnitureEnd
		if isProse && !ed.isRepeated(d) && !ed.namesPage(ed.text(d, maxTitle)) {
			return unsure
		}
	}
	return trimmings
}

// findSubject notes the line above a post's text that is its own subject, and not the thread's.
func (ed *editor) findSubject(p *post) {
	for i := range p.entries() {
		e := &ed.entries[i]
		if i >= p.body || ed.holds(i, p.body) || !e.own.has(isHeading|namedTitle) || ed.inside(p, i).has(furniture) {
			continue
		}
		t, text := ed.under(i), ed.text(i, maxTitle)
		isOwn := t.authors+t.dates == 0 && !ed.holds(i, p.authorAt) && !strings.HasPrefix(text, "Re:") && !ed.namesPage(text)
		if isOwn && len(text) >= minHeadline && ed.repeats[text] == 1 {
			p.subject = i
			return
		}
	}
}

// findRemark notes a box after a post's text that is named as a post's text too: <div class=comment-content>.
func (ed *editor) findRemark(p *post) {
	for i := range p.entries() {
		e := &ed.entries[i]
		isNamed := ed.between(i, i+1).bodies > 0
		if !isNamed || p.body == 0 || i < ed.entries[p.body].end || e.end > p.end {
			continue
		}
		if t := ed.under(i); t.prose > 0 && t.authors+t.dates == 0 && !ed.inside(p, i).has(furniture) {
			p.remark = i
			return
		}
	}
}

// isFlow reports whether n is a piece of running text, as opposed to a box of the page's template.
func isFlow(n *html.Node) bool {
	switch n.DataAtom {
	case atom.P, atom.Pre, atom.Blockquote, atom.Ul, atom.Ol, atom.Table, atom.Figure, atom.H2, atom.H3, atom.H4, atom.Hr:
		return true
	}
	return !tree.IsBlock(n.DataAtom)
}

// trim marks the signatures and buttons that stand within a post's text.
func (ed *editor) trim(part int) {
	const maxControls = 200 // characters
	for i := part + 1; i < ed.entries[part].end; i++ {
		e := &ed.entries[i]
		t := ed.under(i)
		isBrief := t.chars <= maxControls && t.prose < minSentence
		isControls := e.own.has(namedControls|namedEdit) && !e.own.has(namedAttachment|namedBody) && isBrief
		isSignature := e.own.has(namedSignature) && !e.own.has(namedPost)
		// <div class=rendered-content>…</div><div class="raw-content hidden">…</div> is there for an editor.
		isSource := e.own.has(namedHidden) && e.own.has(namedBody) && ed.entries[e.parent+1].own&(namedBody|namedHidden) == namedBody
		switch {
		case e.own.has(isCode):
		case t.chars > 0 && tree.IsBlock(e.node.DataAtom) && (isControls || isSignature || isSource):
			ed.found.Furniture = append(ed.found.Furniture, e.node)
		default:
			continue
		}
		i = e.end - 1
	}
}

// maxRepeated is the length of the longest text that is compared between posts.
const maxRepeated = 400

// countRepeats notes the texts around each post's body. What recurs there is the template's, or a signature.
func (ed *editor) countRepeats(p *post) {
	for i := range p.entries() {
		if ed.isText(i) && (p.body == 0 || !ed.holds(p.body, i)) && ed.under(i).chars <= maxRepeated {
			ed.repeats[strings.TrimSpace(ed.entries[i].node.Data)]++
		}
	}
}

func (ed *editor) isRepeated(i int) bool { return ed.repeats[ed.text(i, maxRepeated)] > 1 }
