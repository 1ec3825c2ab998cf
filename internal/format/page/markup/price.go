package markup

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// maxPriceText is the most bytes in a price with its label, such as "current price $1,024.99".
const maxPriceText = 40

// mayBeCents reports whether a text is two digits, perhaps after a decimal point.
func mayBeCents(text string) bool {
	const maxIndented = 64
	if len(text) < 2 || len(text) > maxIndented || text[0] > '9' || text[len(text)-1] > '9' {
		return false
	}
	text = strings.TrimLeft(strings.TrimSpace(text), ".,")
	return len(text) == 2 && isNumber(text)
}

// splitPrice is a price whose cents are raised or set in a box of their own, as in
// $24<sup>99</sup> or <span>24</span><span class="cents">99</span> €.
type splitPrice struct {
	// sign, whole, point and cents are text nodes. sign and point are nil unless they have their own.
	sign, whole, point, cents *html.Node
	// box is the outermost element that holds only the cents.
	box *html.Node
	// amount is the whole units, with any point after them. unit is the sign that stands for the point in "24€99", or "".
	amount, unit string
	// hasUnitBefore and hasUnitAfter say where a currency is named.
	hasUnitBefore, hasUnitAfter bool
}

// joinCents makes "$24.99" of a split price. text is two digits, and may be its cents.
func joinCents(text *html.Node) {
	if p, ok := readSplitPrice(text); ok && p.isPrice() {
		p.join()
	}
}

func readSplitPrice(cents *html.Node) (p splitPrice, ok bool) {
	box := cents
	for isOnlyChild(box) && !isLink(box) && depthIn(cents, box) < nearby/2 {
		box = box.Parent
	}
	standsAlone := isLink(box) || tree.IsBlock(box.DataAtom) && box.DataAtom != atom.Div // a note's mark, a cell or an item
	if box == cents || box.Parent == nil || standsAlone {
		return p, false
	}
	p.cents, p.box = cents, box
	before := textsBefore(box)
	if len(before) > 0 && isPoint(strings.TrimSpace(before[0].Data)) {
		p.point, before = before[0], before[1:]
	}
	if len(before) == 0 {
		return p, false
	}
	p.whole = before[0]
	shown := strings.TrimSpace(p.whole.Data)
	if rest, found := strings.CutSuffix(shown, "€"); found {
		shown, p.unit = rest, "€"
	}
	label := strings.TrimRight(shown, "0123456789.,")
	p.amount, label = shown[len(label):], strings.TrimSpace(label)
	if label == "" && len(before) > 1 {
		label = strings.TrimSpace(before[1].Data)
		if utf8.RuneCountInString(label) == 1 && endsWithCurrency(label) {
			p.sign = before[1]
		}
	}
	p.hasUnitBefore, p.hasUnitAfter = endsWithCurrency(label), p.unit != "" || box.NextSibling != nil && startsWithCurrency(textAfter(box))
	return p, isWholeAmount(p.amount)
}

func isPoint(text string) bool { return text == "." || text == "," }

func (p *splitPrice) showsPoint() bool {
	return p.point != nil || isPoint(p.amount[len(p.amount)-1:]) || isPoint(strings.TrimSpace(p.cents.Data)[:1])
}

func (p *splitPrice) isPrice() bool {
	if namesCents(attr(p.box, "class")) || namesCents(attr(p.cents.Parent, "class")) {
		return true
	}
	return (p.hasUnitBefore || p.hasUnitAfter) && (p.showsPoint() || isSetAsCents(p.box, p.whole))
}

func (p *splitPrice) join() {
	point := "."
	switch {
	case p.point != nil: // It moves to the cents, because it is often hidden.
		point, p.point.Data = strings.TrimSpace(p.point.Data), ""
	case p.showsPoint():
		point = ""
	case strings.Contains(p.amount, "."), p.hasUnitAfter && !strings.Contains(p.amount, ","): // 1.024,99 and 24,99 €
		point = ","
	}
	p.whole.Data = strings.TrimSuffix(strings.TrimRight(p.whole.Data, " \t\n"), p.unit)
	p.cents.Data = point + strings.TrimSpace(p.cents.Data) + p.unit
	putOnOneLine(cmp.Or(p.sign, p.whole), p.cents, p.box.Parent)
}

// textsBefore returns up to three texts before n in its parent, the nearest first.
func textsBefore(n *html.Node) (texts []*html.Node) {
	parent := n.Parent
	for range 2 * nearby {
		if n.PrevSibling == nil {
			n = n.Parent
			if n == parent {
				break
			}
			continue
		}
		for n = n.PrevSibling; n.LastChild != nil; {
			n = n.LastChild
		}
		if isText(n) {
			texts = append(texts, n)
			if len(texts) == 3 {
				break
			}
		}
	}
	return texts
}

