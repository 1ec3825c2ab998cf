package content_test

import (
	"bytes"
	"os"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/testkit"
)

func source(t testing.TB, p corpus.Page) []byte {
	t.Helper()
	body, err := p.Body()
	if err != nil {
		t.Fatal(err)
	}
	return media.Decode(body, p.ContentType(), media.HTML)
}

// TestCorpusScoreHolds is an alarm, not a result: the model was trained on these
// pages. It rings when a change to features or to an earlier stage needs retraining.
func TestCorpusScoreHolds(t *testing.T) {
	scores := map[string][]corpus.Score{}
	for _, p := range testkit.Corpus(t) {
		text := ""
		if converted, err := page.Convert(t.Context(), source(t, p), page.Options{URL: p.URL, Links: true}); err == nil {
			text = corpus.Plain(converted.Document.Markdown)
		}
		scores[p.Set] = append(scores[p.Set], p.Measure(text))
	}
	for set, floor := range map[string]float64{"wcxb": 0.887, "magic": 0.885, "multilingual": 0.936} {
		if got := corpus.Summary(scores[set]).F1; got < floor {
			t.Errorf("%s: F1 on the training pages is %.4f, under %.3f", set, got, floor)
		} else {
			t.Logf("%s: %.4f", set, got)
		}
	}
}

// TestCorpusFactsHold checks the product's targets. Its figures flatter too, but less: no label of a fact is trained on.
func TestCorpusFactsHold(t *testing.T) {
	testkit.Corpus(t) // it skips the test if there is none
	pages, err := corpus.LoadWithFacts(os.Getenv("SAFEFETCH_CORPUS"))
	if err != nil {
		t.Fatal(err)
	}
	var checks []corpus.Check
	for _, p := range pages {
		if p.HasContent() && p.Facts == nil {
			continue
		}
		converted, err := page.Convert(t.Context(), source(t, p), page.Options{URL: p.URL})
		if err != nil {
			t.Fatalf("%s: %v", p.ID, err)
		}
		checks = append(checks, p.Check(converted.Document)...)
	}
	shares := corpus.Shares(checks)
	for measure, floor := range map[string]float64{
		corpus.VisitorFacts: 0.90, corpus.NoiseOut: 0.95, corpus.EarlyPrice: 0.88, corpus.Posts: 0.95, corpus.Posters: 0.85, corpus.Dates: 0.78,
	} {
		if shares[measure] < floor {
			t.Errorf("%s: %.3f, under %.2f", measure, shares[measure], floor)
		} else {
			t.Logf("%s: %.3f", measure, shares[measure])
		}
	}
}

// BenchmarkChoose times the choice alone, beside html.Parse on the same pages.
func BenchmarkChoose(b *testing.B) {
	var sources [][]byte
	for i, p := range testkit.Corpus(b) {
		if i%6 == 0 {
			sources = append(sources, source(b, p))
		}
	}
	var choosing, parsing time.Duration
	for b.Loop() {
		for _, src := range sources {
			prepared, err := page.Prepare(b.Context(), src)
			if err != nil {
				b.Fatal(err)
			}
			start := time.Now()
			prune(b, prepared.Body, prepared.About)
			choosing += time.Since(start)
			prepared.Release()

			start = time.Now()
			_, _ = html.Parse(bytes.NewReader(src)) // it refuses a few deep pages
			parsing += time.Since(start)
		}
	}
	b.ReportMetric(float64(choosing.Microseconds())/float64(b.N*len(sources)), "µs/page")
	b.ReportMetric(float64(choosing)/float64(parsing), "×html.Parse")
}
