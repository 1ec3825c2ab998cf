package content_test

import (
	"bytes"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/media"
	"github.com/safefetch/safefetch/internal/page"
	"github.com/safefetch/safefetch/internal/page/content"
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
			content.Choose(prepared.Body, prepared.About)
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
