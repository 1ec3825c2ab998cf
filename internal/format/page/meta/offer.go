package meta

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Offer is what a page declares of its own product. Visitors do not see these
// declarations, so all but Name are typed values. Each is zero when unknown.
type Offer struct {
	// Name is free text: use it to find the product on the page, and never show it.
	Name string
	// Price is a plain decimal such as "24.99". If variants differ, it is the lowest and HighPrice the highest.
	Price, HighPrice string
	// Currency is three capital letters.
	Currency string
	Stock    Stock
	// Rating is out of BestRating, and is the mean of Ratings votes or reviews.
	Rating, BestRating float64
	Ratings            int
}

// Stock says whether a product can be had.
type Stock uint8

// The states of stock, the most available first.
const (
	UnknownStock Stock = iota
	InStock
	LimitedStock
	InStoreOnly
	PreOrder
	BackOrder
	OutOfStock
	Discontinued
)

func (s Stock) String() string {
	return [...]string{"", "In stock", "Limited stock", "In store only", "Pre-order", "On back order", "Out of stock", "Discontinued"}[s]
}

// maxProducts is how many products of one page are compared, and maxScopeNodes how much microdata is read.
const maxProducts, maxScopeNodes = 64, 200_000

// FindOffer reads JSON-LD, microdata and Open Graph tags, which count in that order. It needs the
// tree before it is pruned, when meta elements still stand in the scopes that they describe.
func FindOffer(t *tree.Tree) Offer {
	var (
		linked, marked []*item
		scopes         []*html.Node
		tagged         item
		title          string
	)
	budget := maxScopeNodes
	for _, n := range t.Notes[:min(len(t.Notes), maxTags)] {
		switch {
		case n.DataAtom == atom.Title:
			title = cmp.Or(title, tree.Text(n, maxField))
		case n.DataAtom == atom.Script:
			if script := tree.RawText(n); isLinkedData(n) && len(linked) < maxProducts && strings.Contains(script, "roduct") {
				linked = appendProducts(linked, linkedItems(script))
			}
		case tree.HasAttr(n, "itemprop"):
			if scope := productScope(n); scope != nil && len(scopes) < maxProducts && !slices.Contains(scopes, scope) {
				scopes, marked = append(scopes, scope), append(marked, microdataItem(scope, &budget))
			}
		case n.DataAtom == atom.Meta:
			if property := offerProperty(cmp.Or(tree.Attr(n, "property"), tree.Attr(n, "name"))); property != "" {
				tagged.parts = append(tagged.parts, &item{property: property, value: tree.Attr(n, "content")})
			}
		}
	}
	var offer Offer
	for _, product := range slices.Concat(ownProducts(linked, title), ownProducts(marked, title), []*item{&tagged}) {
		offer.Name = cmp.Or(offer.Name, plain(product.get("name").value))
		offer.readSale(product)
		offer.readRating(product.get("aggregateRating"))
	}
	return offer
}

// offerProperty returns schema.org's name for an Open Graph property of a product, or "".
func offerProperty(name string) string {
	switch name {
	case "product:price:amount", "og:price:amount":
		return "price"
	case "product:price:currency", "og:price:currency":
		return "priceCurrency"
	case "product:availability", "og:availability":
		return "availability"
	}
	return ""
}

// appendProducts adds the products that a script is about, but not those that it lists or recommends.
func appendProducts(products []*item, parent *item) []*item {
	for _, part := range parent.parts {
		switch {
		case part.property != "" && part.property != "@graph" && part.property != "mainEntity":
		case part.is("Product") && len(products) < maxProducts:
			products = append(products, part)
		default:
			products = appendProducts(products, part)
		}
	}
	return products
}

// productScope returns the product that n describes, unless that is a property of something else, as a related product is.
func productScope(n *html.Node) *html.Node {
	for ; n != nil; n = n.Parent {
		if strings.HasPrefix(lastTerm(tree.Attr(n, "itemtype")), "Product") {
			if role := tree.Attr(n, "itemprop"); role == "" || role == "mainEntity" {
				return n
			}
			return nil
		}
	}
	return nil
}

