package segment

import (
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

func TestBlocks(t *testing.T) {
	for markup, want := range map[string]int32{
		"<p>one <b>bold</b> line<br>and the next": 1,
		"old<br><br>paragraphs":                   2,
		"<pre>a<div>b</div></pre>":                1,
		"<table><tr><td>a<td>b":                   2,

		"<ul>" + strings.Repeat("<li><a href=/>Fares</a>", 5):                                     1,
		"<ul>" + strings.Repeat("<li><a href=/>Oar $5</a>", 5):                                    5,
		"<ul>" + strings.Repeat("<li><a href=/>Fares</a> from the north pier", 5):                 5,
		"<ul>" + strings.Repeat("<li><a href=/>The early boat is full on two days a week</a>", 5): 5,
		"<nav><h1>Ferry</h1>" + strings.Repeat("<p><a href=/>Fares</a>", 5):                       6,
	} {
		parsed, err := tree.ParseWithin(t.Context(), new(tree.Budget), []byte(markup))
		if err != nil {
			t.Fatal(err)
		}
		var page Page
		if !page.Read(parsed.Body, Topic{}) || page.Len() != want {
			t.Errorf("%.60s: got %d blocks, want %d", markup, page.Len(), want)
		}
		parsed.Release()
	}
}
