package markup

import (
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
