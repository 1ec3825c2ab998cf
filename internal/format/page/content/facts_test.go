package content_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/page/content"
)

func convert(t *testing.T, head, main string) *document.Document {
	t.Helper()
	source := "<title>Bilge pump 40</title>" + head + strings.Replace(busySite(main), "entry-content", "main", 1)
	converted, err := page.Convert(t.Context(), []byte(source), page.Options{URL: "https://shop.example/pump", Links: true})
	if err != nil {
		t.Fatal(err)
	}
	return converted.Document
}

func declare(properties string) string {
	return `<script type="application/ld+json">{"@type":"Product","name":"Bilge pump 40",` + properties + `}</script>`
}

func TestAProductOpensWithItsOwnFacts(t *testing.T) {
	const (
		name    = `<h1 class="product-title">Bilge pump 40</h1>`
		buy     = `<form><button>Add to basket</button></form>`
		inStock = `"offers":{"price":"24.99","priceCurrency":"USD","availability":"InStock"}`
		rated   = `,"aggregateRating":{"ratingValue":4.5,"ratingCount":12}`
	)
	others := `<div class="grid">` + repeat(4, `<div class="card"><img src="#.jpg"><h3><a href="/p#">Other pump #</a></h3>`+
		`<p class="price">$77.0#</p><p>Sold out</p></div>`) + `</div>`
	for what, c := range map[string]struct{ head, main, want string }{
		"after the description": {"", others + name + `<p>4.6 out of 5 stars</p>` + opening + `<div class="price">$24.99</div><p>Only 3 left in stock</p>` + buy,
			"$24.99|Only 3 left in stock|4.6 out of 5 stars"},
		"among other sums": {"", name + `<p>Free delivery over $50</p><p><del>$30.00</del></p><p>Save $5.01</p><p class="price">$24.99</p>` + buy,
			"$24.99"},
		"beside a former price": {"", name + `<p class="price"><span class="was">$30.00</span> <span>$24.99</span></p>` + buy, "~~$30.00~~ $24.99"},
		"in another language":   {"", name + `<div class="price">1 299,00 zł</div><p>Niedostępny</p><button>Dodaj do koszyka</button>`, "1 299,00 zł|Niedostępny"},
		"only declared": {declare(inStock + rated), name + opening + others,
			"Price: 24.99 USD|In stock|Rated 4.5 out of 5 (number of ratings: 12)"},
		"shown otherwise than declared": {declare(inStock), name + `<p class="price">$19.00</p><p>Sold out</p><button disabled>Add to basket</button>`,
			"$19.00|Sold out"},
		"with a theme's idle badge": {declare(inStock), name + `<p class="price">$24.99</p><p class="badge">Sold out</p>` + buy, "$24.99|In stock"},
		"with one size sold out": {declare(inStock), name + `<p class="price">$24.99</p>` + repeat(3, `<div class="size"><p>Size #</p><p>Sold out</p></div>`),
			"$24.99|In stock"},
	} {
		got := convert(t, c.head, c.main+closing).Markdown
		if want := "# Bilge pump 40\n\n" + strings.ReplaceAll(c.want, "|", "\n\n") + "\n"; !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %.200q, want it to open with %q", what, got, want)
		}
		if strings.Contains(got, "$77") || strings.Count(got, "Bilge pump 40") != 1 {
			t.Errorf("%s: another product's price or a second name is in %q", what, got)
		}
	}
}

func TestAListingHasOneItemForEachCard(t *testing.T) {
	const fields = `<img src="#.jpg"><h3>Oak oar number #</h3><div class="price">$2#.00</div><div>In stock</div>`
	for what, card := range map[string]string{
		"a link around it": `<div class="product-card"><a href="/p#">` + fields + `</a><button>Add to basket</button></div>`,
		"a linked title": `<li class="product"><img src="#.jpg"><h3><a href="/p#">Oak oar number #</a></h3>` +
			`<div class="price"><a href="/p#">$2#.00</a></div><div>In stock</div><button>Add to basket</button></li>`,
	} {
		grid := `<div class="products">` + repeat(9, card) + `</div>`
		if strings.HasPrefix(card, "<li") {
			grid = `<ul class="products">` + repeat(9, card) + `</ul>`
		}
		got := convert(t, "", `<h1>Oars</h1><p>9 products</p>`+grid).Markdown
		if want := repeat(9, "- [Oak oar number #](https://shop.example/p#) · $2#.00 · In stock\n"); !strings.Contains(got+"\n", want) {
			t.Errorf("%s: got %q", what, got)
		}
	}
}

func TestAJobKeepsItsKeyFacts(t *testing.T) {
	facts := `<div class="summary"><p>Salary: £31,000</p><p>Closes: 4 May</p><p>Hours: full time</p></div>`
	got := convert(t, "", `<div class="hero"><h1>Ferry pilot</h1>`+facts+`</div><div class="text">`+opening+closing+`</div>`).Markdown
	if want := "# Ferry pilot\n\nSalary: £31,000\n\nCloses: 4 May\n\nHours: full time\n"; !strings.HasPrefix(got, want) {
		t.Errorf("got %.200q", got)
	}
}

func TestDecideStopsWithItsContextAndLeavesTheTreeAlone(t *testing.T) {
	prepared, err := page.Prepare(t.Context(), []byte(busySite("<h1>Ferry count</h1>"+opening+closing)))
	if err != nil {
		t.Fatal(err)
	}
	defer prepared.Release()
	var shipped *content.Model
	before := visibleChars(prepared.Body)
	choice, err := shipped.Decide(t.Context(), prepared.Body, prepared.About, content.Records{})
	if err != nil || len(choice.Dropped) == 0 || visibleChars(prepared.Body) != before {
		t.Errorf("got %v, and %q is left", err, visibleChars(prepared.Body))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := shipped.Decide(ctx, prepared.Body, prepared.About, content.Records{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}
