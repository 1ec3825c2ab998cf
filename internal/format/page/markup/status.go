package markup

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// markLabelled has a rating or a status that is drawn without words written as its label:
// <span class="stars" aria-label="Rated 4 out of 5">★★★★★</span> or API <span class="dot red" title="Major outage"></span>.
func markLabelled(n *html.Node, class string) {
	if !is(n, atom.Span, atom.Div, atom.I, atom.Svg) {
		return
	}
	var isRating, isStatus bool
	for word := range tree.NameParts(class) {
		isRating = isRating || isOneOf(word, "rating", "stars")
		if isOneOf(word, "help", "menu", "photo", "image") { // "status-help", "dot-menu", "stock-photo"
			return
		}
		isStatus = isStatus || isOneOf(word, "dot", "status", "availability", "stock")
	}
	label := labelOf(n)
	if !isRating && !isStatus || label == "" || len(label) > maxIconLabel || isOperable(n) || isNamedHidden(class) || !isWordless(n) {
		return
	}
	// A row of labelled marks is a carousel's dots, or the stars by which to give a rating.
	isLabelled := func(other *html.Node) bool {
		return other != nil && other.Data == n.Data && labelOf(other) != "" && isWordless(other)
	}
	if isLabelled(previousElement(n)) || isLabelled(nextElement(n)) {
		return
	}
	beside := strings.ToLower(tree.Text(n.Parent, 4*maxIconLabel))
	switch {
	case strings.Contains(beside, strings.ToLower(label)):
	case isRating && strings.ContainsFunc(label, unicode.IsDigit):
		tree.SetMark(n, tree.WordsMark, label)
	case isStatus && beside != "" && n.Parent.DataAtom != atom.Button:
		tree.SetMark(n, tree.WordsMark, "("+label+")")
	}
}

func labelOf(n *html.Node) string {
	return strings.TrimSpace(cmp.Or(attr(n, "aria-label"), attr(n, "title")))
}

// isWordless reports whether an element is small, and holds no text but stars, and no control or described picture.
func isWordless(root *html.Node) bool {
	visits := 0
	for n := root.FirstChild; n != nil; n, visits = tree.Next(n, root), visits+1 {
		hasWords := n.Type == html.TextNode && strings.Trim(n.Data, fullStar+emptyStar+" \t\n\u00A0") != "" || attr(n, "alt") != ""
		if hasWords || isOperable(n) || visits > 4*nearby {
			return false
		}
	}
	return true
}

// isOperable reports whether an element is there to be clicked.
func isOperable(n *html.Node) bool {
	return is(n, atom.A, atom.Button, atom.Label, atom.Input) || attr(n, "onclick") != "" || isOneOf(attr(n, "role"), "button", "tab", "radio")
}

// isNamedHidden reports whether a linked style sheet is likely to hide an element of this class.
func isNamedHidden(class string) bool {
	for name := range tree.Words(class) {
		if isOneOf(name, "hidden", "hide", "d-none", "sr-only", "visually-hidden", "invisible") {
			return true
		}
	}
	return false
}

// words writes the tree.WordsMark of an element in place of its content.
func (c *converter) words(n *html.Node, a attributes) {
	c.w.Anchor(a.id)
	c.stepOver(n)
	c.apart(tree.Attr(n, tree.WordsMark))
}

// apart writes a text that is no part of the words on its two sides.
func (c *converter) apart(text string) {
	c.w.Gap()
	c.text(text)
	c.w.Gap()
}
