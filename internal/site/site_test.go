package site

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/flight"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

const (
	origin = "https://harbour.example"
	filler = "<p>The harbour authority measured the tide every hour for a year, and the record shows that spring tides reach the quay.</p>"
	fact   = "Herons nest behind the third sluice."
	herons = "where do herons nest"
)

func htmlPage(ctx context.Context, target policy.Target, body []byte) (*Page, error) {
	converted, err := page.Convert(ctx, body, page.Options{URL: target.String(), Links: true, Whole: true})
	if err != nil {
		return nil, err
	}
	return NewPage(ctx, target, converted.Document, body), nil
}

func article(title, inner string) string {
	return "<title>" + title + "</title><main><h1>" + title + "</h1>" + filler + inner + "</main>"
}

// fakeSite is a Reader of texts by path.
type fakeSite struct {
	texts    map[string]string
	sitemaps []string
	// before, if set, runs in each request, and may fail it.
	before func(ctx context.Context, path string) error

	mu               sync.Mutex
	asked            []string
	open, mostAtOnce int
}

// manual has a home page at /docs/ with 40 stations and whatever else is given, and the fact at /docs/p7.html.
func manual(home string) *fakeSite {
	s := &fakeSite{texts: map[string]string{"/docs/p7.html": article("Wildlife", `<h2 id="birds">Birds</h2><p>`+fact+"</p>")}}
	var links strings.Builder
	for n := range 40 {
		fmt.Fprintf(&links, `<li><a href="s%d.html">Station %d</a>`, n, n)
		s.texts[fmt.Sprintf("/docs/s%d.html", n)] = article(fmt.Sprint("Station ", n), "")
	}
	s.texts["/docs/"] = article("Harbour", "<ul>"+links.String()+"</ul>"+home)
	return s
}

func (s *fakeSite) File(ctx context.Context, target policy.Target, _ func(policy.Target) bool) (string, error) {
	s.mu.Lock()
	s.asked, s.open, s.mostAtOnce = append(s.asked, strings.TrimPrefix(target.String(), origin)), s.open+1, max(s.mostAtOnce, s.open+1)
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.open--
	}()
	if s.before != nil {
		if err := s.before(ctx, target.Path); err != nil {
			return "", err
		}
	}
	if text, found := s.texts[target.Path]; found {
		return text, nil
	}
	return "", fault.HTTP(404)
}

func (s *fakeSite) Page(ctx context.Context, target policy.Target, follow func(policy.Target) bool) (*Page, error) {
	text, err := s.File(ctx, target, follow)
	if err != nil {
		return nil, err
	}
	return htmlPage(ctx, target, []byte(text))
}

func (s *fakeSite) Sitemaps(context.Context, policy.Target) []string { return s.sitemaps }

func (s *fakeSite) search(t *testing.T, path string, r Request) excerpt.Excerpt {
	t.Helper()
	r.Start, _ = policy.Parse(origin + path)
	r.Deadline = time.Now().Add(20 * time.Second)
	if r.MaxPages == 0 {
		r.MaxPages = DefaultPages
	}
	found, err := Search(t.Context(), s, r)
	if err != nil {
		t.Fatal(err)
	}
	return found.Answer(t.Context(), r.MaxTokens)
}

// expect checks that text holds each part, and lacks each that starts with "!".
func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, isNegated := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == isNegated {
			t.Errorf("%q does not hold of %.600q", part, text)
		}
	}
}

