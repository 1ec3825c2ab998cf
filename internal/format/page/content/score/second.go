package score

import "github.com/safefetch/safefetch/internal/format/page/content/segment"

// secondPass is what the first network's scores say of the page.
type secondPass struct {
	secondOdds []int32
	groupMass  []int64
	// leading is the group with the most mass, such as an article's paragraphs.
	leading int32
	ahead   []side
	// vocabulary has, for each telling word, the total chance of the blocks that use it.
	vocabulary [vocabularySlots]int32
}

const (
	vocabularySlots = 4096
	// settled is how far from 0 a score must be for its block not to be judged again: a chance under 2% or over 98%.
	settled = 4 * Unit
)

// side sums up the blocks on one side of a block.
type side struct {
	// These are fading means of their chances, out of fine: over some 20 words, 200 words and 4 blocks.
	near, far, lines int32
	sure             int32 // the nearest block that is surely content, or -1
	gap              int32 // the size of the text since that block
}

const fine = 16 * Certain

func (s *side) pass(i, size, chance int32) {
	const word = segment.Word
	size = min(size, 1000*word)
	finely := chance * (fine / Certain)
	s.near += (finely - s.near) * size / (size + 20*word)
	s.far += (finely - s.far) * size / (size + 200*word)
	s.lines += (finely - s.lines) / 4
	s.gap += size
	if chance > Certain*3/4 && size >= 8*word {
		s.gap, s.sure = 0, i
	}
}

// Reconsider closes the blocks whose Odds leave no doubt, and fills the second network's features of the others.
func (p *Page) Reconsider() {
	p.Weigh()
	page := p.surveyScores()
	p.Open = p.Open[:0]
	behind := side{sure: -1}
	for i := range p.Len() {
		if -settled < p.Odds[i] && p.Odds[i] < settled {
			p.Open = append(p.Open, i)
			p.Rows[i].Second = page
			p.describeScores(&p.Rows[i].Second, i, &behind)
			p.describePeers(&p.Rows[i].Second, i)
		}
		behind.pass(i, p.Blocks[i].Size, p.scores.Chances[i])
	}
}

// surveyScores fills secondPass, and returns the features that are the same for every block.
func (p *Page) surveyScores() secondFeatures {
	p.groupMass, p.ahead, p.leading = segment.Zeroed(p.groupMass, len(p.Groups)), segment.Zeroed(p.ahead, len(p.Blocks)), 0
	clear(p.vocabulary[:])
	var linkMass, proseMass, doubt int64
	ahead := side{sure: -1}
	for i := p.Len() - 1; i >= 0; i-- {
		b, chance := &p.Blocks[i], p.scores.Chances[i]
		p.ahead[i] = ahead
		ahead.pass(i, b.Size, chance)
		if chance == 0 {
			continue
		}
		p.groupMass[b.Group] += p.scores.Mass(segment.One(i))
		if p.groupMass[b.Group] > p.groupMass[p.leading] {
			p.leading = b.Group
		}
		linkMass += int64(chance) * int64(b.Linked)
		proseMass += int64(chance) * int64(b.Prose)
		doubt += int64(min(chance, Certain-chance)) * int64(b.Size)
		for _, word := range p.Tokens(b) {
			p.vocabulary[word%vocabularySlots] += chance * int32(word/segment.Telling)
		}
	}
	return secondFeatures{
		PageContent: magnitude(p.scores.Expected(p.All())) / 2, BestFit: ratio(p.fit(p.Elements[p.scores.Best].Blocks), Certain) / 2,
		LeadingShare: p.share(p.groupMass[p.leading]) / 4, LinkedShare: p.share(linkMass) / 4,
		ProseShare: p.share(proseMass) / 4, DoubtShare: p.share(doubt) / 4,
	}
}

// share returns a mass as a ratio of the page's.
func (p *Page) share(mass int64) uint8 { return ratio(int32(mass/Certain), p.scores.Expected(p.All())) }

