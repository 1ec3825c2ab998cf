package markup_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/document"
)

const (
	wantSource = "´´´\nif a:\n    b()\n´´´"
	wantDiff   = "´´´diff\n if a:\n-    b()\n+    c()\n´´´"
)

var sourceCases = []example{
	{"empty number cells", `<table><tr><td class=lines-num><span data-line-number=1></span><td><code>if a:
</code><tr><td class=lines-num><span data-line-number=2></span><td><code>    b()
</code></table>`, wantSource},
	{"plain counted rows", `<table><tr><td>1<td>if a:<tr><td>2<td>&nbsp;&nbsp;&nbsp;&nbsp;b()</table>`, wantSource},
	{"numbers in header cells",
		`<table class=code><tr><th id=L1><a href=#L1>1</a><td>if a:<tr><th id=L2><a href=#L2>2</a><td>    b()</table>`, wantSource},
	{"boxes named as lines", `<div><div class=ed-line>if a:</div><div class=ed-line>    b()</div></div>`, wantSource},
	{"boxes by utility classes", `<div class="font-mono"><div class=flex>
		<span class=w-8>1</span>
		<span>if a:</span></div><div class=flex>
		<span class=w-8>2</span>
		<span>    b()</span></div></div>`, wantSource},
	{"a space after each number", `<div><div class=pre><a href=#l1>  1</a> if a:</div><div class=pre>` +
		`<a href=#l2>  2</a> &nbsp;&nbsp;&nbsp;&nbsp;b()</div></div>`, wantSource},
	{"a title over boxes", `<div class=code-block><div class=name>a.txt</div><div class=line>if a:</div><div class=line>    b()</div>` +
		`</div>`, "a.txt\n\n" + wantSource},
	{"blame", `<table><tr><td>Add it<td class=line-num>1<td class=code>if a:<tr><td><td class=line-num>2<td class=code>    b()</table>`,
		"Add it\n\n" + wantSource},
	{"language from the heading", `<h1>a.py</h1><pre><a id=1>1</a>a
<a id=2>2</a>b</pre>`, "# a.py\n\n´´´python\na\nb\n´´´"},
	{"text area under its first lines", "<textarea>if a:\n    b()</textarea><div class=view-lines><div>if a:</div></div>", wantSource},
	{"text area after its lines", "<pre>if a:\n    b()</pre><textarea>if a:\n    b()</textarea>", wantSource},
	{"YAML in rows", `<table><tr><td>1<td>a:<tr><td>2<td>  - b</table>`, "´´´\na:\n  - b\n´´´"},
	{"YAML in boxes", `<div><div><div>1</div><div>a:</div></div><div><div>2</div><div>  - b</div></div></div>`, "´´´\na:\n  - b\n´´´"},
	{"verse", `<div><div class=line>The tide (at last)</div><div class=line>&nbsp;&nbsp;came in;</div></div>`,
		"The tide (at last)\n\ncame in;"},
	{"indented contents", `<table><tr><td>1<td>Gates<tr><td>2<td>&nbsp;&nbsp;Pumps</table>`, "| 1 | Gates |\n| --- | --- |\n| 2 | Pumps |"},
}

