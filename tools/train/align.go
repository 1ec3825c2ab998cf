package main

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/corpus"
	"github.com/safefetch/safefetch/internal/format/page/content/role"
)

// labelByText finds the labelled text among the page's words. Each labelled word
// is used once, so of two copies of a teaser only the one in context is content.
func (e *example) labelByText() {
	want := corpus.Words(*e.Text)
	a := alignment{page: slices.Concat(e.words...), want: want}
	a.matched, a.used = make([]bool, len(a.page)), make([]bool, len(want))
	a.tile()
	a.matchShortBlocks(e.words)

	// Where the labeller reworded or reordered, a word still scores if it is wanted and unclaimed.
	wanted, offered := map[string]float64{}, map[string]float64{}
	for i, word := range want {
		if !a.used[i] {
			wanted[word]++
		}
	}
	for i, word := range a.page {
		if !a.matched[i] {
			offered[word]++
		}
	}
	at, found := 0, 0.0
	for i, words := range e.words {
		credit := 0.0
		for _, word := range words {
			if a.matched[at] {
				credit++
			} else {
				credit += min(1, wanted[word]/offered[word])
			}
			at++
		}
		found += credit
		e.target[i] = float32(credit / float64(max(len(words), 1)))
	}
	// A page whose content is mostly not in its HTML has less to teach.
	e.weigh(found, min(1, 1.3*found/float64(len(want)+1)))
	e.doubtOmissions()
}

// weigh makes each block matter about as much as it can move its page's F1, with
// a little more for short blocks and for articles, whose labels are the most consistent.
func (e *example) weigh(contentWords, trust float64) {
	for i, words := range e.words {
		n := float64(len(words))
		if e.Type == "article" {
			n *= 1.5
		}
		share := (30*math.Pow(n/30, 0.8) + min(n, 1)) / (contentWords + 100)
		e.weight[i] = float32(trust * min(share, 0.16))
	}
}

// balance evens out the pages' total weights. A page can lose no more than its
// whole score, however much there is on it to get wrong.
func (e *example) balance() {
	total := 0.0
	for _, weight := range e.weight {
		total += float64(weight)
	}
	scale := float32(math.Pow(2/(total+0.5), 0.7))
	for i := range e.weight {
		e.weight[i] *= scale
	}
}

// doubtOmissions lightens the blocks that a label leaves out from the midst of
// its own container. Some labels stop halfway through an article or skip its
// code, and the model should not learn to do the same.
func (e *example) doubtOmissions() {
	wanted := map[*html.Node]float32{}
	for i, words := range e.words {
		if box := boxOf(e.starts[i]); box.DataAtom == atom.P {
			wanted[box.Parent] += e.target[i] * float32(len(words))
		}
	}
	for start := 0; start < len(e.words); start++ {
		end, omitted := start, 0
		for ; end < len(e.words) && e.target[end] < 0.5; end++ {
			box := boxOf(e.starts[end])
			if box.DataAtom == atom.Pre {
				e.weight[end] = 0
			}
			if box.DataAtom == atom.P && wanted[box.Parent] > 100 {
				omitted += len(e.words[end])
			}
		}
		for i := start; i < end && omitted > 200; i++ {
			if box := boxOf(e.starts[i]); wanted[box.Parent] > 100 || wanted[box.Parent.Parent] > 100 {
				e.weight[i] /= 10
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
		if e.target[i] < 0.5 && (roles.Of(i).Any(role.Headline) || isAmidContent && roles.Of(i).Any(role.ForReaders)) {
			e.weight[i] = 0
		}
	}
}

type alignment struct {
	page, want    []string
	matched, used []bool
}

const shortestRun = 3

// tile matches common runs of words, longest first.
func (a *alignment) tile() {
	places := map[[shortestRun]string][]int{}
	for j := 0; j+shortestRun <= len(a.want); j++ {
		if key := [shortestRun]string(a.want[j:]); len(places[key]) < 64 {
			places[key] = append(places[key], j)
		}
	}
	type run struct{ i, j, length int }
	var runs []run
	for i := 0; i+shortestRun <= len(a.page); i++ {
		for _, j := range places[[shortestRun]string(a.page[i:])] {
			if i > 0 && j > 0 && a.page[i-1] == a.want[j-1] {
				continue
			}
			r := run{i, j, shortestRun}
			for i+r.length < len(a.page) && j+r.length < len(a.want) && a.page[i+r.length] == a.want[j+r.length] {
				r.length++
			}
			runs = append(runs, r)
		}
	}
	slices.SortStableFunc(runs, func(x, y run) int { return cmp.Compare(y.length, x.length) })
	for _, r := range runs {
		for start, k := 0, 0; k <= r.length; k++ {
			if k < r.length && !a.matched[r.i+k] && !a.used[r.j+k] {
				continue
			}
			if k-start >= shortestRun {
				a.claim(r.i+start, r.j+start, k-start)
			}
			start = k + 1
		}
	}
}

func (a *alignment) claim(i, j, length int) {
	for k := range length {
		a.matched[i+k], a.used[j+k] = true, true
	}
}

// matchShortBlocks matches blocks too short for a run, those nearest to matched text first.
func (a *alignment) matchShortBlocks(blocks [][]string) {
	distance := make([]int, len(a.page))
	for i, d := 0, len(a.page); i < len(a.page); i++ {
		d++
		if a.matched[i] {
			d = 0
		}
		distance[i] = d
	}
	for i := len(a.page) - 2; i >= 0; i-- {
		distance[i] = min(distance[i], distance[i+1]+1)
	}
	type short struct{ i, length int }
	var shorts []short
	at := 0
	for _, words := range blocks {
		if n := len(words); n > 0 && n < shortestRun && !slices.Contains(a.matched[at:at+n], true) && distance[at] < 60 {
			shorts = append(shorts, short{at, n})
		}
		at += len(words)
	}
	slices.SortStableFunc(shorts, func(x, y short) int { return cmp.Compare(distance[x.i], distance[y.i]) })
	places := map[string][]int{}
	for j, word := range a.want {
		if !a.used[j] {
			places[word] = append(places[word], j)
		}
	}
	for _, s := range shorts {
		for _, j := range places[a.page[s.i]] {
			end := j + s.length
			if end <= len(a.want) && !slices.Contains(a.used[j:end], true) && slices.Equal(a.want[j:end], a.page[s.i:s.i+s.length]) {
				a.claim(s.i, j, s.length)
				break
			}
		}
	}
}
