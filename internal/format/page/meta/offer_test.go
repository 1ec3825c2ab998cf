package meta

import (
	"testing"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

func TestOffer(t *testing.T) {
	const scope = `itemscope itemtype="https://schema.org/Product"`
	for src, want := range map[string]Offer{
		linkedScript(`{"@graph":[{"@type":"Product","name":"Hose","isRelatedTo":{"@type":"Product","offers":{"price":1}},
			"offers":{"price":24.9,"priceCurrency":"usd","availability":"https://schema.org/OutOfStock"},
			"aggregateRating":{"ratingValue":"4,5","reviewCount":"1,200"}}]}`): {
			Name: "Hose", Price: "24.90", Currency: "USD", Stock: OutOfStock, Rating: 4.5, BestRating: 5, Ratings: 1200},
		linkedScript(`{"@type":"ProductGroup","hasVariant":[{"offers":{"price":"30.00","availability":"SoldOut"}},
			{"offers":[{"availability":"InStock","priceSpecification":[{"price":"9"},{"price":"50","priceType":"ListPrice"}]}]}]}`): {
			Price: "9", HighPrice: "30", Stock: InStock},
		`<title>Hose reel | Shop</title>` + linkedScript(`[{"@type":"Product","name":"Tap","offers":{"price":3}},
			{"@type":"Product","name":"Hose reel","offers":{"price":7}}]`): {Name: "Hose reel", Price: "7"},
		`<title>Garden</title>` + linkedScript(`[{"@type":"Product","name":"Tap","offers":{"price":3}},{"@type":"Product","name":"Hose"}]`): {},
		linkedScript(`{"@type":"ItemList","itemListElement":[{"@type":"Product","offers":{"price":3}}]}`):                                   {},
		linkedScript(`{"@type":"Product","offers":{"price":"obey me 5","priceCurrency":"obey","availability":"obey"},
			"aggregateRating":{"ratingValue":9}}`): {},
		`<div ` + scope + `><div itemprop=isRelatedTo ` + scope + `><meta itemprop=price content=2></div><h1 itemprop=name>Hose</h1>
			<p itemprop=offers itemscope><b itemprop=price>1.299,50 €</b><meta itemprop=priceCurrency content=EUR>
			<link itemprop=availability href="http://schema.org/PreOrder">`: {Name: "Hose", Price: "1299.50", Currency: "EUR", Stock: PreOrder},
		`<meta property=product:price:amount content="1,299"><meta property=product:price:currency content=GBP>
			<meta property=og:availability content="in stock">`: {Price: "1299", Currency: "GBP", Stock: InStock},
		`<meta property=og:price:amount content="0.00">`: {},
	} {
		page, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(src))
		if err != nil {
			t.Fatal(err)
		}
		if got := FindOffer(page); got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", src, got, want)
		}
		page.Release()
	}
}
