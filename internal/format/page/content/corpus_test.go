package content_test

import (
	"bytes"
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
		if converted, err := page.Convert(t.Context(), source(t, p), page.Options{URL: p.URL}); err == nil {
			text = corpus.Plain(converted.Document.Markdown)
		}
		scores[p.Set] = append(scores[p.Set], p.Measure(text))
	}
	for set, floor := range map[string]float64{"wcxb": 0.887, "magic": 0.905, "multilingual": 0.938} {
		if got := corpus.Summary(scores[set]).F1; got < floor {
			t.Errorf("%s: F1 on the training pages is %.4f, under %.3f", set, got, floor)
		} else {
			t.Logf("%s: %.4f", set, got)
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
			prepared, err := page.Prepare(src)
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
