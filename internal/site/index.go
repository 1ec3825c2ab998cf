package site

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

const (
	// mostEntries bounds the sections of an index that are read.
	mostEntries = 50_000
	// indexSaturation and indexLengthBias are BM25's k1 and b.
	indexSaturation = 1.0
	indexLengthBias = 0.6
	// titleCount is how many times a word counts in a section's title, and fullCount the count of one match.
	titleCount = 3
	fullCount  = 10
)

// indexReader scores the entries of a search index against the query, by BM25.
type indexReader struct {
	ctx      context.Context
	frontier *frontier
	file     *candidate
	// root is what the addresses in the file's text are relative to.
	root, text string
	entries    []entry
}

// entry is a page or a section of one.
type entry struct {
	// page is nil if it is not to be read.
	page  *candidate
	words int
	// counts are by term, in parts of fullCount. They are nil while all are 0.
	counts []uint8
}

// addIndex takes in the text of a search index.
func (f *frontier) addIndex(ctx context.Context, index searchIndex, text string, from *candidate) {
	r := &indexReader{ctx: ctx, frontier: f, file: from, root: index.root, text: text}
	index.read(r, objectIn(text))
	f.hasIndex = r.score()
}

// addSection adds an entry, and reports whether there is room and time for more.
func (r *indexReader) addSection(location, title, text string) bool {
	f := r.frontier
	page, fragment := f.page(document.ResolveURL(r.root, location), title, r.file)
	e := entry{page: page}
	if page != nil {
		f.mention(page, fragment, description{title, 1})
		f.query.Count(title, f.counts)
		e.add(f.counts, titleCount)
		clear(f.counts)
		e.words = f.query.Count(text, f.counts)
		e.add(f.counts, 1)
		clear(f.counts)
	}
	r.entries = append(r.entries, e)
	return len(r.entries) < mostEntries && r.ctx.Err() == nil
}

func (e *entry) add(counts []float32, times float32) {
	for t, count := range counts {
		if count > 0 {
			if e.counts == nil {
				e.counts = make([]uint8, len(counts))
			}
			e.counts[t] = uint8(min(float32(e.counts[t])+count*times*fullCount, math.MaxUint8))
		}
	}
}

// addStem takes in "stem": [0, 7] or "stem": 7, which name the entries that have it.
func (r *indexReader) addStem(term syntax.Value) {
	counts := r.frontier.counts
	// An identifier tells of its parts too, but less.
	words := max(r.frontier.query.Count(term.Key(), counts), 1)
	matches := slices.ContainsFunc(counts, func(count float32) bool { return count > 0 })
	for number := range strings.SplitSeq(strings.Trim(term.Text(), "[]"), ",") {
		if n, isListed := placeIn(strings.TrimSpace(number), len(r.entries)); isListed {
			r.entries[n].words++
			if matches {
				r.entries[n].add(counts, 1/float32(words))
			}
		}
	}
	clear(counts)
}

// score gives each page the score of its best entry, as a share of the best of all. It reports whether any has one.
func (r *indexReader) score() bool {
	terms := r.frontier.query.Terms
	holders, words := make([]int, len(terms)), 1
	for _, e := range r.entries {
		words += e.words
		for t, count := range e.counts {
			if count > fullCount/2 {
				holders[t]++
			}
		}
	}
	var best float32
	for _, e := range r.entries {
		var score float32
		length := 1 - indexLengthBias + indexLengthBias*float32(e.words)*float32(len(r.entries))/float32(words)
		for t, parts := range e.counts {
			count := float32(parts) / fullCount
			score += terms[t].Weight * excerpt.Rarity(holders[t], len(r.entries)) * count / (count + indexSaturation*length)
		}
		if e.page != nil {
			e.page.indexed, best = max(e.page.indexed, score), max(best, score)
		}
	}
	for _, c := range r.frontier.all {
		if c.indexed > 0 {
			c.indexed /= best
		}
	}
	return best > 0
}