var diffCases = []example{
	{"tinted lines",
		`<pre class=code-diff><div>a</div><div style="background:#FFEBE9">b</div>` +
			`<div style="background-color:rgba(46,160,67,.15)">c</div></pre>`,
		"´´´diff\n a\n-b\n+c\n´´´"},
	{"tinted spans", "<pre>a\n<span class=bg-red-100>b</span>\n<span class='x bg-green-100'>c</span></pre>",
		"´´´\na\nb [red]\nc [green]\n´´´"},
	{"tinted balances", `<pre><div style="background:lightgreen">120.00 Ada</div><div style="background:pink">45.00 Bo</div></pre>`,
		"´´´\n120.00 Ada [green]\n45.00 Bo [red]\n´´´"},
	{"tinted coverage", `<table><tr style="background:#dfd"><td class=lineno>1<td><code>try()</code>` +
		`<tr style="background:#fdd"><td class=lineno>2<td><code>fail()</code></table>`, "´´´\ntry() [green]\nfail() [red]\n´´´"},
	{"tints with signs", "<pre><span class=bg-red-100>-b</span>\n<span class=bg-green-100>+c</span></pre>", "´´´diff\n-b\n+c\n´´´"},
	{"tinted rows", `<table class=diff><tr style="background:#fdd"><td class=lineno>1<td><code>bb</code>` +
		`<tr style="background:#dfd"><td class=lineno>2<td><code>cc</code></table>`,
		"´´´diff\n-bb\n+cc\n´´´"},
	{"one tint only highlights", `<pre><div style="background:#ffc">a</div><div style="background:#dfd">b</div></pre>`, "´´´\na\nb\n´´´"},
	{"signs in attributes", `<table><tr><td class=blob-num><td class=blob-code data-code-marker=" ">if a:<tr><td class=blob-num>
		<td class=blob-code data-code-marker="-">    b()<tr><td class=blob-num><td class=blob-code data-code-marker="+">    c()</table>`,
		wantDiff},
	{"only the numbers tell", `<table class=diff><tr><td>1<td>1<td>if a:<tr><td>2<td><td>    b()<tr><td><td>2<td>    c()</table>`,
		wantDiff},
	{"signs on changed lines only", `<table><tr><td data-line-number=1>1<td><code>if a:</code>` +
		`<tr><td data-line-number=2>2<td><code class=deletion><span>-</span><div>    b()</div></code>` +
		`<tr><td data-line-number=2>2<td><code class=addition><span>+</span><div>    c()</div></code></table>`, wantDiff},
	{"side by side", `<table class=diff><tr><td>1<td>if a:<td>1<td>if a:<tr><td>2<td>    b()<td>2<td>    c()</table>`, wantDiff},
	{"side by side with signs for numbers", `<table class=diff><tr><td><td>if a:<td><td>if a:` +
		`<tr><td data-marker="−"><td class=diff-deletedline><div>    <del>b</del>()</div><td data-marker="+">` +
		`<td class=diff-addedline><div>    <ins>c</ins>()</div></table>`, wantDiff},
	{"a table for each side", `<div><table class=x-diff-table><tr><td>1<td>if a:<tr><td>2<td class=del>    b()</table></div>` +
		`<div><table class=x-diff-table><tr><td>1<td>if a:<tr><td>2<td class=ins>    c()</table></div>`, wantDiff},
	{"classes in a pre", "<pre><code><span class=line>if a:</span>\n<span class='line diff remove'>    b()</span>\n" +
		"<span class='line diff add'>    c()</span></code></pre>", wantDiff},
	{"del and ins in a pre", "<pre>if a:\n<del>    b()</del>\n<ins>    c()</ins></pre>", wantDiff},
	{"boxes of boxes", `<div class=diff-body><div class=row><div class=line-num>1</div><div>if a:</div></div>` +
		`<div class="row removed"><div class=line-num>2</div><div>    b()</div></div><div class="row added">` +
		`<div class=line-num>2</div><div>    c()</div></div></div>`, wantDiff},
	{"boxes after a hunk", `<div><div>@@ -1 +1 @@</div><div class=del>-a</div><div class=add>+b</div></div>`,
		"´´´diff\n@@ -1 +1 @@\n-a\n+b\n´´´"},
	{"a column of signs", `<table><tr><td>1<td><td><pre>if a:</pre><tr><td>2<td>-<td><pre>    b()</pre><tr><td>2<td>+<td>` +
		`<pre>    c()</pre></table>`, wantDiff},
	{"boxes with two numbers", `<div><div class=line><span>1</span><span>1</span><span>if a:</span></div>` +
		`<div class="line deletion"><span>2</span><span></span><span>    b()</span></div>` +
		`<div class="line addition"><span></span><span>2</span><span>    c()</span></div></div>`, wantDiff},
	{"boxes in a hunk", `<div class=hunk><div class=ctx>if a:</div><div class=del>    b()</div><div class=add>    c()</div></div>`,
		wantDiff},
	{"changed words", `<pre>limit = <del>3</del><ins>4</ins>;</pre>`, "´´´\nlimit = [-3-]{+4+};\n´´´"},
	{"a comment between lines",
		`<table><tr><td colspan=2>@@ -1 +1 @@<tr class=del><td>1<td>- a<tr><td colspan=2><p>Why?<tr class=add><td>1<td>- b</table>`,
		"´´´diff\n@@ -1 +1 @@\n-- a\n´´´\n\nWhy?\n\n´´´diff\n+- b\n´´´"},
	{"a list of changes",
		`<table><tr><th>Name<th>Note<tr class=added><td><code>a</code><td>new<tr class=removed><td><code>b</code><td>old</table>`,
		"| Name | Note |\n| --- | --- |\n| ´a´ | new |\n| ´b´ | old |"},
}

