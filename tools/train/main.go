// Train fits the main-content model to a labelled corpus, and prints its scores
// on sites that it was not trained on. Run it from the module's root:
//
//	go run ./tools/train -corpus DIR
//
// DIR holds labels.jsonl.gz and pages/ID.html.gz, and may hold the labels of facts that
// corpus.LoadWithFacts reads. The same corpus and seed give the same model on the same kind of processor.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

type settings struct {
	corpus, model, scores, cache string
	folds, worst                 int
	ablate, misses               bool
	seed                         uint64
}

func main() {
	var s settings
	flag.StringVar(&s.corpus, "corpus", os.Getenv("SAFEFETCH_CORPUS"), "the `folder` of labels and pages (default $SAFEFETCH_CORPUS)")
	flag.StringVar(&s.model, "model", "internal/format/page/content/score/model.bin", "the model's `file`; empty only cross-validates")
	flag.StringVar(&s.scores, "scores", "", "write each page's cross-validated score and Markdown to this JSON Lines `file`")
	flag.StringVar(&s.cache, "cache", "", "keep the folds' models in this `folder` and reuse them, to try a rule without training")
	flag.IntVar(&s.folds, "folds", 4, "folds of the cross-validation; 0 only trains")
	flag.IntVar(&s.worst, "worst", 0, "list this many of the lowest-scoring pages")
	flag.BoolVar(&s.misses, "misses", false, "list each fact that is missed")
	flag.BoolVar(&s.ablate, "ablate", false, "print what each rule is worth")
	flag.Uint64Var(&s.seed, "seed", 1, "the seed of every random choice")
	flag.Parse()
	if err := run(context.Background(), s, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, s settings, out io.Writer) error {
	switch {
	case s.corpus == "":
		return errors.New("name the corpus with -corpus or SAFEFETCH_CORPUS")
	case s.folds < 0 || s.folds == 1 || s.folds == 0 && (s.scores != "" || s.ablate):
		return errors.New("cross-validation needs -folds 2 or more")
	}
	cached := s.cachedModels()
	examples, err := loadExamples(s.corpus, s.model != "" || cached == nil)
	if err != nil {
		return err
	}
	if s.model != "" {
		if err := os.WriteFile(s.model, fit(examples, s.seed).Encode(), 0o644); err != nil {
			return err
		}
	}
	if s.folds == 0 {
		return nil
	}
	folds, err := s.trainFolds(examples, cached)
	if err != nil {
		return err
	}
	results, err := validate(ctx, folds, "", nil)
	if err != nil {
		return err
	}
	report(out, results, s)
	if s.ablate {
		if err := ablate(ctx, out, folds, results); err != nil {
			return err
		}
	}
	if s.scores == "" {
		return nil
	}
	return writeScores(s.scores, results)
}
