package page

import (
	"fmt"
	"strings"
	"testing"
)

// articleWithComments has letters of several bytes before its comments, so that bytes and code points differ.
func articleWithComments() string {
	src := `<title>Tides</title><header><nav><a href=/>Café</a> <a href=/news>潮汐</a></nav></header><main><article><h1>Tides</h1>` +
		strings.Repeat("<p>"+prose, 12) + `</article></main><section id=comments><h2><span>Readers</span><span class=d-block>say</span></h2>`
	for n := range 30 {
		src += fmt.Sprintf(`<div class=comment><p>Thanks for this, number %d agrees with all of it.</p></div>`, n)
	}
	return src + `</section><footer>` + strings.Repeat(`<a href=/terms>Terms of use and privacy</a> `, 20) + `</footer>`
}

func TestOmittedPartsLeadIntoTheFullView(t *testing.T) {
	for _, links := range []bool{true, false} {
		main := convert(t, articleWithComments(), Options{Links: links}).Document
		full := convert(t, articleWithComments(), Options{Links: links, Full: true}).Document
		if len(main.OmittedParts) != 1 || main.Whole != nil || full.OmittedParts != nil {
			t.Fatalf("got parts %+v, and %+v in the full view", main.OmittedParts, full.OmittedParts)
		}
		part := main.OmittedParts[0]
		if there := string([]rune(full.Markdown)[part.Offset:]); part.Name != "Readers say" || !strings.HasPrefix(there, "## Readers say") {
			t.Errorf("%+v leads to %.40q", part, there)
		}
	}
	if parts := convert(t, `<nav><a href=/>Home</a></nav><main><h1>Tides</h1><p>`+prose, Options{}).Document.OmittedParts; parts != nil {
		t.Errorf("a menu is named: %+v", parts)
	}
}

func TestWholeIsTheFullViewWithOmissionsMarked(t *testing.T) {
	main := convert(t, articleWithComments(), Options{Whole: true, Links: true}).Document
	if plain := convert(t, articleWithComments(), Options{Links: true}).Document; plain.Markdown != main.Markdown {
		t.Error("asking for the whole changed the main content")
	}
	whole := main.Whole
	if full := convert(t, articleWithComments(), Options{Full: true, Links: true}).Document; whole == nil ||
		whole.Markdown != full.Markdown {
		t.Fatalf("the whole is not the full view: %+v", whole)
	}
	for _, block := range whole.Blocks {
		line, _, _ := strings.Cut(whole.Markdown[block.Start:], "\n")
		if block.Omitted == strings.Contains(main.Markdown, line) {
			t.Errorf("%.40q: Omitted is %t", line, block.Omitted)
		}
	}
	if convert(t, "<p>"+prose, Options{Whole: true}).Document.Whole != nil {
		t.Error("a page that lost nothing has a second document")
	}
}

func TestNextURL(t *testing.T) {
	for head, want := range map[string]string{
		`<link rel=next href="?page=2">`:              here + "?page=2",
		`<base href=/v2/><link rel=next href=two>`:    "https://harbour.example/v2/two",
		`<link rel=next href="report#more">`:          "",
		`<link rel=next href="javascript:advance()">`: "",
		`<base href=/v2/>`:                            "",
	} {
		for _, opts := range []Options{{}, {Full: true}} {
			if got := convert(t, head+"<p>"+prose, opts).Document.NextURL; got != want {
				t.Errorf("%s: got %q, want %q", head, got, want)
			}
		}
	}
}
