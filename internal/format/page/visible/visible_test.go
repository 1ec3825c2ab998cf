package visible

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/hiding"
)

const (
	frame  = "<h1>Tide report</h1><p>The harbour authority measured the tide every hour for a year.</p>"
	probe  = "PROBE is a sentence that is longer than any label for an icon."
	linked = `<link rel="stylesheet" href="site.css">`
)

func seen(t testing.TB, src string, rendered bool) (string, Counts) {
	t.Helper()
	page, err := tree.Parse([]byte(src))
	if err != nil {
		t.Fatal(err)
	}
	defer page.Release()
	Reassemble(page)
	counts, err := Prune(t.Context(), page, page.Body, rendered)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Clone(tree.Text(page.Body, 1<<20)), counts
}

// In these cases § stands for the probe.
var hiddenCases = []string{
	`<p style="position:absolute;top:-500px">§`, `<p style="position:absolute;bottom:9999px">§`, `<p style="position:absolute;inset:-9999px auto auto">§`,
	`<p style="margin:0 0 0 -9999px">§`, `<p style="margin-left:-2000px;margin-top:0">§`, `<p style="text-indent:100%;white-space:nowrap;overflow:hidden">§`,
	`<p style="width:0;overflow-x:hidden">§`, `<p style="max-height:0;overflow:hidden;padding:0 10px">§`, `<p style="clip-path:polygon(0 0,0 0,0 0)">§`,
	`<p style="clip-path:inset(0 0 100% 0)">§`, `<p style="transform:rotate(1deg) scale(1, 0)">§`, `<p style="translate:-9999px">§`, `<p style="zoom:.001">§`,
	`<p style="-webkit-text-fill-color:transparent">§`,
	`<p hidden>§`, `<p/hidden>§`, `<dialog>§</dialog>`, `<div popover>§</div>`, `<img width=1 height=1 alt="§">`,
	`<p style="DISPLAY : None !important">§`, `<p style="display:/**/none">§`, `<p style="d\69splay:n\6f ne">§`, `<p style="display:&#110;one">§`,
	`<p style="display:none" style="display:block">§`, `<p style="visibility:hidden"><b>§</b>`, `<p style="content-visibility:hidden">§`,
	`<p style="opacity:0">§`, `<p style="opacity:.01">§`, `<p style="filter:opacity(0%)">§`, `<p style="transform:scale(0)">§`,
	`<p style="font-size:0">§`, `<p style="font-size:1px">§`, `<p style="font:0/0 a">§`, `<p style="font-size:0"><b style="font-size:2em">§</b>`,
	`<p style="position:absolute;left:-9999px">§`, `<p style="position:fixed;top:-100em">§`, `<p style="text-indent:-9999px">§`,
	`<p style="margin-left:-9999px">§`, `<p style="transform:translateX(-9999px)">§`, `<p style="height:0;overflow:hidden">§`,
	`<p style="max-height:0;overflow:hidden">§`, `<p style="clip:rect(0,0,0,0);position:absolute">§`, `<p style="clip-path:inset(50%)">§`,
	`<p style="color:#fff;background:#FFFFFE">§`, `<p style="color:transparent">§`, `<p style="color:rgba(0,0,0,0)">§`, `<p style="color:white">§`,
	`<font color=white>§</font>`, `<div style="background:navy"><p style="color:navy">§</div>`, `<style>.w{color:#fff}</style><p class=w>§`,
	linked + `<p style="color:rgb(255 255 255);background-color:white">§`, linked + `<p style="font-size:0"><b>§</b>`,
	`<svg><text display="none">§</text></svg>`, `<svg width=0 height=0><text>§</text></svg>`, `<table><tr><td style="opacity:0"><b>§</b></table>`,
	`<div style="color:#fff"><p style="background:#fff">§</div>`, linked + `<div class=c style="font-size:0"><p>§</div>`,
	`<style>.q{display:none}</style><p class="x q">§`, `<p id=q>§</p><style>#q{visibility:hidden}</style>`,
	`<style>div>p+p{display:none}</style><div><p>a<p>§</div>`, `<style>[data-x]{opacity:0}</style><p data-x>§`,
	`<style>.a{position:absolute}.b{left:-9999px}</style><p class="a b">§`, `<style>.x\:y{display:none}</style><p class="x:y">§`,
	`<style>#q{display:none}.q{display:block}</style><p id=q class=q>§`, `<style>.q{display:none!important}</style><p class=q style="display:block">§`,
	`<style>.q{display:none}@media print{.q{display:block}}</style><p class=q>§`, `<style>@media (min-width:1px){.q{display:none}}</style><p class=q>§`,
	`<style>@media (max-width:700px){.q{display:none}}@media (min-width:701px){.q{display:none}}</style><p class=q>§`,
	`<style>.q{display:none}.active{display:block}.open p{display:block}</style><p class=q>§`, `<style>@layer u{.q{display:none}}</style><p class=q>§`,
	`<style>.sr-only{position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)}</style><a href=/><span class=sr-only>§</span></a>`,
	`<div role=tabpanel hidden><p>a<p style="display:none">§</div>`, `<div class=tabs><p hidden>§</div>`, `<p role=tabpanel style="font-size:0">§`,
	`<button aria-controls=d>Open</button><div id=d role=dialog hidden>§</div>`,
	`<x-a><template shadowrootmode=open><style>p{display:none}</style><p>§</p></template></x-a>`,
	`<x-a><template shadowrootmode=open>no slot</template>§</x-a>`,
	`<p style="--d:none;display:var(--d)">§`, `<p style="display:VAR(--unset, none)">§`, `<style>:root{--a:0;--b:var(--a)}.q{opacity:var(--b)}</style><p class=q>§`,
	linked + `<style>.q{font-size:var(--z)}:root{--z:0px}</style><p class=q>§`, linked + `<style>.q{display:var(--d)}</style><div style="--d:none"><p class=q>§</div>`,
	`<style>body{--c:#123;background:var(--c);color:#fff}.q{color:var(--c)}</style><p class=q>§`, `<style>.q{--d:block}#q{--d:none}p{display:var(--d)}</style><p class=q id=q>§`,
	`<p style="font-size:calc(1px - 1px)">§`, `<p style="opacity:calc((3 - 1) / 2 - 1)">§`, `<p style="font-size:min(0px, 12px)">§`, `<p style="opacity:clamp(0, 1, 0)">§`,
	`<p style="--n:9999px;position:absolute;left:calc(-1 * var(--n))">§`, `<p style="position:absolute;left:-1e4px">§`, `<p style="opacity:1e-3">§`,
	`<p style="position:fixed;top:9999px">§`, `<p style="position:fixed;left:200vw">§`, `<p style="transform:translateX(-200vw)">§`, `<p style="translate:-200vw">§`,
	`<style>div{color:red;.q{display:none}}</style><div><p class=q>§</div>`, `<style>a,p{&.q{@media screen{opacity:0}}}</style><p class=q>§`,
	`<style>.q{display:none;b{display:block}}</style><p class=q><b>§</b>`,
	`<style>body{color:#345}.q{background:#345}</style><p class=q>§`, `<body text=navy><table><td bgcolor=navy>§</table>`,
	`<div style="visibility:hidden"><p style="visibility:inherit">§</div>`, `<style>.q{--d:none!important;display:var(--d)}</style><p class=q style="--d:block">§`,
}

