package safefetch

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
)

// appWith is an empty shell that runs script.
func appWith(script string) http.HandlerFunc {
	return serve(200, `<!doctype html><title>App</title><div id="root"></div><script>`+script+`</script>`)
}

// drawing is a script that fills a shell with an article.
func drawing(inner string) string {
	markup, _ := json.Marshal("<article><h1>Ferry times</h1><p>" + prose + "</p>" + inner + "<p>" +
		strings.ToUpper(prose) + "</p></article>")
	return "root.innerHTML = " + string(markup) + ";"
}

func renderingClient(t *testing.T, options Options) *Client {
	t.Helper()
	options.AllowCIDRs = []string{testkit.WebCIDR}
	if options.Browser == "" {
		options.Browser = testkit.Program(t, "chromium-headless-shell")
	}
	client, err := newClient(options, &testkit.Network{Answers: map[string][]string{"inward.test": {"127.0.0.1"}}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	return client
}

func TestRendering(t *testing.T) {
	site, client, canary := newTestSite(t), renderingClient(t, Options{}), testkit.NewCanary(t)
	fallBack := func(page http.HandlerFunc) Result { return client.Fetch(t.Context(), Request{URL: site.add(page)}) }
	render := func(page http.HandlerFunc) Result {
		return client.Fetch(t.Context(), Request{URL: site.add(page), Render: RenderAlways})
	}
	goTo := func(url string) string { return fmt.Sprintf("location = %q;", url) }
	const rendered = `"ok":true, "render_mode":"playwright", "shell_only":false, `

	t.Run("a shell is downloaded once", func(t *testing.T) {
		url := site.add(appWith(drawing(`<p><a href="next">The next page</a> has the winter times for both of the islands.</p>`) +
			`history.pushState(0, '', '/times/summer')`))
		result := client.Fetch(t.Context(), Request{URL: url})
		expectFields(t, result,
			rendered+fmt.Sprintf(`"fallback_used":true, "js_required":true, "redirects":0, "final_url":"%s/times/summer"`, site.url))
		expectText(t, result.ContentMarkdown, prose, site.url+"/times/next")
		if n := site.count(url); n != 1 {
			t.Errorf("it was downloaded %d times", n)
		}
	})
	t.Run("what is not a shell is not rendered", func(t *testing.T) {
		for _, page := range []http.HandlerFunc{serve(200, "<p>Closed today."),
			serve(200, "{}", "Content-Type: application/json"), serve(404, `<div id="root"></div><script src="/app.js"></script>`)} {
			expectFields(t, fallBack(page), `"render_mode":"httpx", "fallback_used":false`)
		}
	})
	t.Run("a failed fallback gives the shell", func(t *testing.T) {
		for script, hint := range map[string]string{"void 0": "added nothing", goTo(canary.URL): "redirect_ip_blocked"} {
			result := fallBack(appWith(script))
			expectFields(t, result, `"ok":true, "render_mode":"httpx", "shell_only":true, "js_required":true, "fallback_used":false`)
			expectText(t, result.Hint, hint)
		}
	})
	t.Run("the selector applies to the rendered page", func(t *testing.T) {
		url := site.add(appWith(drawing("")))
		expectFields(t, client.Fetch(t.Context(), Request{URL: url, Selector: "h1"}), rendered+`"fallback_used":true`)
		expectFields(t, client.Fetch(t.Context(), Request{URL: url, Selector: "table"}),
			`"ok":false, "blocked_reason":"selector_not_found"`)
	})
	t.Run("navigation is a redirect", func(t *testing.T) {
		last := site.add(serve(200, articleWith("")))
		expectFields(t, render(appWith(goTo(site.add(serve(302, "", "Location: "+last))))),
			rendered+fmt.Sprintf(`"redirects":2, "final_url":%q`, last))
		for url, want := range map[string]string{
			canary.URL: `"redirect_ip_blocked"`,
			site.add(serve(302, "", "Location: "+canary.URL)):                   `"redirect_ip_blocked"`,
			fmt.Sprintf("http://inward.test:%d/", canary.Port):                  `"redirect_dns_ip_blocked"`,
			site.add(serve(404, "")):                                            `"http_404", "status_code":404`,
			site.add(serve(200, "PK\x03\x04", "Content-Type: application/zip")): `"mime_not_allowed"`,
		} {
			expectFields(t, render(appWith(goTo(url))), `"ok":false, "blocked_reason":`+want)
		}
	})
	t.Run("a file is read only if the page has nothing else", func(t *testing.T) {
		file := site.add(serve(200, "Sailings are at seven.", "Content-Type: text/plain"))
		result := render(appWith(goTo(file)))
		expectFields(t, result, fmt.Sprintf(`"ok":true, "content_type":"text/plain", "final_url":%q`, file))
		expectText(t, result.ContentMarkdown, "Sailings are at seven.")
		for _, url := range []string{file, site.add(serve(204, "")), site.add(serve(200, "PK\x03\x04", "Content-Type: application/zip"))} {
			result = render(appWith(drawing("") + goTo(url)))
			expectFields(t, result, rendered+`"redirects":0, "status_code":200, "content_type":"text/html; charset=utf-8"`)
			expectText(t, result.ContentMarkdown, prose)
		}
	})
	t.Run("an unfinished page says so", func(t *testing.T) {
		endless := site.add(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
		expectText(t, fallBack(appWith(drawing("")+"fetch('"+endless+"')")).Hint, "may be missing")
		expectFields(t, fallBack(appWith(drawing(""))), rendered+`"hint":""`)
	})
	t.Run("charsets", func(t *testing.T) {
		script := site.add(serve(200, drawing("")+"root.querySelector('p').append('\x92\xaa')", "Content-Type: text/javascript"))
		legacy := serve(200, `<meta charset=shift_jis><div id="root"></div><script src="`+script+`"></script>`, "Content-Type: text/html")
		undeclared := serve(200, articleWith("<p>潮"+prose), "Content-Type: text/html")
		for _, page := range []http.HandlerFunc{legacy, undeclared, appWith(goTo(site.add(undeclared)))} {
			expectText(t, render(page).ContentMarkdown, "潮")
		}
	})
	t.Run("cookies from the way there", func(t *testing.T) {
		app := site.add(appWith(drawing("") + `root.querySelector('p').append(document.cookie)`))
		expectText(t, fallBack(serve(302, "", "Location: "+app, "Set-Cookie: consent=given")).ContentMarkdown, "consent=given")
	})
	t.Run("hidden text is counted and tabs are kept", func(t *testing.T) {
		result := render(appWith(drawing(`<style>.q{display:none}</style><p class=q>Unseen</p>` +
			`<div class=q role=tabpanel><p>The second tab lists the sailings that run only on public holidays.</p></div>`)))
		expectFields(t, result, `"hidden_chars":6`)
		expectText(t, result.ContentMarkdown, "!Unseen", "second tab")
	})
	if canary.Touches() > 0 {
		t.Error("the canary was reached")
	}
}

func TestRenderingWithoutABrowser(t *testing.T) {
	url := newTestSite(t).add(appWith(drawing("")))
	for _, setting := range []string{BrowserOff, filepath.Join(t.TempDir(), "absent")} {
		client := renderingClient(t, Options{Browser: setting})
		result := client.Fetch(t.Context(), Request{URL: url})
		expectFields(t, result, `"ok":true, "shell_only":true, "js_required":true`)
		expectText(t, result.Hint, "chromium-headless-shell")
		expectFields(t, client.Fetch(t.Context(), Request{URL: url, Render: RenderAlways}), `"blocked_reason":"playwright_not_installed"`)
	}
}

func TestSubresourcesObeyTheSizeLimit(t *testing.T) {
	site := newTestSite(t)
	large := site.add(serve(200, strings.Repeat("x", 1<<20)))
	url := site.add(appWith(`fetch('` + large + `').catch(() => {` + drawing("") + `})`))
	result := renderingClient(t, Options{MaxDecompressedBytes: 64 << 10}).Fetch(t.Context(), Request{URL: url})
	expectText(t, result.ContentMarkdown, prose)
}

func TestOnlyASiteItselfUsesItsCredentials(t *testing.T) {
	trusted, other := newTestSite(t), newTestSite(t)
	var sent sync.Map
	watched := func(path string) string {
		return trusted.at(path, func(w http.ResponseWriter, r *http.Request) {
			sent.Store(path, r.Header.Get("X-Key") != "")
			serve(200, articleWith(""))(w, r)
		})
	}
	get := func(url string) string { return fmt.Sprintf("await fetch(%q, {mode: 'no-cors'});", url) }
	client := renderingClient(t, Options{Headers: map[string]map[string]string{trusted.url: {"X-Key": "a-secret-value"}}})
	for _, url := range []string{
		trusted.add(appWith("(async () => {" + get(watched("/own")) +
			get(other.add(serve(302, "", "Location: "+watched("/bounced")))) + drawing("") + "})()")),
		other.add(appWith("(async () => {" + get(watched("/foreign")) + "location = '" + watched("/led") + "'})()")),
	} {
		expectFields(t, client.Fetch(t.Context(), Request{URL: url, Render: RenderAlways}), `"ok":true`)
	}
	for path, want := range map[string]bool{"/own": true, "/bounced": false, "/foreign": false, "/led": false} {
		if got, _ := sent.Load(path); got != want {
			t.Errorf("%s: credentials sent = %v", path, got)
		}
	}
}

func TestPublicPageCannotUseTheOperatorsExemptions(t *testing.T) {
	intranet := newTestSite(t)
	admin := intranet.add(serve(200, "done"))
	page := appWith(fmt.Sprintf("fetch(%q, {method: 'POST', mode: 'no-cors'}).catch(() => {}).then(() => {%s})", admin, drawing("")))
	client, err := newClient(
		Options{AllowCIDRs: []string{testkit.WebCIDR}, Browser: testkit.Program(t, "chromium-headless-shell")},
		&testkit.Network{Answers: map[string][]string{"site.test": {"93.184.216.34"}}, InMemory: page},
	)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	// The intranet's own page goes first, which also leaves a connection open.
	for _, url := range []string{intranet.add(page), "http://site.test/", intranet.add(appWith("location = 'http://site.test/'"))} {
		expectText(t, client.Fetch(t.Context(), Request{URL: url}).ContentMarkdown, prose)
		if intranet.count(admin) != 1 {
			t.Fatalf("after %s, the intranet has had %d requests", url, intranet.count(admin))
		}
	}
}

func TestRenderedControlsAndMarksAreReadOnlyIfTheyShow(t *testing.T) {
	const dot = `<span class="dot red" style="display:inline-block;width:9px;height:9px;background:red;%s" title="%s"></span>`
	inner := `<style>.off { visibility: hidden } .far { position: absolute; left: -9999px } .white { color: #fff }</style>` +
		`<p>Tickets <input id=count type=number value=1> <input class=off value=SECRET1> <input class=far value=SECRET2>` +
		`<input class=white value=SECRET3></p><ul><li>API ` + fmt.Sprintf(dot, "", "Major outage") +
		`<li>Web ` + fmt.Sprintf(dot, "visibility:hidden", "SECRET4") + `</ul><p class=gone>Free parking</p>`
	script := drawing(inner) + `count.value = 2; document.styleSheets[0].insertRule('.gone { text-decoration: line-through }')`
	result := renderingClient(t, Options{}).Fetch(t.Context(), Request{URL: newTestSite(t).add(appWith(script)), View: ViewFull})
	expectText(t, result.ContentMarkdown, "Tickets 2", "API (Major outage)", "~~Free parking~~", "!SECRET")
}
