package page

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/format/page/verdict"
	"github.com/safefetch/safefetch/internal/format/page/visible"
	"github.com/safefetch/safefetch/internal/testkit"
)

func source(t testing.TB, page corpus.Page) []byte {
	body, err := page.Body()
	if err != nil {
		t.Fatal(err)
	}
	return media.Decode(body, page.ContentType(), media.HTML)
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// phrases returns each run of four words in text.
func phrases(text string) map[[4]string]bool {
	found := map[[4]string]bool{}
	for all := words(text); len(all) >= 4; all = all[1:] {
		found[[4]string(all)] = true
	}
	return found
}

func labelled(page corpus.Page) string {
	if page.Text != nil {
		return *page.Text
	}
	return strings.Join(page.With, " ")
}

func allText(root *html.Node) string {
	var text strings.Builder
	for n := range root.Descendants() {
		if n.Type == html.TextNode && !slices.Contains([]atom.Atom{atom.Script, atom.Style, atom.Noscript}, n.Parent.DataAtom) {
			text.WriteString(n.Data + " ")
		}
	}
	return text.String()
}

// tally counts the labelled values of one field, and those that we got right.
type tally struct{ labelled, right, wrong, unlabelled int }

func (c *tally) add(got, want string) {
	switch same := slices.Equal(words(got), words(want)); {
	case want == "" && got != "":
		c.unlabelled++
	case want != "":
		c.labelled++
		if same {
			c.right++
		} else if got != "" {
			c.wrong++
		}
	}
}

// TestCorpus gives the figures of docs/pages.md.
func TestCorpus(t *testing.T) {
	var (
		pages                    = testkit.Corpus(t)
		title, author, published tally
		kept, judged             float64
		harmed, shells, walls    int
		falseShells, redirects   int
	)
	for _, page := range pages {
		src := source(t, page)
		whole, err := tree.ParseWithin(t.Context(), new(tree.Budget), src)
		if err != nil {
			t.Fatalf("%s: %v", page.ID, err)
		}
		before := phrases(allText(whole.Body))
		p, err := Prepare(t.Context(), src)
		if err != nil {
			t.Fatalf("%s: %v", page.ID, err)
		}
		// Without the rewriting of formulas and code, which changes words on purpose.
		visible.Reassemble(whole)
		if _, err := visible.Prune(t.Context(), whole, whole.Body, false); err != nil {
			t.Fatalf("%s: %v", page.ID, err)
		}
		after := phrases(allText(whole.Body))
		var present, lost float64
		for phrase := range phrases(labelled(page)) {
			if before[phrase] {
				if present++; !after[phrase] {
					lost++
				}
			}
		}
		if present > 0 {
			judged++
			if kept += 1 - lost/present; lost > present/10 {
				harmed++
				t.Logf("%s: %.0f of %.0f labelled phrases were taken for hidden", page.ID, lost, present)
			}
		}
		if p.state.Substance == verdict.Shell || p.state.Substance == verdict.Partial {
			// It is no shell if the labelled content is there to be read. This page's labels leave out
			// its ten deals, which all say "Loading...".
			const labelledWhileLoading = "wcxb-0654"
			shells++
			if page.ID != labelledWhileLoading && present-lost > max(float64(len(phrases(labelled(page))))/2, 20) {
				falseShells++
			}
			t.Logf("%s: shell, showing %.0f labelled phrases: %.100s", page.ID, present-lost, tree.Text(p.Body, 100))
		}
		if p.isWall(false) {
			walls++
			t.Logf("%s: wall: %.100s", page.ID, tree.Text(p.Body, 100))
		}
		if target := p.redirect(p.meta.Refresh, page.URL, page.URL); target != "" {
			redirects++
			t.Logf("%s: redirect to %s", page.ID, target)
		}
		if page.Set == "wcxb" {
			title.add(p.meta.Title, page.Title)
			author.add(p.meta.Author, page.Author)
			published.add(p.meta.Published, page.Published)
		}
		p.Release()
		whole.Release()
	}
	t.Logf("labelled text kept: %.4f; pages that lose over a tenth: %d of %.0f", kept/judged, harmed, judged)
	t.Logf("of %d pages: %d shells (%d false), %d walls, %d redirects", len(pages), shells, falseShells, walls, redirects)
	t.Logf("title %+v, author %+v, published %+v", title, author, published)
	if kept/judged < 0.995 {
		t.Error("too much labelled text is taken for hidden")
	}
	if falseShells+walls > 0 {
		t.Error("whole pages are taken for shells or walls")
	}
	for _, field := range []tally{title, author, published} {
		if field.right < field.labelled*2/3 {
			t.Errorf("metadata is right too seldom: %+v", field)
		}
	}
}

// BenchmarkCorpus reports each stage's time as a share of html.Parse's. The
// stages take turns on each page and the best of three runs counts, so the
// shares hold on a busy machine.
func BenchmarkCorpus(b *testing.B) {
	var sources [][]byte
	for i, page := range testkit.Corpus(b) {
		if i%4 == 0 {
			sources = append(sources, source(b, page))
		}
	}
	stages := []struct {
		name  string
		run   func([]byte) error
		total time.Duration
	}{
		{name: "html.Parse", run: func(src []byte) error {
			_, err := html.Parse(bytes.NewReader(src))
			return err
		}},
		{name: "tree", run: func(src []byte) error {
			t, err := tree.ParseWithin(b.Context(), new(tree.Budget), src)
			if err == nil {
				t.Release()
			}
			return err
		}},
		{name: "prepare", run: func(src []byte) error {
			p, err := Prepare(b.Context(), src)
			if err == nil {
				p.Release()
			}
			return err
		}},
		{name: "convert", run: func(src []byte) error {
			_, err := Convert(context.Background(), src, Options{URL: "https://example.com/", Links: true})
			return err
		}},
	}
	for b.Loop() {
		for _, src := range sources {
			for i := range stages {
				var runs [3]time.Duration
				for r := range runs {
					start := time.Now()
					if err := stages[i].run(src); err != nil {
						b.Fatal(err)
					}
					runs[r] = time.Since(start)
				}
				stages[i].total += slices.Min(runs[:])
			}
		}
	}
	b.ReportMetric(stages[0].total.Seconds()*1000/float64(b.N*len(sources)), "html.Parse-ms/page")
	for _, stage := range stages[1:] {
		b.ReportMetric(float64(stage.total)/float64(stages[0].total), stage.name+"/html.Parse")
	}
}
