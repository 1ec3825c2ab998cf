package page

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	menu   = `<title>Tides</title><header><nav><a href=/>Harbour</a></nav></header>`
	teaser = `<h1>Tides</h1><p>What a year of readings says about the lower quay, and what the council means to do about it next.</p>`
	reply  = "We saw the same at the east gauge in March."
)

// paragraphs returns a body in which each paragraph has a start of its own.
func paragraphs(count int) (body string) {
	for i := range count {
		body += fmt.Sprintf("<p>In week %c the gauges were read again. %s</p>", 'a'+i, prose)
	}
	return body
}

func quoted(text string) string {
	literal, _ := json.Marshal(text)
	return string(literal)
}

func data(object string) string { return `<script type="application/json">` + object + `</script>` }

func TestPartialPagesAreFlagged(t *testing.T) {
	body := paragraphs(5)
	plain := strings.NewReplacer("<p>", "", "</p>", "\n\n").Replace(body)
	for name, src := range map[string]string{
		"an empty body":        teaser + `<div class="ArticleBody"></div>`,
		"Markdown in JSON":     teaser + `<div class=css-1x></div>` + data(`{"title":"Tides","markdown":`+quoted(plain)+`}`),
		"a script's own state": teaser + `<div id=m></div><script>window.state={post:{content:` + quoted(plain) + `}}</script>`,
		"two bodies in JSON": teaser + `<div></div>` +
			data(`[{"title":"Tides","html":`+quoted(body)+`},{"html":`+quoted(strings.ReplaceAll(body, "week", "month"))+`}]`),
		"a long teaser": teaser + paragraphs(2) + `<div></div>` +
			data(`{"name":"Tides","content":`+quoted(strings.ReplaceAll(plain+plain, "e", "a"))+`}`),
		"a hidden body":                teaser + `<div class=x style="display:none">` + body + `</div><p>` + prose,
		"an invisible body":            teaser + `<div class=x style="visibility:hidden">` + body + `</div><p>` + prose,
		"a hidden body on a long page": teaser + paragraphs(4) + `<div class=x hidden>` + paragraphs(26) + `</div>`,
		"a body in a template":         teaser + `<div id=x></div><template>` + body + `</template>`,
		"search results":               `<h1>Search</h1><p>All of your words must occur in a page, in any order that you like to give them.</p><ul id=search-results></ul>`,
		"a spinner among labels":       `<h1>Desks</h1><div>Sort by price</div><div>Loading</div>` + strings.Repeat(`<div>Track my order</div>`, 30),
		"a busy grid":                  teaser + `<section aria-busy=true><div></div></section>`,
		"replies beside a first post": teaser + body + `<div class=LoadingSkeleton></div>` +
			data(`{"bodyHTML":`+quoted(body)+`,"items":[{"body":"`+reply+`"}]}`),
		"replies with a place": teaser + body + `<ol class=comment-list></ol>` + data(`[{"comment_text":"`+reply+`"}]`),
	} {
		page := convert(t, menu+"<main>"+src+"</main>"+app, Options{Full: true})
		if !page.Shell || !page.Partial || page.Document.Markdown == "" {
			t.Errorf("%s: got %+v", name, page)
		}
		if convert(t, menu+"<main>"+src+"</main>"+app, Options{Rendered: true}).Shell {
			t.Errorf("%s: it is a shell even when rendered", name)
		}
	}
}

