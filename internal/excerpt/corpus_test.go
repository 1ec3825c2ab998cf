package excerpt

import (
	"os"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/testkit"
)

// TestQueryOnCorpus measures how often the answer to a question is within 1,000
// tokens. An answer that extraction left out counts as a miss.
func TestQueryOnCorpus(t *testing.T) {
	pages := map[string]corpus.Page{}
	for _, p := range testkit.Corpus(t) {
		pages[p.ID] = p
	}
	questions, err := os.ReadFile("testdata/questions.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range []string{"tuning", "held-out"} {
		t.Run(part, func(t *testing.T) {
			var asked, present, byQuery, byTruncation int
			for line := range strings.Lines(string(questions)) {
				fields := strings.Split(line, "\t")
				if fields[0] != part {
					continue
				}
				source, question, answer := convertPage(t, pages[fields[1]]), fields[2], wordsOf(fields[3])
				holds := func(r Request) int {
					if strings.Contains(wordsOf(source.choose(r).Markdown), answer) {
						return 1
					}
					return 0
				}
				whole, found := holds(Request{}), holds(Request{MaxTokens: 1000, Query: question})
				if found == 0 && part == "tuning" {
					t.Logf("missed on %s (extracted: %d): %s", fields[1], whole, question)
				}
				asked++
				present += whole
				byQuery += found
				byTruncation += holds(Request{MaxTokens: 1000})
			}
			t.Logf("%d questions: the answer is in the whole page for %d, in the query's result for %d (%.0f%%), and in the first 1,000 tokens for %d (%.0f%%)",
				asked, present, byQuery, 100*float64(byQuery)/float64(asked), byTruncation, 100*float64(byTruncation)/float64(asked))
			if byQuery*4 < asked*3 {
				t.Error("query finds under 75% of the answers")
			}
		})
	}
}

func convertPage(t *testing.T, p corpus.Page) *Source {
	body, err := p.Body()
	if err != nil {
		t.Fatal(err)
	}
	converted, err := page.Convert(t.Context(), media.Decode(body, p.ContentType(), media.HTML), page.Options{URL: p.URL, Links: true})
	if err != nil {
		t.Fatal(err)
	}
	return NewSource(converted.Document)
}
