package markup

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

func removeChildren(n *html.Node) {
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
}

// replaceByText makes n a span that holds only words of ours. Style rules still find it, and may hide it.
func replaceByText(n *html.Node, text string) {
	removeChildren(n)
	n.AppendChild(tree.NewText(text))
	n.DataAtom, n.Namespace = atom.Span, ""
}

// addAttr gives n one more attribute. Its old ones may share their array with another element's.
func addAttr(n *html.Node, key, value string) {
	n.Attr = append(slices.Clip(n.Attr), html.Attribute{Key: key, Val: value})
}
