package markup_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/markup"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

func convert(t testing.TB, source string) *document.Document {
	t.Helper()
	parsed, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(source))
	if err != nil {
		t.Skip(err)
	}
	defer parsed.Release()
	if err := markup.Normalize(t.Context(), parsed.Body); err != nil {
		t.Fatal(err)
	}
	w := document.NewWriter()
	if err := markup.Write(t.Context(), w, []*html.Node{parsed.Body},
		markup.Options{Base: "https://a.example/d/p", Links: true}); err != nil {
		t.Fatal(err)
	}
	doc, err := w.Document()
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// In the wanted Markdown, ´ stands for a backtick.
type example struct{ name, html, want string }

var cases = []example{
	{"emphasis", `<p><b>Note:</b>text <i> a </i>b 中<b>「文」</b>字`, "**Note**:text *a* b 中「**文**」字"},
	{"lean escapes", `<p>a_b 2 * 3 [1] ~5 a&amp;b 1 &lt; 2 C# $5`, "a_b 2 * 3 [1] ~5 a&b 1 < 2 C# $5"},
	{"text stays text", `<p># a<br>1. b<br>[c](d) &lt;e&gt; *f*`, "\\# a\n1\\. b\n[c]\\(d) \\<e> \\*f\\*"},
	{"scripts", `<p>10<sup>3</sup> H<sub>2</sub>O 1<sup>st</sup> x<sup>n+1</sup> <del>$9</del>$8`, "10^3 H₂O 1st x^(n+1) ~~$9~~ $8"},
	{"note", `<p>a<sup><a href="#f">1</a></sup><ol><li id=f>b <a href="#r">↩</a></ol>`, "a[1]\n\n1. b"},
	{"permalink", `<h2>A<a class="headerlink" href="#a">¶</a></h2>`, "## A"},
	{"card", `<a href="../x"><img alt="p" src="p.png"><h3>T</h3><p>d</p></a>`, "### [T](https://a.example/x)\n\nd"},
	{"targets", `<a href="//u:p@b.example/a b)">x</a> <a href=" JaVa&#9;script:y">y</a>`, "[x](https://b.example/a%20b%29) y"},
	{"lazy image", `<img alt="c" src="data:," data-src="c.png"><img alt="" src="d.png">`, "![c](https://a.example/d/c.png)"},
	{"neighbours", `<div><span class="k">Size</span><span class="v">10</span><button>Buy</button></div><p><span>Hel</span>` +
		`<span>lo</span>`, "Size 10 Buy\n\nHello"},
	{"Chinese and ruby", "<p>潮\n位<ruby>漢<rt>かん</rt>字<rt>じ</rt></ruby>", "潮位漢字(かんじ)"},
	{"lists", `<ol start=3><li>a<ul><li><input type=checkbox checked> b</ul><li>c<pre>d</pre></ol>`,
		"3. a\n   - [x] b\n4. c\n\n   ´´´\n   d\n   ´´´"},
	{"terms", `<dl><dt>a<dd>b<dt>c<dd>d</dl>`, "**a**\nb\n\n**c**\nd"},
	{"admonition", `<div class="admonition"><p class="admonition-title">Note</p><p>a</p></div>`, "> **Note**\n>\n> a"},
	{"merged cells", `<table><tr><th>a<th>b<tr><td rowspan=2>c<td>d|e<tr><td><p>f<p>g<tr><td colspan=2>h</table>`,
		"| a | b |\n| --- | --- |\n| c | d\\|e |\n| c | f<br>g |\n| h | h |"},
	{"layout table", `<table><tr><td>a<td><p>b<p>c</table>`, "a\n\nb\n\nc"},
	{"Pygments", `<div class="highlight-go notranslate"><button>Copy</button><table><tr><td class="linenos"><pre>1</pre>` +
		`<td class="code"><pre>a</pre></table></div>`, "´´´go\na\n´´´"},
	{"Chroma", "<pre><code data-lang=go><span class=line><span class=ln>1</span><span>a\n</span></span><span class=line>" +
		"<span class=ln>2</span> b</span></code></pre>", "´´´go\na\n b\n´´´"},
	{"Shiki", `<div class="language-js"><button class="copy"></button><span class="lang">js</span><pre><code>` +
		`<span class="line">a</span><span class="line"></span><span class="line">b</span></code></pre></div>`, "´´´js\na\n\nb\n´´´"},
	{"Hugo", `<pre><code><span style="display:flex"><span style="user-select:none">1</span><span>a</span></span></code></pre>`,
		"´´´\na\n´´´"},
	{"bar in the pre", `<pre><div><div>go</div><button>Copy code</button></div><div><code class="language-go">a</code></div></pre>`,
		"´´´go\na\n´´´"},
	{"numbers as code", `<pre class="line-numbers">42</pre><pre>a</pre>`, "´´´\n42\n´´´\n\n´´´\na\n´´´"},
	{"keys", `<p><kbd>Ctrl</kbd><kbd>C</kbd>`, "´Ctrl´ ´C´"},
	{"figure", `<figure><img alt="" src="/a.png"><figcaption>b</figcaption></figure>`, "![image](https://a.example/a.png)\n\nb"},
	{"Prism", `<pre class="language-c"><code><span class="token-line">a<br></span><span class="token-line">b<br></span></code></pre>`,
		"´´´c\na\nb\n´´´"},
	{"rows", `<table><tr><td class="blob-num">1<td class="blob-code">a<tr><td class="blob-num">2<td class="blob-code">  b</table>`,
		"´´´\na\n  b\n´´´"},
	{"CodeMirror", `<div class="CodeMirror-code"><div><div class="CodeMirror-gutter-wrapper">1</div><pre>a</pre></div><div>` +
		`<pre> b</pre></div></div>`, "´´´\na\n b\n´´´"},
	{"tabs", `<div role=tablist><button role=tab>A</button><button role=tab>B</button></div><div role=tabpanel>a</div>` +
		`<div role=tabpanel>b</div>`, "**A**\n\na\n\n**B**\n\nb"},
	{"MediaWiki", `<p>a <span class="mwe-math-element"><span><math alttext="{\displaystyle x^2}"><mi>x</mi></math></span>` +
		`<img alt="x"></span>`, "a $x^2$"},
	{"MathJax", `<span class="MathJax_Preview">x</span><script type="math/tex; mode=display">x</script>`, "$$x$$"},
	{"Sphinx math", `<p><span class="math">\(a_1\)</span>`, "$a_1$"},
	{"title row", "<table><tr><th>a.py<tr><td class=linenos><pre>1</pre><td><pre>b</pre></table>", "a.py\n\n´´´\nb\n´´´"},
	{"gutter of any name", `<pre><div><span class="LineNo-x1">1</span>a</div><div><span aria-hidden=true>2</span>` +
		`<span aria-hidden=true> </span>b</div></pre>`, "´´´\na\n b\n´´´"},
	{"gutter beside", `<div><div class="code__gutter"><span>1</span><span>2</span></div><pre>a</pre></div>`, "´´´\na\n´´´"},
	{"number on a line", `<pre><div class="line number1">42</div><div class="line number2">a</div></pre>`, "´´´\n42\na\n´´´"},
	{"counted rows", `<table class=highlight><tr><td>1<td><pre>a</pre><tr><td>2<td><pre> b</pre></table>`, "´´´\na\n b\n´´´"},
	{"numbered values", `<table class=codes><tr><td>1<td><code>A</code><tr><td>2<td><code>B</code></table>`,
		"| 1 | ´A´ |\n| --- | --- |\n| 2 | ´B´ |"},
	{"editor lines", `<div><div class=cm-line>a</div><div class=cm-line> b</div></div>`, "´´´\na\n b\n´´´"},
	{"empty lines", "<pre><div>a</div><span class=token-line><span style='display:inline-block'>\n</span><br></span>" +
		"<div>&nbsp;</div>b</pre>", "´´´\na\n\n\nb\n´´´"},
	{"breaks in the source too", "<p><code>a<br>\n&nbsp;b</code>", "´´´\na\n b\n´´´"},
	{"chrome in the pre", `<pre><div>bash</div><code>ls</code><span class=copy-btn>Copy</span></pre>`, "´´´bash\nls\n´´´"},
	{"variants", `<pre><code class="language-js mjs">a</code><code class="language-js cjs">b</code></pre>`,
		"´´´js\na\n´´´\n\n´´´js\nb\n´´´"},
	{"power in code", `<pre>2<sup>32</sup></pre>`, "´´´\n2^32\n´´´"},
	{"directory index", "<pre><a href=/a>a</a>  1K\n<a href=/b>b</a>  2K\n</pre>",
		"[a](https://a.example/a) 1K\n[b](https://a.example/b) 2K"},
	{"short code in a cell", "<table><tr><th>a<th>b<tr><td>c<td><pre>d\ne</pre></table>", "| a | b |\n| --- | --- |\n| c | ´d´<br>´e´ |"},
	{"table by roles", `<div role=table><div role=row><b role=columnheader>a</b><b role=columnheader>b</b></div><div role=row>` +
		`<p role=cell>c<p role=cell>d</div></div>`, "| a | b |\n| --- | --- |\n| c | d |"},
	{"Asciidoctor", `<div class=admonitionblock><table><tr><td class=icon><i title=Warning></i><td>a</table></div>`, "> **Warning** a"},
	{"bare note mark", `<p>2020<a href="#f">4</a> <a class=footnote-backref href="#r">↩<sup>2</sup></a>`, "2020[4]"},
	{"raised by style", `<p>5<span style="vertical-align:super">2</span> <span>well</span><span>-known</span>`, "5^2 well-known"},
	{"wrapped panels", `<div role=tablist><a role=tab>A</a><a role=tab>B</a></div><div><p role=tabpanel>a</div><div>` +
		`<p role=tabpanel>b</div>`, "**A**\n\na\n\n**B**\n\nb"},
	{"thumbnail", `<div><a href=/x><img alt=p src=p.png></a></div><a href=/x>T</a>`, "[T](https://a.example/x)"},
	{"no closer", `<p>f(a_b, _c) takes *args, **kwargs and ~/a ~/b`, "f(a_b, _c) takes *args, **kwargs and ~/a ~/b"},
	{"MathJax dollars", `<script>MathJax={tex:{inlineMath:[['$','$']]}}</script><script src=mathjax.js></script>` +
		`<p>$a_{1}*b*c$ \begin{x}\{\end{x}`, "$a_{1}*b*c$\n\n$$\\begin{x}\\{\\end{x}$$"},
	{"unnamed gutter", "<table><tr><td><pre>9\n10</pre><td><pre>a\nb</pre></table>", "´´´\na\nb\n´´´"},
	{"numbered boxes", `<div class=code><div><i class=line-number>1</i>a</div><div><i class=line-number>2</i> b</div></div>`,
		"´´´\na\n b\n´´´"},
	{"numbered verse", `<div><div><i class=line-number>1</i> a</div><div><i class=line-number>2</i> b</div></div>`, "*1* a\n\n*2* b"},
	{"Pygments without classes", `<pre><span style="color: inherit; padding-left: 5px; padding-right: 5px;">1</span>a</pre>`,
		"´´´\na\n´´´"},
	{"panels without a role", `<div role=tablist><a aria-controls=a>A</a><a aria-controls=b>B</a></div><div id=a>a</div>` +
		`<div id=b>b</div>`, "**A**\n\na\n\n**B**\n\nb"},
	{"lines by style", "<div style='white-space:pre-wrap'>a\nb\n\nc</div>d\ne", "a\nb\n\nc\n\nd e"},
	{"one link in two", `<a href=/x>a</a> <a href=/x>b</a>`, "[a b](https://a.example/x)"},
	{"struck code", `<code><del>a</del>b</code>`, "~~´a´~~ ´b´"},
	{"MathML", `<math><mfrac><mi>a</mi><msup><mi>b</mi><mn>2</mn></msup></mfrac></math>`, `$\frac{a}{b^2}$`},
}

