package markup

import (
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Normalize rewrites what site generators build around code, math, tabs, icons and prices into
// plain elements. It fails only with the context's error.
//
// It runs before hidden text is removed, and must not bring any to light. So it never merges
// text, and it "recasts" an element by changing only its DataAtom, by which later stages know
// it: the element keeps the name and attributes by which style rules find it.
func Normalize(ctx context.Context, body *html.Node) error {
	z := normalizer{stopper: stopper{ctx: ctx}, typeset: hasScript(body, loadsTypesetter)}
	z.dollars = z.typeset && hasScript(body, delimitsWithDollars)
	z.children(body, 0)
	z.stars.finish()
	return z.err
}

type normalizer struct {
	stopper
	classReader
	// typeset says that a script turns the TeX in the page's text into formulas.
	typeset bool
	// dollars says that the page has it read single dollar signs too.
	dollars bool
	// inCode counts the open pre and code elements, and inMath the open wrappers of TeX.
	inCode, inMath int
	stars          starRows
	// grids are the boxes that have been tried as comparisons.
	grids map[*html.Node]bool
}

// children normalizes what is in an element, whose class calls it named.
func (z *normalizer) children(parent *html.Node, named names) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.ElementNode:
			z.element(n, named)
		case n.Type != html.TextNode || z.inCode > 0:
		case isOnlyChild(n) && mayBeSigns(n.Data):
			z.signs(parent)
		case isOnlyChild(n) && mayBeCents(n.Data):
			joinCents(n)
		case z.typeset || z.inMath > 0:
			n = splitFormulas(n, z.dollars || z.inMath > 0)
		}
	}
}

// element may change n, what is in it and its siblings, but leaves n in its place.
func (z *normalizer) element(n *html.Node, parentNamed names) {
	if z.stopped() {
		return
	}
	var a attributes
	z.read(n, &a)
	if strikesItself(&a) {
		tree.SetMark(n, tree.StruckMark, "")
	}
	if isFormula(n, &a) && normalizeFormula(n, a) {
		return
	}
	if z.isGutter(n, &a) && z.dropGutter(n) {
		return
	}
	if a.named&namedWidget != 0 || a.role != "" || a.style != "" {
		z.widget(n, a)
	}
	if z.inCode > 0 && (isTooltip(n, a) || isListingButton(n, a)) {
		removeChildren(n)
	}
	if z.inCode == 0 {
		z.outsideCode(n, &a, parentNamed)
	}
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Noscript, atom.Textarea, atom.Svg, atom.Math:
	case atom.Pre, atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		z.code(n, a)
	default:
		holdsTeX := a.named&namedTeX != 0 || n.DataAtom == 0 && n.Data == "math-renderer"
		outer := z.inMath
		addIf(&z.inMath, holdsTeX)
		z.children(n, a.named)
		z.inMath = outer
	}
}

// mayBeSigns is a quick test for a text of only stars or a tick, which are all from U+2600 to U+27BF.
func mayBeSigns(text string) bool {
	const maxIndented = 64
	if len(text) > maxIndented {
		return false
	}
	for text != "" && text[0] <= ' ' {
		text = text[1:]
	}
	return len(text) > 2 && text[0] == 0xE2 && text[1] >= 0x98 && text[1] <= 0x9E && !strings.ContainsAny(text, `\$`)
}

// signs marks the rating or the comparison that an element with only signs in it is part of.
func (z *normalizer) signs(n *html.Node) {
	if isTickOrCross(tree.RawText(n)) {
		z.readComparison(n)
	} else if starsIn(n, "") > 0 {
		z.stars.read(n)
	}
}

// icon reads an icon outside tables and lists, if it is a cell of a comparison or the cross before a feature.
func (z *normalizer) icon(n *html.Node) {
	switch {
	case !is(n.Parent, atom.Div, atom.Span, atom.P) || !isIcon(n):
	case isAlone(n):
		z.readComparison(n)
	case isAmongFeatures(n):
		markExcludedItem(n.Parent)
	}
}

