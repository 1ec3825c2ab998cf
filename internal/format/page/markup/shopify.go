package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Shopify's Dawn, and the themes made from it, put "Sold out" on every product and variant. A linked sheet hides it where it is untrue.

// isIdlePriceBadge reports whether a "Sale" or "Sold out" badge is in a price whose class does not switch it on.
func isIdlePriceBadge(badge *html.Node) bool {
	state := "price--on-sale"
	if hasClass(badge, "price__badge-sold-out") {
		state = "price--sold-out"
	}
	price := badge.Parent
	return hasClass(price, "price") && !hasClass(price, state)
}

// settleVariantNote removes "Variant sold out or unavailable" from the label of a
// variant that can be bought, and sets it apart from the name of one that cannot.
func settleVariantNote(input *html.Node) {
	label := nextElement(input)
	if !strings.HasPrefix(attr(input, "form"), "product-form-") || attr(input, "type") != "radio" || !is(label, atom.Label) {
		return
	}
	// A swatch's name is hidden too, but is the label's first text.
	name := find(label, nearby, isText)
	note := find(label, 2*nearby, func(n *html.Node) bool { return hasClass(n, "visually-hidden") && !tree.IsWithin(name, n) })
	switch {
	case name == nil || note == nil || tree.IsBlank(tree.RawText(note)):
	case tree.HasAttr(input, "disabled") || strings.Contains(attr(input, "class"), "disabled"):
		note.FirstChild.Data = " (" + strings.TrimSpace(note.FirstChild.Data) + ")"
	default:
		removeChildren(note)
	}
}
