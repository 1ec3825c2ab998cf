package excerpt

import (
	"cmp"
	"math"
	"slices"
)

const (
	// saturation and lengthBias are BM25's k1 and b.
	saturation = 0.9
	lengthBias = 0.4
	// headingWeight is what a word in the nearest heading counts for in each
	// passage under it. Each heading further up counts for outerWeight of the last.
	headingWeight = 0.6
	outerWeight   = 0.3
	// nearWeight is the share of its better neighbour's score that a passage
	// gains, within a section: answers often sit beside the words asked with.
	nearWeight = 0.25
	// leadWeight favours the first passage of a section, which tends to sum it up.
	leadWeight = 1.3
	// weakest is the least score worth returning, as a share of the best.
	weakest = 0.05
)

// hit is the count of one term in one passage.
type hit struct {
	term  int32
	count float32
}

// rank returns the indexes of the passages that match query, the best first.
// Those before the byte start serve only as headings.
func (s *Source) rank(query string, passages []passage, start int) []int {
	scores := s.score(newMatcher(query), passages)
	spread := make([]float64, len(passages))
	best := 0.0
	for i, p := range passages {
		if p.start < start {
			continue
		}
		near := 0.0
		for _, j := range [...]int{i - 1, i + 1} {
			if 0 <= j && j < len(passages) && p.level == 0 && passages[j].level == 0 {
				near = max(near, scores[j])
			}
		}
		if p.level == 0 || i+1 == len(passages) || passages[i+1].level > 0 { // else the heading comes with its text
			spread[i] = scores[i] + nearWeight*near
		}
		if p.level == 0 && i > 0 && p.under == i-1 {
			spread[i] *= leadWeight
		}
		best = max(best, spread[i])
	}
	var order []int
	for i, score := range spread {
		if score > weakest*best {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(spread[b], spread[a]), a-b) })
	return order
}

// score gives each passage its BM25 score, with its headings counted. All are 0
// if only the query's minor words occur.
func (s *Source) score(m *matcher, passages []passage) []float64 {
	var hits []hit
	firstHit := make([]int, len(passages)+1)
	lengths := make([]int, len(passages))
	counts := make([]float32, len(m.terms))
	holders := make([]int, len(m.terms))
	total := 0
	for i, p := range passages {
		lengths[i] = m.count(s.doc.Markdown[p.start:p.end], counts)
		total += lengths[i]
		for t, count := range counts {
			if count > 0 {
				hits = append(hits, hit{int32(t), count})
				holders[t]++
				counts[t] = 0
			}
		}
		firstHit[i+1] = len(hits)
	}

	weights := make([]float64, len(m.terms))
	asked, found := 0.0, 0.0
	for i, t := range m.terms {
		weights[i] = t.weight * math.Log(1+(float64(len(passages)-holders[i])+0.5)/(float64(holders[i])+0.5))
		asked = max(asked, t.weight)
		if holders[i] > 0 {
			found = max(found, t.weight)
		}
	}
	scores := make([]float64, len(passages))
	if found < asked || total == 0 {
		return scores
	}

	mean := float64(total) / float64(len(passages))
	add := func(i int, weight float64) {
		for _, h := range hits[firstHit[i]:firstHit[i+1]] {
			counts[h.term] += h.count * float32(weight)
		}
	}
	for i, p := range passages {
		add(i, 1/(1-lengthBias+lengthBias*float64(lengths[i])/mean))
		for h, weight := p.under, headingWeight; h >= 0; h, weight = passages[h].under, weight*outerWeight {
			add(h, weight)
		}
		for t, count := range counts {
			if count > 0 {
				scores[i] += weights[t] * float64(count) / (float64(count) + saturation)
				counts[t] = 0
			}
		}
	}
	return scores
}
