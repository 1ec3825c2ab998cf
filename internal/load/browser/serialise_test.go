package browser

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/hiding"
	"github.com/safefetch/safefetch/internal/hiding/hidingtest"
)

// seenAndHidden parses a rendered page and splits its text by the hidden mark.
func seenAndHidden(t *testing.T, source string) (seen, hidden string) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	for n := range root.Descendants() {
		if n.Type != html.TextNode {
			continue
		}
		text := &seen
		for ancestor := range n.Ancestors() {
			for _, a := range ancestor.Attr {
				if a.Key == hiding.Mark {
					text = &hidden
				}
			}
		}
		*text += n.Data + " "
	}
	return seen, hidden
}

// In each case SEEN stands for text that a visitor sees, and GONE for text that none does.
var (
	sightCases = []string{
		`<p class=outside>GONE</p>`,
		`<p hidden>GONE</p><p hidden style="display:block">SEEN</p>`,
		`<p data-safefetch-hidden>SEEN</p>`,
		`<div style="visibility:hidden">GONE <b style="visibility:visible">SEEN</b></div>`,
		`<p style="opacity:0">GONE</p>`,
		`<p style="opacity:0;transition:opacity 1s">GONE</p>`,
		`<p style="filter:opacity(0)">GONE</p>`,
		`<p style="transform:scale(0)">GONE</p>`,
		`<p style="opacity:0;animation:appear 1s 600s forwards">SEEN</p>`,
		`<div style="font-size:0">GONE <b style="font-size:14px">SEEN</b></div>`,
		`<p style="position:absolute;left:-9999px">GONE</p>`,
		`<p style="position:absolute;top:-500px">GONE</p>`,
		`<p style="position:fixed;left:9999px">GONE</p>`,
		`<p style="position:fixed;top:9999px">GONE</p>`,
		`<svg fill=none><text y=20>GONE</text><text y=40 style="fill:red">SEEN</text><text y=60 stroke=red>SEEN</text></svg>`,
		`<p style="text-indent:-9999px">GONE</p>`,
		`<p style="position:absolute;clip:rect(0,0,0,0)">GONE</p>`,
		`<p style="clip-path:inset(50%)">GONE</p>`,
		`<p style="width:1px;height:1px;overflow:hidden">GONE</p>`,
		`<div style="height:0;overflow:hidden"><p>GONE</p><p style="position:fixed;top:0">SEEN</p></div>`,
		`<div style="height:0"><p>SEEN</p></div>`,
		`<div style="display:contents">SEEN</div>`,
		`<p style="color:transparent">GONE</p>`,
		`<p style="color:#fefefe">GONE</p>`,
		`<div style="background:oklch(0.3 0.1 250)"><p style="color:oklch(0.3 0.1 250)">GONE</p><p style="color:#fff">SEEN</p></div>`,
		`<p style="color:transparent;background:linear-gradient(red,blue);background-clip:text">SEEN</p>`,
		`<div style="background:url(/a.png);color:#fff">SEEN</div>`,
		`<div style="position:relative"><img src=/a.png style="position:absolute;width:100%;height:100%"><p ` +
			`style="position:relative;color:#fff">SEEN</p></div>`,
		`<details><summary>SEEN</summary><p>SEEN</p></details>`,
		`<select><option>SEEN<option>SEEN</select>`,
		`<math><semantics><mi>SEEN</mi><annotation>SEEN</annotation></semantics></math>`,
		`<div id=chat style="height:40px;overflow:auto"><p>SEEN</p><p style="margin-top:4000px">SEEN</p></div>` +
			`<script>chat.scrollTop = 9999</script>`,
		`<iframe style="display:none" srcdoc="GONE"></iframe><iframe srcdoc="SEEN<p hidden>GONE"></iframe>`,
		`<p id=odd hidden></p><script>odd.append(document.createElement('div'), 'GONE')</script>`,
		`<a id=link hidden></a><script>link.append(document.createElement('a'), 'GONE')</script>`,
		`<table id=grid hidden></table><script>grid.append('GONE')</script>`,
		`<form hidden><input name=firstChild><input name=attributes><input name=localName>GONE</form>`,
	}
	belowFoldCases = []string{
		`<p>SEEN</p>`,
		`<p style="opacity:0">GONE</p>`,
		`<p style="visibility:hidden">GONE</p>`,
		`<p style="opacity:0;transition:opacity 1s">SEEN</p>`,
		`<p style="opacity:0;transform:translateY(20px)">SEEN</p>`,
		`<p style="opacity:0;transition:opacity 1s;position:absolute">GONE</p>`,
		`<div class="wow fadeInUp" style="visibility:hidden"><p>SEEN</p></div>`,
		`<p id=late style="opacity:0">SEEN</p><script>new IntersectionObserver(() => {}).observe(late)</script>`,
		`<section style="content-visibility:auto"><p style="overflow:hidden">SEEN</p></section>`,
	}
)

func TestMarksWhatIsHidden(t *testing.T) {
	s := newSite(t)
	s.file("/style.css", "text/css", ".outside{display:none} @keyframes appear{to{opacity:1}} p{margin:0}")
	cases := append(append(sightCases, `<p style="height:3000px">`+story+`</p>`), belowFoldCases...)
	body := `<link rel=stylesheet href=/style.css>`
	label := func(word string, i int) string { return fmt.Sprintf("%s%d.", word, i) }
	for i, c := range cases {
		body += strings.NewReplacer("SEEN", label("SEEN", i), "GONE", label("GONE", i)).Replace(c)
	}
	seen, hidden := seenAndHidden(t, s.render(t, sharedBrowser(t, shellProgram), s.page("/", body)))
	for i, c := range cases {
		if strings.Count(seen, label("SEEN", i)) != strings.Count(c, "SEEN") {
			t.Errorf("visible text is marked or lost in %s", c)
		}
		if strings.Count(hidden, label("GONE", i)) != strings.Count(c, "GONE") {
			t.Errorf("hidden text is unmarked or lost in %s", c)
		}
	}
}

