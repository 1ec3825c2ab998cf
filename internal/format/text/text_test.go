package text

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/media"
)

// marked shows where blocks start, by their levels in angle quotes.
func marked(doc *document.Document) string {
	out := doc.Markdown
	for _, block := range slices.Backward(doc.Blocks) {
		out = out[:block.Start] + fmt.Sprintf("‹%d›", block.Level) + out[block.Start:]
	}
	return out
}

var unmark = strings.NewReplacer("‹0›", "", "‹1›", "", "‹2›", "", "‹3›", "")

var divisions = []struct {
	kind media.Kind
	want string
}{
	{media.Plain, "‹0›# a\nb\r\n\r\n‹0›c\n"},
	{media.Markdown, "‹1›# A\n‹0›text\n‹3›  ### B ###\n\n‹0›#hash\n\n‹0›    # code\n"},
	{media.Markdown, "‹1›A\n===\n\n‹2›B\r\n---\r\n‹0›- item\n---\n\n‹0›---\n"},
	{media.Markdown, "‹0›````sh\n# no\n```\n\n# no\n````\n‹1›# yes\n‹0›~~~\n# no\n"},
	{media.Markdown, "‹0›---\ntitle: x\n# no\n---\n‹0›<!--\n# no\n-->\n‹2›## yes"},
	{media.CSV, "‹0›a,b\r\n‹0›\"x\n\"\"y\"\"\n\",5\" pipe\n‹0›1,\"2\n\"\r‹0›3\n"},
	{media.JSON, "‹0›" + `{"a":"` + strings.Repeat(`\"},`, 20) + "\"}\n‹0›{}\n"},
}

