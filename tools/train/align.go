package main

import (
	"cmp"
	"slices"

	"github.com/safefetch/safefetch/internal/corpus"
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
	const leniency = 1.3 // With 77% of its label found, a page is trusted in full.
	e.weigh(found, min(1, leniency*found/float64(len(want)+1)))
	e.doubtOmissions()
}

// alignment pairs the words of a page with those of its label. matched marks the former, and used the latter.
type alignment struct {
	page, want    []string
	matched, used []bool
}

const (
	// shortestRun is the fewest words in a row that match on their own.
	shortestRun = 3
	// mostPlaces bounds the work on a phrase that a label repeats.
	mostPlaces = 64
	// A block shorter than a run is matched only within nearWords of text that is.
	nearWords = 60
)

// tile matches common runs of words, longest first.
func (a *alignment) tile() {
	places := map[[shortestRun]string][]int{}
	for j := 0; j+shortestRun <= len(a.want); j++ {
		if key := [shortestRun]string(a.want[j:]); len(places[key]) < mostPlaces {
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
		n := len(words)
		isShort := n > 0 && n < shortestRun
		if isShort && distance[at] < nearWords && !slices.Contains(a.matched[at:at+n], true) {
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