func TestWhatLeadsToAPage(t *testing.T) {
	const (
		mkdocs = `{"config":{},"docs":[{"location":"s1.html","title":"One","text":"tide"},` +
			`{"location":"p7.html#birds","title":"Birds","text":"heron"}]}`
		mdBook = `{"doc_urls":["s1.html","p7.html#birds"],"index":{"documentStore":{"docs":{"0":{"body":"tide"},"1":{"body":"it's ` +
			`a \"heron\""}}}}}`
		material = `<script id="__config" type="application/json">{"features": [], "base": "."}</script>`
	)
	quoted := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(mdBook)
	for name, c := range map[string]struct{ home, path, text string }{
		"a link's text":    {home: `<a href="p7.html">Heron</a>`},
		"its line":         {home: `<table><tr><th>Page<th>About<tr><td><a href="p7.html">7</a><td>Of herons</table>`},
		"its definition":   {home: `<dl><dt><a href="p7.html">7</a><dd>Of herons</dl>`},
		"what it is under": {home: `<ul><li>Herons<ul><li><a href="p7.html">7</a></ul></ul>`},
		"another scheme":   {home: `<a href="http://www.harbour.example/docs/p7.html">Heron</a>`},
		"an index page":    {`<a href="az.html">Keyword index</a>`, "/docs/az.html", article("Index", `<a href="p7.html">heron</a>`)},
		"llms.txt":         {"", "/llms.txt", "# Harbour\n\n- [Wildlife](docs/p7.html): herons and otters\n"},
		"Sphinx": {`<script src="_static/documentation_options.js?v=1"></script>`, "/docs/searchindex.js",
			`Search.setIndex({"docnames":["s1","p7"],"titles":["One","<i>W</i>"],"terms":{"heron":1,"tide":[0,1]}})`},
		"old Sphinx": {`<script src="./_static/doctools.js"></script>`, "/docs/searchindex.js",
			`Search.setIndex({docnames:["s1","p7"],terms:{heron:[1]},titles:["One","W"]})`},
		"Doxygen's tree": {`<script src="navtreedata.js"></script>`, "/docs/navtreedata.js",
			`var NAVTREE = [ [ "One", "s1.html", [ [ "Herons", "p7.html", null ] ] ] ];`},
		"Doxygen's menu": {`<script src="menudata.js"></script>`, "/docs/menudata.js",
			`var menudata={children:[{text:"Herons",url:"p7.html"}]}`},
		"MkDocs":              {`<script src="search/main.js"></script>`, "/docs/search/search_index.json", mkdocs},
		"Material for MkDocs": {material, "/docs/search/search_index.json", mkdocs},
		"Documenter":          {`<script>documenterBaseURL="."</script>`, "/docs/search_index.js", "var documenterSearchIndex = " + mkdocs},
		"mdBook": {`<script>var path_to_root = "";</script>`, "/docs/searchindex.js",
			"Object.assign(window.search, " + mdBook + ");"},
		"newer mdBook": {`<script>const path_to_root = ""; window.path_to_searchindex_js = "i-1f.js";</script>`,
			"/docs/i-1f.js", "window.search = Object.assign(window.search, JSON.parse('" + quoted + "'));"},
	} {
		t.Run(name, func(t *testing.T) {
			s := manual(c.home)
			s.texts[c.path] = c.text
			got := s.search(t, "/docs/", Request{Query: herons}).Markdown
			if !strings.HasPrefix(got, "# Wildlife\n\n## Birds ("+origin+"/docs/p7.html#birds)\n\n"+fact) || len(s.asked) > 10 {
				t.Errorf("got %q after %q", got, s.asked)
			}
		})
	}
}

func TestRecurringHeadingNamesItsSection(t *testing.T) {
	s := manual(`<a href="p7.html">Heron</a>`)
	s.texts["/docs/p7.html"] = "<h1>Wildlife</h1><h2>Otters</h2><h3>Notes</h3><p>" + filler + "<h2>Birds</h2><h3 id=n>Notes</h3><p>" + fact
	if got := s.search(t, "/docs/", Request{Query: herons}).Markdown; !strings.Contains(got,
		"## Birds › Notes ("+origin+"/docs/p7.html#n)") {
		t.Errorf("got %q", got)
	}
}

func TestSitemaps(t *testing.T) {
	const url = origin + "/docs/herons?a=1&b=2"
	escaped := strings.ReplaceAll(url, "&", "&amp;")
	for _, sitemap := range []string{
		`<?xml version="1.0" encoding="ISO-8859-1"?><urlset><url><loc>` + "\n" + escaped + ` </loc></url></urlset>`,
		`<s:urlset><s:url><s:loc><![CDATA[` + url + `]]></s:loc></s:url><cut`,
		url + "\r\n",
	} {
		s := manual("")
		s.sitemaps = []string{"https://elsewhere.example/maps.xml", "/maps.xml"}
		s.texts["/maps.xml"] = "<sitemapindex><sitemap><loc>" + origin + "/map-docs.xml</loc></sitemap></sitemapindex>"
		s.texts["/map-docs.xml"], s.texts["/docs/herons?a=1&b=2"] = sitemap, s.texts["/docs/p7.html"]
		expect(t, s.search(t, "/docs/", Request{Query: herons}).Markdown, fact)
		expect(t, strings.Join(s.asked, " "), "!elsewhere")
	}
}

func TestWhatIsNeverAskedFor(t *testing.T) {
	var links strings.Builder
	for _, href := range []string{
		"https://other.example/docs/x", "https://harbour.example.evil.example/docs/x", "https://harbour.example:8443/docs/x",
		"/blog/x", "/docs-old/x",
		"/docs/../x", "/docs/..%2Fx", "/docs/%2e%2e/x", "logout", "users/sign_out", "log-out.php", "w?action=delete", "w?do=logout",
		"events?month=4",
		"calendar/2031/04", "x.png", "x.tar.gz", "index.html", "./?utm_source=x", "/docs", "#top",
	} {
		fmt.Fprintf(&links, `<li><a href="%s">Heron</a>`, href)
	}
	s := &fakeSite{texts: map[string]string{"/docs/": article("Harbour", links.String()+`<a href="bye">Sign out</a>`)}}
	s.search(t, "/docs/", Request{Query: herons})
	slices.Sort(s.asked)
	if want := []string{"/docs/", "/docs/llms.txt", "/docs/sitemap.xml", "/llms.txt", "/sitemap.xml"}; !slices.Equal(s.asked, want) {
		t.Errorf("asked for %q", s.asked)
	}
}