var codeCases = []example{
	{"sibling spans", `<pre><span id=a class="p q">if a:</span><span id=b class="p r">    b()</span></pre>`, wantSource},
	{"sibling code elements", `<pre><code>if a:</code><code>    b()</code></pre>`, wantSource},
	{"tokens", `<pre><span class=n>a</span><span class=o>.</span><span class=n>b</span></pre>`, "´´´\na.b\n´´´"},
	{"gutter by utility classes", `<pre><div><span class=w-6>1</span><div>if a:</div></div><div><span class=w-6>2</span>` +
		`<div>    b()</div></div></pre>`, wantSource},
	{"gutter in a block before", "<div><div class=pr-4><div>1</div><div>2</div></div><pre>if a:\n    b()</pre></div>", wantSource},
	{"gutter in a block inside", "<pre><div>1<br>2</div><code>if a:\n    b()</code></pre>", wantSource},
	{"grid of numbers and lines", `<pre><span class=o>1</span><span>if a:</span><span class=o>2</span><span>    b()</span></pre>`,
		wantSource},
	{"numbers that are data", "<pre><span class=mi>1</span> a\n<span class=mi>2</span> b</pre>", "´´´\n1 a\n2 b\n´´´"},
	{"output before code", "<div><pre>1\n2\n3\n4</pre><pre>a</pre></div>", "´´´\n1\n2\n3\n4\n´´´\n\n´´´\na\n´´´"},
	{"label beside the code", `<pre><span>Python</span><code>a</code></pre>`, "´´´python\na\n´´´"},
	{"label in the code", `<pre><code><span class=code-lang>go</span>a</code></pre>`, "´´´go\na\n´´´"},
	{"tooltip boxes", `<div class=fragment><div class=line>a</div><div class=ttc><div>About a</div></div></div>`, "´´´\na\n´´´"},
	{"tooltip in a word", `<pre><span class=tooltip>a<span class=tooltip-text>About a</span>` +
		`</span>.<span>b<span role=tooltip>About b</span></span></pre>`, "´´´\na.b\n´´´"},
}

func katex(inner string) string {
	return `<span class=katex><span class=katex-html>` + inner + `</span></span>`
}

// stack returns rows as KaTeX stacks them, with the first at the top.
func stack(rows ...string) (html string) {
	for i, row := range rows {
		html += `<span style="top:` + strconv.Itoa(i-4) + `em">` + row + `</span>`
	}
	return `<span class=vlist-t><span class=vlist>` + html + `</span></span>`
}

