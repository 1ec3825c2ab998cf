package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
)

const lexiconFolds, networkFolds = 4, 3

// fit learns a model. Each stage learns from what the stage before says of
// sites that it has not seen, since that is what it will be told in use.
func fit(examples []*example, seed uint64) *score.Model {
	examples = slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return e.blocks == nil })
	for _, e := range examples {
		if e.short != nil {
			examples = append(examples, e.short)
		}
	}
	slices.SortStableFunc(examples, func(a, b *example) int { return strings.Compare(a.site, b.site) })
	model := new(score.Model)
	describe := func(lexicon score.Lexicon, e *example) { e.blocks.Describe(&lexicon) }
	model.Lexicon = crossFit(examples, lexiconFolds, seed, fitLexicon, describe)
	model.First = crossFit(examples, networkFolds, seed, fitFirst, func(first *score.Network, e *example) {
		first.Score(e.blocks.Odds, e.blocks.Rows, e.blocks.Open)
		e.blocks.Reconsider()
	})
	model.Second = fitNetwork(examples, score.Features, rand.New(rand.NewPCG(seed, 0)))
	return model
}

func fitFirst(examples []*example, random *rand.Rand) *score.Network {
	return fitNetwork(examples, score.FirstFeatures, random)
}

// crossFit returns a stage learnt from all the examples, after applying to each one a stage learnt without its site.
func crossFit[Stage any](
	examples []*example, folds int, seed uint64, learn func([]*example, *rand.Rand) Stage, apply func(Stage, *example),
) Stage {
	rest, held := split(examples, folds, fmt.Sprint("inner", seed))
	rest = append(rest, examples)
	stages := make([]Stage, len(rest))
	each(len(rest), func(fold int) { stages[fold] = learn(rest[fold], rand.New(rand.NewPCG(seed, uint64(fold)))) })
	each(folds, func(fold int) {
		for _, e := range held[fold] {
			apply(stages[fold], e)
		}
	})
	return stages[folds]
}
