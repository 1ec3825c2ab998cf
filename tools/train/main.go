// Train fits the main-content model to a labelled corpus, and prints its scores
// on sites that it was not trained on. Run it from the module's root:
//
//	go run ./tools/train -corpus DIR
//
// The same corpus and seed give the same model on the same kind of processor.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

type settings struct {
	corpus, model, scores string
	folds, worst          int
	seed                  uint64
}

func main() {
	var s settings
	flag.StringVar(&s.corpus, "corpus", os.Getenv("SAFEFETCH_CORPUS"), "the `folder` that holds labels.jsonl.gz and pages/ (default $SAFEFETCH_CORPUS)")
	flag.StringVar(&s.model, "model", "internal/format/page/content/model.bin", "the `file` to write the model to; empty only cross-validates")
	flag.StringVar(&s.scores, "scores", "", "write each page's cross-validated score to this JSON Lines `file`")
	flag.IntVar(&s.folds, "folds", 4, "folds of the cross-validation; 0 only trains")
	flag.IntVar(&s.worst, "worst", 0, "list this many of the lowest-scoring pages")
	flag.Uint64Var(&s.seed, "seed", 1, "the seed of every random choice")
	flag.Parse()
	if err := run(s, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func run(s settings, out io.Writer) error {
	switch {
	case s.corpus == "":
		return errors.New("name the corpus with -corpus or SAFEFETCH_CORPUS")
	case s.folds < 0 || s.folds == 1 || s.folds == 0 && s.scores != "":
		return errors.New("cross-validation needs -folds 2 or more")
	}
	examples, err := loadExamples(s.corpus)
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
	results, err := crossValidate(examples, s.folds, s.seed)
	if err != nil {
		return err
	}
	report(out, results, s.worst)
	if s.scores == "" {
		return nil
	}
	return writeScores(s.scores, results)
}