var formulaCases = []example{
	{"CHTML", `<p>a <mjx-container><mjx-math><mjx-msubsup><mjx-mi><mjx-c class="mjx-c1D465"></mjx-c></mjx-mi><mjx-script><mjx-mn>` +
		`<mjx-c class=mjx-c32></mjx-c></mjx-mn>` +
		`<mjx-mi><mjx-c class=mjx-c69></mjx-c></mjx-mi></mjx-script></mjx-msubsup></mjx-math></mjx-container> b`, "a $x_i^2$ b"},
	{"CHTML with indented MathML", "<p>a <mjx-container>\n<mjx-math></mjx-math>\n<mjx-assistive-mml><math><mi>x</mi></math>" +
		"</mjx-assistive-mml>\n</mjx-container> b", "a $x$ b"},
	{"SVG", `<p>a <mjx-container><svg><g data-mml-node=math><g data-mml-node=msqrt><g data-mml-node=mn><use data-c=32></use></g>` +
		`<g data-mml-node=mo><use data-c=221A></use></g></g></g></svg></mjx-container> b`, `a $\sqrt{2}$ b`},
	{"KaTeX without MathML", `<span class=katex><span class=katex-html><span class=mfrac><span class=vlist-t><span class=vlist>` +
		`<span>b</span><span></span><span>a</span></span></span></span></span></span>`, `$\frac{a}{b}$`},
	{"KaTeX's matrix", katex(`<span class="delimsizing mult">` + stack(`<svg><path d="M145 15 v585 v9"/></svg>`) + `</span>` +
		`<span class=mtable><span>` + stack("a", "c") + `</span><span class=arraycolsep></span><span>` + stack("b") + `</span></span>`),
		`$|\begin{matrix}a & b \\ c\end{matrix}$`},
	{"KaTeX's vector", katex(`<span class=accent>` + stack("v", `<svg><path d="M377 20c0-5"/></svg>`) + `</span>`), `$\vec{v}$`},
	{"KaTeX's stacks side by side", katex(stack("a", "<span class=fbox></span>") + stack("b", "<span class=fbox></span>")),
		`$\boxed{a}\boxed{b}$`},
	{"KaTeX's unknown drawing", katex(`<span class=accent>` + stack("v", `<svg><path d="M1 1"/></svg>`) + `</span>`), "[formula]"},
	{"only a drawing", `<p>a <mjx-container><svg><path d="M0 0"/></svg></mjx-container> b`, "a [formula] b"},
	{"a picture with no source", `<p>a <img class=math src=/f.png> b`, "a [formula] b"},
	{"attribute over a drawing", `<p>a <span data-formula="x^2"><svg></svg></span> b`, "a $x^2$ b"},
	{"attribute for a script", `<div data-math="x^2"></div>`, "$$x^2$$"},
	{"attribute beside other text", `<p><span data-formula="a+b">Total</span>`, "Total"},
	{"query", `<img src="/svg.image?%5Cfrac%7Ba%7D%7Bb%7D+c">`, `$\frac{a}{b}+c$`},
	{"parameter", `<img src="/latex.php?latex=a+%2B+b&bg=fff">`, "$a + b$"},
	{"named as math", `<p><code class=language-math>a^2</code> <span class="math inline">b_1</span>`, "$a^2$ $b_1$"},
	{"description", `<img src=/f.png alt="$x^2$">`, "$x^2$"},
	{"a file's path", `<img src="/latex-gloves.png?v=2" alt="C:\gloves">`, `![C:\\gloves](https://a.example/latex-gloves.png?v=2)`},
	{"accents", `<math><mover><mi>a</mi><mrow><mo>―</mo></mrow></mover><munder><mi>b</mi><mo>_</mo></munder><menclose notation=top>` +
		`<mi>c</mi></menclose></math>`,
		`$\overline{a}\underline{b}\overline{c}$`},
	{"overline by style", `<p>0.<span style="text-decoration:overline">3</span>`, `0.$\overline{3}$`},
	{"binomial and isotope", `<math><mfrac linethickness=0><mi>n</mi><mi>k</mi></mfrac><mmultiscripts><mi>C</mi><mprescripts/><none/>` +
		`<mn>14</mn></mmultiscripts></math>`,
		`${n \atop k}{}^{14}C$`},
	{"numbered in a table", `<table><tr><td><math alttext=a></math><td><math alttext="=b"></math><td>(1)<tr><td><td>` +
		`<math alttext="=c"></math><td></table>`,
		"$$a =b \\tag{1}$$\n\n$$=c$$"},
	{"numbered in MathML", `<math display=block><mtable><mlabeledtr><mtd><mtext>(2)</mtext></mtd><mtd><mi>a</mi></mtd></mlabeledtr>` +
		`</mtable></math>`, `$$a \tag{2}$$`},
}