func TestScope(t *testing.T) {
	for _, c := range []struct{ asked, reached, link, want string }{
		{"/docs", "/docs", "/docs/a", "/docs/"}, {"/docs", "/docs/en/", "/", "/docs/"}, {"/docs/a.html", "/docs/a.html", "/", "/docs/"},
		{"/docs/intro", "/docs/intro", "/docs/a", "/docs/"}, {"/docs/intro/", "/docs/intro/", "/docs/a", "/docs/intro/"},
		{"/old/", "/new/v2/start", "/", "/new/v2/"}, {"/3.11?x=/y/", "/3.11", "/3.11/a", "/3.11/"},
	} {
		asked, _ := policy.Parse(origin + c.asked)
		reached, _ := policy.Parse(origin + c.reached)
		if got := newScope(asked, &Page{url: reached, links: []link{{url: origin + c.link}}}).folder; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestLimitsEndASearchAndAreNamed(t *testing.T) {
	s := manual("")
	e := s.search(t, "/docs/", Request{Query: "kingfisher", MaxPages: 10})
	expect(t, e.Hint, "Read 10 of the 41 pages", "stopped at max_pages", "nothing in them matches")

	s = &fakeSite{texts: map[string]string{}}
	for n := range 100 {
		s.texts[fmt.Sprint("/days?d=", n)] = article("Day", fmt.Sprintf(`<a href="?d=%d">Heron %[1]d</a>`, n+1))
	}
	expect(t, s.search(t, "/days?d=0", Request{Query: "heron kingfisher"}).Hint, "Read 9 of", "!stopped")
}

func TestSlowPagesAndTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := manual(`<a href="stuck">Heron nests</a> <a href="next">Heron</a>`)
		s.texts["/docs/next"] = article("Next", `<a href="p7.html">Heron</a>`)
		s.before = func(ctx context.Context, path string) error {
			_ = flight.Sleep(ctx, time.Second)
			if path == "/docs/stuck" {
				<-ctx.Done()
			}
			return ctx.Err()
		}
		e := s.search(t, "/docs/", Request{Query: herons + " and kingfishers"})
		expect(t, e.Markdown+e.Hint, fact, "stopped at the deadline")
		if s.mostAtOnce != atOnce || s.open != 0 {
			t.Errorf("%d requests were made at once, and %d are still open", s.mostAtOnce, s.open)
		}
	})
}

func TestBacksOff(t *testing.T) {
	for _, c := range []struct {
		refusals   int
		retryAfter time.Duration
		want       string
	}{{1, 3 * time.Second, fact}, {1, time.Minute, "fewer requests"}, {100, 0, "fewer requests"}} {
		synctest.Test(t, func(t *testing.T) {
			s := manual(`<a href="p7.html">Heron</a>`)
			var refusedAt []time.Time
			s.before = func(ctx context.Context, path string) error {
				started := time.Now()
				_ = flight.Sleep(ctx, time.Millisecond)
				s.mu.Lock()
				defer s.mu.Unlock()
				if n := len(refusedAt); n > 0 && started.After(refusedAt[0].Add(-time.Millisecond)) {
					if started.Sub(refusedAt[n-1]) < max(c.retryAfter, firstPause) || s.open > 1 {
						t.Errorf("%s came %v after a refusal, as one of %d", path, started.Sub(refusedAt[n-1]), s.open)
					}
				}
				if path != "/docs/p7.html" || len(refusedAt) == c.refusals {
					return nil
				}
				refusal := fault.HTTP(429)
				refusal.RetryAfter, refusedAt = c.retryAfter, append(refusedAt, time.Now())
				return refusal
			}
			e := s.search(t, "/docs/", Request{Query: herons})
			expect(t, e.Markdown+e.Hint, c.want)
			if len(refusedAt) > mostPauses+1 {
				t.Errorf("it was refused %d times", len(refusedAt))
			}
		})
	}
}

