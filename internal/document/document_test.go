package document_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/document"
)

func finish(t *testing.T, w *document.Writer) *document.Document {
	t.Helper()
	doc, err := w.Document()
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestVisible(t *testing.T) {
	const scotland = "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F"
	for _, s := range []string{"a\tb\r\n", "می\u200cخواهم", "👩\u200d🔧", "❤\uFE0F\u200d🔥", "1\uFE0F\u20E3", "葛\U000E0100", scotland} {
		if got, removed := document.Visible(s); got != s || removed != 0 {
			t.Errorf("%+q became %+q", s, got)
		}
	}
	for s, want := range map[string]string{
		"a\U000E0041b": "ab", "a\u200b\u200d\u200cb": "ab", "\u202Eab": "ab", "\x1b[2Ja\x1b[?25l\x1b[": "a[", "a\xffb": "a\uFFFDb",
		"😀\uFE0F\uFE01\U000E0100": "😀\uFE0F", scotland + "\U000E0041": scotland, "🏴\U000E0068\U000E0069\U000E007F": "🏴",
	} {
		if got, removed := document.Visible(s); got != want || removed != len([]rune(s))-len([]rune(want)) {
			t.Errorf("%+q became %+q, less %d", s, got, removed)
		}
	}
}

func TestLine(t *testing.T) {
	if got := document.Line(" a\n\u200b b "); got != "a b" {
		t.Errorf("got %q", got)
	}
	if got := document.Line(strings.Repeat("é", 600)); got != strings.Repeat("é", 500) {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestBlocksAndAnchors(t *testing.T) {
	w := document.NewWriter()
	w.Text("a\u200b")
	w.Heading(2)
	w.Anchor("h")
	w.Text("b")
	w.StartList()
	for range 2 {
		w.Item()
		w.Text("c")
	}
	doc := finish(t, w)
	if doc.Markdown != "a\n\n## b\n\n- c\n- c" || doc.HiddenChars != 1 ||
		!slices.Equal(doc.Blocks, []document.Block{
			{}, {Start: 3, Level: 2, Kind: document.HeadingBlock}, {Start: 9, Kind: document.ItemBlock},
			{Start: 13, Kind: document.ItemBlock},
		}) ||
		!slices.Equal(doc.Anchors, []document.Anchor{{ID: "h", Start: 3}}) {
		t.Errorf("got %+v", doc)
	}
}

func TestTargets(t *testing.T) {
	for reference, want := range map[string]string{
		"g": "http://a/b/c/g", "../../../g": "http://a/g", "./": "http://a/b/c/", "%2e%2E": "http://a/b/", "?y": "http://a/b/c/d?y",
		`\\B:80\g`: "http://b/g", "http:g": "http://a/b/c/g", "HTTPS:g": "https://g/", "https://u:p@g": "https://g/",
		"/a_(b)(": "http://a/a_(b)%28", "#/route": "http://a/b/c/d?q#/route", "#s": "", "data:,x": "", "http://": "", "file:///x": "",
		"#!route": "http://a/b/c/d?q#!route", "#/": "", "#!": "",
	} {
		w := document.NewWriter()
		w.SetBase("http://u:p@a/b/c/d?q", "http://a/b/c/d?q#f")
		w.StartLink(reference)
		w.Text("x")
		if got := finish(t, w).Markdown; got != "[x]("+want+")" && (want != "" || got != "x") {
			t.Errorf("%q: got %q, want %q", reference, got, want)
		}
	}
}

func TestRepeatsAreBounded(t *testing.T) {
	const count = 20_000
	w := document.NewWriter()
	w.SetBase("http://a/"+strings.Repeat("b", 4000)+"/", "")
	w.StartTable()
	for range count {
		w.Row()
		w.Cell(1000, 65000)
		w.StartLink("c")
		w.Text("x")
		w.EndLink()
	}
	if got := finish(t, w).Markdown; len(got) > 6<<20 || strings.Count(got, "x") != count {
		t.Errorf("got %d bytes with %d cells", len(got), strings.Count(got, "x"))
	}
}

func FuzzLinkCannotBreakOut(f *testing.F) {
	f.Add("a](b) <c>", "//u:p@h/(x) y\\?z=&amp;#\u202E")
	f.Fuzz(func(t *testing.T, text, reference string) {
		w := document.NewWriter()
		w.SetBase("https://a.example/b", "")
		linked := w.StartLink(reference)
		w.Text("x" + text)
		markdown := finish(t, w).Markdown
		if strings.ContainsAny(markdown, "\n\x1b\u202E") {
			t.Fatalf("control character in %+q", markdown)
		}
		if !linked {
			return
		}
		target := markdown[strings.LastIndex(markdown, " ")+1:]
		target = target[strings.Index(target, "](")+2:]
		if !strings.Contains(text, "](") &&
			(strings.ContainsAny(target, "<>\\`\"") || strings.Count(target, ")") != strings.Count(target, "(")+1) {
			t.Fatalf("target %q of %q", target, markdown)
		}
	})
}

func TestHeadsLinksAndOmission(t *testing.T) {
	w := document.NewWriter()
	w.MarkOmitted()
	w.CodeBlock("go", "a")
	w.StartTable()
	w.Cell(1, 1)
	w.StartLink("/l")
	w.Text("b*")
	located := 0
	w.Locate(&located)
	w.Image("c", "/p")
	doc := finish(t, w)
	const table = len("```go\na\n```\n\n")
	want := []document.Block{
		{Kind: document.CodeBlock, Omitted: true, Head: int32(len("```go\n"))},
		{Start: table, Kind: document.TableBlock, Head: int32(len(doc.Markdown) - table)},
	}
	if located != table || !slices.Equal(doc.Blocks, want) ||
		!slices.Equal(doc.Links, []document.Link{{Start: table + len("| "), Text: "b* c", Target: "/l"}}) ||
		!slices.Equal(doc.Pictures, []document.Link{{Start: strings.Index(doc.Markdown, "!["), Text: "c", Target: "/p"}}) {
		t.Errorf("got %+v", doc)
	}
}

func TestNotes(t *testing.T) {
	w := document.NewWriter()
	w.Text("1962 ")
	w.NoteMark("1")
	w.Text("(a) [^1]")
	w.Paragraph()
	w.NoteMark("](x)")
	w.Text(": b")
	w.StartNote("1")
	w.Text("c")
	w.Paragraph()
	w.Text("d")
	w.EndNote()
	if got, want := finish(t, w).Markdown, "1962[^1]\\(a) \\[^1]\n\n[^x]\\: b\n\n[^1]: c\n\n    d"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCodeInAnItemIsABlock(t *testing.T) {
	w := document.NewWriter()
	w.Term()
	w.Text("t")
	w.StartList()
	w.Item()
	w.Text("a")
	w.CodeBlock("", "b")
	w.Text("c")
	doc := finish(t, w)
	want := []document.Block{
		{Kind: document.TermBlock}, {Start: 3, Kind: document.ItemBlock},
		{Start: 8, Kind: document.CodeBlock, Head: int32(len("  ```\n"))}, {Start: 25, Kind: document.ItemBlock},
	}
	if !slices.Equal(doc.Blocks, want) {
		t.Errorf("got %+v", doc)
	}
}