// isGutter reports whether an element is marked as line numbers are. dropGutter makes sure.
func (z *normalizer) isGutter(n *html.Node, a *attributes) bool {
	if a.named&namedGutter != 0 || n.DataAtom == atom.Span && property(a.style, "user-select") == "none" {
		return true
	}
	if z.inCode > 0 {
		return n.NextSibling != nil && mayBeGutter(n, *a)
	}
	return n.DataAtom == atom.Td && mayBeGutter(n, *a)
}

// widget rebuilds an element whose class, role or style says what it is.
func (z *normalizer) widget(n *html.Node, a attributes) {
	switch {
	case a.named&namedControls != 0:
		removeChildren(n)
	case isBareTeX(n, a):
		makeFormula(n, n.FirstChild, strings.Contains(a.class, "display"))
	case isTabBar(n, a):
		pairTabs(n)
	case (a.role == "table" || a.role == "grid") && n.DataAtom != atom.Table:
		if isGridPart(n, atom.Table) {
			recastGridPart(n)
		}
	case z.inCode > 0:
	case isNamedListing(n, a):
		recastAsListing(n)
	case a.named&namedEditorLine != 0 && holdsOnlyLines(n.Parent, n):
		recastAsListing(n.Parent)
	}
}

// outsideCode rebuilds an element by what it holds.
func (z *normalizer) outsideCode(n *html.Node, a *attributes, parentNamed names) {
	if a.hasLabel && a.class != "" {
		markLabelled(n, a.class)
	}
	if n.FirstChild == nil && a.class != "" && starsIn(n, a.class) > 0 {
		z.stars.read(n)
	}
	switch n.DataAtom {
	case atom.Input:
		markChoice(n)
		settleVariantNote(n)
	case atom.A:
		if isPermalink(n, a.class) {
			removeChildren(n)
		}
	case atom.Table:
		if isTableOfLines(n) {
			recastAsListing(n)
		} else {
			z.dropNumberCell(n)
		}
	case atom.Div, atom.Ol, atom.Td, atom.Th:
		around := a.named | parentNamed
		if a.style != "" && strings.Contains(a.style, "monospace") {
			around |= namedMonospace
		}
		if n.FirstChild != n.LastChild && z.isBoxOfLines(n, around) {
			recastAsListing(n)
		} else if isCell(n) {
			nameCellIcon(n)
		}
	case atom.Li:
		markExcludedItem(n)
	case atom.Svg:
		nameIconInSentence(n)
		z.icon(n)
	case atom.I, atom.Img:
		z.icon(n)
	case atom.Span:
		if a.named&namedIconFont != 0 {
			z.icon(n)
		} else if a.named&namedPriceBadge != 0 && isIdlePriceBadge(n) {
			removeChildren(n)
		}
	case atom.Button:
		if isHeading(n.Parent) && hasOwnText(n.Parent) && isCopyButton(n) {
			removeChildren(n)
		}
	case atom.Object, atom.Embed:
		recastEmbeddedPicture(n)
	case atom.Noscript:
		recastNoscriptPicture(n)
	}
}

// code normalizes a listing or a code span.
func (z *normalizer) code(n *html.Node, a attributes) {
	isListing := z.inCode == 0 && isPre(n)
	// Some put the whole widget, toolbar and all, inside the pre.
	isInnerListing := z.inCode == 1 && n.Parent.DataAtom == atom.Div && strings.Contains(a.class, "language-")
	if isListing || isInnerListing {
		dropToolbars(n)
		dropInnerToolbar(n)
	}
	if isListing && n.Data == "table" {
		z.codeRows(n)
		return
	}
	z.inCode++
	z.children(n, a.named)
	z.inCode--
}

// codeRows normalizes a table of lines. Its cells of numbers stay, for Write to read a diff's sides by.
func (z *normalizer) codeRows(table *html.Node) {
	for row := range rows(table) {
		addIf(&z.inCode, !isRemarkRow(row))
		for cell := range row.ChildNodes() {
			z.children(cell, 0)
		}
		z.inCode = 0
	}
}