var noteCases = []example{
	{"pop-up", `<p>in 1962<span class=inline-footnote>1<span class=content>Or later.</span></span> a`, "in 1962[^1] a\n\n[^1]: Or later."},
	{"after its mark", `<p>in 1962<sup>4</sup><span class=footnote-body>Or later.</span> a`, "in 1962[^4] a\n\n[^4]: Or later."},
	{"numbered by a style sheet", `<p>a<label class=sidenote-number></label><input type=checkbox>` +
		`<span class=sidenote>Bb</span> c<span class=sidenote>d e</span>`,
		"a[^1] c[^2]\n\n[^1]: Bb\n\n[^2]: d e"},
	{"LaTeXML", `<p>a<span class=ltx_note><sup>3</sup><span><sup>3</sup><span>3</span>Frost.</span></span>`, "a[^3]\n\n[^3]: Frost."},
	{"one label twice", `<p>a<span class=footnote><b>1</b>Bb</span> c<span class=footnote><b>1</b>Dd</span>`,
		"a[^1] c[^1-2]\n\n[^1]: Bb\n\n[^1-2]: Dd"},
	{"mark by class", `<p>1962<span class=footnote-ref>1</span>`, "1962[1]"},
	{"mark against text", `<p>1962<span class=ref>1</span> 1963<span><a href=#n>2</a></span>`, "1962[1] 1963[2]"},
	{"mark by role", `<p>1962<button role=doc-noteref>1</button>`, "1962[1]"},
	{"in a list of notes", `<ol><li class=footnote><a href=#r>1</a> <span class=footnote-text>Or later.</span></ol>`, "1. 1 Or later."},
}

func cells(first, second string) string {
	return "<table><tr><th>a<th>b<tr><td>" + first + "<td>" + second + "</table>"
}

const (
	wantTickAndCross = "| a | b |\n| --- | --- |\n| ✓ | ✗ |"
	wantUnknownIcons = "| a | b |\n| --- | --- |\n| [icon] | [icon] |"
)

