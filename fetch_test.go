package safefetch

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/testkit"
)

const prose = "The ferry leaves the north pier at seven, calls at both islands, and is back before the tide turns, " +
	"unless fog keeps it in the harbour."

func articleWith(inner string) string {
	return `<!doctype html><title>Ferry times</title><nav><a href="/">Home</a> <a href="/login">Log in</a></nav>` +
		`<main><article><h1>Ferry times</h1><p>` + prose + `</p>` + inner +
		`</article></main><footer><a href="/terms">Terms of use</a></footer>`
}

// testSite is a loopback site whose pages a test adds as it goes.
type testSite struct {
	url   string
	mu    sync.Mutex
	pages map[string]http.HandlerFunc
	hits  map[string]int
}

func newTestSite(t *testing.T) *testSite {
	s := &testSite{pages: map[string]http.HandlerFunc{}, hits: map[string]int{}}
	s.url = testkit.Web(t, s).URL
	return s
}

func (s *testSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	page := s.pages[r.URL.Path]
	s.hits[s.url+r.URL.Path]++
	s.mu.Unlock()
	if page == nil {
		page = http.NotFound
	}
	page(w, r)
}

func (s *testSite) at(path string, page http.HandlerFunc) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	path = cmp.Or(path, fmt.Sprint("/", len(s.pages)))
	s.pages[path] = page
	return s.url + path
}

func (s *testSite) add(page http.HandlerFunc) string { return s.at("", page) }

func (s *testSite) count(url string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hits[url]
}

// serve sends HTML, unless one of the "Name: value" headers says otherwise.
func serve(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		for _, line := range headers {
			name, value, _ := strings.Cut(line, ": ")
			w.Header().Set(name, value)
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// inTurn gives each answer once, and the last for good.
func inTurn(answers ...http.HandlerFunc) http.HandlerFunc {
	var mu sync.Mutex
	return func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		next := answers[0]
		answers = answers[min(1, len(answers)-1):]
		mu.Unlock()
		next(w, r)
	}
}

// plainClient may reach 127.0.0.2, also as site.test and other.test, and has no browser.
func plainClient(t *testing.T, options Options) *Client {
	t.Helper()
	options.AllowCIDRs, options.Browser = []string{testkit.WebCIDR}, BrowserOff
	client, err := newClient(options, &testkit.Network{Answers: map[string][]string{
		"site.test": {"127.0.0.2"}, "other.test": {"127.0.0.2"}, "inward.test": {"127.0.0.1"},
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	return client
}

// expectFields checks a result's JSON against the members in want.
func expectFields(t *testing.T, result Result, want string) {
	t.Helper()
	var gotFields, wantFields map[string]json.RawMessage
	encoded, _ := json.Marshal(result)
	if err := cmp.Or(json.Unmarshal(encoded, &gotFields), json.Unmarshal([]byte("{"+want+"}"), &wantFields)); err != nil {
		t.Fatal(err)
	}
	for name, value := range wantFields {
		if string(gotFields[name]) != string(value) {
			t.Errorf("%s is %.200s, want %s (%s: %s)", name, gotFields[name], value, result.BlockedReason, result.Hint)
		}
	}
}

func expectText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, isNegated := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == isNegated {
			t.Errorf("%q does not hold of %.400q", part, text)
		}
	}
}

func TestArticle(t *testing.T) {
	site := newTestSite(t)
	page := articleWith(`<p>The winter times are in <a href="../winter">the other table</a>, which starts in November.</p>`)
	url := site.at("/times/summer", serve(200, page))
	result := plainClient(t, Options{}).Fetch(t.Context(), Request{URL: site.add(serve(302, "", "Location: "+url))})
	expectFields(t, result, fmt.Sprintf(`"ok":true, "fetch_status":"ok", "blocked_reason":"", "hint":"", "final_url":%q, "status_code":200,
		"redirects":1, "title":"Ferry times", "raw_bytes":%d, "attempts":1, "render_mode":"httpx", "truncated":false`, url, len(page)))
	expectText(t, result.ContentMarkdown, prose, "[the other table]("+site.url+"/winter)", "!Log in", "!Terms of use")
	if at, err := time.Parse(time.RFC3339, result.FetchedAt); err != nil || at.Location() != time.UTC {
		t.Errorf("fetched_at is %q", result.FetchedAt)
	}
}

func TestRequestHeaders(t *testing.T) {
	url := newTestSite(t).add(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "Accept=", r.Header.Get("Accept"), " Agent=", r.UserAgent())
	})
	client := plainClient(t, Options{})
	expectText(t, client.Fetch(t.Context(), Request{URL: url}).ContentMarkdown, "Accept=text/markdown, text/html", "Agent=SafeFetch/")
	expectText(t, client.Fetch(t.Context(), Request{URL: url, View: ViewRaw}).ContentMarkdown, "Accept=text/html")
}

