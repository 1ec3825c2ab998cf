package markup

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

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

// isNumber reports whether text is one or more digits.
func isNumber(text string) bool { return text != "" && strings.TrimLeft(text, "0123456789") == "" }
