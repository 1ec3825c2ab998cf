package odf

import (
	"strings"

	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

func (r *reader) paragraph(n xmltree.Node, in item) {
	for field := range n.All("hidden-paragraph") {
		if field.Bool("is-hidden") {
			r.c.Hide(n.Text())
			return
		}
	}
	s := r.styles.named("paragraph", n.Attr("style-name"))
	p := compose.Paragraph{Role: s.role, Depth: in.depth, Label: in.label, Continues: in.continues}
	if s.isTitle {
		p.Heading = 1
	}
	if n.Name() == "h" {
		p.Heading = max(n.Int("outline-level", 1), 1)
		if in.depth == 0 && !n.Bool("is-list-header") && !s.unnumbered {
			p.Label = r.lists.outline.next(r.styles.outline, p.Heading, n.Int("start-value", -1))
		}
	}
	if p.Heading > 0 || p.Role == compose.Quote { // Their looks are no emphasis.
		s.text.is[bold], s.text.is[italic] = 0, 0
	}
	r.isAlone = n.First().Size()+1 == n.Size()
	r.on(s, func() { r.c.Paragraph(p, func() { r.inline(n, s.text) }) })
}

// maxSpaces is the most spaces that one text:s stands for.
const maxSpaces = 256

// inline writes the content of a paragraph or a span.
func (r *reader) inline(parent xmltree.Node, s textStyle) {
	format := s.format(r.backed, r.fill)
	for n := range r.c.Children(parent) {
		if n.Name() == "tab" {
			r.c.Tab(format)
			continue
		}
		if text, ok := literal(n); ok {
			r.c.Text(text, format)
			continue
		}
		switch name := n.Name(); {
		case name == "span":
			r.inline(n, s.with(r.styles.named("text", n.Attr("style-name")).text))
		case name == "a":
			outer := r.link
			r.link = n.Attr("href")
			r.c.StartLink(linkTarget(r.link))
			r.inline(n, s)
			r.link = outer
			r.c.StartLink(linkTarget(outer))
		case name == "bookmark", name == "bookmark-start":
			r.c.Anchor(n.Attr("name"))
		case isUnseen(n), s.is[hidden] > 0 && (name == "note" || name == "annotation" || isShape(n)):
			r.c.Hide(n.Text())
		case name == "note":
			r.c.Note(r.story(n.Child("note-body")))
		case name == "annotation":
			r.c.Comment(n.Child("creator").Text(), r.story(n))
		case name == "number", name == "ruby-text":
		case isShape(n):
			r.shape(n)
		default: // It is a field, with its result as its text.
			r.inline(n, s)
		}
	}
}

// story returns a function that writes blocks which stand apart from the text, and so not on the fill of its cell or paragraph.
func (r *reader) story(n xmltree.Node) func() {
	apart := *r
	apart.link, apart.lists, apart.fill = "", lists{}, ""
	return func() { apart.blocks(n, item{}) }
}

// isUnseen knows the fields whose text is not on the page.
func isUnseen(n xmltree.Node) bool {
	return n.Name() == "script" || n.Name() == "hidden-text" && n.Bool("is-hidden") || n.Attr("display") == "none"
}

// linkTarget undoes OpenDocument's view of the file as a folder, in which its neighbour is "../name".
func linkTarget(reference string) string { return strings.TrimPrefix(reference, "../") }

// literal returns the characters that a node stands for, if it is text or white space.
func literal(n xmltree.Node) (text string, ok bool) {
	switch n.Name() {
	case "":
		return strings.ReplaceAll(n.Text(), "\n", " "), true
	case "s":
		return strings.Repeat(" ", min(max(n.Int("c", 1), 1), maxSpaces)), true
	case "tab":
		return "\t", true
	case "line-break":
		return "\n", true
	}
	return "", false
}
