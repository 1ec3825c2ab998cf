package excerpt

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/excerpt/tokens"
)

type question struct {
	Doc, Question, Part string
	Answers             []string
}

// TestQueryOnQuestions measures how often a query's result holds the answer.
// SAFEFETCH_QUESTIONS names a folder with pages.jsonl, one question to a line, and docs/DOC.md.
func TestQueryOnQuestions(t *testing.T) {
	dir := os.Getenv("SAFEFETCH_QUESTIONS")
	if dir == "" {
		t.Skip("skipped: SAFEFETCH_QUESTIONS names no folder of questions")
	}
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	type tally struct{ asked, in300, in1000, inStart, spent float64 }
	tallies, sources := map[string]tally{}, map[string]*Source{}
	for line := range bytes.Lines(read("pages.jsonl")) {
		var q question
		if err := json.Unmarshal(line, &q); err != nil {
			t.Fatal(err)
		}
		if sources[q.Doc] == nil {
			sources[q.Doc] = markdown(string(read("docs/" + q.Doc + ".md")))
		}
		s := sources[q.Doc]
		holds := func(e Excerpt) float64 {
			if slices.ContainsFunc(q.Answers, func(answer string) bool { return strings.Contains(e.Markdown, answer) }) {
				return 1
			}
			return 0
		}
		short, long := s.choose(Request{MaxTokens: 300, Query: q.Question}), s.choose(Request{MaxTokens: 1000, Query: q.Question})
		start := s.choose(Request{MaxTokens: 1000})
		group := q.Part
		if strings.HasPrefix(q.Doc, "xquad") {
			group = "xquad"
		}
		for _, name := range slices.Compact([]string{"all", group, q.Part}) {
			sum := tallies[name]
			tallies[name] = tally{
				sum.asked + 1, sum.in300 + holds(short), sum.in1000 + holds(long), sum.inStart + holds(start),
				sum.spent + float64(tokens.Count(long.Markdown)),
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		sum := tallies[name]
		t.Logf("%-8s %4.0f questions: %.1f%% within 300 tokens, %.1f%% within 1,000 (mean %.0f spent), %.1f%% in the first 1,000",
			name, sum.asked, 100*sum.in300/sum.asked, 100*sum.in1000/sum.asked, sum.spent/sum.asked, 100*sum.inStart/sum.asked)
	}
	if all := tallies["all"]; all.in1000 < 0.9*all.asked {
		t.Error("query finds under 90% of the answers")
	}
}
