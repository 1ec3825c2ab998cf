package safefetch

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sitesearch "github.com/safefetch/safefetch/internal/site"
	"github.com/safefetch/safefetch/internal/testkit"
)

const (
	heronFact  = "Herons nest behind the third sluice."
	heronQuery = "where do herons nest"
)

// heronSite has a home page with the given links, and the fact one link away.
func heronSite(t *testing.T, links string, headers ...string) (site *testSite, home, answer string) {
	site = newTestSite(t)
	answer = site.at("/docs/herons", serve(200, articleWith(`<h2 id="birds">Birds</h2><p>`+heronFact+`</p>`), headers...))
	return site, site.at("/docs/", serve(200, articleWith(`<p><a href="herons">Herons</a> `+links+`</p>`))), answer
}

func TestSearchIsGuardedAndAudited(t *testing.T) {
	canary, log := testkit.NewCanary(t), filepath.Join(t.TempDir(), "audit.jsonl")
	site, home, answer := heronSite(t, `<a href="inward">Heron nests</a> <a href="out">Heron nests</a> <a href="private">Heron nests</a>`)
	site.at("/robots.txt", serve(200, "User-agent: *\nDisallow: /docs/private\n", "Content-Type: text/plain"))
	site.at("/docs/inward", serve(302, "", "Location: "+canary.URL))
	outside, private := site.at("/blog", serve(200, prose)), site.at("/docs/private", serve(200, prose))
	site.at("/docs/out", serve(302, "", "Location: "+outside))

	var progress []int
	request := SearchRequest{URL: home, Query: heronQuery, Progress: func(read, _ int) { progress = append(progress, read) }}
	result := plainClient(t, Options{AuditLog: log}).SearchSite(t.Context(), request)
	expectFields(t, result, `"ok":true, "title":"Ferry times", "truncated":false, "from_cache":false`)
	expectText(t, result.ContentMarkdown+result.Hint, heronFact, answer+"#birds", "Read 2 of the 5", "robots.txt excluded 1",
		"2 could not be read")
	if canary.Touches()+site.count(outside)+site.count(private) > 0 || len(progress) != 2 {
		t.Errorf("the site saw %v, and progress was %v", site.hits, progress)
	}
	lines, err := os.ReadFile(log)
	if err != nil {
		t.Fatal(err)
	}
	for url := range site.hits {
		expectText(t, string(lines), `"`+url+`"`)
	}
}

func TestSecondQuestionReusesPublicPages(t *testing.T) {
	for header, reads := range map[string]int{"Cache-Control: no-cache": 1, "Cache-Control: private, max-age=0": 2,
		"Cache-Control: no-store": 2} {
		site, home, answer := heronSite(t, "", header)
		client := plainClient(t, Options{})
		client.SearchSite(t.Context(), SearchRequest{URL: home, Query: heronQuery})
		second := client.SearchSite(t.Context(), SearchRequest{URL: home, Query: "herons at the sluice"})
		if expectText(t, second.ContentMarkdown, heronFact); site.count(answer) != reads {
			t.Errorf("%s: the page was read %d times", header, site.count(answer))
		}
		client.SearchSite(t.Context(), SearchRequest{URL: home, Query: heronQuery, Caller: "another"})
		client.SearchSite(t.Context(), SearchRequest{URL: home, Query: heronQuery, Fresh: true})
		if site.count(answer) != reads+2 {
			t.Errorf("%s: another caller, or fresh, reused the page", header)
		}
	}
}

func TestSearchCountsTowardTheRateLimit(t *testing.T) {
	site, home, answer := heronSite(t, "")
	result := plainClient(t, Options{RateLimit: 1}).SearchSite(t.Context(), SearchRequest{URL: home, Query: heronQuery})
	if expectText(t, result.Hint, "rate limit"); !result.OK || site.count(answer) > 0 {
		t.Errorf("got %+v", result)
	}
}

func TestSearchShowsItsAddresses(t *testing.T) {
	_, home, answer := heronSite(t, "")
	client := plainClient(t, Options{SeenURLsOnly: true, TrustedURLs: []string{home}})
	expectText(t, client.SearchSite(t.Context(), SearchRequest{URL: home, Query: heronQuery}).ContentMarkdown, answer+"#birds")
	expectText(t, client.Fetch(t.Context(), Request{URL: answer + "#birds"}).ContentMarkdown, heronFact)
}

func TestSearchLimits(t *testing.T) {
	site, home, _ := heronSite(t, strings.Repeat("Herons fly. ", 400))
	client := plainClient(t, Options{})
	result := client.SearchSite(t.Context(), SearchRequest{URL: home, Query: "herons", MaxBytes: 1300})
	if encoded, _ := json.Marshal(result); len(encoded) > 1300 || result.ContentMarkdown == "" {
		t.Errorf("got %d bytes: %s", len(encoded), encoded)
	}
	expectFields(t, client.SearchSite(t.Context(), SearchRequest{URL: home, MaxPages: 201}), `"blocked_reason":"invalid_argument"`)
	expectFields(t, client.SearchSite(t.Context(), SearchRequest{URL: site.url + "/none"}),
		`"blocked_reason":"http_404", "status_code":404`)
}

func TestShellThatOneSearchPassedIsRenderedWhenAnotherStartsThere(t *testing.T) {
	site, home, _ := heronSite(t, `<a href="ferry">Ferry app</a>`)
	app, client := site.at("/docs/ferry", appWith(drawing("<p>The last ferry leaves at nine.</p>"))), renderingClient(t, Options{})
	expectText(t, client.SearchSite(t.Context(), SearchRequest{URL: home, Query: "last ferry"}).Hint, "need JavaScript")
	expectText(t, client.SearchSite(t.Context(), SearchRequest{URL: app, Query: "last ferry"}).ContentMarkdown, "leaves at nine")
}

func TestSearchTakesNoOutsizePageFromTheCache(t *testing.T) {
	site, home, _ := heronSite(t, `<a href="egrets">Egrets</a>`)
	padding := "<!--" + strings.Repeat(" ", sitesearch.MaxPageBytes) + "-->"
	large := site.at("/docs/egrets", serve(200, articleWith("<p>Egrets wade at dawn.</p>"+padding), "Cache-Control: max-age=60"))
	client := plainClient(t, Options{})
	expectText(t, client.Fetch(t.Context(), Request{URL: large}).ContentMarkdown, "wade at dawn")
	expectText(t, client.SearchSite(t.Context(), SearchRequest{URL: home, Query: "egrets"}).ContentMarkdown, "!wade at dawn")
}
