package markup

import (
	"slices"
	"strconv"
	"strings"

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

func isText(n *html.Node) bool  { return n.Type == html.TextNode && !tree.IsBlank(n.Data) }
func isBreak(n *html.Node) bool { return n.DataAtom == atom.Br }
func isLink(n *html.Node) bool  { return n.DataAtom == atom.A }
func isPre(n *html.Node) bool   { return n.DataAtom == atom.Pre }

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

func countChildren(parent *html.Node, a atom.Atom) (count int) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.DataAtom == a {
			count++
		}
	}
	return count
}

const maxAttributes, maxAttributeBytes = 64, 1024

// attr is tree.Attr for an element that many others may look at, such as their
// parent. It takes outsized attributes as absent.
func attr(n *html.Node, key string) string {
	if len(n.Attr) > maxAttributes {
		return ""
	}
	if value := tree.Attr(n, key); len(value) <= maxAttributeBytes {
		return value
	}
	return ""
}

func hasClass(n *html.Node, name string) bool { return tree.HasWord(attr(n, "class"), name) }

// number reads the integer that an attribute starts with, as browsers do.
func number(n *html.Node, key string, otherwise int) int {
	value := strings.TrimSpace(tree.Attr(n, key))
	value = value[:len(value)-len(strings.TrimLeft(value, "+-0123456789"))]
	if value == "" {
		return otherwise
	}
	if number, err := strconv.ParseInt(value, 10, 32); err == nil {
		return int(number)
	}
	return otherwise
}

func removeChildren(n *html.Node) {
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
}

// hasOwnText reports whether one of an element's first children is text that is not blank.
func hasOwnText(parent *html.Node) bool {
	n := parent.FirstChild
	for range nearby {
		if n == nil || isText(n) {
			return n != nil
		}
		n = n.NextSibling
	}
	return false
}

// maxWrappers is how many elements deep the text at an element's edge is looked for.
const maxWrappers = 4 * nearby

// firstText returns the text that n starts with, or "" if it starts with an empty element.
func firstText(n *html.Node) string {
	for depth := 0; n != nil && depth < maxWrappers; n, depth = n.FirstChild, depth+1 {
		if n.Type == html.TextNode {
			return n.Data
		}
	}
	return ""
}

// lastText is like firstText for the end of n.
func lastText(n *html.Node) string {
	for depth := 0; n != nil && depth < maxWrappers; n, depth = n.LastChild, depth+1 {
		if n.Type == html.TextNode {
			return n.Data
		}
	}
	return ""
}

// isNumber reports whether text is one or more digits.
func isNumber(text string) bool { return text != "" && strings.TrimLeft(text, "0123456789") == "" }

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

func textUnder(root *html.Node) string {
	if root.FirstChild == root.LastChild && tree.RawText(root) != "" {
		return root.FirstChild.Data
	}
	var text strings.Builder
	for n := root.FirstChild; n != nil; n = tree.Next(n, root) {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}

// replaceByText makes n a span that holds only words of ours. Style rules still find it, and may hide it.
func replaceByText(n *html.Node, text string) {
	removeChildren(n)
	n.AppendChild(textNode(text))
	n.DataAtom, n.Namespace = atom.Span, ""
}

// addAttr gives n one more attribute. Its old ones may share their array with another element's.
func addAttr(n *html.Node, key, value string) {
	n.Attr = append(slices.Clip(n.Attr), html.Attribute{Key: key, Val: value})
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

// count adds one to a total if a condition holds.
func count(total *int, condition bool) {
	if condition {
		*total++
	}
}
