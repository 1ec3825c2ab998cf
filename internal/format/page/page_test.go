package page

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
)

const (
	here  = "https://harbour.example/tides/report"
	prose = "The harbour authority measured the tide every hour for a year, and the record shows that spring tides now reach " +
		"the lower quay about twice a month, which is far more often than the engineers had planned for. A second survey will " +
		"follow next autumn, once the new gauges have been calibrated and the council has met."
	app = `<script src="/app.js"></script>`
)

func convert(t testing.TB, src string, opts Options) Page {
	t.Helper()
	opts.URL = here
	page, err := Convert(context.Background(), []byte(src), opts)
	if err != nil {
		t.Fatalf("%.200s: %v", src, err)
	}
	return page
}

func reason(src string, opts Options) fault.Reason {
	page, err := Convert(context.Background(), []byte(src), opts)
	if err := cmp.Or(err, page.Miss); err != nil {
		return fault.From(err).Reason
	}
	return ""
}

func TestShells(t *testing.T) {
	for src, want := range map[string]bool{
		`<div id="root"></div>` + app: true,
		app:                           true,
		`<noscript>You need to enable JavaScript to run this app.</noscript><div id="app"><img src="logo.svg"></div>` + app: true,
		`<nav><a href="/">Home</a></nav><app-root>Loading…</app-root><footer>` + prose + `</footer>` + app:                  true,
		`<header>Harbour</header><main></main>` + app:                                                                       true,
		`<h1>Tides</h1><p>{{ level }}</p>` + app:                                                                            true,
		`<h1>Tides</h1><ul id="levels"></ul><script>levels.innerHTML = draw()</script>`:                                     true,

		``:                      false,
		`<div id="root"></div>`: false,
		`<h1>All systems normal</h1><p>No incidents today.</p><div id="chat"></div>` + app: false,
		`<div id="root"><h1>Tides</h1></div>` + app:                                        false,
		`<p>` + prose + `</p><div id="app"></div>` + app:                                   false,
		`<main><img src="chart.png" alt="Chart"></main>` + app:                             false,
		`<a href="a.txt">a.txt</a>` + app:                                                  false,
		`<script type="application/json">{}</script>`:                                      false,
	} {
		if got := convert(t, src, Options{}).Shell; got != want {
			t.Errorf("%.200s: shell is %t", src, got)
		}
	}
	if convert(t, `<h1>Tides</h1><div id="app"></div>`+app, Options{Rendered: true}).Shell {
		t.Error("a rendered page with text is a shell")
	}
}

func TestHiddenNotesAreKeptUnderEachOfTheirNames(t *testing.T) {
	for _, class := range []string{"footnote", "side-note", "inline-note", "noteref", "fnref"} {
		src := `<p>Tides rose<span class=` + class + `><sup>1</sup><span hidden>At the lower quay.</span></span> again.`
		if got := convert(t, src, Options{Full: true}).Document.Markdown; !strings.Contains(got, "At the lower quay.") {
			t.Errorf("%s: %q", class, got)
		}
	}
}

func TestStandIns(t *testing.T) {
	article := `<script type="application/ld+json">{"@type":"Article","articleBody":"` + prose + `\nLevels are < 4 m."}</script>`
	noscript := `<noscript><p>` + prose + `</p><p hidden>Loading</p></noscript>`
	const shell = `<div id="root">Loading...</div>` + app
	for _, src := range []string{article + shell, shell + noscript, noscript,
		`<h2>Harbour blog</h2><div itemprop=articleBody>` + noscript + `</div>` + app} {
		page := convert(t, src, Options{})
		if text := page.Document.Markdown; page.Shell || !strings.Contains(text, prose) || strings.Contains(text, "Loading") {
			t.Errorf("%.60s: shell is %t, with %q", src, page.Shell, text)
		}
	}
	if text := convert(t, article+noscript+"<p>All normal.</p>"+app, Options{Full: true}).Document.Markdown; strings.Contains(text, prose) {
		t.Error("a page with content of its own got a stand-in")
	}
	if text := convert(t, shell+noscript, Options{Rendered: true}).Document.Markdown; strings.Contains(text, prose) {
		t.Error("a rendered page showed its noscript")
	}
	if text := convert(t, `<frameset><frame src="menu.html"></frameset>`, Options{}).Document.Markdown; !strings.Contains(text,
		"menu.html") {
		t.Errorf("a frameset does not name its frames: %q", text)
	}
}