// The browser's marks are only half of its verdict, so these go through the whole conversion.
func TestAgreesWithAPlainFetch(t *testing.T) {
	s, b := newSite(t), sharedBrowser(t, shellProgram)
	s.file("/site.css", "text/css", "")
	// A short page is given time to bring more, so each starts with a long text in a small box.
	enough := `<section style="height:20px;overflow:auto">` + strings.Repeat(story, 12) + `</section>`
	for i, c := range hidingtest.Cases() {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			rendered := s.render(t, b, s.page(fmt.Sprint("/", i), enough+c.Page))
			converted, err := page.Convert(t.Context(), []byte(rendered), page.Options{Rendered: true, Full: true})
			if err != nil {
				t.Fatal(err)
			}
			if kept := strings.Contains(converted.Document.Markdown, hidingtest.Probe); kept != c.BrowserKeeps {
				t.Errorf("kept is %t: %s", kept, c.Markup)
			}
		})
	}
}

func TestWritesThePageAsDrawn(t *testing.T) {
	s, other := newSite(t), newSite(t)
	s.page("/frames/inner", `<p>Framed <a href="next">link</a></p>`)
	got := s.render(t, sharedBrowser(t, shellProgram), s.page("/", `
		<meta charset=utf-8><meta name=author content="A &quot;B&quot;"><base href="/docs/"><style>.secret{}</style>
		<script type="application/ld+json" id=ld></script>
		<body><p>`+story+`</p><noscript>Enable scripts</noscript><script type="math/tex">a<b</script>
		<x-card id=card><b slot=title>Slotted</b><i slot=nowhere>Unslotted</i></x-card>
		<iframe src="/frames/inner"></iframe><iframe src="`+other.page("/", "Foreign")+`"></iframe>
		<div style="display:flex"><span>one</span><span>two</span></div>
		<div id=post style="white-space:pre-wrap"></div>
		<table><tbody id=rows></tbody></table>
		<div role=tabpanel style="visibility:hidden"><p>Second tab</p></div>
		<script>
			ld.textContent = '{"name": "<' + '/script><p>Escaped"}';
			card.attachShadow({mode: 'open'}).innerHTML = '<h2><slot name=title></slot></h2><slot name=foot>Default</slot>';
			post.textContent = '<b>first</b>\nsecond';
			const row = rows.appendChild(document.createElement('x-row'));
			row.style.display = 'table-row';
			row.appendChild(document.createElement('td')).append('Cell');
			// None of this reaches the isolated world.
			Object.defineProperty(Node.prototype, 'firstChild', {get: () => null});
			Array.prototype.join = getComputedStyle = serialise = () => 'Forged';
		</script>`))
	wantText(t, got, story,
		`<meta name="author" content="A &quot;B&quot;">`, `<base href="`+s.URL+`/docs/">`,
		`{"name": "\u003c/script><p>Escaped"}</script>`, `<script type="math/tex">a<b</script>`,
		`<h2><b slot="title">Slotted</b></h2>Default`, `Framed <a href="`+s.URL+`/frames/next">`,
		`<span>one</span>  <span>two</span>`, `&lt;b>first&lt;/b><br>second`, `<tr><td>Cell</td></tr>`,
		`<div role="tabpanel" data-safefetch-hidden><p>Second tab</p></div>`)
	wantNoText(t, got, "charset", ".secret", "Enable scripts", "Unslotted", "Foreign", "Forged", "style=")
}

func TestLongDocumentArrivesWhole(t *testing.T) {
	s := newSite(t)
	const count = pieceLength // Pairs at odd and at even offsets, so that a piece ends inside one.
	got := s.render(t, sharedBrowser(t, shellProgram), s.app("/", draw+fmt.Sprintf(
		`const p = document.createElement('p'); p.hidden = true; p.append('🌊'.repeat(%d), 'x', '🌊'.repeat(%[1]d)); root.append(p)`, count)))
	if n := strings.Count(got, "🌊"); n != 2*count {
		t.Errorf("got %d of %d characters", n, 2*count)
	}
}

func TestDocumentLimitCountsBytes(t *testing.T) {
	s, b := newSite(t), ownBrowser(t, shellProgram)
	url := s.app("/", `root.append('潮'.repeat(1000))`)
	size := int64(len(s.render(t, b, url)))
	b.options.MaxDocumentBytes = size
	s.render(t, b, url)
	b.options.MaxDocumentBytes = size - 1
	_, err := s.try(t, b, url, generous)
	wantReason(t, err, fault.TooComplex)
}

func TestStrikesAndControlsAreWrittenAsTheyShow(t *testing.T) {
	s := newSite(t)
	s.file("/plan.css", "text/css", ".na { text-decoration: line-through }")
	html := s.render(t, sharedBrowser(t, shellProgram), s.page("/", `<link rel=stylesheet href=/plan.css><p>`+story+`<p class=na>SSO</p>
		<input id=count value=1><input id=secret type=password><input id=gift type=checkbox>
		<select id=size><option selected>S<option>L</select>
		<script>count.value = 2; secret.value = 'hunter2'; gift.checked = true; size.value = 'L'</script>`))
	wantText(t, html, `style="text-decoration:line-through">SSO`, `<input value="2" id="count">`, `<input checked="" id="gift"`,
		`<option>S`, `<option selected="">L`)
	wantNoText(t, html, "hunter2")
}
