package markup_test

import (
	"bytes"
	"flag"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// reading is what a reader finds in HTML: its blocks, links and text, less white
// space, and anything that a page must not be able to put there.
type reading struct{ outline, unsafe string }

func readBack(markdown string) reading {
	var out bytes.Buffer
	reader := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote),
		goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := reader.Convert([]byte(markdown), &out); err != nil {
		return reading{unsafe: err.Error()}
	}
	return read(out.String())
}

func read(source string) (r reading) {
	for z := html.NewTokenizer(strings.NewReader(source)); z.Next() != html.ErrorToken; {
		token := z.Token()
		if token.Type == html.TextToken {
			r.outline += strings.Join(strings.Fields(token.Data), "")
			continue
		}
		switch token.Data {
		case "p", "br", "em", "strong", "code", "thead", "tbody":
		case "th":
			token.Data = "td"
			fallthrough
		case "a", "img", "del", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "pre", "table", "tr", "td":
			n := &html.Node{Attr: token.Attr}
			if target := tree.Attr(n, "href") + tree.Attr(n, "src"); strings.HasPrefix(target, "javascript:") ||
				strings.HasPrefix(target, "data:") {
				r.unsafe = target
			}
			token.Attr = nil
			r.outline += token.String()
		case "sup", "div": // of footnotes
			if n := (&html.Node{Attr: token.Attr}); token.Type == html.EndTagToken || tree.Attr(n, "class") == "footnotes" ||
				strings.HasPrefix(tree.Attr(n, "id"), "fnref") {
				break
			}
			fallthrough
		default:
			r.unsafe = token.String()
		}
	}
	return r
}

var awkward = strings.Split("a|b|word|1|2.|3)|é|中|。|€| | | |*|**|_|__|~|~~|`|```|[|]|(|)|](|]:|!|"+
	"<|<b>|>|&|&amp;|#|-|---|+|=|\\|:|.|@|\"|a@b.c", "|")

func text(t *rapid.T) string {
	parts := rapid.SliceOfN(rapid.SampledFrom(append(awkward, "|")), 1, 4).Draw(t, "text")
	if s := strings.Join(parts, ""); strings.TrimSpace(s) != "" {
		return html.EscapeString(s)
	}
	return "x"
}

func line(t *rapid.T, tags ...string) (s string) {
	for range rapid.IntRange(1, 3).Draw(t, "pieces") {
		switch at := rapid.IntRange(-2, len(tags)-1).Draw(t, "tag"); {
		case at < 0:
			s += text(t)
		case tags[at] == "br":
			s += text(t) + "<br>" + text(t)
		case tags[at] == "del":
			s += "x<del>" + text(t) + "</del>x"
		default:
			s += "<" + tags[at] + ` href="/x">` + line(t, tags[at+1:]...) + "</" + tags[at] + ">"
			if tags[at] == "a" {
				s += text(t)
			}
		}
	}
	return s
}

func blocks(t *rapid.T, depth int) (s string) {
	inline := func() string { return line(t, "del", "br", "strong", "a", "em", "code") }
	for range rapid.IntRange(1, 2).Draw(t, "blocks") {
		switch rapid.IntRange(0, 3+2*min(depth, 1)).Draw(t, "block") {
		case 0:
			s += "<p>" + inline() + "</p>"
		case 1:
			s += "<p>x</p><pre>" + text(t) + "\n\n" + text(t) + "</pre>"
		case 2:
			s += "<table><tr><th>" + inline() + "</th><th>h</th></tr><tr><td>c</td><td>" + inline() + "</td></tr></table>"
		case 3:
			s += "<h2>" + inline() + "</h2>"
		case 4:
			s += "<blockquote>" + blocks(t, depth-1) + "</blockquote>"
		default:
			s += "<p>x</p><ol><li>" + blocks(t, depth-1) + "</li><li>" + blocks(t, depth-1) + "</li></ol>"
		}
	}
	return s
}

// checkPlaces checks that a document's lists point at what they name.
func checkPlaces(t *rapid.T, doc *document.Document) {
	closed := 0
	for i, span := range doc.LinkMarkup {
		markup := doc.Markdown[span.Start:span.End]
		if markup != []string{"[", "](" + doc.Links[0].Target + ")"}[i%2] || i%2 == 0 && doc.Links[i/2].Start != int(span.Start) {
			t.Fatalf("%s\nmarkup %d is %q", doc.Markdown, i, markup)
		}
		closed += i % 2
	}
	if closed != strings.Count(doc.Markdown, "/x)") {
		t.Fatalf("%s\nhas the markup of %d links", doc.Markdown, closed)
	}
	for _, span := range doc.Headings {
		if !strings.HasSuffix(doc.Markdown[:span.Start], "## ") || !strings.HasPrefix(doc.Markdown[span.End:]+"\n", "\n") {
			t.Fatalf("%s\nhas no heading at %v", doc.Markdown, span)
		}
	}
}

func TestMarkdownReadsBackTheSame(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_, _ = seed.Value.Set("1"), flag.Set("rapid.checks", "2000")
	}
	rapid.Check(t, func(r *rapid.T) {
		source := blocks(r, 2)
		doc := convert(t, source)
		markdown := doc.Markdown
		checkPlaces(r, doc)
		if got, want := readBack(markdown), read(source); got != want {
			r.Fatalf("%s\n%s\n got %v\nwant %v", source, markdown, got, want)
		}
	})
}
