package tree

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// NewElement returns an element that holds text, or nothing if that is "".
func NewElement(tag atom.Atom, text string) *html.Node {
	n := &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
	if text != "" {
		n.AppendChild(NewText(text))
	}
	return n
}

// NewText returns a text node.
func NewText(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// Rename makes n an element of another kind.
func Rename(n *html.Node, tag atom.Atom) { n.DataAtom, n.Data = tag, tag.String() }

// Wrap puts the siblings from first to last into a new element, which it returns.
func Wrap(tag atom.Atom, first, last *html.Node) *html.Node {
	parent, wrapper := first.Parent, NewElement(tag, "")
	parent.InsertBefore(wrapper, first)
	for n := (*html.Node)(nil); n != last; {
		n = wrapper.NextSibling
		parent.RemoveChild(n)
		wrapper.AppendChild(n)
	}
	return wrapper
}

// HeadingLevel returns 1 to 6 for h1 to h6, and else 0.
func HeadingLevel(n *html.Node) int {
	if traitsOf(n.DataAtom)&heading == 0 {
		return 0
	}
	return int(n.DataAtom.String()[1] - '0')
}

// Heading returns the tag of a heading of that level, which is at least 1. Past 6 it is h6.
func Heading(level int) atom.Atom {
	return [...]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}[min(level, 6)-1]
}