func TestWholePagesAreNotFlagged(t *testing.T) {
	body := paragraphs(5)
	for name, src := range map[string]string{
		"its data is shown":            teaser + body + `<div class=skeleton></div>` + data(`{"body":`+quoted(body)+`}`),
		"a spinner under a short post": `<h1>Ice</h1>` + strings.Repeat(`<p>Who will be the next to slip?</p>`, 6) + `<div>Loading…</div>`,
		"an empty place for ads":       teaser + `<div class=post-body-ad></div>`,
		"comments from elsewhere":      teaser + body + `<div id=comments><div class=spinner></div></div>`,
		"a search box's results":       teaser + body + `<div id=search-results></div>`,
		"a short page under one":       `<div class=search-results></div>` + teaser + `<div role=dialog><ul id=search-results></ul></div>`,
		"a hidden dialog":              teaser + `<div class=cookie-modal hidden>` + body + `</div><p>` + prose,
		"a hidden menu": teaser + `<div hidden>` + strings.Repeat(`<a href=/>Tide tables for all the harbours</a>`,
			50) + `</div><p>` + prose,
		"a shop's legal terms": teaser + paragraphs(2) + `<div></div>` +
			data(`{"name":"Terms","content":`+quoted(strings.ReplaceAll(body+body, "e", "a"))+`}`),
		"an app's messages": teaser + `<div></div>` + data(`{"errors":[`+strings.Repeat(`"`+reply+`",`, 50)+`""]}`),
	} {
		if convert(t, menu+"<main>"+src+"</main>"+app, Options{}).Shell {
			t.Errorf("%s: it is taken for a shell", name)
		}
	}
}

func TestPartialPagesAreCompletedFromTheirSource(t *testing.T) {
	body := paragraphs(5)
	for name, src := range map[string]string{
		"HTML in JSON":     teaser + `<div class=post-body></div>` + data(`{"props":{"title":"Tides","html":`+quoted(body)+`}}`),
		"a script's state": teaser + `<div id=m></div><script>state={headline:"Tides",content:` + quoted(body) + `}</script>`,
		"JSON-LD": teaser + `<div></div><script type=application/ld+json>{"@type":"Article","articleBody":` +
			quoted(body) + `}</script>`,
		"noscript": teaser + `<p>` + prose + `<noscript>` + body + `</noscript>`,
		"shown by its id": teaser + `<p>` + prose + `<div id=story hidden>` + body + `</div>` +
			`<script>document.getElementById("story").hidden = false</script>`,
		"shown by its class": teaser + `<style>.story{visibility:hidden}</style><div class="wide story">` + body + `</div>` +
			`<script>$(() => $('.story').css('visibility', 'visible'))</script>`,
	} {
		page := convert(t, menu+"<main>"+src+"</main><footer>Terms</footer>"+app, Options{})
		if text := page.Document.Markdown; page.Shell || strings.Count(text, "the gauges were read again") != 5 {
			t.Errorf("%s: shell is %t, with %q", name, page.Shell, text)
		}
	}
}

func TestHiddenTextNeedsMoreThanAScriptThatNamesIt(t *testing.T) {
	for _, src := range []string{
		teaser + `<div id=x hidden>` + paragraphs(5) + `</div><p>` + prose + `<script>log(document.getElementById("x").id)</script>`,
		teaser + `<div id=x style="font-size:0">` + paragraphs(5) +
			`</div><script>document.getElementById("x").style.display = ""</script>`,
	} {
		if text := convert(t, src, Options{Full: true}).Document.Markdown; strings.Contains(text, "gauges were read") {
			t.Errorf("%.150s: hidden text is shown", src[len(teaser):])
		}
	}
}

func FuzzScriptData(f *testing.F) {
	f.Add(`{"title":"Tides","html":` + quoted(paragraphs(4)) + `,body:["a\\\"",'"']}`)
	f.Fuzz(func(t *testing.T, code string) {
		if !utf8.ValidString(code) || strings.Contains(code, "<") {
			t.Skip()
		}
		src := teaser + `<div class=post-body></div><div class=comments></div><script>` + code + `</script>`
		page := convert(t, src, Options{Full: true})
		if text := page.Document.Markdown; !utf8.ValidString(text) || !strings.Contains(text, "What a year of readings") {
			t.Errorf("got %q", text)
		}
	})
}

func TestShortThreadInNoscript(t *testing.T) {
	post := `<div itemprop=comment><a href=/u/ada>ada</a><div itemprop=text><p>Nitrile.</p></div></div>`
	src := `<section id=main></section><noscript><h1>Seals</h1>` + post + `</noscript>` +
		`<noscript><p>This forum is best viewed with JavaScript enabled.</p></noscript>` + app
	if page := convert(t, src, Options{}); page.Shell || !strings.Contains(page.Document.Markdown, "Nitrile.") {
		t.Errorf("shell is %t, with %q", page.Shell, page.Document.Markdown)
	}
}
