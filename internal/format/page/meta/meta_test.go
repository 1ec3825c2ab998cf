package meta

import (
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

func read(t testing.TB, src string) *Meta {
	page, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Release)
	return Read(page)
}

func linkedScript(json string) string {
	return `<script type="application/ld+json">` + json + "</script>"
}

var pages = map[string][3]string{
	"<title>\n Fish &amp;\tchips </title><h1>Menu</h1>":                                                                        {"Fish & chips"},
	"<title>Tides - May - Harbour</title><h1>Tides – May</h1>":                                                                 {"Tides - May"},
	"<title>Tide report 2026</title><h1>Tide report</h1>":                                                                      {"Tide report 2026"},
	`<title>Harbour | Tides</title><meta property=og:site_name content=Harbour>`:                                               {"Tides"},
	`<title>Harbour</title><meta property=og:site_name content=Harbour><h1>Tides`:                                              {"Tides"},
	"<title>潮汐报告_港务局</title><h1>潮汐报告</h1>":                                                                                     {"潮汐报告"},
	"<svg><title>icon</title></svg><h1>Tides ¶</h1>":                                                                           {"Tides"},
	`<meta name=author content="By Ada King"><meta name=date content="2026/3/4">`:                                              {"", "Ada King", "2026-03-04"},
	`<meta property=article:author content="https://social.example/ada">`:                                                      {},
	`<meta name=citation_author content="King, A"><meta name=citation_author content="Li, B">`:                                 {"", "King, A; Li, B"},
	`<h1>Tides</h1><p>By <a href=/a>Ada King</a> <time datetime="2026-03-04T23:00-08:00">today`:                                {"Tides", "Ada King", "2026-03-04"},
	`<h1>Tides</h1><p>By then the gauge had failed, as it did on 4 March 2026 at noon.`:                                        {"Tides"},
	`<h1>Sort</h1><svg><text>BY</text><text>HAVING</text></svg>`:                                                               {"Sort"},
	`<main><p>22 May 2026</p><h1>Tides</h1><aside><h2>Latest</h2><time datetime=2026-03-05></time></aside>`:                    {"Tides", "", "2026-05-22"},
	`<h1>Tides</h1><ul><li><h3><a href=/n>Why the neaps came late</a></h3><b class=author>Bo Li</b> <time>5 March 2026</time>`: {"Tides"},
	`<meta name=author content=owner><meta property=og:type content=object><h1>gate</h1>`:                                      {"gate"},
	linkedScript(`{"@graph":[{"@type":["Thing","NewsArticle"],"headline":"Tides","datePublished":"2026-03-04T01:00:00Z",
		"comment":[{"@type":"Comment","author":"Troll","datePublished":"2027-01-01"}],"author":[{"@id":"#a"},"Bo Li"]},
		{"@type":"Person","@id":"#a","name":"Ada King"}]}`): {"Tides", "Ada King, Bo Li", "2026-03-04"},
	linkedScript("{\"@type\":\"Article\",\"headline\":\"Two\nlines\",\"author\":{\"name\":\"Ada\",}, broken"): {"Two lines", "Ada"},
	linkedScript(`{"@type":"Product","review":{"@type":"Review","author":"Buyer"}}`):                          {},
}

func TestFields(t *testing.T) {
	for src, want := range pages {
		if m := read(t, src); [3]string{m.Title, m.Author, m.Published} != want {
			t.Errorf("%s:\n got %q, %q, %q\nwant %q", src, m.Title, m.Author, m.Published, want)
		}
	}
}

func TestSchemaTypes(t *testing.T) {
	m := read(t, linkedScript(`[{"@type":"https://schema.org/Product","offers":[{"@type":"Offer"},{"@type":"Offer"}]}]`))
	if want := []string{"Product", "Offer"}; !slices.Equal(m.SchemaTypes, want) {
		t.Errorf("got %q, want %q", m.SchemaTypes, want)
	}
}

func TestRecipe(t *testing.T) {
	m := read(t, linkedScript(`{"recipeIngredient":["Salt &amp; oats"],"review":{"text":"Good"},
		"recipeInstructions":[{"name":"Pot","itemListElement":[{"text":"Boil."}]},"Serve."]}`))
	if want := []string{"Salt & oats", "Boil.", "Serve."}; !slices.Equal(m.Recipe(), want) {
		t.Errorf("got %q, want %q", m.Recipe(), want)
	}
}

func TestDates(t *testing.T) {
	for _, text := range []string{"20260314", "March 14th, 2026", "Sat, 14 Mar 2026 10:00", "14. März 2026", "14.03.2026", "3/14/2026", "2026年3月14日", "14 de marzo de 2026"} {
		if got := FindDate(text); got != "2026-03-14" {
			t.Errorf("%s: got %q", text, got)
		}
	}
	for _, text := range []string{"03/04/2026", "2026-02-30", "0001-01-01", "1970-01-01", "March 2026", "yesterday"} {
		if got := FindDate(text); got != "" {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for src := range pages {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if !utf8.ValidString(src) {
			t.Skip()
		}
		m := read(t, src)
		if _, err := time.Parse(time.DateOnly, m.Published); err != nil && m.Published != "" {
			t.Error(err)
		}
		if !utf8.ValidString(m.Title) || !utf8.ValidString(m.Author) {
			t.Errorf("invalid UTF-8 in %q or %q", m.Title, m.Author)
		}
	})
}