func (p *Page) describeScores(f *secondFeatures, i int32, behind *side) {
	b, s := &p.Blocks[i], &p.scores
	f.Score, f.OriginalScore = p.oddsLevel(i), p.oddsLevel(b.Original)
	f.Previous, f.Next, f.SecondPrevious, f.SecondNext = p.oddsLevel(i-1), p.oddsLevel(i+1), p.oddsLevel(i-2), p.oddsLevel(i+2)
	f.ContentBefore, f.ContentAfter = p.share(s.masses[i]), p.share(s.masses[p.Len()]-s.masses[i+1])
	f.OwnContent, f.Cohesion = p.share(s.Mass(segment.One(i))), p.cohesion(i)

	best, leading := p.Elements[s.Best].Blocks, p.Groups[p.leading].Extent
	f.FromBest, f.InBest = offset(best.Distance(i)), on(best.Holds(i))
	f.FromLeading, f.AmidLeading, f.InLeading = offset(leading.Distance(i)), on(leading.Holds(i)), on(b.Group == p.leading)
	f.DepthFromLeading = offset(p.Elements[b.Box].Depth - p.Elements[p.Blocks[leading.First].Box].Depth)
	f.Behind, f.Ahead = p.describeSide(b, behind), p.describeSide(b, &p.ahead[i])
	f.WorseSide = min(f.Behind.Near, f.Ahead.Near)
}

func (p *Page) describeSide(b *segment.Block, s *side) sideFeatures {
	const maxClimbs = 8
	f := sideFeatures{Near: ratio(s.near, fine), Far: ratio(s.far, fine), Lines: ratio(s.lines, fine), Gap: magnitude(s.gap)}
	for e := &p.Elements[p.Container(b)]; f.Climbs < maxClimbs && !e.Blocks.Holds(s.sure); e = &p.Elements[e.Up] {
		f.Climbs++
	}
	return f
}

func (p *Page) describePeers(f *secondFeatures, i int32) {
	b := &p.Blocks[i]
	own := p.scores.Mass(segment.One(i))
	peers := func(mass int64, size int32) peerFeatures {
		return peerFeatures{Chance: ratio(int32((mass-own+Certain/2)/int64(size-b.Size+1)), Certain), Share: p.share(mass)}
	}
	among := func(blocks segment.Span) peerFeatures { return peers(p.scores.Mass(blocks), p.Size(blocks)) }
	owner, container := &p.Elements[b.Owner], &p.Elements[p.Container(b)]
	outer, card := &p.Elements[container.Up], &p.Elements[owner.Card]
	f.Likewise = peers(p.groupMass[b.Group], p.Groups[b.Group].Size)
	f.Container, f.Outer, f.Outermost = among(container.Blocks), among(outer.Blocks), among(p.Elements[outer.Up].Blocks)
	f.Part, f.Card, f.Cards = among(p.Elements[owner.Part].Blocks), among(card.Blocks), among(p.Elements[card.Up].Blocks)
	section := segment.One(i)
	if b.Section >= 0 {
		section = p.Sections[b.Section].Blocks
	}
	f.Section, f.HeadingScore = among(section), p.oddsLevel(section.First)
}

func (p *Page) oddsLevel(i int32) uint8 {
	if !p.All().Holds(i) {
		return 0
	}
	return centred(p.Odds[i], Unit/4)
}

// cohesion is the share of the block's telling words that other likely content uses too.
func (p *Page) cohesion(i int32) uint8 {
	const wellUsed = 2 * Certain
	var shared, words int32
	for _, word := range p.Tokens(&p.Blocks[i]) {
		if word&segment.Telling != 0 {
			shared += min(p.vocabulary[word%vocabularySlots]-p.scores.Chances[i], wellUsed)
			words += wellUsed
		}
	}
	return ratio(shared+Certain/2, words+Certain)
}