var pictureCases = []example{
	{"icons by class", cells(`<svg class="lucide lucide-check"></svg>`, `<span><i class="fa fa-times"></i></span>`), wantTickAndCross},
	{"icons by address", cells(`<img src=/yes.png>`, `<svg><use href="#x-circle"></use></svg>`), wantTickAndCross},
	{"icons by ligature", cells(`<i class=material-icons>done</i>`, `<i class=material-icons>clear</i>`), wantTickAndCross},
	{"icons by label", cells(`<svg><title>Yes</title></svg>`, `<div aria-label=No><svg></svg></div>`),
		"| a | b |\n| --- | --- |\n| Yes | No |"},
	{"icon with no name", cells(`<svg class=translate-x-2></svg>`, `<img src=/clear.gif>`), "| a | b |\n| --- | --- |\n| [icon] | |"},
	{"icons by drawing", cells(`<svg><path d="m3 13 6 6L21 6"/></svg>`, `<svg><g><path d="M5 5l14 14m0-14L5 19"></path></g></svg>`),
		wantTickAndCross},
	{"drawings in frames", cells(`<svg><path d="M2 2h20v20H2z"/><polyline points="7,12 10.5,16 17,8"/></svg>`,
		`<svg><path d="M2 12a10 10 0 1020 0 10 10 0 10-20 0"/><line x1=8 y1=8 x2=16 y2=16 /><line x1=8 y1=16 x2=16 y2=8 /></svg>`),
		wantTickAndCross},
	{"a slash and a box", cells(`<svg><path d="M4 18l2 2L20 6l-2-2z"/></svg>`, `<svg><path d="M2 2h20v20H2z"/></svg>`), wantUnknownIcons},
	{"ticks that are not painted", cells(`<svg><rect width=20 height=20 /><path d="m3 13 6 6L21 6" style="display: none"/></svg>`,
		`<svg><g opacity=0><path d="m3 13 6 6L21 6"/></g></svg>`), wantUnknownIcons},
	{"ticks with no ink, or only defined", cells(`<svg fill=none><path d="m3 13 6 6L21 6" stroke=transparent /></svg>`,
		`<svg><defs><path d="m3 13 6 6L21 6"/></defs></svg>`), wantUnknownIcons},
	{"ticks that a style may hide", cells(`<svg><path class=mark d="m3 13 6 6L21 6"/></svg>`,
		`<svg><path d="m3 13 6 6L21 6" stroke-dasharray=22 stroke-dashoffset=66 /></svg>`), wantUnknownIcons},
	{"turned crosses", cells(`<svg><path transform="rotate(45 12 12)" d="M5 5l9 9M5 14l9-9"/></svg>`,
		`<svg class=rotate-45><path d="M5 5l9 9M5 14l9-9"/></svg>`), wantUnknownIcons},
	{"sparklines", cells(`<svg preserveAspectRatio=none><polyline points="0,12 8,20 22,2"/></svg>`,
		`<svg><polyline points="0,12 36,20 100,2"/></svg>`), wantUnknownIcons},
	{"sparklines by name and width", cells(`<span class=sparkline><svg><path d="m3 13 6 6L21 6"/></svg></span>`,
		`<svg width=60 height=20><path d="m3 13 6 6L21 6"/></svg>`), wantUnknownIcons},
	{"a series, and a faint tick", cells(`<svg fill=none><polyline points="0,12 4,16 8,20 15,11 22,2"/></svg>`,
		`<svg><path opacity=1% d="m3 13 6 6L21 6"/></svg>`), wantUnknownIcons},
	{"painted beside unpainted", cells(`<svg><g transform="translate(-2 -2)"><path class=st0 d="m3 13 6 6L21 6"/></g></svg>`,
		`<svg><path visibility=hidden d="m3 13 6 6L21 6"/><path d="M5 5l9 9M5 14l9-9"/></svg>`), wantTickAndCross},
	{"broken drawings", cells(`<svg><path d="z 1 2"/></svg>`, `<svg><path d="M1 1z 3 a1"/></svg>`), wantUnknownIcons},
	{"drawn cross in an item and a sentence", `<ul><li><svg><path d="M5 5l9 9M5 14l9-9"/></svg>a</ul>` +
		`<p>It is <span><svg><path d="M5 5l9 9M5 14l9-9"/></svg></span> here`, "- ✗ a\n\nIt is ✗ here"},
	{"cross before an item", `<ul><li><i class=icon-check></i>a<li><i class=icon-cross></i>b</ul>`, "- a\n- ✗ b"},
	{"caption after", `<div><img src=/a.png></div>Chart 1: b`, "![image](https://a.example/a.png)\n\nChart 1: b"},
	{"named as a figure", `<div class=figure><img alt="" src=/a.png></div>`, "![image](https://a.example/a.png)"},
	{"object", `<object data=/a.svg>No SVG</object>`, "![image](https://a.example/a.svg)"},
	{"noscript", `<div><noscript><img src=/a.jpg alt=b></noscript></div>`, "![b](https://a.example/a.jpg)"},
	{"noscript after a placeholder", `<img src="data:," alt=b><noscript><img src=/a.jpg alt=b></noscript>`,
		"![b](https://a.example/a.jpg)"},
	{"noscript counter", `<p>a</p><noscript><img src="/p?c=2" alt=counter></noscript>`, "a"},
}

