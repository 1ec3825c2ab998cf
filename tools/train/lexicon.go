package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
)

// kindNames are the corpus's names for the kinds of page.
var kindNames = [score.Kinds]string{
	score.Article: "article", score.Forum: "forum", score.Product: "product", score.Collection: "collection",
	score.Listing: "listing", score.Service: "service", score.Documentation: "documentation",
}

// How often the pages are gone through, for the words of blocks and for the kinds of page.
const sourcePasses, kindPasses = 3, 4

func fitLexicon(examples []*example, random *rand.Rand) score.Lexicon {
	var lexicon score.Lexicon
	for source := range score.Sources {
		lexicon.Sources[source] = (*score.Weights)(fitSource(examples, source, random))
	}
	lexicon.Kinds = (*score.KindWeights)(fitKinds(examples, random))
	return lexicon
}

// regression is a logistic regression, fitted by AdaGrad with a step for each page.
type regression struct {
	weights, gradients, squares []float64
	touched                     []uint32
	// sites counts the sites that use each slot. Rare slots stay at 0, so no site is learnt by heart.
	sites    []int32
	lastSite []string
	rate     float64
}

func newRegression(slots int, rate, damping float64) *regression {
	return &regression{
		weights: make([]float64, slots), gradients: make([]float64, slots), squares: slices.Repeat([]float64{damping}, slots),
		sites: make([]int32, slots), lastSite: make([]string, slots), rate: rate,
	}
}

// see notes that a site uses a slot. A site's pages must come one after another.
func (r *regression) see(slot uint32, site string) {
	if r.lastSite[slot] != site {
		r.lastSite[slot] = site
		r.sites[slot]++
	}
}

const fewestSites = 3

func (r *regression) push(slot uint32, gradient float64) {
	if r.sites[slot] >= fewestSites {
		if r.gradients[slot] == 0 {
			r.touched = append(r.touched, slot)
		}
		r.gradients[slot] += gradient
	}
}

func (r *regression) step() {
	for _, slot := range r.touched {
		g := r.gradients[slot]
		r.squares[slot] += g * g
		r.weights[slot] -= r.rate * g / math.Sqrt(r.squares[slot])
		r.gradients[slot] = 0
	}
	r.touched = r.touched[:0]
}

func (r *regression) table() []byte {
	table := make([]byte, len(r.weights))
	for slot, weight := range r.weights {
		table[slot] = byte(int8(max(-math.MaxInt8, min(math.MaxInt8, math.Round(weight*score.WeightUnit)))))
	}
	return table
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func fitSource(examples []*example, source score.Source, random *rand.Rand) []byte {
	tuning := [score.Sources]struct{ rate, damping float64 }{
		score.Text: {0.5, 0.002}, score.Names: {0.1, 0.002}, score.Headings: {0.15, 0.001}, score.Openings: {0.4, 0.002},
	}[source]
	r := newRegression(score.Slots, tuning.rate, tuning.damping)
	for _, e := range examples {
		for tokens := range e.blocks.Bags(source) {
			for _, token := range tokens {
				r.see(token%score.Slots, e.site)
			}
		}
	}
	// A bag covers a range of blocks, so running totals give both its votes and its errors.
	var totals []float64
	for range sourcePasses {
		for _, index := range random.Perm(len(examples)) {
			e := examples[index]
			totals = append(totals[:0], make([]float64, len(e.target)+1)...)
			for tokens, blocks := range e.blocks.Bags(source) {
				vote := 0.0
				for _, token := range tokens {
					vote += r.weights[token%score.Slots]
				}
				vote /= math.Sqrt(float64(max(len(tokens), 1)))
				totals[blocks.First] += vote
				totals[blocks.End] -= vote
			}
			odds, errors := 0.0, 0.0
			for i, target := range e.target {
				odds += totals[i]
				totals[i] = errors
				errors += float64(e.weight[i]) * (logistic(odds) - float64(target))
			}
			totals[len(e.target)] = errors
			for tokens, blocks := range e.blocks.Bags(source) {
				gradient := (totals[blocks.End] - totals[blocks.First]) / math.Sqrt(float64(len(tokens)))
				for _, token := range tokens {
					r.push(token%score.Slots, gradient)
				}
			}
			r.step()
		}
	}
	return r.table()
}

func fitKinds(examples []*example, random *rand.Rand) []byte {
	const rate, damping = 0.5, 0.002
	r := newRegression(score.KindSlots*score.Kinds, rate, damping)
	slots := make([][]uint32, len(examples))
	for i, e := range examples {
		for _, slot := range e.blocks.KindSlots() {
			slots[i] = append(slots[i], slot*score.Kinds)
			for kind := range uint32(score.Kinds) {
				r.see(slot*score.Kinds+kind, e.site)
			}
		}
	}
	for range kindPasses {
		for _, i := range random.Perm(len(examples)) {
			scale := 1 / math.Sqrt(float64(len(slots[i])))
			for kind, name := range kindNames {
				odds := 0.0
				for _, slot := range slots[i] {
					odds += r.weights[slot+uint32(kind)]
				}
				miss := logistic(odds * scale)
				if examples[i].Type == name {
					miss--
				}
				for _, slot := range slots[i] {
					r.push(slot+uint32(kind), miss*scale)
				}
			}
			r.step()
		}
	}
	return r.table()
}
