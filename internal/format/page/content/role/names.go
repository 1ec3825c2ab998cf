package role

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Names is a set of things that class names, ids and item properties call a block.
type Names uint8

// What a block may be called.
const (
	PriceName Names = 1 << iota
	// FormerName is for a price that is struck out or no longer asked.
	FormerName
	StockName
	RatingName
	AddressName
	CaptionName
	ReviewName
)

// Any reports whether n has any of the others.
func (n Names) Any(others Names) bool { return n&others != 0 }

// Named returns what the elements around the block's first text call it, as far up as they hold little else.
func (r *Reader) Named(b *segment.Block) (names Names) {
	const fewBlocks, reach = 3, 6
	e := &r.page.Elements[r.page.Texts[b.Texts.First].Parent]
	for climbs := 0; e.Parent >= 0 && e.Blocks.Len() <= fewBlocks && climbs < reach; climbs++ {
		found := NamesOf(e.Node)
		if e.Blocks.Len() > 1 {
			found &^= FormerName // it may hold the new price too
		}
		names, e = names|found, &r.page.Elements[e.Parent]
	}
	return names
}

// NamesOf returns what an element's tag and attributes call it.
func NamesOf(n *html.Node) (names Names) {
	const maxNameBytes = 200
	if n.DataAtom == atom.Del || n.DataAtom == atom.S || n.DataAtom == atom.Strike {
		names = FormerName
	}
	for _, a := range n.Attr {
		if a.Key != "class" && a.Key != "id" && a.Key != "itemprop" && a.Key != "data-testid" {
			continue
		}
		for part := range tree.NameParts(a.Val[:min(len(a.Val), maxNameBytes)]) {
			switch part {
			case "price", "prices", "priceblock", "pricing", "preis", "prix", "precio", "prezzo", "preco", "prijs", "money":
				names |= PriceName
			case "old", "was", "compare", "strike", "strikethrough", "through", "rrp", "msrp", "former", "crossed":
				names |= FormerName
			case "stock", "availability", "instock":
				names |= StockName
			case "rating", "ratings", "stars":
				names |= RatingName
			case "address", "hours":
				names |= AddressName
			case "review", "reviewbody":
				names |= ReviewName
			case "caption", "figcaption":
				names |= CaptionName
			}
		}
	}
	return names
}