func TestEveryHopIsGuarded(t *testing.T) {
	site, canary := newTestSite(t), testkit.NewCanary(t)
	client := plainClient(t, Options{BlockDomains: []string{"other.test"}})
	for target, reason := range map[string]string{
		canary.URL: "ip_blocked",
		fmt.Sprintf("http://localhost:%d", canary.Port):   "localhost_blocked",
		fmt.Sprintf("http://inward.test:%d", canary.Port): "dns_ip_blocked",
		"http://127.0.0.2:25":                             "port_blocked",
		"http://www.other.test":                           "domain_blocked",
		"http://me:hunter2@site.test":                     "userinfo_not_allowed",
		"ftp://me:hunter2@site.test":                      "invalid_scheme",
	} {
		ways := map[string]string{target: "", site.add(serve(307, "", "Location: "+target)): "redirect_"}
		if reason != "invalid_scheme" { // a refresh to another scheme is no redirect
			ways[site.add(serve(200, `<meta http-equiv="refresh" content="0; url=`+target+`">`))] = "redirect_"
		}
		for url, prefix := range ways {
			result := client.Fetch(t.Context(), Request{URL: url})
			expectFields(t, result,
				fmt.Sprintf(`"ok":false, "fetch_status":"blocked", "blocked_reason":%q, "last_error":%[1]q, `+
					`"security_blocked":true, "attempts":1`, prefix+reason))
			expectText(t, fmt.Sprint(result), "!hunter2")
			if reason == "dns_ip_blocked" {
				expectText(t, fmt.Sprint(result), "!127.0.0.1")
			}
		}
	}
	if canary.Touches() > 0 {
		t.Error("the forbidden service was reached")
	}
}

func TestMetaRefresh(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	refreshTo := func(url string) http.HandlerFunc {
		return serve(200, `<meta http-equiv="refresh" content="0;url=`+url+`"><p>One moment.`)
	}
	end := site.add(serve(200, articleWith("")))
	expectFields(t, client.Fetch(t.Context(), Request{URL: site.add(refreshTo(end)), Selector: "article"}),
		fmt.Sprintf(`"ok":true, "redirects":1, "final_url":%q`, end))
	site.at("/b", refreshTo("/a"))
	expectFields(t, client.Fetch(t.Context(), Request{URL: site.at("/a", refreshTo("/b"))}), `"blocked_reason":"redirect_loop_detected"`)
	expectFields(t, client.Fetch(t.Context(), Request{URL: site.at("/self", refreshTo("/self"))}), `"ok":true, "redirects":0`)
	expectFields(t, client.Fetch(t.Context(), Request{URL: site.add(serve(200, "", "Refresh: 0; url="+end))}),
		`"redirects":1, "title":"Ferry times"`)
	gate := inTurn(serve(200, `<meta http-equiv="refresh" content="0;url=/gate">`, "Set-Cookie: seen=1"), serve(200, articleWith("")))
	expectFields(t, client.Fetch(t.Context(), Request{URL: site.at("/gate", gate)}), `"redirects":1, "title":"Ferry times"`)
}