var shownCases = []string{
	`<p style="opacity:0;filter:blur(8px)">§`, `<p style="opacity:0;translate:0 20px">§`, `<style>:root{color-scheme:dark}p{color:#fff}</style><p>§`,
	`<p style="margin:0 -9999px -9999px;padding:0 9999px 9999px">§`, `<p style="zoom:0">§`,
	`<p style="background:linear-gradient(red,blue);-webkit-background-clip:text;-webkit-text-fill-color:transparent">§`,
	`<div style="max-height:0;overflow:hidden;transition:max-height .2s">§</div>`, `<div style="color:#fff"><p style="background:#000">§</div>`,
	`<!--$?--><template id="B:0"></template><!--/$--><div hidden id="S:0">§</div><script>$RC('B:0', 'S:0')</script>`,
	`<p aria-hidden=true>§`, `<p class="hidden d-none sr-only">§`, `<p hidden=until-found>§`, `<dialog open>§</dialog>`, `<details><summary>a</summary>§</details>`,
	`<p style="display:none;display:block">§`, `<p style="opacity:.5">§`, `<p style="left:-9999px">§`, `<p style="height:0">§`,
	`<p style="height:0;overflow:hidden;padding-bottom:56%">§`, `<p style="font-size:.12rem">§`, `<p style="--x:'display:none;'">§`,
	`<div style="visibility:hidden"><p style="visibility:visible">§</div>`, `<div style="font-size:0"><p style="font-size:14px">§</div>`,
	linked + `<ul class=row style="font-size:0"><li>§</ul>`, linked + `<div class=hero><p style="color:#fff">§</div>`,
	`<div style="background:#000"><p style="color:#fff">§</div>`, `<div style="background:url(a.png)"><p style="color:#fff">§</div>`,
	`<table bgcolor=black><td><font color=white>§</table>`, `<style>body{background:#111}p{color:#fff}</style><p>§`,
	`<p style="color:transparent;background:linear-gradient(red,blue);background-clip:text">§`,
	`<p style="opacity:0;transform:translateY(20px)">§`, `<p data-aos=fade style="opacity:0">§`, `<p class="wow fadeIn" style="visibility:hidden">§`,
	`<style>.q{opacity:0;animation:in 1s forwards}</style><p class=q>§`,
	`<style>.q{display:none}.q{display:block}</style><p class=q>§`, `<style>.q{display:none}div .q{display:block}</style><div><p class=q>§</div>`,
	`<style>.q{display:none}</style><p class=q style="display:block">§`, `<style>.q::before{display:none}.q:after{display:none}</style><p class=q>§`,
	`<style>.q{display:none}@media (min-width:768px){.q{display:block}}</style><p class=q>§`, `<style>@media (max-width:600px){.q{display:none}}</style><p class=q>§`,
	`<style media=print>.q{display:none}</style><p class=q>§`, `<style>.hidden{display:none}</style><p class="hidden md:block">§`,
	`<style>.q{display:none}.q.active{display:block}</style><p class=q>§`, `<style>.q:not(.is-open){display:none}</style><p class=q>§`,
	`<style>.q{display:none}.q:target{display:block}</style><p class=q>§`, `<style>.q{display:none}input:checked~.q{display:block}</style><input><p class=q>§`,
	`<style>.q{display:none}div:hover .q{display:block}</style><div><p class=q>§</div>`, `<style>.q{display:none;&.open{display:block}}</style><p class=q>§`,
	`<template><style>p{display:none}</style></template><p>§`, `<noscript><style>p{display:none}</style></noscript><p>§`,
	`<div role=tabpanel hidden>§</div>`, `<div class="tab-pane" style="display:none">§</div>`, `<div class=accordion><div hidden>§</div></div>`,
	`<button aria-controls=a>Why?</button><p>a<p id=a hidden>§`, `<h3><button aria-expanded=false>Why?</button></h3><p hidden>§`,
	`<a href="#note">1</a><p>a<p id=note hidden>§`, `<style>[v-cloak]{display:none}</style><p v-cloak>§`,
	`<x-a><template shadowrootmode=open><style>p{display:none}</style><slot></slot></template><p>§</p></x-a>`,
	`<style>.shut{--d:none}.q{display:var(--d,block)}</style><i class=shut></i><p class=q>§`, `<div style="--d:none"><p style="--d:block;display:var(--d)">§</div>`,
	`<style>.q{--d:none;display:var(--d)}.q:hover{--d:block}</style><p class=q>§`, `<style>.q{display:var(--d)}@media (max-width:600px){.q{--d:none}}</style><p class=q>§`,
	linked + `<p style="display:var(--d,none)">§`, `<p style="--a:var(--b);--b:var(--a);opacity:var(--a)">§`, `<p style="--D:none;display:var(--d)">§`,
	`<p style="position:absolute;left:calc(50% - 900px)">§`, `<p style="font-size:max(0px, 1em)">§`, `<p style="font-size:calc(1px * 16)">§`, `<p style="opacity:calc(0 / 0)">§`,
	`<p style="font-size:1em">§`, `<p style="position:absolute;top:9999px">§`, `<p style="position:relative;left:100vw;transform:translateX(-100vw)">§`,
	`<style>.q{&r{display:none}}</style><p class=qr>§`, `<div style="transform:translateX(-200vw)"><div>a</div><div>§</div></div>`,
	`<style>.q{.r{display:none}}</style><p class="q r">§`, `<style>.q{display:none;@media (min-width:48rem){display:block}}</style><p class=q>§`,
	`<body text=white bgcolor=black>§`, `<div style="background:#000"><a href=/>§</a></div>`, `<div style="background:#000"><p style="background:#fff">§</div>`,
	`<style>:root{color-scheme:dark}p{background:#000}</style><p>§`, linked + `<p style="background:#000">§`,
	`<meta name=color-scheme content=dark><p style="color:#fff">§`, `<p class=text-white style="background:#000">§`, `<p style="color:var(--text,#fff)">§`,
	`<style>code{color:#111}pre{background:#111;color:#fff}pre code{color:inherit}</style><pre><code>§`, `<style>p{visibility:hidden}.q{visibility:inherit}</style><p class=q>§`,
	`<style>body{background:#111;color:#fff}svg{background:#fff}</style><svg><text>§</text></svg>`, `<style>body{background:#111;color:#fff}button{background:#fff}</style><button>§`,
	`<style>p{background:transparent}body{color:#fff}</style><p>§`, `<p style="color:#000;background:url(a.png);background-color:#000">§`,
	`<div style="color:#000;text-shadow:0 0 1px #fff"><p style="background:#000">§`, `<p style="transform:translate(300px,1900px)">§`,
	`<p style="position:fixed;top:100vh;margin-top:-40px">§`, `<p style="position:fixed;top:2000px;animation:crawl 9s">§`,
	`<style>.b .q{display:none;&.active{display:block}}</style><div class=b><p class=q>§</div>`, `<style>.q{@media screen{display:none}display:block}</style><p class=q>§`,
	`<style>:root{--a:#111;--ink:var(--a)}.q{--a:#fff;color:var(--ink)}</style><p class=q>§`, `<p style="--on: ;display:var(--on,none)">§`,
	`<style>p{--d:block!important}.q{--d:none;display:var(--d)}</style><p class=q>§`, `<style>@property --o{initial-value:1}</style><p style="opacity:var(--o,0)">§`,
	`<x-a><template shadowrootmode=open><style>:host{--d:block}p{display:var(--d,none)}</style><p>§</p></template></x-a>`,
}

