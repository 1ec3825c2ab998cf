package content

import (
	"iter"
	"math"
)

// Voice is a source of words that speak for or against blocks.
type Voice int

const (
	// Text is a block's own words.
	Text Voice = iota
	// Names is the class names and ids of the elements around it.
	Names
	// Headings is the words of the headings above it.
	Headings
	// Openings is the first words of a block, which give away "Read also:" and its kin.
	Openings
	// Voices is their number.
	Voices
)

const (
	// Slots is the number of weights for a voice. Tokens index them modulo this.
	Slots = 1 << 17
	// KindSlots is the same for the kinds of page.
	KindSlots = 1 << 15
	// WeightUnit is a weight of 1, in log odds.
	WeightUnit = 32
)

// The kinds of page that the lexicon tells apart.
const (
	Article = iota
	Forum
	Product
	Collection
	Listing
	Service
	Documentation
	// Kinds is their number.
	Kinds
)

// Weights holds an int8 for each slot, and KindWeights one for each kind in each slot.
type (
	Weights     [Slots]byte
	KindWeights [KindSlots * Kinds]byte
)

// Lexicon is a set of linear models over hashed words. Their scores are features for the networks.
type Lexicon struct {
	Voices [Voices]*Weights
	Kinds  *KindWeights
}

// Bag is some tokens that vote on the blocks from First up to End. Its vote is
// the sum of their weights over the square root of their number.
type Bag struct {
	Tokens     []uint32
	First, End int32
}

func (w *Weights) vote(tokens []uint32) int32 {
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

// Bags returns what a voice has to say of the page.
func (p *Page) Bags(voice Voice) iter.Seq[Bag] {
	return func(yield func(Bag) bool) {
		more := true
		say := func(tokens []uint32, blocks span) {
			more = more && yield(Bag{tokens, blocks.first, blocks.end})
		}
		switch voice {
		case Text:
			for i := range int32(len(p.blocks)) {
				say(p.tokensOf(&p.blocks[i]), span{i, i + 1})
			}
		case Openings:
			for i := range int32(len(p.blocks)) {
				say(p.openingTokens(&p.blocks[i]), span{i, i + 1})
			}
		case Names:
			for i := range p.elements {
				for _, index := range p.votingNames(&p.elements[i]) {
					tokens := p.names[index].tokens
					say(p.nameTokens[tokens.first:tokens.end], p.elements[i].blocks)
				}
			}
		case Headings:
			for _, s := range p.sections {
				say(p.headingTokens(s), s.blocks)
			}
		}
	}
}

// votingNames leaves out the names of wrappers around the whole page, which tell no block from another.
func (p *Page) votingNames(e *element) []int32 {
	if int(e.blocks.len())*20 > len(p.blocks)*19 {
		return nil
	}
	return e.names[:e.nameCount]
}

// openingTokens is empty for a block so short that Text says the same.
func (p *Page) openingTokens(b *block) []uint32 {
	if b.tokens.len() < 5 {
		return nil
	}
	return p.tokensOf(b)[:3]
}

func (p *Page) headingTokens(s section) []uint32 {
	if s.blocks.first == p.headline {
		return nil
	}
	return p.tokensOf(&p.blocks[s.blocks.first])
}

// KindSlots returns the distinct slots that hint at the kind of page: those of
// its title, declared types, class names and short labels.
func (p *Page) KindSlots() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		var seen [KindSlots / 64]uint64
		more := true
		say := func(tokens []uint32, salt uint32) {
			for _, t := range tokens {
				if slot := (t + salt) % KindSlots; seen[slot/64]&(1<<(slot%64)) == 0 {
					seen[slot/64] |= 1 << (slot % 64)
					more = more && yield(slot)
				}
			}
		}
		say(p.kindTokens, 0)
		say(p.nameTokens, 1)
		for i := range p.blocks {
			if b := &p.blocks[i]; b.tokens.len() <= 5 && p.elements[b.owner].inside&(isNav|isFooter) == 0 {
				say(p.tokensOf(b), 2)
			}
		}
	}
}

func (p *Page) kindScores(weights *KindWeights) (scores [Kinds]int32) {
	n := 0
	for slot := range p.KindSlots() {
		for kind, weight := range (*[Kinds]byte)(weights[slot*Kinds:]) {
			scores[kind] += int32(int8(weight))
		}
		n++
	}
	for kind, sum := range scores {
		scores[kind] = normalised(sum, n)
	}
	return scores
}

// wordingUnit keeps a page's total of score times size within an int32.
const wordingUnit = Unit / 8

// hear works out the votes of every voice.
func (p *Page) hear(lexicon *Lexicon) {
	for i := range p.groups {
		p.groups[i].tally[wording] = 0
	}
	for i := range p.blocks {
		b := &p.blocks[i]
		b.tally[wording] = lexicon.Voices[Text].vote(p.tokensOf(b)) / wordingUnit * b.tally[size]
		b.openingVote = lexicon.Voices[Openings].vote(p.openingTokens(b))
		p.sums[i+1][wording] = p.sums[i][wording] + b.tally[wording]
		p.groups[b.group].tally[wording] += b.tally[wording]
	}
	for i := range p.names {
		n := &p.names[i]
		n.score = lexicon.Voices[Names].vote(p.nameTokens[n.tokens.first:n.tokens.end])
	}
	for i := 1; i < len(p.elements); i++ {
		e := &p.elements[i]
		parent := &p.elements[e.parent]
		e.score = 0
		for _, index := range p.votingNames(e) {
			e.score += p.names[index].score
		}
		e.total, e.near = parent.total+e.score, parent.near*2/3+e.score
		e.lowest, e.highest = min(parent.lowest, e.score), max(parent.highest, e.score)
	}
	// A section's vote is added at its start and taken away at its end.
	p.sectionVotes = zeroed(p.sectionVotes, len(p.blocks)+1)
	for i := range p.sections {
		s := &p.sections[i]
		s.score = lexicon.Voices[Headings].vote(p.headingTokens(*s))
		p.sectionVotes[s.blocks.first] += s.score
		p.sectionVotes[s.blocks.end] -= s.score
	}
}
