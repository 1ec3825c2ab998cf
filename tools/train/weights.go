package main

import (
	"math"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
)

// weigh makes each block matter about as much as it can move its page's F1, with
// a little more for short blocks and for articles, whose labels are the most consistent.
func (e *example) weigh(contentWords, trust float64) {
	const (
		articleGain = 1.5
		// A block of pivotWords counts for its length. The power gives shorter ones more than that, and longer ones less.
		pivotWords, lengthPower = 30, 0.8
		// A page counts as extraWords longer, and no block for over mostShare of it, so that a tiny page cannot dominate.
		extraWords, mostShare = 100, 0.16
	)
	for i, words := range e.words {
		n := float64(len(words))
		if e.Type == "article" {
			n *= articleGain
		}
		share := (pivotWords*math.Pow(n/pivotWords, lengthPower) + min(n, 1)) / (contentWords + extraWords)
		e.weight[i] = float32(trust * min(share, mostShare))
	}
}

// balance evens out the pages' total weights. A page can lose no more than its
// whole score, however much there is on it to get wrong.
func (e *example) balance() {
	total := 0.0
	for _, weight := range e.weight {
		total += float64(weight)
	}
	// A power of 1 would give nearly every page the usual total. The padding keeps one with hardly any weight from being blown up.
	const usualTotal, padding, power = 2, 0.5, 0.7
	scale := float32(math.Pow(usualTotal/(total+padding), power))
	for i := range e.weight {
		e.weight[i] *= scale
	}
}

// doubtOmissions lightens the blocks that a label leaves out from the midst of
// its own container. Some labels stop halfway through an article or skip its
// code, and the model should not learn to do the same.
func (e *example) doubtOmissions() {
	// A container with over containerWords of wanted paragraphs is the label's own. Where a run of its
	// paragraphs with over longOmission words is left out, that run's weights are divided by doubt.
	const containerWords, longOmission, doubt = 100, 200, 10
	wanted := map[*html.Node]float32{}
	for i, words := range e.words {
		if box := boxOf(e.starts[i]); box.DataAtom == atom.P {
			wanted[box.Parent] += e.target[i] * float32(len(words))
		}
	}
	for start := 0; start < len(e.words); start++ {
		end, omitted := start, 0
		for ; end < len(e.words) && e.target[end] < halfWanted; end++ {
			box := boxOf(e.starts[end])
			if box.DataAtom == atom.Pre {
				e.weight[end] = 0
			}
			if box.DataAtom == atom.P && wanted[box.Parent] > containerWords {
				omitted += len(e.words[end])
			}
		}
		for i := start; i < end && omitted > longOmission; i++ {
			if box := boxOf(e.starts[i]); wanted[box.Parent] > containerWords || wanted[box.Parent.Parent] > containerWords {
				e.weight[i] /= doubt
			}
		}
		start = end
	}
}

// spareRoles takes the weight off a price, a date, a headline or the like that a label
// skips amid its content. Labels often do, but a reader comes for them.
func (e *example) spareRoles() {
	page := &e.blocks.Page
	var roles role.Reader
	roles.Reset(page)
	wantedBefore := make([]float32, page.Len()+1)
	for i, target := range e.target {
		wantedBefore[i+1] = wantedBefore[i] + target*float32(page.Blocks[i].Size)
	}
	for i := range page.Len() {
		b := &page.Blocks[i]
		around := page.Elements[page.Container(b)].Blocks
		isAmidContent := 2*(wantedBefore[around.End]-wantedBefore[around.First]) > float32(page.Size(around)-b.Size)
		if e.target[i] < halfWanted && (roles.Of(i).Any(role.Headline) || isAmidContent && roles.Of(i).Any(role.ForReaders)) {
			e.weight[i] = 0
		}
	}
}