func TestWrite(t *testing.T) {
	for _, c := range allExamples() {
		if got, want := convert(t, c.html).Markdown, strings.ReplaceAll(c.want, "´", "`"); got != want {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, want)
		}
	}
}

func FuzzWrite(f *testing.F) {
	for _, c := range allExamples() {
		f.Add(c.html)
	}
	f.Fuzz(checkWellFormed)
}

// The rules look at neighbours, so each must bear the pieces of any other's markup around it.
func TestSplicedExamples(t *testing.T) {
	var pages [][]string
	for _, c := range allExamples() {
		pages = append(pages, strings.SplitAfter(strings.ReplaceAll(c.html, "<", "\x00<"), "\x00"))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		tags := slices.Clone(pages[random.IntN(len(pages))])
		for range 1 + random.IntN(4) {
			other, at := pages[random.IntN(len(pages))], random.IntN(len(tags)+1)
			from := random.IntN(len(other))
			tags = slices.Replace(tags, at, min(at+random.IntN(3), len(tags)), other[from:min(from+random.IntN(5), len(other))]...)
		}
		checkWellFormed(t, strings.ReplaceAll(strings.Join(tags, ""), "\x00", ""))
	}
}

func checkWellFormed(t *testing.T, source string) {
	t.Helper()
	doc := convert(t, strings.ToValidUTF8(source, ""))
	if doc.Markdown != strings.ToValidUTF8(doc.Markdown, "") {
		t.Fatalf("invalid UTF-8 in %q", doc.Markdown)
	}
	for i, b := range doc.Blocks {
		if b.Start >= len(doc.Markdown) || (i == 0) != (b.Start == 0) || i > 0 && doc.Markdown[b.Start-1] != '\n' {
			t.Fatalf("block %d starts at %d of %q", i, b.Start, doc.Markdown)
		}
	}
	if got := readBack(doc.Markdown); got.unsafe != "" {
		t.Fatalf("%s in %q", got.unsafe, doc.Markdown)
	}
	if !slices.IsSortedFunc(doc.Anchors, func(a, b document.Anchor) int { return a.Start - b.Start }) {
		t.Fatalf("anchors %v of %q are out of order", doc.Anchors, source)
	}
}