var walls = []string{
	`<title>Attention Required! | Cloudflare</title><h1>Sorry, you have been blocked</h1><p>You are unable to access harbour.example`,
	`<title>Just a moment...</title><noscript>Enable JavaScript</noscript><script>window._cf_chl_opt={}</script>`,
	`<title>Just a moment...</title><h1>harbour.example</h1><p>Verifying you are human. This may take a few seconds.`,
	`<title>Attention Required! | Cloudflare</title><h1>Sorry, you have been blocked</h1><p>This website is using a security service to protect itself from online attacks.`,
	`<title>Access Denied</title><h1>Access Denied</h1>You don't have permission to access this.<p>Reference&#32;&#35;18.1`,
	`<p>Please enable JS and disable any ad blocker</p><script src="https://ct.captcha-delivery.com/c.js"></script>`,
	`<title>Access to this page has been denied</title><div id="px-captcha"></div>`,
	`<iframe src="/_Incapsula_Resource?x=1">Request unsuccessful.</iframe>`,
	`<script src="/_Incapsula_Resource?x=1"></script>`,
	`<script>window.gokuProps={}</script><div id="challenge-container"></div>`,
	`<title>Making sure you&#39;re not a bot!</title><script id="anubis_challenge" type="application/json">{}</script><p>Loading...`,
	`<form id="captcha-form"><div class="g-recaptcha"></div></form>Our systems have detected unusual traffic from your computer network.`,
	`<h4>Enter the characters you see below</h4><form action="/errors/validateCaptcha"><input></form>`,
}

func TestWalls(t *testing.T) {
	for _, src := range walls {
		if reason(src, Options{}) != fault.BotChallenge || !IsWall(t.Context(), []byte(src)) {
			t.Errorf("missed: %s", src)
		}
	}
	for _, src := range []string{
		`<title>403 Forbidden</title><h1>Forbidden</h1><p>You don't have permission to access this resource.`,
		`<title>Access Denied</title><p>Sign in first.`,
		`<title>Too Many Requests</title><p>Slow down.`,
		`<title>Maintenance</title><p>Back soon.<script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>`,
		`<div id="root"></div><p>Hello<script src="https://x.token.awswaf.com/challenge.js"></script>`,
	} {
		if reason(src, Options{}) != "" || IsWall(t.Context(), []byte(src)) {
			t.Errorf("taken for a wall: %s", src)
		}
	}
	for _, src := range []string{
		`<title>Why sites say "Just a moment"</title><p>They ask you to verify you are human, and set <code>_cf_chl_opt</code>.`,
		`<title>CAPTCHA</title><article><p>A test that asks you to verify you are human.</article>`,
		`<h1>Contact</h1><form><textarea></textarea><div class="g-recaptcha"></div>Please verify you are human.</form>`,
		`<title>Just a moment...</title><p>Checking your browser ` + strings.Repeat(prose, 10),
	} {
		if got := reason(src, Options{}); got != "" {
			t.Errorf("%.200s: %s", src, got)
		}
	}
}

func TestRefresh(t *testing.T) {
	refresh := func(content string) string { return `<meta http-equiv="Refresh" content="` + content + `">` }
	const next = "https://harbour.example/tides/next"
	long := "<p>" + strings.Repeat(prose, 3)
	for src, want := range map[string]string{
		refresh("0;url=next"):                                       next,
		refresh(" 0.5 , URL = 'next' "):                             next,
		refresh("0 next") + long:                                    next,
		refresh("5; url=next") + "We have moved.":                   next,
		`<base href="/v2/">` + refresh("0;url=a"):                   "https://harbour.example/v2/a",
		"<noscript>" + refresh("0;url=next") + "</noscript>" + app:  next,
		"<noscript>" + refresh("0;url=next") + "</noscript>" + long: "",
		refresh("5; url=next") + long:                               "",
		refresh("300; url=next"):                                    "",
		refresh("0"):                                                "",
		refresh("0;url=report#top"):                                 "https://harbour.example/tides/report#top",
		refresh("0;url=report") + long:                              "",
		refresh("0;url=javascript:go()"):                            "",
		refresh("0;url=//me:pw@harbour.example/a@b"):                "https://me:pw@harbour.example/a@b",
		refresh("0;url=/a//b@c"):                                    "https://harbour.example/a//b@c",
		refresh("soon;url=next"):                                    "",
	} {
		if got := convert(t, src, Options{}).Refresh; got != want {
			t.Errorf("%.120s: got %q, want %q", src, got, want)
		}
	}
}

