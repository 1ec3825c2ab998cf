package excerpt

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/safefetch/safefetch/internal/document"
)

const (
	// saturation and lengthBias are BM25's k1 and b.
	saturation = 0.9
	lengthBias = 0.4
	// headingWeight is what a word in the nearest heading counts for in each
	// passage under it. Each heading further up counts for outerWeight of the last.
	headingWeight = 0.9
	outerWeight   = 0.3
	// titleWeight is the same for the title of one source among many.
	titleWeight = 0.5
	// nearWeight is the share of its better neighbour's score that a passage
	// gains, within a section: answers often sit beside the words asked with.
	nearWeight = 0.4
	// exampleWeight is the least that code keeps of the score of the text before it, which it tends to illustrate.
	exampleWeight = 0.8
	// leadWeight favours the first passage of a section, which tends to sum it up.
	leadWeight = 1.3
	// omittedWeight puts the main content first.
	omittedWeight = 0.6
	// partWeight is what "max", "wal" and "size" keep of their weights where max_wal_size is to be found.
	partWeight = 0.25
	// definitionWeight favours the section that is headed by an identifier of the query:
	// for "default value of work_mem", work_mem's own over one on default values.
	definitionWeight = 1.6
	// hitScale is the count of a hit that stands for one match.
	hitScale = 10
)

// Search ranks the passages of any number of sources against one query, by BM25.
// It is for one goroutine at a time.
type Search struct {
	query   *Query
	size    int
	scanned []*scanned
	// holders counts, by term, the passages that have it.
	holders         []int
	passages, words int
}

// scanned is what a search knows of one source.
type scanned struct {
	scope
	all []passage
	// lengths counts the words of each passage, whose hits are hits[firstHit[i]:firstHit[i+1]].
	lengths  []uint16
	firstHit []int32
	hits     []hit
	// title has the counts of the terms in it.
	title []float32
}

// hit is the count of one term in one passage.
type hit struct{ term, count uint8 }

// Match is a passage that matches.
type Match struct {
	// Source counts the sources in the order in which they were added.
	Source  int32
	passage int32
	Score   float32
	// Coverage is the share of the query's words, by weight, that the passage and its headings hold.
	Coverage float32
}

// Span is a stretch of a document, in bytes.
type Span struct{ Start, End int }

// NewSearch starts a search whose passages suit a budget of tokens.
func NewSearch(query *Query, budget int) *Search {
	return &Search{query: query, size: passageSize(budget), holders: make([]int, len(query.Terms))}
}

// Add scans one more source, whose title counts a little in each of its passages. If ctx ends, the rest is passed over.
func (s *Search) Add(ctx context.Context, source *Source, title string) {
	s.query.Count(title, s.add(ctx, scope{Source: source}).title)
}

func (s *Search) add(ctx context.Context, in scope) *scanned {
	all := in.passages(ctx, s.size)
	sc := &scanned{scope: in, lengths: make([]uint16, len(all)), firstHit: make([]int32, len(all)+1)}
	counts := make([]float32, len(s.query.Terms))
	for i, p := range all {
		if ctx.Err() != nil {
			break
		}
		words := s.query.Count(in.doc.Unlinked(int(p.start), int(p.end), " "), counts)
		for t, count := range counts {
			if count > 0 {
				sc.hits = append(sc.hits, hit{uint8(t), uint8(min(count*hitScale+0.5, math.MaxUint8))})
				counts[t] = 0
				if count >= kinStrength {
					s.holders[t]++
				}
			}
		}
		sc.all, sc.lengths[i], sc.firstHit[i+1] = all[:i+1], uint16(words), int32(len(sc.hits))
		s.words += words
	}
	s.passages += len(sc.all)
	sc.title, s.scanned = counts, append(s.scanned, sc)
	return sc
}

// Weights returns what each term of the query is worth, given how rare it has been so far.
func (s *Search) Weights() []float32 {
	weights := make([]float32, len(s.holders))
	for i, t := range s.query.Terms {
		weights[i] = t.Weight * Rarity(s.holders[i], s.passages)
	}
	for i, t := range s.query.Terms {
		if t.Kind != Identifier || s.holders[i] == 0 {
			continue
		}
		for j, u := range s.query.Terms {
			isInside := u.Kind == Pair && slices.Contains(t.parts, u.parts[0]) && slices.Contains(t.parts, u.parts[1])
			if isInside || slices.Contains(t.parts, j) {
				weights[j] *= partWeight
			}
		}
	}
	return weights
}

// Rarity is BM25's inverse document frequency, for a term that holders of all texts have.
func Rarity(holders, all int) float32 {
	return float32(math.Log(1 + (float64(all-holders)+0.5)/(float64(holders)+0.5)))
}

