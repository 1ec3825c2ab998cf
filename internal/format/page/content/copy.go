package content

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// appendBlock adds to parent a copy of the block as inline elements, so that a link or a struck-out price stays one.
// A link to the needless target becomes plain text. It returns the originals of the copied elements that have a tree.WordsMark.
func (s *selection) appendBlock(parent *html.Node, b *block, needless string) (worded []*html.Node) {
	box := s.Elements[min(b.Box, b.Owner)].Node
	c := copier{
		first: withIconsBefore(s.Texts[b.Texts.First].Node, box), last: withIconsAfter(s.Texts[b.Texts.End-1].Node, box),
		needless: needless, hasPrices: b.Prices > 1 && !s.hasStruckText(b),
	}
	if isInStruck(box) {
		parent.AppendChild(tree.NewElement(atom.Del, ""))
		parent = parent.LastChild
	}
	c.copyChildren(parent, box)
	return c.worded
}

// iconReach is how many nodes from a block's text the icons that belong to it are looked for.
const iconReach = 32

// withIconsBefore returns the node at which a block starts: its first text, or the stars in <i></i>… (128 reviews).
func withIconsBefore(text, box *html.Node) *html.Node {
	return farthestIcon(text, func(n *html.Node) *html.Node {
		if n = tree.Previous(n); n == box {
			return nil
		}
		return n
	})
}

// withIconsAfter is like withIconsBefore for a block's end.
func withIconsAfter(text, box *html.Node) *html.Node {
	return farthestIcon(text, func(n *html.Node) *html.Node { return tree.Next(n, box) })
}

// farthestIcon returns the last empty element with a tree.WordsMark that steps reach before other text, or else text.
func farthestIcon(text *html.Node, step func(*html.Node) *html.Node) *html.Node {
	found := text
	for n, steps := step(text), 0; n != nil && steps < iconReach; n, steps = step(n), steps+1 {
		if n.Type == html.TextNode && !tree.IsBlank(n.Data) {
			break
		}
		if n.FirstChild == nil && tree.Attr(n, tree.WordsMark) != "" {
			found = n
		}
	}
	return found
}

// hasStruckText reports whether a style strikes part of a block, so that its former price need not be guessed by name.
func (s *selection) hasStruckText(b *block) bool {
	return slices.ContainsFunc(s.Texts[b.Texts.First:b.Texts.End], func(t segment.Text) bool { return isInStruck(t.Node.Parent) })
}

// isInStruck reports whether a style strikes n or one of the nearest boxes around it.
func isInStruck(n *html.Node) bool {
	const nearest = 8
	for depth := 0; n != nil && depth < nearest; n, depth = n.Parent, depth+1 {
		if tree.HasMark(n, tree.StruckMark) {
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
	worded          []*html.Node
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
		if tree.HasMark(n, tree.WordsMark) {
			c.worded = append(c.worded, n)
		}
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
