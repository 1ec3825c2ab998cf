package visible

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/hiding"
	"github.com/safefetch/safefetch/internal/hiding/hidingtest"
)

const linked = `<link rel="stylesheet" href="site.css">`

func seen(t testing.TB, src string, rendered bool) (string, Counts) {
	t.Helper()
	page, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(src))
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

func TestSharedCases(t *testing.T) {
	for _, c := range hidingtest.Cases() {
		text, counts := seen(t, c.Page, false)
		if c.PlainKeeps && !strings.Contains(text, hidingtest.Probe) {
			t.Errorf("%s: the text is lost", c.Markup)
		}
		if !c.PlainKeeps && (strings.Contains(text, "PROBE") || counts.Hidden != len(hidingtest.Probe) ||
			!strings.Contains(text, "harbour")) {
			t.Errorf("%s: %d hidden, leaving %q", c.Markup, counts.Hidden, text)
		}
	}
}

func TestWholePages(t *testing.T) {
	long := strings.Repeat("word ", 120) + "end"
	const offScreen = `<style>.sr{position:absolute;left:-9999px}</style>`
	for src, want := range map[string]string{
		`a<script>b</script><template>c</template><!--d--><video>e</video><iframe>f</iframe><svg><desc>g</desc></svg>`: "a",
		`<body style="display:none">a`:                                              "a",
		`<div style="visibility:hidden"><h1>a</h1><p>` + long + `<p hidden>b</div>`: "a " + long,
		`<script></script><style>p{visibility:hidden}</style><p>` + long:            long,
		`<h1>a</h1><div hidden><h1>b</h1><p>` + long + `</div>`:                     "a",
		linked + `<style>.b{display:none}</style><p>` + long + `<article><h1>a</h1><div class=b><p>` + long + `<p>` + long: long +
			" a " + long + " " + long,
		linked + `<p>` + long + `<article><h1>a</h1><div hidden><p>` + long + `<p>` + long:                              long + " a",
		offScreen + `<a href=/><svg></svg><span class=sr>Home</span></a> <a href=/>b<span class=sr> c`:                  "Home b",
		`<x-a><template shadowrootmode=open><p><slot name=n>no</slot><p><slot></slot></template>b<i slot=n>a</i></x-a>`: "a b",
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
	src := `<style>.q{display:none}</style><p class=q>a<p ` + hiding.Mark + `>no</p><div role=tabpanel ` + hiding.Mark +
		`><p>b<p style="display:none">no</div>`
	if got, _ := seen(t, src, true); got != "a b" {
		t.Errorf("got %q", got)
	}
	if got, _ := seen(t, `<p `+hiding.Mark+`>a`, false); got != "a" {
		t.Errorf("a page's own mark was believed: %q", got)
	}
}

func FuzzPrune(f *testing.F) {
	for _, c := range hidingtest.Cases() {
		f.Add(c.Markup)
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
