package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/page/content"
	"github.com/safefetch/safefetch/internal/format/page/markup"
)

// result is the score of one page, by a model that never saw its site.
type result struct {
	ID, Set, Type string
	corpus.Score
}

// crossValidate trains a whole model for each fold, lexicon and all. Sharing the
// early stages among folds would be quicker, but then a later stage learns the
// held-out labels through them, and the scores are biased.
func crossValidate(examples []*example, folds int, seed uint64) ([]result, error) {
	var results []result
	rest, held := split(examples, folds, "outer")
	for fold := range folds {
		model := fit(rest[fold], seed)
		some := make([]result, len(held[fold]))
		err := parallel(len(some), func(i int) error {
			e := held[fold][i]
			markdown, err := convert(model, e)
			some[i] = result{e.ID, e.Set, e.Type, e.Measure(corpus.Plain(markdown))}
			return err
		})
		if err != nil {
			return nil, err
		}
		results = append(results, some...)
	}
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.ID, b.ID) })
	return results, nil
}

// convert returns the Markdown that the product would give with this model.
func convert(model *content.Model, e *example) (string, error) {
	prepared, err := page.Prepare(e.source)
	if err != nil {
		return "", err
	}
	defer prepared.Release()
	model.Choose(prepared.Body, prepared.About)
	w := document.NewWriter()
	_ = markup.Write(context.Background(), w, []*html.Node{prepared.Body}, markup.Options{Base: e.URL, Links: true})
	converted, err := w.Document()
	if err != nil {
		return "", err
	}
	return converted.Markdown, nil
}

func report(out io.Writer, results []result, worst int) {
	byScore := slices.SortedStableFunc(slices.Values(results), func(a, b result) int { return cmp.Compare(a.F1, b.F1) })
	for _, r := range byScore[:max(0, min(worst, len(results)))] {
		fmt.Fprintf(out, "%-22s %-14s F1 %.3f\n", r.ID, r.Type, r.F1)
	}
	groups := map[string][]corpus.Score{}
	for _, r := range results {
		for _, name := range []string{r.Set, r.Set + " " + r.Type} {
			groups[name] = append(groups[name], r.Score)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		total, lost := corpus.Summary(groups[name]), 0
		for _, score := range groups[name] {
			if score.Recall < 0.5 {
				lost++
			}
		}
		fmt.Fprintf(out, "%-22s n=%-5d F1 %.3f  P %.3f  R %.3f  half lost: %d\n", name, len(groups[name]), total.F1, total.Precision, total.Recall, lost)
	}
}

func writeScores(path string, results []result) error {
	var lines bytes.Buffer
	for _, r := range results {
		if err := json.NewEncoder(&lines).Encode(r); err != nil {
			return err
		}
	}
	return os.WriteFile(path, lines.Bytes(), 0o644)
}
