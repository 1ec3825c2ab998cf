package content

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// appendBlock adds to parent a copy of the block as inline elements, so that a link or a struck-out price stays one.
// A link to the needless target becomes plain text.
func (s *selection) appendBlock(parent *html.Node, b *block, needless string) {
	c := copier{first: s.Texts[b.Texts.First].Node, last: s.Texts[b.Texts.End-1].Node, needless: needless, hasPrices: b.Prices > 1}
	box := s.Elements[min(b.Box, b.Owner)].Node
	if isInStruck(box) {
		parent.AppendChild(tree.NewElement(atom.Del, ""))
		parent = parent.LastChild
	}
	c.copyChildren(parent, box)
}

// isInStruck reports whether a style strikes n or one of the nearest boxes around it.
func isInStruck(n *html.Node) bool {
	const nearest = 8
	for depth := 0; n != nil && depth < nearest; n, depth = n.Parent, depth+1 {
		if tree.HasAttr(n, tree.StruckMark) {
			return true
		}
	}
	return false
}

// copier copies the nodes from first to last, with the elements around them.
type copier struct {
	first, last     *html.Node
	needless        string
	hasPrices       bool
	started, isDone bool
}

func (c *copier) copyChildren(to, from *html.Node) {
	n := from.FirstChild
	if !c.started {
		for n = c.first; n.Parent != from; {
			n = n.Parent
		}
	}
	for ; n != nil && !c.isDone; n = n.NextSibling {
		twin := shallowCopy(n)
		if startsLine(n) || n.DataAtom == atom.A && c.needless != "" && tree.Attr(n, "href") == c.needless {
			twin = tree.NewElement(atom.Span, " ")
			twin.Attr = tree.Marks(n)
		} else if c.hasPrices && n.DataAtom == atom.Span && isFormerPrice(n) {
			twin = tree.NewElement(atom.Del, "")
		}
		to.AppendChild(twin)
		c.started = c.started || n == c.first
		c.copyChildren(twin, n)
		c.isDone = c.isDone || n == c.last
	}
}

// isFormerPrice finds <span class="price-old">$30</span>, which a style sheet strikes out.
func isFormerPrice(n *html.Node) bool {
	const fewBytes = 40
	isSign := func(r rune) bool { return unicode.Is(unicode.Sc, r) }
	if !role.NamesOf(n).Any(role.FormerName) {
		return false
	}
	text := tree.Text(n, fewBytes)
	return strings.ContainsFunc(text, isSign) && strings.IndexFunc(text, isSign) == strings.LastIndexFunc(text, isSign)
}

// startsLine includes a span that its class or style makes a block.
func startsLine(n *html.Node) bool {
	return tree.IsBlock(n.DataAtom) || n.DataAtom == atom.Br ||
		n.DataAtom == atom.Span && (strings.Contains(tree.Attr(n, "class"), "block") || strings.Contains(tree.Attr(n, "style"), "block"))
}

func shallowCopy(n *html.Node) *html.Node {
	return &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: n.Data, Attr: n.Attr}
}