func TestSelector(t *testing.T) {
	const src = `<nav>menu</nav><div class="a">one <b hidden>no</b><span class="a">two</span></div><p hidden>no</p><p data-k="v">three</p>`
	for selector, want := range map[string]string{
		".a": "one two", "[data-k=v], nav": "menu three", "p:nth-of-type(2)": "three", "html": "menu one two three", " BODY > nav ": "menu",
	} {
		text := convert(t, src, Options{Selector: selector}).Document.Markdown
		if got := strings.Join(strings.Fields(text), " "); got != want {
			t.Errorf("%s: got %q, want %q", selector, got, want)
		}
	}
	for selector, want := range map[string]fault.Reason{
		"#absent": fault.SelectorNotFound, "[hidden]": fault.SelectorNotFound, "head": fault.SelectorNotFound,
		"p[": fault.InvalidArgument, strings.Repeat("p,", 2000) + "p": fault.InvalidArgument,
	} {
		if got := reason(src, Options{Selector: selector}); got != want ||
			(CheckSelector(selector) != nil) != (want == fault.InvalidArgument) {
			t.Errorf("%.20s: got %q, want %q", selector, got, want)
		}
	}
	if page := convert(t, `<div id="root"></div>`+app, Options{Selector: "table"}); !page.Shell {
		t.Error("a shell in which nothing matches yet is not flagged")
	}
}

func TestCostlySelectorStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, err := Convert(ctx, []byte(strings.Repeat("<p>x", 50000)), Options{Selector: "p:has(~ h1 ~ p)"})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDocumentOutlivesItsSource(t *testing.T) {
	first := convert(t, `<title>First</title><meta name=author content=Ada><h2 id=one>`+prose, Options{}).Document
	convert(t, strings.Repeat("x", 1000), Options{})
	if first.Title != "First" || first.Author != "Ada" || !strings.Contains(first.Markdown, prose) || len(first.Anchors) != 1 ||
		first.Anchors[0].ID != "one" {
		t.Errorf("got %+v", first)
	}
}

func TestTitleIsOneShortVisibleLine(t *testing.T) {
	doc := convert(t, "<title>a\U000e0041\n"+strings.Repeat("é", 600)+"</title>"+prose, Options{}).Document
	if want := "a " + strings.Repeat("é", 498); doc.Title != want {
		t.Errorf("got %q", doc.Title)
	}
}

func TestFragment(t *testing.T) {
	w := document.NewWriter()
	if err := (&Fragments{Links: true}).Write(t.Context(), w,
		`See <a href="levels">the levels</a>.<p hidden>no</p><script>no</script>`, here); err != nil {
		t.Fatal(err)
	}
	doc, err := w.Document()
	if want := "See [the levels](https://harbour.example/tides/levels)."; err != nil || strings.TrimSpace(doc.Markdown) != want {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func FuzzConvert(f *testing.F) {
	for _, src := range walls {
		f.Add(src, "")
	}
	f.Add(`<meta http-equiv=refresh content="0;url=a"><noscript><p>a</noscript><table><td>b`+app, "td, p")
	f.Fuzz(func(t *testing.T, src, selector string) {
		if !utf8.ValidString(src) {
			t.Skip()
		}
		opts := Options{URL: here, Selector: selector, Links: true}
		page, err := Convert(context.Background(), []byte(src), opts)
		if err != nil {
			if fault.From(err).Reason == fault.Internal {
				t.Fatal(err)
			}
			return
		}
		doc := page.Document
		if !utf8.ValidString(doc.Markdown) || utf8.RuneCountInString(doc.Title) > 500 || strings.ContainsAny(doc.Title+doc.Author, "\r\n") {
			t.Errorf("got %+v", doc)
		}
		opts.Full = true
		if full := convert(t, src, opts).Document; doc.Markdown == "" && full.Markdown != "" {
			t.Errorf("the main view lost all of %q", full.Markdown)
		}
	})
}

func TestBaseAtAnOddAddress(t *testing.T) {
	for _, url := range []string{"https://harbour.example/sale/100%", "https://harbour.example/a b/%zz?q=%"} {
		src := `<base href="/docs/"><meta http-equiv=refresh content="0;url=moved"><a href="next">Next report</a>`
		page, err := Convert(t.Context(), []byte(src), Options{URL: url, Links: true, Full: true})
		if err != nil || !strings.Contains(page.Document.Markdown, "(https://harbour.example/docs/next)") ||
			page.Refresh != "https://harbour.example/docs/moved" {
			t.Errorf("%s: got %+v, %v", url, page, err)
		}
	}
}
