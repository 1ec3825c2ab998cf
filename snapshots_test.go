package safefetch

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
	"github.com/safefetch/safefetch/internal/testkit"
)

func longArticle(edition string) string {
	var sections strings.Builder
	for n := range 60 {
		fmt.Fprintf(&sections, `<h2 id="s%d">Crossing %[1]d</h2><p>%s This is the %s edition. 渡轮</p>`, n, prose, edition)
	}
	return articleWith(sections.String())
}

func TestLaterPagesComeFromOneSnapshot(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	url := site.add(inTurn(serve(200, longArticle("first"), "Cache-Control: no-store"), serve(200, longArticle("second"))))
	page := client.Fetch(t.Context(), Request{URL: url + "#nowhere", MaxTokens: 300})
	joined := page.ContentMarkdown
	for page.Truncated {
		page = client.Fetch(t.Context(), Request{URL: url, MaxTokens: 300, Offset: page.NextOffset})
		expectFields(t, page, `"from_cache":true, "status_code":200`)
		joined += page.ContentMarkdown
	}
	whole := client.Convert(t.Context(), strings.NewReader(longArticle("first")), "", Request{URL: url})
	if joined != whole.ContentMarkdown || page.ContentHash != whole.ContentHash || site.count(url) != 1 {
		t.Errorf("the pages do not join into the first edition, after %d downloads", site.count(url))
	}

	expectText(t, client.Fetch(t.Context(), Request{URL: url}).ContentMarkdown, "second edition")
	expectText(t, client.Fetch(t.Context(), Request{URL: url, Offset: 10}).ContentMarkdown, "second edition")
	expectFields(t, client.Fetch(t.Context(), Request{URL: url, Offset: 10, Fresh: true}), `"from_cache":false`)
}

func TestOneCachedResponseServesEachReading(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	url := site.add(serve(200, longArticle("first"), "Cache-Control: max-age=600"))
	expectText(t, client.Fetch(t.Context(), Request{URL: url, View: ViewOutline}).ContentMarkdown, "## Crossing 59 (offset=")
	for _, request := range []Request{{URL: url + "#s40"}, {URL: url, Query: "crossing 40"},
		{URL: url, View: ViewFull}, {URL: url, Selector: "#s40"}, {URL: url, View: ViewRaw}} {
		result := client.Fetch(t.Context(), request)
		expectFields(t, result, `"from_cache":true`)
		expectText(t, result.ContentMarkdown, "Crossing 40")
	}
	if site.count(url) != 1 {
		t.Errorf("%d downloads", site.count(url))
	}
}

func TestTemporaryRedirectIsAskedAgain(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	to := func(text string) http.HandlerFunc {
		return serve(302, "", "Location: "+site.add(serve(200, text, "Cache-Control: max-age=600")))
	}
	latest := site.add(inTurn(to("old"), to("new")))
	client.Fetch(t.Context(), Request{URL: latest})
	expectText(t, client.Fetch(t.Context(), Request{URL: latest}).ContentMarkdown, "new")
}

func TestIdenticalCallsShareADownload(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	const calls = 6
	var ready, done sync.WaitGroup
	ready.Add(calls)
	// The retry's pause is what lets every caller join; only the first answer is an error.
	url := site.add(inTurn(func(w http.ResponseWriter, r *http.Request) {
		ready.Wait()
		serve(503, "", "Retry-After: 1")(w, r)
	}, serve(200, articleWith(""))))
	for n := range calls {
		done.Go(func() {
			ready.Done()
			expectFields(t, client.Fetch(t.Context(), Request{URL: url, MaxTokens: 10 + n}), `"ok":true, "attempts":2`)
		})
	}
	if done.Wait(); site.count(url) != 2 {
		t.Errorf("%d requests", site.count(url))
	}
}

func TestBatchSharesItsBudget(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	long := site.add(serve(200, longArticle("first")))
	results := client.FetchAll(t.Context(), []string{long, testkit.NewCanary(t).URL, site.add(serve(200, "Short.")), long + "?again"},
		Request{MaxTokens: 1000})
	expectFields(t, results[1], `"blocked_reason":"ip_blocked"`)
	expectFields(t, results[2], `"ok":true, "truncated":false`)
	total := 0
	for i, result := range results {
		used := tokens.Count(result.ContentMarkdown)
		if total += used; i%3 == 0 && (used < 400 || !result.Truncated) {
			t.Errorf("long page %d got %d tokens", i, used)
		}
	}
	if total > 1000 {
		t.Errorf("%d tokens in all", total)
	}
	expectFields(t, client.Fetch(t.Context(), Request{URL: long, Offset: results[0].NextOffset}), `"from_cache":true`)
}

func TestAnotherCallerDoesNotDisturbAReader(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	url := site.add(inTurn(serve(200, longArticle("first")), serve(200, longArticle("second"))))
	read := func(caller, fragment string, offset int) string {
		return fmt.Sprint(client.Fetch(t.Context(), Request{URL: url + fragment, Caller: caller, MaxTokens: 300, Offset: offset}))
	}
	read("ada", "", 0)
	read("bo", "#token=SECRET", 0)
	expectText(t, read("ada", "", 500), "first edition")
	expectText(t, read("cy", "", 500), "second edition", "!SECRET")
}

func TestSlowURLDoesNotFailItsBatch(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	fast := site.add(serve(200, "Short."))
	hanging := site.add(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	results := client.FetchAll(ctx, []string{fast, hanging}, Request{})
	expectFields(t, results[0], `"ok":true, "content_markdown":"Short."`)
	expectFields(t, results[1], `"ok":false`)
}
