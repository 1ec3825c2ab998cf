package tree

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/fault"
)

func parsed(t testing.TB, src string) *Tree {
	t.Helper()
	tree, err := ParseWithin(t.Context(), new(Budget), []byte(src))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Release)
	return tree
}

var awkward = []string{
	"<p>a<p>b<div>c</div>d</p>e",
	"<ul><li>a<li>b<ul><li>c</ul><li><div>d<li>e</ul><dl><dt>f<dd>g<dt>h</dl>",
	"<h1>a<h2>b</h1>c",
	"<table>a<tr>b<td>c<td>d<tr><th>e</table>f",
	"<table><caption>a<col><thead><td>b<tbody><tr><td><table><td>c</table>d</td></tr><div>e</div></table>",
	"<table><tr><td>a</tr><table><td>b",
	"<!doctype html><p>a<table><td>b</table>",
	"<p>a<table><td>b</table>",
	"<td>a</td><tr>b",
	"<b>a<p>b</b>c</p>d",
	"<a href=1>a<div>b<a href=2>c</div>d",
	"<b><i>a</b>b</i>c",
	"<b><i><span><div>a</b>b</div>c",
	"<p><b>a<p>b<table><td>c</table>d",
	"<form><div>a</form>b</div>c<form>d<form>e",
	"<table><form><tr><td>a</form></table>b",
	"<select><option>a<option>b<optgroup><option>c</select>d",
	"<button>a<button>b",
	"<ruby>a<rt>b<rp>c</ruby>",
	"a</br>b</p>c</span>d</>e",
	"<svg/>a<svg><title>b</title><g><text>c</text></g><p>d",
	`<svg><text>5" disk</text></svg>a<svg><foreignObject><p>b</p></foreignObject></svg>c`,
	"<math><mi>a</mi><mspace/><mtext><b>b</b></mtext><![CDATA[c]]></math>d",
	"a<![CDATA[b]]>c<!-->d<!--->e<!--f--!>g<?h>i<!j>k</ l>m<!--n",
	"a<script>b</script1>c<!--<script>d</script>e--></SCRIPT >f",
	"a<script><!--b</script>c<style>d</styles></style/>e",
	"a<textarea>\n<b>&lt;</textarea><xmp><i>&lt;</xmp><noscript><p>b</noscript><iframe><p>c</iframe><plaintext></plaintext>",
	"a < b <3 c<",
	"a<div/>b<span/>c<image>d<div e",
	"&amp;&lt&notit;&notin;&#65;&#x42&#0;&#x110000;&#150;&nGt;&nGt;&x; &",
	"a\x00b<custom-tag>c</CUSTOM-TAG>d",
	"<body><template><tr><td>a</template>b</body></html>c",
}

