package tree

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/testkit"
)

// outline writes what both parsers must agree on: every element and every word,
// in order and nested alike. With blocksOnly, inline elements are left out.
func outline(n *html.Node, blocksOnly bool) string {
	var out strings.Builder
	var write func(*html.Node)
	write = func(n *html.Node) {
		switch {
		case n.Type == html.TextNode:
			for word := range Words(n.Data) {
				out.WriteString(word)
			}
		case n.Type != html.ElementNode:
		default:
			named := n.Namespace != "svg" && (!blocksOnly || IsBlock(n.DataAtom) && n.Namespace == "")
			if named {
				out.WriteString("<" + strings.ToLower(n.Data) + ">")
			}
			for child := range n.ChildNodes() {
				write(child)
			}
			if named {
				out.WriteString("</>")
			}
		}
	}
	write(n)
	return out.String()
}

func standardBody(t testing.TB, src []byte) *html.Node {
	root, err := html.Parse(bytes.NewReader(bytes.TrimPrefix(src, []byte("\uFEFF"))))
	if err != nil {
		t.Fatal(err)
	}
	for n := range root.Descendants() {
		if n.DataAtom == atom.Body {
			return n
		}
	}
	return root
}

func TestCorpusParsesAsTheStandardSays(t *testing.T) {
	pages := testkit.Corpus(t)
	var differ [2]int
	for _, page := range pages {
		body, err := page.Body()
		if err != nil {
			t.Fatal(err)
		}
		src := media.Decode(body, page.ContentType(), media.HTML)
		ours, err := ParseWithin(t.Context(), new(Budget), src)
		if err != nil {
			t.Fatalf("%s: %v", page.ID, err)
		}
		standard := standardBody(t, src)
		for i, blocksOnly := range []bool{true, false} {
			got, want := outline(ours.Body, blocksOnly), outline(standard, blocksOnly)
			if got == want {
				continue
			}
			differ[i]++
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			from := max(at-60, 0)
			t.Logf("%s:\n got %.140s\nwant %.140s", page.ID, got[from:], want[from:])
			break
		}
		ours.Release()
	}
	t.Logf("of %d pages, %d differ in text or blocks, and %d more in inline elements", len(pages), differ[0], differ[1])
	// Inline elements differ where the standard reopens formatting around white space that we drop.
	if differ[0] > len(pages)/500 || differ[1] > len(pages)/50 {
		t.Error("too many pages differ")
	}
}