var memberCases = []example{
	{"rustdoc", `<h1>Gate <button title="Copy path">Copy path</button></h1><p>a<section><span class=rightside>1.6.0</span>` +
		`<h4>fn f()</h4></section>`,
		"# Gate\n\na\n\n#### fn f()\n\n1.6.0"},
	{"Doxygen", `<table class=memname><tr><td>int <a href=/g>Gate</a>::open <td>(<td>int&nbsp;<td><em>a</em>, ` +
		`<tr><td><td><td>bool<td><em>b</em>&nbsp;<tr><td><td>)<td><td> const</table>`, "´int Gate::open (int a, bool b ) const´"},
	{"pdoc", `<section id=G><div class="attr class"><span>class</span> <span>G</span>: <label class=view-source-button>View ` +
		`Source</label></div>` +
		`<div class=pdoc-code><pre>class G: pass</pre></div><div class=docstring>a<div class=pdoc-code><pre>G()</pre></div></div>` +
		`<div id=G.f class=classattr><div class="attr function">def f(self):</div><div class=docstring>b</div></div></section>`,
		"## ´class G:´\n\na\n\n´´´\nG()\n´´´\n\n### ´def f(self):´\n\nb\n\n## Source\n\n´´´\nclass G: pass\n´´´"},
	{"signatures", `<h1>m</h1><dl><dt class=sig id=m.C>class C<dd>a<dl><dt class=sig id=m.C.f>f(<em>x</em>)<dd>b</dl>` +
		`<dt class=sig id=m.g>g()<dd>c</dl>`,
		"# m\n\n## ´class C´\n\na\n\n### ´f(x)´\n\nb\n\n## ´g()´\n\nc"},
	{"settings", `<h2>s</h2><dl><dt id=W><span><code>work_mem</code> (integer)</span><dd>a<dt id=T>Term<dd>b</dl>`,
		"## s\n\n### ´work_mem´ (integer)\n\na\n\n**Term**\nb"},
	{"links", `<p><a href=#m.close>closing</a> <a href=p#f><code>f</code></a> <a href=#usage>usage</a> <a href=#S2.SS1>Section 2.1</a>`,
		"[closing](#m.close) [´f´](#f) usage Section 2.1"},
}

var priceCases = []example{
	{"raised cents", `<p>Now $24<sup>99</sup> each`, "Now $24.99 each"},
	{"raised sign and cents", `<p><sup>$</sup>1,024<span style="vertical-align:super">99</span>`, "$1,024.99"},
	{"boxes", "<div class=price>\n<div>$</div>\n<div>24</div>\n<div>99</div>\n</div>", "$24.99"},
	{"spans", `<p><span><span>$</span><span>24</span><span>99</span></span>`, "$24.99"},
	{"a point of its own", `<p><span>$</span><span>24<span>.</span></span><span class=a-fraction>99</span>`, "$24.99"},
	{"a raised point", `<p>$24<sup>.99</sup> or 24<sup>,99</sup> €`, "$24.99 or 24,99 €"},
	{"sign after", `<p><b>24</b><sup>99</sup> €`, "24,99 €"},
	{"sign between", `<p>24€<sup>99</sup>`, "24,99€"},
	{"once", `<p><span class=offscreen>$24.99</span><span aria-hidden=true><span>$</span><span>24</span><span>99</span></span>`, "$24.99"},
	{"once, with the label after", `<div aria-hidden=true>$24<sup>99</sup></div><span>now $24.99</span>`, "now $24.99"},
	{"no cents", `<p>2<sup>32</sup>, $5<sup><a href=#n>12</a></sup>, $5.00<sup>12</sup>, <b>$24</b> <span>12</span> left`,
		"2^32, $5[12], $5.00^12, **$24** 12 left"},
}

func allExamples() []example {
	return slices.Concat(cases, sourceCases, diffCases, codeCases, formulaCases, noteCases, pictureCases, memberCases, priceCases)
}

func TestLinesHaveAnchors(t *testing.T) {
	for _, source := range []string{
		"<table><tr><td class=linenos><pre>39\n40\n41</pre><td><pre><code>\nb\nc</code></pre></table>",
		"<table><tr><td class=blob-num id=L39><td class=blob-code><tr><td class=blob-num id=L40><td class=blob-code>b<tr>" +
			"<td class=blob-num id=L41><td class=blob-code>c</table>",
		"<div class=fragment><div class=line><span class=lineno>7</span>a</div><div class=line><span class=lineno>40</span>b</div></div>",
	} {
		doc := convert(t, source)
		if want := (document.Anchor{ID: "L40", Start: strings.Index(doc.Markdown, "b\n")}); !slices.Contains(doc.Anchors, want) {
			t.Errorf("%q has the anchors %v, want %v", doc.Markdown, doc.Anchors, want)
		}
	}
}