func TestAgreesWithTheStandard(t *testing.T) {
	for _, src := range awkward {
		if got, want := outline(parsed(t, src).Body, false), outline(standardBody(t, []byte(src)), false); got != want {
			t.Errorf("%q:\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestAttributesAgreeWithTheStandard(t *testing.T) {
	for _, attributes := range []string{
		` a=1 B='2"' c = "3'" d e=""`, "/hidden", " /hidden/a=B/c", ` a="1"b=2`, " a=/x/y/", " a=\"1\r\n2\"",
		` a b="=" c`, ` a='b="c' d="e='f"`, ` a=b="c d=""e='>'`, ` a>b="c"`, ` a= "b="c`, ` a b="&lt;" c="" d=&gt;`,
		` href="?a&copy=1&notify&amp;b&lt&notit;&#38;&semi;&amp"`,
	} {
		src := "<p" + attributes + ">"
		got, want := parsed(t, src).Body.FirstChild.Attr, standardBody(t, []byte(src)).FirstChild.Attr
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%q:\n got %q\nwant %q", src, got, want)
		}
	}
}

func TestFillerAttributesPushNothingOut(t *testing.T) {
	p := parsed(t, "<p"+strings.Repeat(" x-y id", 5000)+" hidden>").Body.FirstChild
	if len(p.Attr) > 2*freeAttributes || !HasAttr(p, "hidden") {
		t.Errorf("%d attributes, ending in %v", len(p.Attr), p.Attr[len(p.Attr)-1])
	}
}

func TestWhiteSpace(t *testing.T) {
	for src, want := range map[string]string{
		"<pre>\r\n a\r\n\r<div>b</div> <div>c</div></pre>": " a\n\nb c",
		"<div>\n<p>a</p>\n<p>b</p>\n</div>":                "ab",
		"<div> <b>a</b> <b>b</b></div>":                    " a b",
	} {
		var got string
		for n := range parsed(t, src).Body.Descendants() {
			if n.Type == html.TextNode {
				got += n.Data
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}

func TestXHTMLClosesItsOwnElements(t *testing.T) {
	for src, want := range map[string]string{
		`<?xml version="1.0"?><html><title/><body><div/>a<a id="x"/>b`:              "<body><div></>a<a></>b</>",
		`<html xmlns="http://www.w3.org/1999/xhtml"><script src="a"/><body><div/>a`: "<body><div>a</></>",
	} {
		if got := outline(parsed(t, src).Body, false); got != want {
			t.Errorf("%q: got %s, want %s", src, got, want)
		}
	}
}

func measure(n *html.Node) (nodes, depth int) {
	for child := range n.ChildNodes() {
		below, deep := measure(child)
		nodes, depth = nodes+below, max(depth, deep)
	}
	return nodes + 1, depth + 1
}

func TestHostileMarkupStaysSmall(t *testing.T) {
	numbered := func(format string, count int) string {
		var out strings.Builder
		for i := range count {
			fmt.Fprintf(&out, format, i)
		}
		return out.String()
	}
	for name, src := range map[string]string{
		"nesting":        strings.Repeat("<div>", 20000),
		"nested tables":  strings.Repeat("<table><td>", 20000),
		"nested forms":   strings.Repeat("<form><div></form>", 20000),
		"unclosed fonts": strings.Repeat("<font size=2>", 20000),
		"reopening":      "<p>" + numbered("<b a=%d>", 400) + strings.Repeat("<p>x", 6000),
		"adoption":       strings.Repeat("<b><i><div>", 200) + strings.Repeat("</b>x<b>", 5000),
		"body tags":      numbered("<body a%d>", 25000),
		"stray ends":     strings.Repeat("<span>", 500) + strings.Repeat("</i>", 1<<18),
	} {
		tree := parsed(t, src+"<p>the <em>last</em> words")
		nodes, depth := measure(tree.Root)
		if nodes > len(src) || depth > MaxDepth+8 {
			t.Errorf("%s: %d bytes made %d nodes, %d deep", name, len(src), nodes, depth)
		}
		if !strings.HasSuffix(Text(tree.Body, 1<<20), "the last words") {
			t.Errorf("%s: the text is lost", name)
		}
	}
}

func TestRefusesWhatIsTooComplex(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: it spends whole budgets")
	}
	for name, src := range map[string]string{
		"nodes":      strings.Repeat("<p>x", 1<<20),
		"attributes": strings.Repeat("<p"+strings.Repeat(" a", 100)+">", 1<<15),
		"searching":  "<x-y><div>" + strings.Repeat("<span>", 450) + strings.Repeat("</x-y>", 1<<17),
	} {
		if _, err := ParseWithin(t.Context(), new(Budget), []byte(src)); err == nil || fault.From(err).Reason != fault.TooComplex {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestEmptyShapesTakeNoMemory(t *testing.T) {
	if spent := parsed(t, "<svg>"+strings.Repeat(`<path d="M0 0"></path><rect x="1"/>`, 1000)).Budget.nodeBytes; spent > 1000 {
		t.Errorf("spent %d bytes", spent)
	}
}

func FuzzParse(f *testing.F) {
	for _, src := range awkward {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		src := append([]byte(text), '!')
		tree, err := ParseWithin(t.Context(), new(Budget), src[:len(text)])
		if err != nil {
			t.Fatal(err)
		}
		defer tree.Release()
		if !bytes.Equal(src, []byte(text+"!")) {
			t.Error("the source was changed")
		}
		for n := range tree.Root.Descendants() {
			if n.NextSibling != nil && (n.NextSibling.PrevSibling != n || n.NextSibling.Parent != n.Parent) ||
				n.NextSibling == nil && n.Parent.LastChild != n {
				t.Fatal("the tree's links disagree")
			}
			if !utf8.ValidString(n.Data) {
				t.Errorf("invalid UTF-8 in %q", n.Data)
			}
		}
		if nodes, depth := measure(tree.Root); nodes > len(text)+1<<13 || depth > 2*MaxDepth {
			t.Errorf("%d nodes, %d deep", nodes, depth)
		}
		if tree.builder.preformatted < 0 || tree.builder.inert < 0 {
			t.Error("more elements were closed than opened")
		}
	})
}

// FuzzTokens compares our tokenizer with the library's, on markup in which no element holds raw text.
func FuzzTokens(f *testing.F) {
	for _, src := range awkward {
		f.Add(src)
	}
	f.Add(`<p a=1 B='2"' c = "3'" =d/e/>x</P f=">"><!--g--!><!---><!DOCTYPE h>`)
	f.Fuzz(func(t *testing.T, src string) {
		// The tree builder deals with NUL and CR, and references have a test of their own.
		if !utf8.ValidString(src) || strings.ContainsAny(src, "\x00\r&") || len(src) > 2*freeAttributes {
			t.Skip()
		}
		if got, want := ourTokens(src), libraryTokens(src); got != want {
			t.Errorf("%q:\n got %q\nwant %q", src, got, want)
		}
	})
}

func writeTag(out *strings.Builder, name string, attributes []html.Attribute) {
	out.WriteString("\x00" + name)
	for i, a := range attributes {
		if !slices.ContainsFunc(attributes[:i], func(earlier html.Attribute) bool { return earlier.Key == a.Key }) {
			fmt.Fprintf(out, " %s=%q", a.Key, a.Val)
		}
	}
	out.WriteString("\x00")
}

func ourTokens(src string) string {
	var out strings.Builder
	var z tokens
	for z.start([]byte(src)); ; {
		switch z.next(false) {
		case endOfInput:
			return out.String()
		case textToken:
			out.WriteString(view(z.data))
		case startTag:
			writeTag(&out, string(z.data), z.attributes)
		case endTag:
			writeTag(&out, "/"+string(z.data), nil)
		}
	}
}

func libraryTokens(src string) string {
	var out strings.Builder
	for z := html.NewTokenizer(strings.NewReader(src)); z.Next() != html.ErrorToken; z.NextIsNotRawText() {
		switch token := z.Token(); token.Type {
		case html.TextToken:
			out.WriteString(token.Data)
		case html.StartTagToken, html.SelfClosingTagToken:
			writeTag(&out, token.Data, token.Attr)
		case html.EndTagToken:
			writeTag(&out, "/"+token.Data, nil)
		}
	}
	return out.String()
}

func TestReleasedTreeIsPoisoned(t *testing.T) {
	tree, err := ParseWithin(t.Context(), new(Budget), []byte("<p>secret"))
	if err != nil {
		t.Fatal(err)
	}
	forgotten := tree.Body.FirstChild.FirstChild.Data
	if tree.Release(); utf8.ValidString(forgotten) {
		t.Errorf("a string that outlived its tree still reads %q", forgotten)
	}
}

func TestNames(t *testing.T) {
	var memo Memo[uint8]
	length := func(name string) uint8 { return 1 << len(name) }
	for range 2 {
		if got := memo.Union(" a bb\tc ", length); got != 0b110 || memo.Union("", length) != 0 {
			t.Errorf("got %b", got)
		}
	}
	if got := slices.Collect(NameParts("_TabPanel_root2XLBox-é")); !slices.Equal(got, []string{"tab", "panel", "root", "xlbox"}) {
		t.Errorf("got %q", got)
	}
}