func TestFailuresAndRetries(t *testing.T) {
	site, client := newTestSite(t), plainClient(t, Options{})
	good, busy := serve(200, articleWith("")), serve(503, "SECRET")
	for want, page := range map[string]http.HandlerFunc{
		`"ok":true, "attempts":2, "retried":true, "last_error":""`: inTurn(busy, good),
		`"ok":true, "attempts":3`: inTurn(serve(200, "cut", "Content-Length: 99"),
			serve(429, "", "Retry-After: 0"), good),
		`"blocked_reason":"http_503", "attempts":3, "retryable_error":true`:    busy,
		`"blocked_reason":"http_404", "status_code":404, "attempts":1`:         serve(404, "SECRET"),
		`"blocked_reason":"http_429", "attempts":1, "retry_after_seconds":120`: serve(429, "", "Retry-After: 120"),
		`"attempts":1, "retry_after_seconds":3600`: serve(503,
			"", "Date: Sat, 01 Jan 2000 00:00:00 GMT", "Retry-After: Sat, 01 Jan 2000 01:00:00 GMT"),
		`"blocked_reason":"incomplete_body", "status_code":206`: serve(206, "SECRET"),
		`"blocked_reason":"mime_not_allowed", "content_type":"image/png"`: serve(200,
			"SECRET\x00\x00\x00", "Content-Type: image/png"),
		`"blocked_reason":"bot_challenge", "status_code":403, "security_blocked":false`: serve(403, "SECRET", "Cf-Mitigated: challenge"),
		`"ok":true, "status_code":204, "content_markdown":""`:                           serve(204, ""),
		`"ok":true, "shell_only":true, "js_required":true, "fallback_used":false`: serve(200,
			`<div id="root"></div><script src="/app.js"></script>`),
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			result := client.Fetch(t.Context(), Request{URL: site.add(page)})
			expectFields(t, result, want)
			expectText(t, fmt.Sprint(result), "!SECRET")
			if result.ContentMarkdown == "" && result.Hint == "" {
				t.Error("there is neither content nor a hint")
			}
		})
	}
}

func TestDeadlineAndCancellationStopTheDownload(t *testing.T) {
	arrived, hungUp := make(chan bool, 1), make(chan bool, 1)
	url := newTestSite(t).add(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<p>A start")
		w.(http.Flusher).Flush()
		arrived <- true
		<-r.Context().Done()
		hungUp <- true
	})
	ctx, cancel := context.WithCancel(t.Context())
	go func() { <-arrived; cancel() }()
	expectFields(t, plainClient(t, Options{Timeout: time.Hour}).Fetch(ctx, Request{URL: url}), `"ok":false`)
	<-hungUp

	result := plainClient(t, Options{Timeout: 100 * time.Millisecond}).Fetch(t.Context(), Request{URL: url})
	expectFields(t, result,
		`"fetch_status":"timeout", "blocked_reason":"request_timeout", "retryable_error":true, "attempts":1, "content_markdown":""`)
}

func TestRateLimit(t *testing.T) {
	client := plainClient(t, Options{RateLimit: 2})
	page := newTestSite(t).add(serve(200, "ok"))
	results := client.FetchAll(t.Context(), []string{page, page, page}, Request{Caller: "a"})
	limited := slices.DeleteFunc(results, func(r Result) bool { return r.OK })
	if len(limited) != 1 || limited[0].RetryAfterSeconds == 0 {
		t.Fatalf("got %+v", limited)
	}
	expectFields(t, limited[0],
		`"fetch_status":"blocked", "blocked_reason":"rate_limited", "retryable_error":true, "security_blocked":false`)
	expectFields(t, client.Fetch(t.Context(), Request{URL: page, Caller: "b"}), `"ok":true`)
}

func TestBadRequestsNameTheArgument(t *testing.T) {
	client := plainClient(t, Options{})
	for name, request := range map[string]Request{
		"url": {}, "view": {URL: "site.test", View: "all"}, "max_tokens": {URL: "site.test", MaxTokens: -1},
		"offset":   {URL: "site.test", Offset: -1},
		"selector": {URL: "site.test", Selector: "p["}, "query": {URL: "site.test", Query: "a", View: ViewOutline},
		"caller_id": {URL: "site.test", Caller: strings.Repeat("a", 1000)},
	} {
		result := client.Fetch(t.Context(), request)
		expectFields(t, result, `"blocked_reason":"invalid_argument"`)
		expectText(t, result.Hint, name)
	}
}