func textAfter(n *html.Node) string {
	if text := strings.TrimSpace(firstText(n.NextSibling)); text != "" || n.NextSibling.NextSibling == nil {
		return text
	}
	return strings.TrimSpace(firstText(n.NextSibling.NextSibling))
}

// isWholeAmount reports whether text is a number with no cents yet: "24", "24." or "1,024", but not "24.99".
func isWholeAmount(text string) bool {
	const group = 3
	text = strings.TrimRight(text, ".,")
	last := strings.LastIndexAny(text, ".,")
	return text != "" && ascii.IsDigit(text[0]) && (last < 0 || len(text)-last-1 == group)
}

func namesCents(class string) bool {
	for name := range tree.Words(class) {
		for word := range tree.NameParts(name) {
			switch word {
			case "cent", "cents", "fraction", "decimal", "decimals", "mantissa", "pence", "centavos", "centimes":
				return true
			}
		}
	}
	return false
}

// isSetAsCents reports whether two digits with no telling name are raised or small, or end a box that holds only the price.
func isSetAsCents(cents, whole *html.Node) bool {
	if cents.DataAtom == atom.Sup || cents.DataAtom == atom.Small || strings.Contains(attr(cents, "style"), "vertical-align") {
		return true
	}
	box := cents.Parent
	touches := !strings.HasSuffix(whole.Data, " ") && (cents.PrevSibling.Type != html.TextNode || cents.PrevSibling == whole)
	isPriceBox := strings.Contains(strings.ToLower(attr(box, "class")), "price")
	if isPriceBox { // <div class=price>$24 <span>99</span></div>
		return touches || nextElement(cents) == nil
	}
	isForeignToPrice := func(r rune) bool { return !unicode.IsDigit(r) && !isCurrency(r) && !strings.ContainsRune(" .,", r) }
	// <b>$24<span>99</span></b>
	return touches && !tree.IsBlock(cents.DataAtom) && !strings.ContainsFunc(tree.Text(box, maxPriceText), isForeignToPrice)
}

// putOnOneLine makes plain spans of the boxes from one text to another, and removes the white space between them.
func putOnOneLine(from, to, parent *html.Node) {
	flatten := func(text *html.Node) {
		for n := text.Parent; n != parent; n = n.Parent {
			if n.DataAtom == atom.Sup || n.DataAtom == atom.Sub || n.DataAtom == atom.Div {
				n.DataAtom = atom.Span
			}
			n.Namespace = pricePart
		}
	}
	for n := from; n != to; n = tree.Next(n, parent) {
		if n.Type == html.TextNode {
			n.Data = strings.TrimRight(n.Data, " \t\n")
			flatten(n)
			if n != from {
				n.Data = strings.TrimLeft(n.Data, " \t\n")
			}
		}
	}
	flatten(to)
}

// pricePart is the namespace of an element that holds a part of a price, which its style must not set apart.
const pricePart = "price"

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }

func startsWithCurrency(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	word, _, _ := strings.Cut(text, " ")
	return isCurrency(first) || isCurrencyName(word)
}

func endsWithCurrency(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return isCurrency(last) || isCurrencyName(text[strings.LastIndexByte(text, ' ')+1:])
}

func isCurrencyName(word string) bool {
	switch word {
	case "USD", "EUR", "GBP", "CHF", "CAD", "AUD", "PLN", "RON", "SEK", "AED",
		"kr", "zł", "Kč", "lei", "Lei", "лв.", "TL", "Rs.", "RM":
		return true
	}
	return false
}

// repeatsPrice reports whether n, which screen readers pass over, draws the price that its neighbour gives them:
// <span class="sr-only">$24.99</span><span aria-hidden="true">$24.99</span>. It is asked once hidden text is gone.
func repeatsPrice(n *html.Node) bool {
	if text := find(n, nearby, isText); text == nil || len(text.Data) > maxPriceText {
		return false
	}
	price := priceIn(n)
	before := n.PrevSibling
	if before != nil && before.Type != html.ElementNode {
		before = before.PrevSibling
	}
	gives := func(other *html.Node) bool {
		return other != nil && attr(other, "aria-hidden") != "true" && priceIn(other) == price
	}
	return price != "" && (gives(before) || gives(nextElement(n)))
}

// priceIn returns the digits of a short text that names a currency, or "".
func priceIn(n *html.Node) string {
	text := tree.Text(n, maxPriceText)
	unit := strings.TrimSpace(strings.Trim(text, "0123456789., "))
	if len(text) > maxPriceText || !strings.ContainsFunc(text, isCurrency) && !isCurrencyName(unit) {
		return ""
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// pricePart writes an element that joinCents has put on one line with the rest of its price.
func (c *converter) pricePart(n *html.Node, a attributes) {
	if n.PrevSibling != nil && n.PrevSibling.Namespace != pricePart && standsApart(n, a) {
		c.w.Gap()
	}
	if n.DataAtom == atom.Del || n.DataAtom == atom.S {
		c.styled(n, document.Strike)
	} else {
		c.children(n)
	}
}
