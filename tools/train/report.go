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

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/format/page/content"
)

// gather returns the scores by set and by type within a set, and all the checks of facts.
func gather(results []result) (scores map[string][]corpus.Score, checks []corpus.Check) {
	scores = map[string][]corpus.Score{}
	for _, r := range results {
		checks = append(checks, r.Checks...)
		if r.Score != nil {
			for _, name := range []string{r.Set, r.Set + " " + r.Type} {
				scores[name] = append(scores[name], *r.Score)
			}
		}
	}
	return scores, checks
}

func report(out io.Writer, results []result, s settings) {
	scored := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.Score == nil })
	slices.SortStableFunc(scored, func(a, b result) int { return cmp.Compare(a.F1, b.F1) })
	for _, r := range scored[:max(0, min(s.worst, len(scored)))] {
		fmt.Fprintf(out, "%-22s %-14s F1 %.3f\n", r.ID, r.Type, r.F1)
	}
	for _, r := range results {
		for _, c := range r.Checks {
			if s.misses && !c.Passed {
				fmt.Fprintf(out, "%-22s %-14s %s: %.70q\n", r.ID, r.Type, c.Measure, c.Text)
			}
		}
	}
	scores, checks := gather(results)
	for _, name := range slices.Sorted(maps.Keys(scores)) {
		total, lost := corpus.Summary(scores[name]), 0
		for _, score := range scores[name] {
			if score.Recall < 0.5 {
				lost++
			}
		}
		fmt.Fprintf(out, "%-22s n=%-5d F1 %.4f  P %.3f  R %.3f  half lost: %d\n",
			name, len(scores[name]), total.F1, total.Precision, total.Recall, lost)
	}
	shares := corpus.Shares(checks)
	for _, measure := range slices.Sorted(maps.Keys(shares)) {
		fmt.Fprintf(out, "%-34s %.1f%%\n", measure, 100*shares[measure])
	}
}

// ablate prints, for each rule, how many pages it changes and how many points it adds to each figure.
func ablate(ctx context.Context, out io.Writer, folds []fold, with []result) error {
	fmt.Fprintf(out, "\n%-20s %6s %7s %7s %7s %7s %7s\n", "rule", "pages", "F1", "facts", "noise", "price", "posts")
	for _, rule := range content.RuleNames() {
		without, err := validate(ctx, folds, rule, with)
		if err != nil {
			return err
		}
		changed, gain, scored := 0, 0.0, 0
		for i := range with {
			if with[i].Markdown != without[i].Markdown {
				changed++
			}
			if with[i].Score != nil {
				gain, scored = gain+with[i].F1-without[i].F1, scored+1
			}
		}
		fmt.Fprintf(out, "%-20s %6d %+7.2f", rule, changed, 100*gain/float64(max(scored, 1)))
		_, checksWith := gather(with)
		_, checksWithout := gather(without)
		for _, measure := range []string{corpus.VisitorFacts, corpus.NoiseOut, corpus.EarlyPrice, corpus.Posts} {
			fmt.Fprintf(out, " %+7.1f", 100*(corpus.Shares(checksWith)[measure]-corpus.Shares(checksWithout)[measure]))
		}
		fmt.Fprintln(out)
	}
	return nil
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