func gzipped(text string) string {
	var packed strings.Builder
	packer := gzip.NewWriter(&packed)
	fmt.Fprint(packer, text)
	packer.Close()
	return packed.String()
}

func TestGzippedText(t *testing.T) {
	sitemap := "<urlset>" + strings.Repeat("<url><loc>https://site.test/</loc></url>", 50) + "</urlset>"
	packed := gzipped(sitemap)
	site, client := newTestSite(t), plainClient(t, Options{})
	file := serve(200, packed, "Content-Type: application/x-gzip")
	for _, url := range []string{
		site.at("/a.xml.gz", file),
		site.at("/b.xml.gz", serve(200, packed, "Content-Type: application/octet-stream")),
		site.at("/d.xml.gz", serve(200, packed, "Content-Type: text/xml")),
		site.at("/e.xml.gz", serve(200, sitemap, "Content-Type: text/xml")),
		site.at("/c.xml.gz", serve(200, packed, "Content-Type: application/gzip", "Content-Encoding: gzip")),
	} {
		if result := client.Fetch(t.Context(), Request{URL: url}); result.ContentMarkdown != sitemap {
			t.Errorf("%s: %s %.60q", url, result.BlockedReason, result.ContentMarkdown)
		}
	}
	expectFields(t, client.Fetch(t.Context(), Request{URL: site.at("/a.tar.gz", serve(200, gzipped("a\x00\x00\x00")))}),
		`"blocked_reason":"mime_not_allowed"`)
	expectFields(t, client.Fetch(t.Context(), Request{URL: site.at("/a.log.gz",
		serve(200, gzipped("a\n <b>"), "Content-Type: application/gzip"))}), `"content_markdown":"a\n \u003cb\u003e"`)
	expectText(t, client.Convert(t.Context(), strings.NewReader(gzipped(sitemap)), "", Request{}).ContentMarkdown, sitemap)
	strict := plainClient(t, Options{MaxDecompressedBytes: 1000})
	expectFields(t, strict.Fetch(t.Context(), Request{URL: site.url + "/a.xml.gz"}), `"blocked_reason":"decompressed_size_exceeded"`)
}

func TestSelectorThatMissesOnARefreshingPage(t *testing.T) {
	const page = `<meta http-equiv="refresh" content="0;url=/self"><p>One moment.`
	client := plainClient(t, Options{})
	request := Request{URL: newTestSite(t).at("/self", serve(200, page)), Selector: "table"}
	expectFields(t, client.Fetch(t.Context(), request), `"blocked_reason":"selector_not_found"`)
	expectFields(t, client.Convert(t.Context(), strings.NewReader(page), "text/html", request), `"blocked_reason":"selector_not_found"`)
}

func TestWrongCharsetIsNamed(t *testing.T) {
	client := plainClient(t, Options{})
	result := client.Fetch(t.Context(), Request{URL: newTestSite(t).add(serve(200, "caf\xe9", "Content-Type: text/csv"))})
	expectText(t, result.Hint, "charset")
	const page = "<h1>Menu</h1><p>caf\xe9"
	expectText(t, client.Convert(t.Context(), strings.NewReader(page), "text/html", Request{}).Hint, "--charset")
	expectText(t, client.Convert(t.Context(), strings.NewReader(page), "text/html", Request{Selector: "h1"}).Hint, "!charset")
}

