package tree

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// startForeign starts an SVG or MathML element. Its name stays in lower case.
func (b *builder) startForeign(namespace string) {
	z := &b.token
	if namespace == "svg" && isShape(view(z.data), z.attributes) && (z.selfClosing || z.skipEndTag(view(z.data))) {
		keepShape(b.top().node, view(z.data), z.attributes)
		return
	}
	n := b.newElement()
	n.Namespace = namespace
	if traitsOf(n.DataAtom)&(special|tablePart) != 0 {
		n.DataAtom = 0 // it only shares its name with an HTML element
	}
	b.attach(len(b.open)-1, n, false)
	if n.DataAtom == atom.Style && b.inert == 0 {
		b.tree.Notes = append(b.tree.Notes, n)
	}
	if z.selfClosing {
		return
	}
	if holdsHTML(n) {
		b.push(n, special|scope)
	} else {
		b.push(n, foreign)
	}
}

func holdsHTML(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Foreignobject, atom.Desc, atom.Title:
		return n.Namespace == "svg"
	case atom.Mi, atom.Mo, atom.Mn, atom.Ms, atom.Mtext:
		return n.Namespace == "math"
	case atom.AnnotationXml:
		encoding := Attr(n, "encoding")
		return encoding == "text/html" || encoding == "application/xhtml+xml"
	}
	return false
}

func (b *builder) leaveForeign() {
	for b.top().traits&foreign != 0 {
		b.closeFrom(len(b.open) - 1)
	}
}

// endForeign closes the named element if only foreign ones are open inside it.
func (b *builder) endForeign(name string) bool {
	i := b.search(0, func(o *open) bool { return o.node.Namespace == "" || o.node.Data == name })
	if b.open[i].node.Namespace == "" {
		return false
	}
	b.closeFrom(i)
	return true
}

// isShape reports whether an SVG element says nothing when it is empty. <use href="#check">
// names an icon, and MathJax's <path data-c="1D434"> a letter.
func isShape(name string, attributes []html.Attribute) bool {
	return name != "svg" && name != "use" && !slices.ContainsFunc(attributes, func(a html.Attribute) bool { return a.Key == "data-c" })
}

func isSVGText(n *html.Node) bool { return n.Data == "text" || n.Data == "tspan" }
