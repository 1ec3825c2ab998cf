package markup

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// nearby is the unit of how many nodes a look around one element may visit. Every
// look is bounded, so that a pass stays linear however a page is nested.
const nearby = 8

// find returns the first of root's first limit descendants that is wanted, or nil.
func find(root *html.Node, limit int, wanted func(*html.Node) bool) *html.Node {
	for n := root.FirstChild; n != nil && limit > 0; n, limit = tree.Next(n, root), limit-1 {
		if wanted(n) {
			return n
		}
	}
	return nil
}

func isText(n *html.Node) bool    { return n.Type == html.TextNode && !tree.IsBlank(n.Data) }
func isBreak(n *html.Node) bool   { return n.DataAtom == atom.Br }
func isLink(n *html.Node) bool    { return n.DataAtom == atom.A }
func isHeading(n *html.Node) bool { return tree.HeadingLevel(n) > 0 }
func isPre(n *html.Node) bool     { return n.DataAtom == atom.Pre }

// elementFrom returns n or the first element among its next few siblings, or nil.
func elementFrom(n *html.Node) *html.Node {
	for range nearby {
		if n == nil || n.Type == html.ElementNode {
			return n
		}
		n = n.NextSibling
	}
	return nil
}

func firstElement(parent *html.Node) *html.Node { return elementFrom(parent.FirstChild) }
func nextElement(n *html.Node) *html.Node       { return elementFrom(n.NextSibling) }

// previousElement returns the nearest element among the few siblings before n, or nil.
func previousElement(n *html.Node) *html.Node {
	for range nearby {
		n = n.PrevSibling
		if n == nil || n.Type == html.ElementNode {
			return n
		}
	}
	return nil
}

func countChildren(parent *html.Node, a atom.Atom) (count int) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.DataAtom == a {
			count++
		}
	}
	return count
}

// is reports whether n, which may be nil, is one of some elements.
func is(n *html.Node, elements ...atom.Atom) bool {
	return n != nil && slices.Contains(elements, n.DataAtom)
}

// isAlone reports whether an element is all that its parent holds, white space aside.
func isAlone(n *html.Node) bool {
	return n.Parent != nil && firstElement(n.Parent) == n && nextElement(n) == nil && !hasOwnText(n.Parent)
}

func isOnlyChild(n *html.Node) bool {
	return n.Parent != nil && n.PrevSibling == nil && n.NextSibling == nil
}

func isOneOf(word string, words ...string) bool { return slices.Contains(words, word) }

// addIf adds one to a total if a condition holds.
func addIf(total *int, condition bool) {
	if condition {
		*total++
	}
}
