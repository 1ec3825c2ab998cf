package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/page/content"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
)

// fold is some pages, and a model that never saw their sites.
type fold struct {
	held  []*example
	model *score.Model
}

// result is how one page of a fold came out.
type result struct {
	ID, Set, Type string
	// Score is nil for a page of which only facts are labelled.
	*corpus.Score
	Checks   []corpus.Check
	Markdown string
}

// trainFolds trains a whole model for each fold, lexicon and all. Sharing the
// early stages among folds would be quicker, but then a later stage learns the
// held-out labels through them, and the scores are biased.
func (s settings) trainFolds(examples []*example, cached []*score.Model) ([]fold, error) {
	rest, held := split(examples, s.folds, "outer")
	folds := make([]fold, s.folds)
	for i := range folds {
		if cached != nil {
			folds[i] = fold{held[i], cached[i]}
			continue
		}
		folds[i] = fold{held[i], fit(rest[i], s.seed)}
		if s.cache != "" {
			if err := errors.Join(os.MkdirAll(s.cache, 0o755), os.WriteFile(s.cacheFile(i), folds[i].model.Encode(), 0o644)); err != nil {
				return nil, err
			}
		}
	}
	return folds, nil
}

func (s settings) cacheFile(fold int) string {
	return filepath.Join(s.cache, fmt.Sprintf("seed%d-fold%dof%d.bin", s.seed, fold+1, s.folds))
}

// cachedModels returns the model of each fold, or nil if any must be trained.
func (s settings) cachedModels() (models []*score.Model) {
	for i := 0; i < s.folds && s.cache != ""; i++ {
		data, err := os.ReadFile(s.cacheFile(i))
		if err != nil {
			return nil
		}
		model, err := score.Decode(data)
		if err != nil {
			return nil
		}
		models = append(models, model)
	}
	return models
}

// validate converts each page as the product does, less the named rule. A page
// that comes out as it did in the earlier results, if any, is not scored again.
func validate(ctx context.Context, folds []fold, without string, earlier []result) ([]result, error) {
	var results []result
	for _, f := range folds {
		first := len(results)
		results = append(results, make([]result, len(f.held))...)
		model := content.Model{Scorer: f.model, Without: without}
		err := parallel(len(f.held), func(i int) error {
			e, r := f.held[i], &results[first+i]
			doc, err := e.convert(ctx, &model, e.HasContent())
			if err != nil {
				return err
			}
			if earlier != nil && earlier[first+i].Markdown == doc.Markdown {
				*r = earlier[first+i]
				return nil
			}
			*r = result{ID: e.ID, Set: e.Set, Type: e.Type, Markdown: doc.Markdown}
			if e.HasContent() {
				r.Score = new(e.Measure(corpus.Plain(doc.Markdown)))
			}
			if e.Facts != nil { // facts are checked without links
				if doc, err = e.convert(ctx, &model, false); err != nil {
					return err
				}
			}
			r.Checks = e.Check(doc)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// convert returns the page's main content, which is empty for a bot wall.
func (e *example) convert(ctx context.Context, model *content.Model, links bool) (*document.Document, error) {
	converted, err := page.Convert(ctx, e.source, page.Options{URL: e.URL, Model: model, Links: links})
	if fault.Is(err, fault.BotChallenge) {
		return new(document.Document), nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", e.ID, err)
	}
	return converted.Document, nil
}