// isFruitless reports whether none but the query's minor words occur.
func (s *Search) isFruitless() bool {
	var asked, found float32
	for i, t := range s.query.Terms {
		asked = max(asked, t.Weight)
		if s.holders[i] > 0 {
			found = max(found, t.Weight)
		}
	}
	return found < asked || s.words == 0
}

// Matches returns the passages that match, in no order. If ctx ends, it returns some.
func (s *Search) Matches(ctx context.Context) (matches []Match) {
	if s.isFruitless() {
		return nil
	}
	weights := s.Weights()
	for n, sc := range s.scanned {
		own := s.score(ctx, sc, weights)
		isProse := sc.doc.Syntax != document.JSON && sc.doc.Syntax != document.CSV
		var before, introduction float32 // the last passage's own score, and what code inherits of it
		for i, p := range sc.all {
			m, near := own[i], before
			m.Source, m.passage = int32(n), int32(i)
			before = 0
			hasText := i+1 < len(sc.all) && sc.all[i+1].under == int32(i) && sc.all[i+1].level == 0
			if p.level > 0 && hasText || int(p.start) < sc.start { // a heading comes with its text
				introduction = 0
				continue
			}
			if p.level == 0 && isProse {
				before = m.Score
				if i+1 < len(sc.all) && sc.all[i+1].level == 0 {
					near = max(near, own[i+1].Score)
				}
				m.Score += nearWeight * near
				if i > 0 && int(p.under) == i-1 {
					m.Score *= leadWeight
				}
			}
			if isProse && sc.doc.Blocks[sc.blockAt(int(p.end)-1)].Kind == document.CodeBlock {
				m.Score = max(m.Score, introduction)
			}
			introduction = exampleWeight * m.Score
			if isProse && sc.doc.Blocks[p.block].Omitted {
				m.Score *= omittedWeight
			}
			if m.Score > 0 {
				matches = append(matches, m)
			}
		}
	}
	return matches
}

// score gives each passage its own score and coverage, with its headings counted.
func (s *Search) score(ctx context.Context, sc *scanned, weights []float32) []Match {
	own, counts := make([]Match, len(sc.all)), make([]float32, len(weights))
	add := func(i int32, weight float32) {
		for _, h := range sc.hits[sc.firstHit[i]:sc.firstHit[i+1]] {
			counts[h.term] += float32(h.count) * weight / hitScale
		}
	}
	var asked float32
	for _, weight := range weights[:s.query.words] {
		asked += weight
	}
	mean := float32(s.words) / float32(s.passages)
	for i, p := range sc.all {
		if ctx.Err() != nil {
			break
		}
		add(int32(i), 1/(1-lengthBias+lengthBias*float32(sc.lengths[i])/mean))
		isDefinition := false
		for h, weight := p.under, float32(headingWeight); h >= 0; h, weight = sc.all[h].under, weight*outerWeight {
			// A member's "Parameters" and "Returns" are as much about it as its first paragraph is.
			if !isDefinition && s.namesIdentifier(sc, h) {
				isDefinition, weight = true, headingWeight
			}
			add(h, weight)
		}
		for t, count := range counts {
			count += titleWeight * sc.title[t]
			if count == 0 {
				continue
			}
			own[i].Score += weights[t] * count / (count + saturation)
			counts[t] = 0
			if t < s.query.words {
				own[i].Coverage += weights[t] / asked * min(2*count, 1)
			}
		}
		if isDefinition {
			own[i].Score *= definitionWeight
		}
	}
	return own
}

// namesIdentifier reports whether a passage holds one of the query's identifiers, whole.
func (s *Search) namesIdentifier(sc *scanned, passage int32) bool {
	return slices.ContainsFunc(sc.hits[sc.firstHit[passage]:sc.firstHit[passage+1]], func(h hit) bool {
		return s.query.Terms[h.term].Kind == Identifier && h.count >= hitScale
	})
}

// Best returns the matches that score at least a share of the best, in order of score. It reuses their memory.
func Best(matches []Match, share float32) []Match {
	var best float32
	for _, m := range matches {
		best = max(best, m.Score)
	}
	matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Score < share*best })
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), inOrder(a, b)) })
	return matches
}

func inOrder(a, b Match) int { return int(cmp.Or(a.Source-b.Source, a.passage-b.passage)) }

// Place returns where a match is, with the term that it defines and the heading that it is under. Either may be empty.
func (s *Search) Place(m Match) (text, term, heading Span) {
	sc := s.scanned[m.Source]
	for i := m.passage; i >= 0; i = sc.all[i].under {
		p := sc.all[i]
		switch span := (Span{int(p.start), int(p.end)}); {
		case i == m.passage && !p.isHeading():
			text = span
		case sc.doc.Syntax == document.JSON:
		case p.isHeading():
			return text, term, span
		default:
			term = span
		}
	}
	return text, term, heading
}