// ownProducts returns the descriptions of the page's own product. Shops often describe it twice, once for its
// reviews. Of several products it is the one that the title names; a listing's title names none.
func ownProducts(products []*item, title string) []*item {
	name := func(product *item) string { return fold(plain(product.get("name").value)) }
	if !slices.ContainsFunc(products, func(p *item) bool { return name(p) != "" && name(p) != name(products[0]) }) {
		return products
	}
	own, title := "", fold(title)
	for _, product := range products {
		if name := name(product); len(name) > len(own) && strings.Contains(title, name) {
			own = name
		}
	}
	return slices.DeleteFunc(products, func(p *item) bool { return own == "" || name(p) != own })
}

// readSale fills in a missing price or stock. A product is in stock if any of its variants is.
func (o *Offer) readSale(product *item) {
	var found Offer
	found.addSale(product)
	if o.Price == "" && found.Price != "" {
		o.Price, o.Currency = found.Price, found.Currency
		if amount(found.HighPrice) > amount(found.Price) {
			o.HighPrice = found.HighPrice
		}
	}
	if o.Price != "" && amount(o.Price) == amount(found.Price) {
		o.Currency = cmp.Or(o.Currency, found.Currency)
	}
	o.Stock = cmp.Or(o.Stock, found.Stock)
}

func (o *Offer) addSale(sale *item) {
	if stock := stockNamed(sale.get("availability").value); stock != UnknownStock {
		o.Stock = min(cmp.Or(o.Stock, stock), stock)
	}
	currency := strings.ToUpper(strings.TrimSpace(sale.get("priceCurrency").value))
	if len(currency) != 3 || strings.ContainsFunc(currency, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		currency = ""
	}
	o.Currency = cmp.Or(o.Currency, currency)
	for _, property := range [...]string{"price", "lowPrice", "highPrice"} {
		if price := decimal(sale.get(property).value); price != "" && (currency == "" || currency == o.Currency) {
			if o.Price == "" || amount(price) < amount(o.Price) {
				o.Price = price
			}
			if amount(price) > amount(o.HighPrice) {
				o.HighPrice = price
			}
		}
	}
	for _, part := range sale.parts {
		// A specification with a type or a quantity is a former price, or a price by the litre.
		isPrice := part.property == "priceSpecification" && sale.get("price").value == "" &&
			part.get("priceType").property == "" && part.get("referenceQuantity").property == ""
		if isPrice || part.property == "offers" || part.property == "hasVariant" {
			o.addSale(part)
		}
	}
}

func (o *Offer) readRating(rating *item) {
	value, best := amount(decimal(rating.get("ratingValue").value)), cmp.Or(amount(decimal(rating.get("bestRating").value)), 5)
	if o.Rating == 0 && value > 0 && value <= best {
		count := cmp.Or(decimal(rating.get("ratingCount").value), decimal(rating.get("reviewCount").value))
		o.Rating, o.BestRating, o.Ratings = value, best, number(count)
	}
}

func stockNamed(name string) Stock {
	switch fold(lastTerm(name)) {
	case "instock", "onlineonly", "madetoorder":
		return InStock
	case "limitedavailability":
		return LimitedStock
	case "instoreonly":
		return InStoreOnly
	case "preorder", "presale":
		return PreOrder
	case "backorder":
		return BackOrder
	case "outofstock", "soldout", "oos":
		return OutOfStock
	case "discontinued":
		return Discontinued
	}
	return UnknownStock
}

// maxNumber is the length of the longest number that is believed.
const maxNumber = 24

// decimal returns "1299.50" for "1,299.50", "1.299,50 €" or "1299.5000", and "" for zero and all that is no number.
// A lone point is a decimal point, as schema.org asks; a lone comma is one unless three digits follow it.
func decimal(text string) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Sc, r) }), "")
	if len(text) > maxNumber || strings.Trim(text, "0123456789.,") != "" {
		return ""
	}
	whole, fraction := text, ""
	if i := strings.LastIndexAny(text, ".,"); i >= 0 {
		groups := strings.Count(text, text[i:i+1]) > 1 || text[i] == ',' && len(text)-i == 4 && !strings.Contains(text, ".")
		if !groups {
			whole, fraction = text[:i], text[i+1:]
		}
	}
	whole = strings.ReplaceAll(strings.ReplaceAll(whole, ".", ""), ",", "")
	text = cmp.Or(strings.TrimLeft(whole, "0"), "0")
	fraction = strings.TrimRight(fraction, "0")
	if fraction != "" {
		text += "." + fraction + "0"[:max(2-len(fraction), 0)]
	}
	if text == "0" {
		return ""
	}
	return text
}

func amount(decimal string) float64 {
	value, _ := strconv.ParseFloat(decimal, 64)
	return value
}