func TestRootsFromASelector(t *testing.T) {
	const source = "<table><tr><td>a<td>b<tr><td>c<td>d</table><ul><li>e<li>f</ul><pre><code>g\n h</code></pre>"
	for tag, want := range map[string]string{
		"tr": "| a | b |\n| --- | --- |\n| c | d |", "td": "a\n\nb\n\nc\n\nd", "li": "- e\n- f", "code": "```\ng\n h\n```",
	} {
		root, _ := html.Parse(strings.NewReader(source))
		var roots []*html.Node
		for n := range root.Descendants() {
			if n.Data == tag {
				roots = append(roots, n)
			}
		}
		w := document.NewWriter()
		if err := markup.Write(t.Context(), w, roots, markup.Options{}); err != nil {
			t.Fatal(err)
		}
		if doc, err := w.Document(); err != nil || doc.Markdown != want {
			t.Errorf("%s: got %+v, %v", tag, doc, err)
		}
	}
}

func TestStopsWithItsContext(t *testing.T) {
	root, _ := html.Parse(strings.NewReader(strings.Repeat("<p>a", 5000)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	written := 0
	err := markup.Write(ctx, document.NewWriter(), []*html.Node{root}, markup.Options{BeforeText: func(*html.Node) { written++; cancel() }})
	if !errors.Is(err, context.Canceled) || written == 0 || written > 1000 {
		t.Errorf("Write went on for %d paragraphs: %v", written, err)
	}
	if err := markup.Normalize(ctx, root); !errors.Is(err, context.Canceled) {
		t.Errorf("Normalize returned %v", err)
	}
}
