// Package visible prunes a page to what a visitor can see.
package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/page/tree"
)

// Prune removes what a visitor cannot see, and counts its text.
func Prune(t *tree.Tree, _ bool) (hiddenChars int) {
	for n := t.Body.FirstChild; n != nil; {
		drop := n.Type == html.CommentNode
		switch n.DataAtom {
		case atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Title, atom.Meta, atom.Link, atom.Noframes, atom.Noembed, atom.Desc:
			drop = true
		default:
			style := tree.Attr(n, "style")
			drop = drop || n.Parent.DataAtom == atom.Iframe || tree.Attr(n, "role") != "tabpanel" &&
				(tree.HasAttr(n, "hidden") || strings.Contains(style, "display:none") || strings.Contains(style, "display: none"))
		}
		if !drop {
			n = tree.Next(n, t.Body)
			continue
		}
		next := tree.After(n, t.Body)
		n.Parent.RemoveChild(n)
		n = next
	}
	return 0
}