func TestDivisions(t *testing.T) {
	for _, c := range divisions {
		if got := marked(convert(unmark.Replace(c.want), c.kind)); got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}

func TestRecordsStayWhole(t *testing.T) {
	for _, c := range []struct {
		kind              media.Kind
		head, record, end string
	}{
		{media.JSON, `{"count":500,"items":[`, `{"id":12345678901234567890,"tags":["a","b,c"],"at":{"x":1.10,"y":2}},`, `{}]}`},
		{media.JSON, "[\n", "  {\n    \"id\": 1,\n    \"name\": \"quay\"\n  },\n", "  {}\n]\n"},
		{media.XML, `<?xml version="1.0"?><urlset>`,
			`<url><loc>https://a.example/?a=1&amp;b</loc><x/><!-- </url> --><lastmod>2026</lastmod></url>`, `</urlset>`},
	} {
		doc := convert(c.head+strings.Repeat(c.record, 500)+c.end, c.kind)
		if len(doc.Blocks) < 200 {
			t.Errorf("%s: only %d blocks", c.record, len(doc.Blocks))
		}
		for _, block := range doc.Blocks[1:] {
			if (block.Start-len(c.head))%len(c.record) != 0 {
				t.Fatalf("a block starts at %.40q", doc.Markdown[block.Start:])
			}
		}
	}
}

func TestTitleAndAnchors(t *testing.T) {
	doc := convert("## What's `new` in [v1.2](x)?\n# Größe\n## Größe\n## Other {#mine}\n<a name=old>"+
		"</a> <p id='new'>\n```\n<a id=code>\n```\n", media.Markdown)
	var ids []string
	for _, anchor := range doc.Anchors {
		ids = append(ids, anchor.ID)
	}
	if want := []string{"whats-new-in-v12", "größe", "größe-1", "mine", "old", "new"}; !slices.Equal(ids, want) || doc.Title != "Größe" {
		t.Errorf("got %q and the title %q", ids, doc.Title)
	}
	if got := convert("---\ntitle: \"Tides\"\n---\n# Other\n", media.Markdown).Title; got != "Tides" {
		t.Errorf("got the title %q", got)
	}
}

func TestBlocksAreBounded(t *testing.T) {
	src := strings.Repeat("# a\n\n{},<a/>\n\n", 2*mostHeadings)
	for kind := range media.XML + 1 {
		if got := len(convert(src, kind).Blocks); got > mostBlocks+2*mostHeadings+1 {
			t.Errorf("kind %d has %d blocks", kind, got)
		}
	}
}

func FuzzConvert(f *testing.F) {
	for _, c := range divisions {
		f.Add(unmark.Replace(c.want))
	}
	f.Add("<a><b/>\u200b\U000e0041</a>")
	f.Fuzz(func(t *testing.T, src string) {
		src = strings.ToValidUTF8(src, "\ufffd")
		if raw(src).Markdown != src {
			t.Fatal("the raw source was altered")
		}
		for kind := range media.XML + 1 {
			want, hidden := src, 0
			if kind != media.JSON && kind != media.CSV && kind != media.XML {
				want, hidden = document.Visible(src)
			}
			doc := convert(src, kind)
			if doc.Markdown != want || doc.HiddenChars != hidden || want != "" && doc.Blocks[0].Start != 0 {
				t.Fatalf("kind %d: got %+v", kind, doc)
			}
			if plain := doc.WithoutLinkMarkup(); plain.Markdown != "" && plain.Blocks[0].Start != 0 {
				t.Fatalf("kind %d: got %+v", kind, plain)
			}
			last := -1
			for _, block := range doc.Blocks {
				if block.Start <= last || block.Start >= len(want) || !utf8.RuneStart(want[block.Start]) {
					t.Fatalf("kind %d: bad blocks %v", kind, doc.Blocks)
				}
				last = block.Start
			}
		}
	})
}

func convert(src string, kind media.Kind) *document.Document {
	doc, _ := Convert(context.Background(), src, kind) // only its context can make it fail
	return doc
}

func raw(src string) *document.Document {
	doc, _ := Raw(context.Background(), src)
	return doc
}

func TestKindsHeadsAndLinks(t *testing.T) {
	doc := convert("# [A](a.md)\n\n```go\nf[0](x)\n```\n\n| b |\n|:-|\n| [C](<c.md> \"t\") ![D](d.png) |\n", media.Markdown)
	blocks := []document.Block{
		{Level: 1, Kind: document.HeadingBlock}, {Start: 13, Kind: document.CodeBlock, Head: 6}, {Start: 32,
			Kind: document.TableBlock, Head: 11},
	}
	links := []document.Link{{Start: 2, Text: "A", Target: "a.md"}, {Start: 45, Text: "C", Target: "c.md"}}
	if !slices.Equal(doc.Blocks, blocks) || !slices.Equal(doc.Links, links) {
		t.Errorf("got %+v and %+v", doc.Blocks, doc.Links)
	}
	plain := doc.WithoutLinkMarkup()
	if plain.Markdown != "# A\n\n```go\nf[0](x)\n```\n\n| b |\n|:-|\n| C D |\n" || plain.Markdown[plain.Pictures[0].Start] != 'D' ||
		doc.HeadingText(0, len(doc.Markdown)) != "A" {
		t.Errorf("got %+v", plain)
	}
	doc = convert("\"a\nb\",c\r\n1,2\r\n", media.CSV)
	if doc.Syntax != document.CSV || doc.Blocks[0].Head != 9 {
		t.Errorf("got %+v", doc)
	}
}

func TestCSVHeadTakesNoData(t *testing.T) {
	for head, rows := range map[string]string{
		"Name,Mon,Tue\n":   "Ann,9-5,Off\n,,\nBob,Off,Off\nCy,9-5,9-5\nDi,Off,9-5\n",
		"Name,Port,,Due\n": "Ann,Hull,,no\nBob,Kiel,new,no\nCy,Oslo,,yes\n",
		"Name,Port,\n":     "Ann,Hull," + strings.Repeat("away ", 200) + "\nBob,Kiel,\nCy,Oslo,\n",
	} {
		if doc := convert(head+rows, media.CSV); int(doc.Blocks[0].Head) != len(head) {
			t.Errorf("%q: the head is %q", head, doc.Markdown[:doc.Blocks[0].Head])
		}
	}
}

func TestCSVHeadReachesItsHeader(t *testing.T) {
	for head, separator := range map[string]string{
		"a,b,c\n": ",", ",b,c\n": ",", "Vessels,,\n,,\na,b,c\n": ",", "\"Ships, by port\"\na,b,c\n": ",",
		"sep=;\r\na;b;c\r\n": ";", "# Exported: 2026\n\na\tb\tc\n": "\t",
		"Account:,Current 1234,\nBalance:,£500,\n,,\nDate,Payee,Amount\n": ",", "Statement;;\nIBAN;DE12;\nDate;Payee;Amount\n": ";",
		"Source,Census\n\nTown,2025,2026\n": ",", "Town,Adult,\n,Single,Return\n": ",", "a,b,\n": ",",
	} {
		if doc := convert(head+strings.ReplaceAll("1,2,3\n4,,6\n", ",", separator), media.CSV); int(doc.Blocks[0].Head) != len(head) {
			t.Errorf("%q: the head is %q", head, doc.Markdown[:doc.Blocks[0].Head])
		}
	}
}

func TestCSVHeadIsNotMisledBySeparatorsInFields(t *testing.T) {
	for head, rows := range map[string]string{
		"id\tcomment\n": strings.Repeat("1\tgood, fast, cheap, \"nice\n", 20),
		"Lat;Lon\n":     strings.Repeat("50,5;8,2\n", 20),
		"name,tags\n":   strings.Repeat("item,a;b;c;d|e\n", 20),
		"id,text\n":     strings.Repeat("1,x\n", 10) + "2,a,b,c,d,e\n",
		"name\n":        strings.Repeat("Oslo\n", 10) + "Kiel, Holstein, Germany\n",
	} {
		doc := convert(head+rows, media.CSV)
		if int(doc.Blocks[0].Head) != len(head) || len(doc.Blocks) != 1+strings.Count(rows, "\n") {
			t.Errorf("%q: the head is %q, of %d blocks", head, doc.Markdown[:doc.Blocks[0].Head], len(doc.Blocks))
		}
	}
}

func TestLogLosesItsColourCodes(t *testing.T) {
	if doc := convert("\x1b[1;32mok\x1b[0m\x1b[K [2m \x1b[é", media.Plain); doc.Markdown != "ok [2m [é" || doc.HiddenChars != 15 {
		t.Errorf("got %+v", doc)
	}
}

func TestConvertStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, kind := range []media.Kind{media.Plain, media.Markdown, media.JSON, media.CSV, media.XML} {
		doc, err := Convert(ctx, strings.Repeat("{},<a/>\n\n", 1000), kind)
		if err == nil || len(doc.Blocks) > 1 {
			t.Errorf("kind %d went on for %d blocks, and gave %v", kind, len(doc.Blocks), err)
		}
	}
}