func TestCredentials(t *testing.T) {
	const token = "s3cret/token+value"
	certificate := testkit.Certificate(t, time.Hour)
	var mu sync.Mutex
	var sentTo []string
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			mu.Lock()
			sentTo = append(sentTo, r.Host)
			mu.Unlock()
		}
		if next := r.FormValue("next"); next != "" {
			http.Redirect(w, r, next+"?echo="+url.QueryEscape(token), http.StatusFound)
		} else {
			fmt.Fprint(w, "You sent: ", r.Header.Get("Authorization"))
		}
	})
	secure := strings.Replace(testkit.SecureWeb(t, certificate, handler).URL, "127.0.0.2", "site.test", 1)
	otherPort := strings.Replace(testkit.SecureWeb(t, certificate, handler).URL, "127.0.0.2", "site.test", 1)
	plain := strings.Replace(testkit.Web(t, handler).URL, "127.0.0.2", "site.test", 1)
	host, headers := strings.TrimPrefix(secure, "https://"), map[string]string{"authorization": "Bearer " + token}
	client := plainClient(t, Options{
		ExtraRoots: testkit.PEM(certificate), Headers: map[string]map[string]string{host: headers, plain[len("http://"):]: headers},
	})

	for _, url := range []string{secure, secure + "?next=" + strings.Replace(secure, "site", "other", 1),
		secure + "?next=" + otherPort, plain} {
		result := client.Fetch(t.Context(), Request{URL: url})
		expectText(t, fmt.Sprint(result), "You sent:", "!s3cret")
	}
	if !slices.Equal(sentTo, []string{host, host, host}) {
		t.Errorf("credentials went to %v", sentTo)
	}
	unencrypted := plainClient(t, Options{Headers: map[string]map[string]string{plain: headers}})
	expectText(t, unencrypted.Fetch(t.Context(), Request{URL: plain}).ContentMarkdown, "You sent: Bearer REDACTEDXX")

	site := newTestSite(t)
	echo := site.at("/standard", serve(200, "<title>tok_ab&#43;cd9</title><p>The standard answer is tok_ab&#43;cd9."))
	result := plainClient(t,
		Options{Headers: map[string]map[string]string{site.url: {"Cookie": "theme=standard; " +
			"id=tok_ab+cd9"}}}).Fetch(t.Context(), Request{URL: echo})
	expectText(t, fmt.Sprint(result), "/standard", "The standard answer is REDACTED", "!cd9")
}

func TestRobots(t *testing.T) {
	const disallowed = `"blocked_reason":"robots_disallowed", "security_blocked":false, "retryable_error":false`
	canary := testkit.NewCanary(t)
	for _, c := range []struct {
		robots http.HandlerFunc
		want   string
	}{
		{serve(200, "User-agent: *\nAllow: /\n\nUser-agent: safefetch\nDisallow: /private"), disallowed},
		{serve(200, "User-agent: other\nDisallow: /"), `"ok":true`},
		{serve(403, ""), `"ok":true`},
		{serve(500, ""), disallowed},
		{serve(302, "", "Location: "+canary.URL), disallowed},
	} {
		site := newTestSite(t)
		robots, page := site.at("/robots.txt", c.robots), site.at("/private/page", serve(200, "ok"))
		expectFields(t, plainClient(t, Options{}).Fetch(t.Context(), Request{URL: page}), `"ok":true`)
		client := plainClient(t, Options{Robots: true})
		expectFields(t, client.Fetch(t.Context(), Request{URL: page}), c.want)
		expectFields(t, client.Fetch(t.Context(), Request{URL: site.add(serve(302, "", "Location: "+page))}), c.want)
		if c.want != disallowed && site.count(robots) != 1 || c.want == disallowed && site.count(page) != 1 {
			t.Errorf("robots.txt was asked for %d times, and the page %d", site.count(robots), site.count(page))
		}
	}
	if canary.Touches() > 0 {
		t.Error("the forbidden service was reached")
	}
}

func TestCheckOpensNoConnection(t *testing.T) {
	network := &testkit.Network{Answers: map[string][]string{"site.test": {"93.184.216.34"}, "inward.test": {"10.0.0.7"}}}
	client, err := newClient(Options{HTTPSProxy: "me:hunter2@proxy.test:3128"}, network)
	if err != nil {
		t.Fatal(err)
	}
	for url, want := range map[string]Verdict{
		"site.test":        {Allowed: true, URL: "https://site.test/", Proxy: "proxy.test:3128"},
		"http://site.test": {Allowed: true, URL: "http://site.test/"},
		"inward.test":      {URL: "https://inward.test/", Reason: "dns_ip_blocked"},
		"file:///":         {Reason: "invalid_scheme"},
	} {
		got := client.Check(t.Context(), url)
		if want.Hint = got.Hint; got != want || got.Hint == "" {
			t.Errorf("%s: got %+v", url, got)
		}
	}
	if dialed := network.Dialed(); len(dialed) > 0 {
		t.Errorf("dialed %v", dialed)
	}
}
