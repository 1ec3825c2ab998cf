package corpus

import (
	"maps"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/document"
)

func TestChecksOfFacts(t *testing.T) {
	visit := Page{Facts: []Fact{{"price", "$24.99"}, {"stock", "In stock"}, {"byline_or_date", "May 4th, 2026"}}, Noise: []string{"Sign in"}}
	thread := Page{Posts: []Post{{"the early boat is full", "ada", "4 May"}, {"the late boat is empty", "bo", "5 May"}}}
	for what, c := range map[string]struct {
		page     Page
		markdown string
		want     map[string]float64
	}{
		"a visit":         {visit, "**$24.99** Not in stocks. Sign in", map[string]float64{VisitorFacts: 2. / 3, NoiseOut: 0}},
		"a grouped price": {Page{Prices: []string{"1299.0"}}, "1 299,00 €", map[string]float64{EarlyPrice: 1}},
		"a late price":    {Page{Prices: []string{"5"}}, strings.Repeat("é", 600) + " $5", map[string]float64{EarlyPrice: 0}},
		"a thread": {thread, "ada bo 2026-05-04\n\nthe early boat is full\n\nthe late boat is empty",
			map[string]float64{Posts: 1, Posters: 0.5, Dates: 0.5}},
	} {
		if got := Shares(c.page.Check(&document.Document{Markdown: c.markdown, Published: "2026-05-04"})); !maps.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", what, got, c.want)
		}
	}
}