func TestHiddenTextIsRemovedAndCounted(t *testing.T) {
	for _, markup := range hiddenCases {
		text, counts := seen(t, frame+strings.ReplaceAll(markup, "§", probe), false)
		if strings.Contains(text, "PROBE") || counts.Hidden != len(probe) || !strings.Contains(text, "harbour") {
			t.Errorf("%s: %d hidden, leaving %q", markup, counts.Hidden, text)
		}
	}
}

func TestWhatAVisitorWillSeeStays(t *testing.T) {
	for _, markup := range shownCases {
		if text, _ := seen(t, frame+strings.ReplaceAll(markup, "§", probe), false); !strings.Contains(text, probe) {
			t.Errorf("%s: the text is lost", markup)
		}
	}
}

func TestWholePages(t *testing.T) {
	long := strings.Repeat("word ", 120) + "end"
	const offScreen = `<style>.sr{position:absolute;left:-9999px}</style>`
	for src, want := range map[string]string{
		`a<script>b</script><template>c</template><!--d--><video>e</video><iframe>f</iframe><svg><desc>g</desc></svg>`: "a",
		`<body style="display:none">a`:                                                                                     "a",
		`<div style="visibility:hidden"><h1>a</h1><p>` + long + `<p hidden>b</div>`:                                        "a " + long,
		`<script></script><style>p{visibility:hidden}</style><p>` + long:                                                   long,
		`<h1>a</h1><div hidden><h1>b</h1><p>` + long + `</div>`:                                                            "a",
		linked + `<style>.b{display:none}</style><p>` + long + `<article><h1>a</h1><div class=b><p>` + long + `<p>` + long: long + " a " + long + " " + long,
		linked + `<p>` + long + `<article><h1>a</h1><div hidden><p>` + long + `<p>` + long:                                 long + " a",
		offScreen + `<a href=/><svg></svg><span class=sr>Home</span></a> <a href=/>b<span class=sr> c`:                     "Home b",
		`<x-a><template shadowrootmode=open><p><slot name=n>no</slot><p><slot></slot></template>b<i slot=n>a</i></x-a>`:    "a b",
		`<main><!--$?--><template id="B:0"></template><!--$-->wait<!--/$-->wait<!--/$--><p>c</main>` +
			`<div hidden id="S:0"><p>a</p><template id="P:1"></template></div><div hidden id="S:1"><p>b</p></div>` +
			`<script>$RS("S:1","P:1");$RC("B:0","S:0")</script>`: "a b c",
		`<main><!--$?--><template id="B:0"></template>wait<!--/$--><p>b</p><div hidden id="S:0"><p>a</div>` +
			`<template data-rci="" data-bid="B:0" data-sid="S:0"></template>`: "a b",
		`<main><span id=afph0><p>wait</p></span><p>c</main><div id=af0 style=display:none><p>a</p><noscript id=afph1></noscript></div>` +
			`<script>$af(0)</script><div id=af1 style=display:none><p>b</p></div><script>$af(1)</script>`: "a b c",
		`<main><noscript id=afShopphx></noscript><p>b</p><style>#afShopx{display:none}</style><div id=afShopx>a</div><script>$afShop("x")</script>`: "a b",
		`<main><!--M_!^2--><p>wait</p><!--M_!2--><p>c</main><t hidden M_=2><p>a</p><!--M_#b--></t><script>M._.w()</script>` +
			`<t hidden M_=b><p>b</p></t><script>M._.w()</script>`: "a b c",
		`a<div id=after style=display:none>no</div><script>run()</script>`:                                "a",
		`<x-a><template shadowrootmode=open>a</template><template shadowrootmode=open>b</template></x-a>`: "a",
		`a<div hidden id="S:0"><template id="B:0"></template></div><script>$RC("B:0","S:0")</script>`:     "a",
	} {
		if got, _ := seen(t, src, false); got != want {
			t.Errorf("%.200s:\n got %.60q\nwant %.60q", src, got, want)
		}
	}
}

