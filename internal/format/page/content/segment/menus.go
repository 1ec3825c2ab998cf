package segment

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Most of a page's blocks would be the entries of its menus, which all share one fate. So
// a menu is read as one block, and nothing is worked out about the elements within it.
const (
	fewestMenuLinks = 4
	// A menu has over linkedPerPlain times as much text in its links as beside them.
	linkedPerPlain = 3
	// These are in bytes: of the mean link, and of any one text. A teaser's title or a sentence is longer.
	meanMenuLink, longestMenuText = 32, 120
	// menuBudget bounds the nodes that are looked at, since a list within a list is looked at again.
	menuBudget = 2 * maxNodes
)

// isMenu reports whether the open element holds little but short links, as in <ul><li><a>Home</a><li><a>Fares</a>...
func (s *splitter) isMenu(e *Element) bool {
	isFrame := e.Inside.Any(IsNav | IsFooter)
	mayBeMenu := e.Own.Any(Breaks) && (e.Own.Any(IsNav|IsFooter|IsHeader|IsAside|IsList) || isNamedMenu(e.Node))
	if !mayBeMenu {
		return false
	}
	var links, linked, plain int
	var afterLink *html.Node
	inLink := e.Inside.Any(IsLink)
	for n := e.Node.FirstChild; n != nil; n = tree.Next(n, e.Node) {
		s.looked++
		if s.looked > menuBudget {
			return false
		}
		inLink = inLink && n != afterLink
		switch n.DataAtom {
		case atom.A, atom.Button:
			if strings.HasPrefix(tree.Attr(n, "href"), "tel:") {
				return false
			}
			if !inLink {
				links++
				inLink, afterLink = true, tree.After(n, e.Node)
			}
		case atom.H1, atom.Main, atom.Article, atom.Table, atom.Pre:
			return false
		}
		if n.Type != html.TextNode {
			continue
		}
		text := trimSpace(n.Data)
		if len(text) > longestMenuText || !isFrame && hasCurrencySign(text) {
			return false
		}
		if inLink {
			linked += len(text)
		} else {
			plain += len(text)
		}
	}
	return links >= fewestMenuLinks && linked <= meanMenuLink*links && linked > linkedPerPlain*plain
}

func isNamedMenu(n *html.Node) bool {
	if n.DataAtom != atom.Div || n.FirstChild == n.LastChild { // a wrapper's one child is looked at in its turn
		return false
	}
	class := tree.Attr(n, "class")
	return strings.Contains(class, "menu") || strings.Contains(class, "nav")
}

func hasCurrencySign(text string) bool {
	for _, r := range text {
		if (r == '$' || r >= '£') && findClass(r) == CurrencySign {
			return true
		}
	}
	return false
}

// readMenu makes one block of the open element, as if it were one link.
func (s *splitter) readMenu(e *Element) {
	e.Own, e.Inside = e.Own|IsMenu, e.Inside|IsMenu|IsLink
	s.Menus++
	for n := e.Node.FirstChild; n != nil; n = tree.Next(n, e.Node) {
		if n.Type == html.TextNode {
			s.text(n)
		}
	}
}
