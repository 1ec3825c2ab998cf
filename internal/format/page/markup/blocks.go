package markup

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

func (c *converter) block(n *html.Node, a attributes) {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		c.writeHeading(n, int(n.Data[1]-'0'))
	case atom.Ul, atom.Ol, atom.Menu, atom.Dir:
		c.list(n)
	case atom.Blockquote:
		c.quote(n)
	case atom.Pre, atom.Listing, atom.Xmp, atom.Plaintext:
		c.preformatted(n)
	case atom.Textarea:
		c.textarea(n)
	case atom.Table, atom.Tbody, atom.Thead, atom.Tfoot:
		c.table(n, a)
	case atom.Hr:
		c.w.Rule()
	case atom.Figure:
		outer := c.captioned
		c.captioned = countChildren(n, atom.Figcaption) > 0
		c.children(n)
		c.captioned = outer
	case atom.Dt:
		c.term(n, a)
	case atom.Dd:
		c.definition(n)
	case atom.Summary, atom.Legend:
		c.w.Term()
		c.label(n)
	default:
		c.box(n, a)
	}
}

// box writes a block whose meaning, if it has one, is in its attributes.
func (c *converter) box(n *html.Node, a attributes) {
	switch {
	case a.markedGrid && isWholeComparison(n):
		c.comparison(n)
	case a.role == "heading":
		c.writeHeading(n, number(n, "aria-level", 2))
	case a.named&namedCallout != 0 && find(n, nearby, isHeading) == nil:
		c.quote(n)
	case a.named&namedCalloutTitle != 0:
		c.label(n)
	case a.named&namedMember != 0 && c.declaration(n, a):
	case a.named&namedFoldedSource != 0 && isFoldedSource(n):
		c.sources = append(c.sources, n)
	case isHeadingWithAside(n):
		c.node(n.LastChild)
		for aside := n.FirstChild; aside != n.LastChild; aside = aside.NextSibling {
			c.node(aside)
		}
	default:
		c.children(n)
	}
}

// isHeadingWithAside reports whether a box ends with a heading, and starts with something that floats to its right, as a
// method's version does in rustdoc. Written first, that would belong to the section before.
func isHeadingWithAside(box *html.Node) bool {
	if box.FirstChild == box.LastChild || !isHeading(box.LastChild) {
		return false
	}
	aside := firstElement(box)
	if aside == nil || aside == box.LastChild {
		return false
	}
	for name := range tree.Words(attr(aside, "class")) {
		if isOneOf(name, "rightside", "pull-right", "float-right", "float-end") {
			return true
		}
	}
	return property(attr(aside, "style"), "float") == "right"
}

func (c *converter) writeHeading(n *html.Node, level int) {
	c.w.Heading(level)
	c.lastHeading, c.sectionLevel = n, level
	c.heading, c.headingStart = n, c.texts
	if n == c.link.heading {
		c.linkChildren(n, c.link.target)
	} else {
		c.children(n)
	}
	c.heading = nil
}

func (c *converter) quote(n *html.Node) {
	c.w.StartQuote()
	c.children(n)
	c.w.EndQuote()
}

// label writes a term or a title that is not a heading.
func (c *converter) label(n *html.Node) {
	c.w.Open(document.Strong)
	c.inLabel++
	c.children(n)
	c.inLabel--
	c.w.Close(document.Strong)
}

func (c *converter) list(n *html.Node) {
	ordered := n.DataAtom == atom.Ol
	if !ordered && isListOfSections(n) {
		c.children(n)
		return
	}
	next, step := number(n, "start", 1), 1
	if tree.HasAttr(n, "reversed") {
		next, step = number(n, "start", countChildren(n, atom.Li)), -1
	}
	kind := tree.Attr(n, "type")
	c.w.StartList()
	for item := n.FirstChild; item != nil; item = item.NextSibling {
		if !isItem(item) || !ordered && onlyIndents(item) {
			c.node(item)
			continue
		}
		if !ordered {
			c.w.Item()
		} else {
			next = number(item, "value", next)
			c.numberedItem(next, kind)
			next += step
		}
		c.node(item)
	}
	c.w.EndList()
}

// isItem reports whether a list's child is an item, or a wrapper around one.
func isItem(n *html.Node) bool {
	const customElement = 0
	return n.DataAtom == atom.Li || is(n, atom.Div, atom.A, customElement) && n.FirstChild != nil
}

// onlyIndents reports whether an item is nothing but another list.
func onlyIndents(item *html.Node) bool {
	list := firstElement(item)
	return is(list, atom.Ul, atom.Ol) && isAlone(list)
}

// numberedItem starts an item. Markdown has no letters or negative numbers, by
// which the text may refer to it, so these follow a bullet.
func (c *converter) numberedItem(number int, kind string) {
	const letters, maxRoman = 26, 39
	var name string
	switch {
	case number < 0:
		name = strconv.Itoa(number)
	case (kind == "a" || kind == "A") && number >= 1 && number <= letters:
		name = string(rune(kind[0]) + rune(number-1))
	case (kind == "i" || kind == "I") && number >= 1 && number <= maxRoman:
		name = "xxx"[:number/10] + [...]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}[number%10]
		if kind == "I" {
			name = strings.ToUpper(name)
		}
	default:
		c.w.NumberedItem(number)
		return
	}
	c.w.Item()
	c.w.Prefix("(" + name + ") ")
}

// isListOfSections reports whether a list only lays out cards or posts with
// headings of their own, which belong in the outline.
func isListOfSections(list *html.Node) bool {
	first := firstElement(list)
	return first != nil && first.DataAtom == atom.Li && find(first, 4*nearby, isHeading) != nil
}