func TestAddressLeadsBackToItsPassage(t *testing.T) {
	long := strings.Repeat(filler, 80)
	for _, inner := range []string{
		`<h2 id="a (b)%">Birds</h2><p>` + fact, `<h2>Birds, well-known</h2><p>` + fact,
		`<h2 id="far">Birds</h2>` + long + "<ol><li>" + fact,
		long + `<dl><dt id="term">Birds<dd>` + fact,
	} {
		s := &fakeSite{texts: map[string]string{"/p": article("Wildlife", long+inner)}}
		_, address, _ := strings.Cut(s.search(t, "/p", Request{Query: herons}).Markdown, "("+origin+"/p#")
		fragment, _, _ := strings.Cut(address, ")")
		converted, err := page.Convert(t.Context(), []byte(s.texts["/p"]), page.Options{Full: true})
		if err != nil {
			t.Fatal(err)
		}
		there, _ := excerpt.NewSource(converted.Document).Select(t.Context(), excerpt.Request{Fragment: fragment, MaxTokens: 3000})
		if !strings.Contains(there.Markdown, fact) || !strings.Contains(there.Hint, "starts at the URL's fragment") {
			t.Errorf("#%s: %s", fragment, there.Hint)
		}
	}
}

func TestAnswersKeepToTheirBudget(t *testing.T) {
	s := manual(`<a href="p7.html">[Heron] *x*</a>`)
	for _, query := range []string{"station tide", ""} {
		for budget := 1; budget < 2000; budget *= 3 {
			if e := s.search(t, "/docs/", Request{Query: query, MaxTokens: budget, MaxPages: 5}); tokens.Count(e.Markdown) > budget {
				t.Errorf("a budget of %d gave %q", budget, e.Markdown)
			}
		}
	}
}

func TestMap(t *testing.T) {
	s := manual(`<a href="p7.html">[Heron] *x*</a>`)
	s.texts["/docs/llms.txt"] = "- [A](api/a)\n- [B](api/b)\n- [Blog](/blog/)\n"
	expect(t, s.search(t, "/docs/", Request{}).Markdown,
		"- [Harbour]("+origin+"/docs/)\n- [Station 0](", `- [\[Heron\] \*x\*](`+origin+"/docs/p7.html)",
		"[B]("+origin+"/docs/api/b)", "!Blog", "!tide")
	expect(t, strings.Join(s.asked, " "), "!.html")
	e := s.search(t, "/docs/", Request{MaxTokens: 200})
	expect(t, e.Markdown+e.Hint, "/docs/api/", ": 2 pages", "of the 44 pages", "are listed", "!Station 39")
}

// FuzzSearch gives one text to every parser: as a page, llms.txt, a sitemap and each kind of index.
func FuzzSearch(f *testing.F) {
	f.Add(`<dl><dt><a href=a#b>heron</a><dd><a href=c><img src=d alt=e></a></dl><table><tr><th><a href=f>g</a><tr><td>heron</table>`,
		"heron", uint8(0))
	f.Add(`{"docnames":["a"],"titles":["<b>heron"],"terms":{"heron":[0]},"alltitles":{"heron":[[0,null]]}}`, "heron", uint8(0))
	f.Add(`{"docs":[{"location":"a#b","title":"heron"}]}`, "heron x_y", uint8(1))
	f.Add(`JSON.parse('{"doc_urls":["a"],"index":{"documentStore":{"docs":{"0":{"body":"heron"}}}}}`, "heron", uint8(2))
	f.Add("<urlset><url><loc>/docs/heron</loc></url></urlset>\n## a\n[heron](a): b", "", uint8(3))
	f.Fuzz(func(t *testing.T, text, query string, generator uint8) {
		text = strings.ToValidUTF8(text, "")
		marker := [...]string{`"_static/doctools.js"`, `"search/main.js"`, `path_to_root = ""`, "", `"menudata.js"`}[generator%5]
		s := &fakeSite{texts: map[string]string{"/docs/": "<script>" + marker + "</script>" + filler + text}}
		for _, path := range []string{"a", "a.html", "llms.txt", "sitemap.xml", "searchindex.js", "search/search_index.json",
			"menudata.js"} {
			s.texts["/docs/"+path] = text
		}
		start, _ := policy.Parse(origin + "/docs/")
		found, err := Search(t.Context(), s, Request{Start: start, Query: query, MaxPages: 10, Deadline: time.Now().Add(time.Hour)})
		if fault.Is(err, fault.Internal) {
			t.Fatal(err)
		} else if err != nil {
			return
		}
		if e := found.Answer(t.Context(), 100); tokens.Count(e.Markdown) > 100 || strings.ToValidUTF8(e.Markdown, "") != e.Markdown {
			t.Fatalf("got %q", e.Markdown)
		}
		for _, path := range s.asked {
			if !strings.HasPrefix(path, "/") {
				t.Fatalf("asked for %s", path)
			}
		}
	})
}
