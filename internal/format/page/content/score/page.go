// Package score gives each block of a page its chance of being main content.
//
// A lexicon weighs words and class names, a small network judges each block by
// its features, and a second network judges it again in the light of the scores
// around it. The arithmetic is on integers, but for one square root, so every
// machine gets the same scores. The product needs only Model.Score: its steps are
// exported so that tools/train learns from the very code that will use its model.
package score

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// Scores are what the model says of a page.
type Scores struct {
	// Chances has each block's chance of being main content, out of Certain.
	Chances []int32
	// Wording has the lexicon's log odds for each block's words alone, in WordingUnits.
	Wording []int32
	// Kinds has the log odds, in Units, of each kind of page.
	Kinds [Kinds]int32
	// Best is the element that would score the best F1 if it were kept whole.
	Best int32

	masses []int64 // masses[i] is the Mass of the blocks before i
}

// Mass returns the total of size times chance over some blocks: the content that is expected there, times Certain.
func (s *Scores) Mass(blocks segment.Span) int64 {
	return s.masses[blocks.End] - s.masses[blocks.First]
}

// Expected returns the size of the content that is expected among some blocks.
func (s *Scores) Expected(blocks segment.Span) int32 { return int32(s.Mass(blocks) / Certain) }

// IsLikeliest reports whether no kind of page scores higher than this one.
func (s *Scores) IsLikeliest(kind Kind) bool { return s.Kinds[kind] == slices.Max(s.Kinds[:]) }

// Page is a page while it is scored. Its buffers are reused from one page to the next.
type Page struct {
	segment.Page
	// Rows and Odds have an entry for each block. Odds are log odds, in Units.
	Rows []Row
	Odds []int32
	// Open lists the blocks that are still in question.
	Open []int32

	scores Scores
	lexical
	regions
	secondPass
}

// Score scores a page that has been read. The result lasts until the page is used again.
func (m *Model) Score(p *Page) *Scores {
	p.Describe(&m.Lexicon)
	m.First.Score(p.Odds, p.Rows, p.Open)
	p.Reconsider()
	p.secondOdds = segment.Zeroed(p.secondOdds, len(p.Odds))
	m.Second.Score(p.secondOdds, p.Rows, p.Open)
	for _, i := range p.Open {
		p.Odds[i] = (p.Odds[i] + p.secondOdds[i]) / 2 // the mean is steadier than either
	}
	return p.Weigh()
}

// Weigh turns Odds into Scores.
func (p *Page) Weigh() *Scores {
	s := &p.scores
	s.Chances, s.masses = segment.Zeroed(s.Chances, len(p.Blocks)), segment.Zeroed(s.masses, len(p.Blocks)+1)
	for i := range p.Blocks {
		s.Chances[i] = chance(p.Odds[i])
		s.masses[i+1] = s.masses[i] + int64(s.Chances[i])*int64(p.Blocks[i].Size)
	}
	s.Best = 0
	bestFit := p.fit(p.All())
	for i := range p.Elements {
		if e := &p.Elements[i]; e.Blocks.Len() > 0 && int(e.Top) == i {
			if fit := p.fit(e.Blocks); fit > bestFit {
				s.Best, bestFit = int32(i), fit
			}
		}
	}
	return s
}

// fit returns the F1 that is expected from keeping just these blocks, out of Certain.
func (p *Page) fit(blocks segment.Span) int32 {
	return int32(2 * p.scores.Mass(blocks) / int64(p.Size(blocks)+p.scores.Expected(p.All())))
}
