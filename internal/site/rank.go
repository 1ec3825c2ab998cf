package site

import (
	"context"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
)

const (
	// weakest is the least score worth returning, as a share of the best.
	weakest = 0.25
	// A passage with mostlyLinks of its text in links, or in a page that is a list, names answers and gives none.
	mostlyLinks = 0.4
	listWeight  = 0.3
	// pageRelevanceWeight is what a page's relevance adds to its passages, as a share.
	pageRelevanceWeight = 0.5
	// A link to a fragment speaks for the anchorReach bytes from there on, by anchorWeight.
	anchorWeight = 1.2
	anchorReach  = 1000
	// samePageShare is what each passage keeps of its score for each better one on its page, so that one page does not fill the answer.
	samePageShare = 0.97
	// Of the best mostWeighed passages by their own words, mostRanked are kept.
	mostWeighed = 4000
	mostRanked  = 400
)

// rank returns the passages of the pages read, the best first. It weighs their own words with what the site says of their places.
func (c *crawl) rank(ctx context.Context) []excerpt.Match {
	matches := excerpt.Best(c.search.Matches(ctx), weakest*listWeight)
	shares := c.frontier.shares(c.search.Weights())
	pageWeights, named := make([]float32, len(c.held)), make([][]namedPlace, len(c.held))
	for i, page := range c.held {
		pageWeights[i] = (1 + page.candidate.weight) / 2 * (1 + pageRelevanceWeight*min(c.frontier.relevance(page.candidate, shares), 1))
		named[i] = page.namedPlaces(shares)
	}
	matches = matches[:min(len(matches), mostWeighed)]
	for i := range matches {
		m := &matches[i]
		text, _, heading := c.search.Place(*m)
		if text.End == 0 {
			text = heading
		}
		var said float32
		for _, place := range named[m.Source] {
			if place.start < text.End && text.Start < place.start+anchorReach {
				said = max(said, place.score)
			}
		}
		m.Score *= pageWeights[m.Source] * (1 + anchorWeight*said)
		if c.held[m.Source].linkShare(text) >= mostlyLinks {
			m.Score *= listWeight
		}
	}
	matches = excerpt.Best(matches, weakest)
	matches = matches[:min(len(matches), mostRanked)]
	kept := make([]float32, len(c.held))
	for i := range matches {
		m := &matches[i]
		if kept[m.Source] == 0 {
			kept[m.Source] = 1
		}
		m.Score *= kept[m.Source]
		kept[m.Source] *= samePageShare
	}
	return excerpt.Best(matches, 0)
}

// linkShare returns how much of a span is the text of links. All of a page that has a link for every few words counts.
func (p *Page) linkShare(span excerpt.Span) float32 {
	const listBytesPerLink, leastListLinks = 100, 200
	if len(p.links) >= leastListLinks && len(p.source.Document().Markdown)/len(p.links) < listBytesPerLink {
		return 1
	}
	linked := 0
	for _, l := range p.linksIn(span) {
		linked += len(l.text)
	}
	return float32(linked) / float32(max(span.End-span.Start, 1))
}

// namedPlace is a byte of a page that a mention points at, and the mention's score.
type namedPlace struct {
	start int
	score float32
}

func (p heldPage) namedPlaces(shares []float32) (places []namedPlace) {
	const mostPlaces, leastScore = 256, 0.15
	scores := map[string]float32{}
	for _, m := range p.candidate.mentions {
		if score := m.score(shares); m.fragment != "" && score >= leastScore {
			id := document.PercentDecoded(m.fragment)
			scores[id] = max(scores[id], min(score, 1))
		}
	}
	for _, anchor := range p.source.Document().Anchors {
		if score := scores[anchor.ID]; score > 0 && len(places) < mostPlaces {
			places = append(places, namedPlace{anchor.Start, score})
		}
	}
	return places
}
