package score

import (
	"iter"
	"math"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// Source is where some words that bear on a block come from. Each has its own table of weights.
type Source int

const (
	// Text is a block's own words.
	Text Source = iota
	// Names is the class names and ids of the elements around it.
	Names
	// Headings is the words of the headings above it.
	Headings
	// Openings is the first words of a block, which give away "Read also:" and its kin.
	Openings
	// Sources is their number.
	Sources
)

const (
	// Slots is the number of weights for a source. Tokens index them modulo this.
	Slots = 1 << 17
	// KindSlots is the same for the kinds of page.
	KindSlots = 1 << 15
	// WeightUnit is a weight of 1, in log odds.
	WeightUnit = 32
	// WordingUnit is a log odds of 1 in Scores.Wording. It is coarse so that a page's total, by size, fits an int32.
	WordingUnit = 8
)

// Kind is a kind of page.
type Kind int

// The kinds of page that the lexicon tells apart.
const (
	Article Kind = iota
	Forum
	Product
	Collection
	Listing
	Service
	Documentation
	// Kinds is their number.
	Kinds = iota
)

// Weights holds an int8 for each slot, and KindWeights one for each kind in each slot.
type (
	Weights     [Slots]byte
	KindWeights [KindSlots * Kinds]byte
)

// Lexicon is a set of linear models over hashed words. Their scores are features for the networks.
type Lexicon struct {
	Sources [Sources]*Weights
	Kinds   *KindWeights
}

// odds scores a bag of words: the sum of their weights over the square root of their number.
func (w *Weights) odds(tokens []uint32) int32 {
	var sum int32
	for _, t := range tokens {
		sum += int32(int8(w[t%Slots]))
	}
	return normalised(sum, len(tokens))
}

// normalised turns a sum of n weights into a score. IEEE 754 fixes the result of each step.
func normalised(sum int32, n int) int32 {
	return int32(float64(sum*(Unit/WeightUnit)) / math.Sqrt(float64(max(n, 1))))
}

// Bags returns each bag of words from a source, with the blocks that it bears on.
func (p *Page) Bags(source Source) iter.Seq2[[]uint32, segment.Span] {
	return func(yield func([]uint32, segment.Span) bool) {
		more := true
		switch source {
		case Text:
			for i := range p.Len() {
				more = more && yield(p.Tokens(&p.Blocks[i]), segment.One(i))
			}
		case Openings:
			for i := range p.Len() {
				more = more && yield(p.openingTokens(&p.Blocks[i]), segment.One(i))
			}
		case Names:
			for i := range p.Elements {
				for _, name := range p.tellingNames(&p.Elements[i]) {
					more = more && yield(p.nameTokens(name), p.Elements[i].Blocks)
				}
			}
		case Headings:
			for _, s := range p.Sections {
				more = more && yield(p.headingTokens(s), s.Blocks)
			}
		}
	}
}

// tellingNames leaves out the names of wrappers around 95% of the page, which tell no block from another.
func (p *Page) tellingNames(e *segment.Element) []int32 {
	if 100*e.Blocks.Len() > 95*p.Len() {
		return nil
	}
	return e.Names()
}

func (p *Page) nameTokens(name int32) []uint32 {
	tokens := p.Names[name].Tokens
	return p.NameTokens[tokens.First:tokens.End]
}

// openingTokens is empty for a block so short that Text says the same.
func (p *Page) openingTokens(b *segment.Block) []uint32 {
	const opening, shortest = 3, 5
	if tokens := p.Tokens(b); len(tokens) >= shortest {
		return tokens[:opening]
	}
	return nil
}

func (p *Page) headingTokens(s segment.Section) []uint32 {
	if s.Blocks.First == p.Headline {
		return nil
	}
	return p.Tokens(&p.Blocks[s.Blocks.First])
}

// KindSlots returns the distinct slots that hint at the kind of page: those of its title,
// declared types, class names and short labels such as "Add to cart". They last until the next call.
func (p *Page) KindSlots() []uint32 {
	const longestLabel = 5
	var seen [KindSlots / 64]uint64
	slots := p.kindSlots[:0]
	add := func(tokens []uint32, salt uint32) {
		for _, t := range tokens {
			if slot := (t + salt) % KindSlots; seen[slot/64]&(1<<(slot%64)) == 0 {
				seen[slot/64] |= 1 << (slot % 64)
				slots = append(slots, slot)
			}
		}
	}
	add(p.TopicTokens, 0)
	add(p.NameTokens, 1)
	for i := range p.Blocks {
		if b := &p.Blocks[i]; len(p.Tokens(b)) <= longestLabel && !p.Inside(b).Any(segment.IsNav|segment.IsFooter) {
			add(p.Tokens(b), 2)
		}
	}
	p.kindSlots = slots
	return slots
}

// lexical is what the lexicon says of a page, besides Scores.Wording and Scores.Kinds.
type lexical struct {
	openingOdds, nameOdds, sectionOdds []int32
	elementOdds                        []namesOdds
	// wordingBefore and groupWording are totals of wording times size.
	wordingBefore, groupWording []int32
	// headingSteps has a section's odds added at its first block and taken away at its end.
	headingSteps []int32
	kindSlots    []uint32
}

// namesOdds are the odds of the names from the body down to an element: their
// total, that total with far ancestors fading, and the lowest and highest on the way.
type namesOdds struct{ total, near, lowest, highest int32 }

func (p *Page) wordingOver(blocks segment.Span) int32 {
	return p.wordingBefore[blocks.End] - p.wordingBefore[blocks.First]
}

func (p *Page) applyLexicon(lexicon *Lexicon) {
	p.weighWords(lexicon.Sources[Text], lexicon.Sources[Openings])
	p.weighNames(lexicon.Sources[Names])
	p.weighHeadings(lexicon.Sources[Headings])
	p.weighKinds(lexicon.Kinds)
}

func (p *Page) weighWords(text, openings *Weights) {
	p.scores.Wording, p.openingOdds = segment.Zeroed(p.scores.Wording, len(p.Blocks)), segment.Zeroed(p.openingOdds, len(p.Blocks))
	p.wordingBefore, p.groupWording = segment.Zeroed(p.wordingBefore, len(p.Blocks)+1), segment.Zeroed(p.groupWording, len(p.Groups))
	for i := range p.Blocks {
		b := &p.Blocks[i]
		wording := text.odds(p.Tokens(b)) / (Unit / WordingUnit)
		p.scores.Wording[i], p.openingOdds[i] = wording, openings.odds(p.openingTokens(b))
		p.wordingBefore[i+1] = p.wordingBefore[i] + wording*b.Size
		p.groupWording[b.Group] += wording * b.Size
	}
}

func (p *Page) weighNames(weights *Weights) {
	p.nameOdds, p.elementOdds = segment.Zeroed(p.nameOdds, len(p.Names)), segment.Zeroed(p.elementOdds, len(p.Elements))
	for name := range p.nameOdds {
		p.nameOdds[name] = weights.odds(p.nameTokens(int32(name)))
	}
	for i := 1; i < len(p.Elements); i++ {
		own, above := int32(0), &p.elementOdds[p.Elements[i].Parent]
		for _, name := range p.tellingNames(&p.Elements[i]) {
			own += p.nameOdds[name]
		}
		p.elementOdds[i] = namesOdds{above.total + own, above.near*2/3 + own, min(above.lowest, own), max(above.highest, own)}
	}
}

func (p *Page) weighHeadings(weights *Weights) {
	p.sectionOdds, p.headingSteps = segment.Zeroed(p.sectionOdds, len(p.Sections)), segment.Zeroed(p.headingSteps, len(p.Blocks)+1)
	for i, s := range p.Sections {
		p.sectionOdds[i] = weights.odds(p.headingTokens(s))
		p.headingSteps[s.Blocks.First] += p.sectionOdds[i]
		p.headingSteps[s.Blocks.End] -= p.sectionOdds[i]
	}
}

func (p *Page) weighKinds(weights *KindWeights) {
	var sums [Kinds]int32
	slots := p.KindSlots()
	for _, slot := range slots {
		for kind, weight := range (*[Kinds]byte)(weights[slot*Kinds:]) {
			sums[kind] += int32(int8(weight))
		}
	}
	for kind, sum := range sums {
		p.scores.Kinds[kind] = normalised(sum, len(slots))
	}
}
