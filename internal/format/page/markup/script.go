package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// script writes raised or lowered text.
func (c *converter) script(n *html.Node, raised bool) {
	text := tree.Text(n, document.MaxScript)
	if isNumerator(n) || isDenominator(n) {
		if raised {
			c.w.Gap()
		}
		c.children(n)
		return
	}
	if raised && isDegreeSign(n, text) {
		c.stepOver(n)
		c.text("°")
		return
	}
	if !raised && n.FirstChild == n.LastChild && tree.RawText(n) == text && isNumber(text) {
		c.announce(n.FirstChild)
		c.text(document.Script(raised, text, 0, 0))
		return
	}
	if raised && c.takeNoteAfter(n, markLabel(text)) {
		return
	}
	var before, after rune
	if n.PrevSibling != nil {
		before, _ = utf8.DecodeLastRuneInString(lastText(n.PrevSibling))
	}
	if n.NextSibling != nil && n.NextSibling.DataAtom != atom.Sup {
		after, _ = utf8.DecodeRuneInString(firstText(n.NextSibling))
	}
	switch opening, closing := document.ScriptSigns(raised, text, before, after); {
	case opening == "":
		c.children(n)
	case raised && isLinkedMark(n, text):
		c.stepOver(n)
		c.text("[" + text + "]")
	case raised && len(text) <= document.MaxScript && leadsIntoPage(n):
		c.enclose(n, "[", "]")
	default:
		c.enclose(n, opening, closing)
	}
}

// isNumerator reports whether n starts a fraction, as in 1<sup>1</sup>/<sub>2</sub>, and is no power, as in x<sup>2</sup>/<sub>3</sub>.
func isNumerator(n *html.Node) bool {
	slash := n.NextSibling
	if n.DataAtom != atom.Sup || slash == nil || !is(slash.NextSibling, atom.Sub) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(lastText(n.PrevSibling))
	return isOneOf(strings.TrimSpace(firstText(slash)), "/", "⁄", "∕") && !unicode.IsLetter(before) && before != ')' &&
		isNumber(tree.RawText(n)) && isNumber(tree.RawText(slash.NextSibling))
}

func isDenominator(n *html.Node) bool {
	return n.PrevSibling != nil && n.PrevSibling.PrevSibling != nil && isNumerator(n.PrevSibling.PrevSibling)
}

// isDegreeSign reports whether a raised letter stands for one, as in 180<sup>o</sup>C, but not in the ordinal 1<sup>o</sup>.
func isDegreeSign(sup *html.Node, text string) bool {
	if text != "o" && text != "O" {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(lastText(sup.PrevSibling), " \u00A0"))
	after := strings.TrimLeft(firstText(sup.NextSibling), " \u00A0")
	scale := after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]
	return !unicode.IsLetter(before) && isOneOf(scale, "C", "F", "Celsius", "Fahrenheit")
}

// isLinkedMark finds a footnote's mark: <sup><a href=#n1>1</a></sup> or <a href=/notes><sup>1</sup></a>.
func isLinkedMark(sup *html.Node, text string) bool {
	return markLabel(text) != "" && (leadsIntoPage(sup) || is(sup.Parent, atom.A) && isOnlyChild(sup))
}

// leadsIntoPage reports whether a superscript is in, or holds, a link to a place in the page.
func leadsIntoPage(sup *html.Node) bool {
	link := sup.Parent
	if link == nil || link.DataAtom != atom.A {
		link = find(sup, nearby, isLink)
	}
	return link != nil && strings.HasPrefix(attr(link, "href"), "#")
}

// isMarkAgainstText reports whether a span is a number, set against the text before it, that only
// a style sheet raises: 1962<span class="ref">1</span>. It is named as a mark, or leads into the page.
func isMarkAgainstText(n *html.Node, a attributes) bool {
	before := n.PrevSibling
	if before == nil || before.Type != html.TextNode || len(before.Data) < len("ab") {
		return false
	}
	if last, _ := utf8.DecodeLastRuneInString(before.Data); !document.IsWordRune(last) && !strings.ContainsRune(`.,;)"”%`, last) {
		return false
	}
	if text := firstText(n); !isNumber(text) || markLabel(text) == "" || text != lastText(n) || find(n, nearby, isScript) != nil {
		return false
	}
	for word := range tree.NameParts(a.class) {
		if isOneOf(word, "note", "ref", "reference", "fn", "cite", "citation") {
			return true
		}
	}
	return leadsIntoPage(n)
}

func isScript(n *html.Node) bool { return is(n, atom.Sup, atom.Sub) }

// enclose writes an element's content, with no emphasis, between two texts.
func (c *converter) enclose(n *html.Node, before, after string) {
	c.w.Text(before)
	c.inLabel++
	c.children(n)
	c.inLabel--
	c.w.Text(after)
}

// ruby writes the base text whole, so that its words can be found, and then its reading: 漢字(かんじ).
func (c *converter) ruby(ruby *html.Node) {
	hasReading := false
	for n := range ruby.ChildNodes() {
		if n.DataAtom == atom.Rt {
			hasReading = hasReading || n.FirstChild != nil
		} else if n.Type != html.TextNode || isText(n) {
			c.node(n)
		}
	}
	if !hasReading {
		return
	}
	c.w.Text("(")
	for n := range ruby.ChildNodes() {
		if n.DataAtom == atom.Rt {
			c.w.Gap()
			c.children(n)
		}
	}
	c.w.Text(")")
}