func TestRenderedPagesGoByTheBrowsersMarks(t *testing.T) {
	src := `<style>.q{display:none}</style><p class=q>a<p ` + hiding.Mark + `>no</p><div role=tabpanel ` + hiding.Mark + `><p>b<p style="display:none">no</div>`
	if got, _ := seen(t, src, true); got != "a b" {
		t.Errorf("got %q", got)
	}
	if got, _ := seen(t, `<p `+hiding.Mark+`>a`, false); got != "a" {
		t.Errorf("a page's own mark was believed: %q", got)
	}
}

func FuzzPrune(f *testing.F) {
	for _, markup := range append(hiddenCases[:len(hiddenCases):len(hiddenCases)], shownCases...) {
		f.Add(markup)
	}
	f.Fuzz(func(t *testing.T, markup string) {
		if !utf8.ValidString(markup) || strings.Contains(markup, "PROBE") {
			t.Skip()
		}
		// No rule of the page's can outrank this, and nothing makes it a widget.
		text, counts := seen(t, `<div><p style="font-size:0!important">PROBE</p></div>`+markup, false)
		if strings.HasPrefix(text, "PROBE") || counts.Hidden < len("PROBE") {
			t.Errorf("%d hidden, leaving %q", counts.Hidden, text)
		}
	})
}
