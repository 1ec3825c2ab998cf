package feed

import (
	"bytes"
	"context"
	"errors"
	"html"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/page"
)

func convert(src []byte, links bool) (*document.Document, bool, error) {
	return Convert(context.Background(), src,
		Options{URL: "https://a.example/news/feed", Links: links, HTML: (&page.Fragments{Links: links}).Write})
}

func rss(items string) string {
	return `<rss version="2.0"><channel><title>News</title>` + items + `</channel></rss>`
}

func atom(entries string) string {
	return `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/blog/"><title>News</title>` + entries + `</feed>`
}

var feeds = []struct{ name, src, want string }{
	{"RSS", "\ufeff\n" + `<?xml version="1.0" encoding="gbk"?><!DOCTYPE rss>` + rss(`<image><title>Logo</title><link>/logo</link></image>
		<item><title>Gauge &amp; quay</title><link> /1 </link><pubDate>Fri, 01 Jan 2027</pubDate><dc:creator>Ana</dc:creator>`+
		`<category>Tides</category>
		<description>&lt;p&gt;Back in &lt;b&gt;service&lt;/b&gt;.&lt;/p&gt;</description><enclosure url="1.mp3" type="audio/mpeg"/>`+
		`</item>`),
		"## [Gauge & quay](https://a.example/1)\n\nFri, 01 Jan 2027 · Ana · Tides\n\nBack in **service**.\n\n" +
			"[Attachment audio/mpeg](https://a.example/news/1.mp3)"},
	{"updated", atom(`<entry><title>A</title><published>2026-03-01</published><updated>2026-03-04</updated></entry>` +
		`<entry><title>B</title><published>2026-03-01</published><updated>2026-03-01</updated></entry>`),
		"## A\n\n2026-03-01, updated 2026-03-04\n\n## B\n\n2026-03-01"},
	{"sloppy text", rss(`<item><title>R & D&nbsp;caf&eacute; &amp;#8217;s</title><link>/?a=1&copy=2</link></item>`),
		"## [R & D café ’s](https://a.example/?a=1&copy=2)"},
	{"full content", rss(`<item><title>A</title><description>One two […]</description>
		<content:encoded><![CDATA[<p>One two three</p><h1>Part</h1><pre>&lt;/item&gt;</pre>]]></content:encoded></item>`),
		"## A\n\nOne two three\n\n### Part\n\n```\n</item>\n```"},
	{"a summary of its own", rss(`<item><title>A</title><description>Short</description><content:encoded>Long</content:encoded></item>`),
		"## A\n\nShort\n\nLong"},
	{"unescaped HTML", rss(`<item><guid>https://a.example/2</guid><description>a<br><i>b</i></description></item>`),
		"## [Untitled](https://a.example/2)\n\na\n*b*"},
	{"unclosed elements", rss(`<item><x:y><title>A<link>/1<description>a<item><title>B</title></item>`),
		"## [A](https://a.example/1)\n\na\n\n## B"},
	{"cut off", `<rss><channel><title>News</title><item><title>A</title></item><item><tit`,
		"## A\n\n## Untitled\n\n---\n\nThe feed is cut off here, so entries may be missing."},
	{"RSS 1.0", `<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel><title>News</title><items><rdf:Seq><rdf:li resource="x"/>` +
		`</rdf:Seq></items></channel>
		<item><title>A</title><dc:date>2027-01-01</dc:date></item></rdf:RDF>`, "## A\n\n2027-01-01"},
	{"Atom", atom(`<entry xml:base="2027/"><source><title>Other</title></source><title type="html">A &lt;b>b&lt;/b></title>` +
		`<link rel="edit" href="e"/><link href="1"/>
		<author><name>Ana</name><uri>/ana</uri></author><content type="xhtml"><x:div><x:script/><x:p>1 &lt; 2 <x:a href="2">two</x:a>` +
		`</x:p></x:div></content></entry>`),
		"## [A b](https://a.example/blog/2027/1)\n\nAna\n\n1 < 2 [two](https://a.example/blog/2027/2)"},
	{"Atom text", atom(`<entry><title>A</title><link href="javascript:x"/><summary># a &lt;b></summary></entry>`), "## A\n\n\\# a \\<b>"},
	{"a prefix", `<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:title>News</a:title><a:entry><a:title>A</a:title></a:entry></a:feed>`,
		"## A"},
}

