package role

import (
	"slices"
	"testing"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

func read(t *testing.T, markup string) *Reader {
	t.Helper()
	parsed, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(markup))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(parsed.Release)
	page, r := new(segment.Page), new(Reader)
	page.Read(parsed.Body, segment.Topic{})
	r.Reset(page)
	return r
}

func TestRoles(t *testing.T) {
	for markup, want := range map[string]Role{
		"From <b>£</b>2.98":                 Price,
		"44 890 тг.":                        Price,
		"特價 294 元":                          Price,
		"<p class=price>136":                Price,
		"<p class=price>Free to play":       Price,
		"<p>136":                            0,
		"Only 3 left in stock":              Stock,
		"Sofort lieferbar":                  Stock,
		"Currently unavailable.":            Stock | SoldOut,
		"Out of stock":                      Stock | SoldOut,
		"在庫切れ":                              Stock | SoldOut,
		"No longer available":               Stock | SoldOut,
		"In stock, no returns":              Stock | Delivery,
		"4 out of 5 stars, trial available": Rating | Stars,
		"Email me when it is in stock":      0,
		"Not available in your country":     0,
		"Available colours":                 0,
		"Checking stock...":                 0,
		"Notify me when back in stock":      Advert,
		"4.6 out of 5":                      Rating | Stars,
		"1,935 reviews":                     Rating,
		"Free shipping":                     Delivery,
		"Region: North coast":               Fact,
		"<dl><dt>Region<dd>North</dl>":      Fact,
		"<figcaption>The old boat":          Caption,
		"<figcaption>Photo by Ada Quay":     0,
		"4/5/2026":                          Date,
		"Last updated 3 days ago":           Date | Updated,
		"Call +44 20 7946 0000":             Contact,
		"12 Harbour Street":                 Contact,
		"ISBN 978-0-7352-1129-2":            0,
		"(154 products)":                    Total,
		"1 <a href=/2>2</a> Next":           Pager,
		"<a href=/a>2024 2025 2026</a>":     Date,
		"<a href=/1.pdf>View PDF</a>":       Paper,
		"<button>Add to cart</button>":      Button | Buy,
		"<button disabled>Close</button>":   Button | Disabled,
	} {
		if got := read(t, markup).Of(0); got != want {
			t.Errorf("%s: got %b, want %b", markup, got, want)
		}
	}
}

func TestAmounts(t *testing.T) {
	for markup, want := range map[string][]float64{
		"$1,299.50":               {1299.5},
		"1.299,50 €":              {1299.5},
		"1\u00a0299 Kč":           {1299},
		"₹1,29,999":               {129999},
		"CHF 1'299.00":            {1299},
		"49,- €":                  {49},
		"Pack of 2 $5.99":         {5.99},
		"<s>$30</s><b>$24.99</b>": {30, 24.99},
	} {
		if got, areExtras := read(t, markup).Amounts(0); !slices.Equal(got, want) || areExtras {
			t.Errorf("%s: got %v, %v", markup, got, areExtras)
		}
	}
	if _, areExtras := read(t, "<p>List price<p>$30").Amounts(1); !areExtras {
		t.Error("a list price counts as the price")
	}
}