func TestFeeds(t *testing.T) {
	for _, c := range feeds {
		doc, isFeed, err := convert([]byte(c.src), true)
		if !isFeed || err != nil {
			t.Errorf("%s: not read as a feed: %v", c.name, err)
		} else if want := "# News\n\n" + c.want; doc.Markdown != want || doc.Title != "News" {
			t.Errorf("%s:\ngot  %q\nwant %q", c.name, doc.Markdown, want)
		}
	}
}

func TestWithoutLinks(t *testing.T) {
	if doc, _, _ := convert([]byte(feeds[0].src), false); strings.Contains(doc.Markdown, "a.example") {
		t.Errorf("got %q", doc.Markdown)
	}
}

func TestOtherElementsAreShownOrCounted(t *testing.T) {
	doc, _, _ := convert([]byte(rss(`<item><title>A</title><g:price>15 €</g:price><g:shipping> <g:country>FR</g:country></g:shipping>`+
		`<g:note></g:note><post-id>1234</post-id></item>`)), true)
	if !strings.HasSuffix(doc.Markdown, "## A\n\nprice: 15 € · country: FR") || doc.OmittedChars != 4 {
		t.Errorf("got %q, without %d characters", doc.Markdown, doc.OmittedChars)
	}
}

func TestWhatIsLeftToTheCaller(t *testing.T) {
	const next = `<item><title><![CDATA[B]]></title></item>`
	for _, src := range []string{
		"", "text", `<urlset><url><loc>x</loc></url></urlset>`, `<feed><product>x</product></feed>`,
		`<rdf:RDF><item><title>x</title></item></rdf:RDF>`,
		rss(`<item><title><![CDATA[A</title></item>` + next), rss(`<item><!-- A</item>` + next), rss(`<item><x y="1></item>` + next),
	} {
		if doc, isFeed, err := convert([]byte(src), true); isFeed || err != nil {
			t.Errorf("%s: got %+v, %v", src, doc, err)
		}
	}
}

func TestTooManyEntries(t *testing.T) {
	_, _, err := convert([]byte(rss(strings.Repeat("<item/>", mostEntries+1))), true)
	if failure, ok := errors.AsType[*fault.Error](err); !ok || failure.Reason != fault.TooComplex {
		t.Errorf("got %v", err)
	}
}

func FuzzConvert(f *testing.F) {
	for _, c := range feeds {
		f.Add(c.src)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "\ufffd")
		const last = `<item><title>Last</title></item>`
		escaped := `<item><title>A</title><description>` + html.EscapeString(text) + `</description></item>`
		for i, src := range []string{text, rss(`<item>` + text + `</item>` + last), rss(escaped + last)} {
			data := []byte(src)
			doc, isFeed, err := convert(data, true)
			if !bytes.Equal(data, []byte(src)) || i == 2 && !isFeed {
				t.Fatalf("%q was changed, or not read", src)
			}
			if !isFeed || err != nil {
				continue
			}
			if !utf8.ValidString(doc.Markdown) || len(doc.Markdown) > 100*len(src) {
				t.Fatalf("%q gave %q", src, doc.Markdown)
			}
			if i > 0 && !strings.Contains(doc.Markdown, "\n## Last") {
				t.Fatalf("%q lost an entry: %q", src, doc.Markdown)
			}
		}
	})
}

func BenchmarkConvert(b *testing.B) {
	src := []byte(rss(strings.Repeat(`<item><title>Gauge repaired</title><link>https://a.example/1</link><description>`+
		strings.Repeat("&lt;p&gt;The gauge is back in service.&lt;/p&gt;", 10)+`</description></item>`, 1000)))
	b.SetBytes(int64(len(src)))
	for b.Loop() {
		if _, _, err := convert(src, true); err != nil {
			b.Fatal(err)
		}
	}
}

func TestEntriesGetTheCallsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var seen []error
	_, _, err := Convert(ctx, []byte(rss(strings.Repeat("<item><description>&lt;p>a</description></item>", 3))), Options{
		HTML: func(ctx context.Context, _ *document.Writer, _, _ string) error {
			cancel()
			seen = append(seen, ctx.Err())
			return nil
		},
	})
	if len(seen) != 1 || seen[0] == nil || err == nil {
		t.Errorf("the entries saw %v, and the feed gives %v", seen, err)
	}
}
