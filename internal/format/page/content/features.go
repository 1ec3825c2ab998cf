package content

import "golang.org/x/net/html/atom"

// region describes several blocks together. Blocks that share one copy it.
type region [18]uint8

// Describe fills the first part of Rows, from the page alone, and opens every block with a score of 0.
func (p *Page) Describe(lexicon *Lexicon) {
	p.hear(lexicon)
	p.Rows, p.Scores = zeroed(p.Rows, len(p.blocks)), zeroed(p.Scores, len(p.blocks))
	p.Open, p.regions = p.Open[:0], p.regions[:0]
	for i := range p.elements {
		p.elements[i].region = 0
	}
	for i := range p.groups {
		p.groups[i].region = 0
	}

	total := &p.sums[len(p.blocks)]
	densest := &p.elements[p.densest]
	var pageBuffer [32]uint8
	page := pageBuffer[:0]
	p.kinds = p.kindScores(lexicon.Kinds)
	for _, score := range p.kinds {
		page = append(page, centred(score, Unit/2), ratio(chance(score), certain))
	}
	// Page-wide values are coarse, or the networks would learn pages by heart.
	page = append(page, magnitude(total[prose])/4, ratio(p.over(densest.blocks, prose), total[prose])/8)
	lead := &p.blocks[p.lead]
	opening := p.elements[p.container(lead)].blocks
	// The story is the smallest element that holds the headline and some paragraphs.
	story := &p.elements[p.blocks[p.headline].owner]
	for story.parent >= 0 && p.over(span{p.headline, story.blocks.end}, prose) < 160 {
		story = &p.elements[story.parent]
	}

	var votes, worstVote, worstName int32
	lastProse, nextProse := int32(-1), int32(-1)
	for i := range int32(len(p.blocks)) {
		b := &p.blocks[i]
		owner := &p.elements[b.owner]
		p.Open = append(p.Open, i)
		row := p.describeBlock(p.Rows[i][:0], i)
		row = p.describeTraits(row, i)
		row = append(row, page...)
		row = append(row, owner.enclosed[:]...)

		// Its place on the page.
		votes += p.sectionVotes[i]
		if i > p.headline {
			worstVote, worstName = min(worstVote, votes), min(worstName, owner.total)
		}
		for nextProse <= i || int(nextProse) < len(p.blocks) && p.blocks[nextProse].tally[prose] == 0 {
			nextProse++
		}
		row = append(row, ratio(p.sums[i][prose], total[prose]),
			offset(i-p.headline), offset((p.sums[i][prose]-p.sums[p.headline][prose])/16),
			offset(p.sums[i][headings]-p.sums[p.headline][headings]),
			offset(min(i-densest.blocks.first, 0)+max(i+1-densest.blocks.end, 0)), on(densest.blocks.holds(i)),
			offset(owner.depth-densest.depth), magnitude(i-lastProse), magnitude(nextProse-i),
			centred(votes, Unit/8), centred(worstVote, Unit/8), centred(worstName, Unit/4))
		sinceLead := span{min(p.lead, i), i}
		row = append(row, on(story.blocks.holds(i)), on(opening.holds(i)), on(b.group == lead.group), offset(i-p.lead),
			magnitude(p.over(sinceLead, teasers)), ratio(p.over(sinceLead, prose), p.over(sinceLead, size)), magnitude(p.over(sinceLead, fields)),
			ratio(p.over(p.elements[p.sharedWith(b, p.headline)].blocks, prose), total[prose]), ratio(p.over(p.elements[p.sharedWith(b, p.lead)].blocks, prose), total[prose]),
			on(b.twin != i && p.blocks[b.twin].group != b.group))
		if b.tally[prose] > 0 {
			lastProse = i
		}
		row = p.describeSection(row, i)
		row = p.describeNeighbour(p.describeNeighbour(row, i, i-1), i, i+1)

		parent := p.container(b)
		grandparent := p.elements[parent].up
		for _, around := range [...]int32{parent, grandparent, owner.part, owner.card} {
			row = append(row, p.elementRegion(around)[:]...)
		}
		row = append(row, p.groupRegion(&p.groups[b.group])[:]...)
		if len(row) != FirstFeatures {
			panic("content: FirstFeatures is out of date")
		}
	}
}

// FirstFeatures is the number of features that Describe fills.
const FirstFeatures = 261

// sharedWith returns the lowest element that holds both b and the other block.
func (p *Page) sharedWith(b *block, other int32) int32 {
	e := b.owner
	for !p.elements[e].blocks.holds(other) {
		e = p.elements[e].up
	}
	return e
}

func (p *Page) describeBlock(row []uint8, i int32) []uint8 {
	b := &p.blocks[i]
	t, owner, box := &b.tally, &p.elements[b.owner], &p.elements[b.box]
	n := t[size]
	siblings := p.elements[p.container(b)].blocks
	return append(row,
		magnitude(n), ratio(t[linked], n), magnitude(b.lastLink), centred(b.openingVote, Unit/8), ratio(b.inward, n), ratio(b.outward, n), ratio(t[strong], n), ratio(b.emphasised, n),
		ratio(t[coded], n), ratio(b.controlled, n), ratio(t[capitals], n), ratio(t[numbers], n), ratio(t[topical], n),
		magnitude(t[stops]), ratio(4*t[commas], n), magnitude(t[prices]), magnitude(t[dates]), magnitude(t[images]),
		magnitude(4*b.chars/n), b.opening, b.ending, b.rank, tagLevel(box.tag), on(box.own&hasClass != 0), b.likeTitle, b.likeSummary,
		magnitude(p.blocks[b.twin].copies), magnitude(i-b.twin), centred(t[wording]/n, 2),
		centred(owner.total, Unit/4), centred(owner.near, Unit/8), centred(owner.lowest, Unit/8), centred(owner.highest, Unit/8),
		centred(owner.total-p.elements[owner.up].total, Unit/8), magnitude(p.families[p.elements[box.top].family]),
		magnitude(i-siblings.first), magnitude(siblings.end-1-i))
}

// describeTraits spells out the cases that a network could not easily read off a scale.
func (p *Page) describeTraits(row []uint8, i int32) []uint8 {
	b := &p.blocks[i]
	t, owner, box := &b.tally, &p.elements[b.owner], &p.elements[b.box]
	n, inside := t[size], owner.inside
	// when is a trait that matters on some kinds of page.
	when := func(trait bool, kind, other int) uint8 {
		return flag(trait) * ratio(chance(max(p.kinds[kind], p.kinds[other])), certain)
	}
	inCard := owner.card != 0
	card := p.elements[owner.card].blocks
	isTeaser, isOffer := inCard && p.over(card, teasers) > 0, inCard && p.over(card, prices) > 0
	return append(row,
		on(box.own&isParagraph != 0), on(box.own&isItem != 0), on(box.own&isCell != 0), on(box.own&isPre != 0), on(box.tag == atom.Div),
		on(b.rank > 0), on(b.rank == 1), on(b.rank == 2), on(inside&isList != 0), on(inside&namedNote != 0), on(box.blocks.len() > 1),
		on(b.ending == charStop), on(b.ending == charEllipsis), on(b.ending == charColon), on(b.ending == charQuestion), on(b.ending == charQuote),
		on(b.ending == charDigit), on(b.opening == charLower), on(b.opening == charOther), on(b.opening == charQuote), on(b.opening == charIdeograph),
		on(n <= 4), on(n >= 30), on(n >= 90), on(t[prose] > 0), on(t[linked] == n), on(t[linked] > 0), on(b.emphasised == n), on(t[strong] == n && b.rank == 0),
		on(b.lastLink >= 8 && n > b.lastLink && n-b.lastLink <= 8), on(b.twin != i), on(b.twin != i && t[prose] > 0),
		on(p.headlined && i == p.headline), on(i < p.headline), on(p.headline < i && i < p.lead), on(i == p.lead), on(inCard),
		when(isTeaser, Article, Forum), when(isTeaser, Listing, Collection), when(isOffer, Collection, Listing), when(isOffer, Product, Product),
		when(inCard, Article, Article), when(inCard, Forum, Forum), when(inside&namedComment != 0, Forum, Forum),
		when(inside&namedReview != 0, Product, Product), when(t[prose] == 0, Article, Article),
		on(p.groups[b.group].extent.end == i+1), on(p.groups[b.group].blocks == 1))
}

func (p *Page) describeSection(row []uint8, i int32) []uint8 {
	if p.blocks[i].section < 0 {
		return append(row, 0, 0, Levels/2, 0, 0, 0, 0, 0)
	}
	s := &p.sections[p.blocks[i].section]
	heading, n := &p.blocks[s.blocks.first], p.over(s.blocks, size)
	return append(row, heading.rank+1, magnitude(i-s.blocks.first), centred(s.score, Unit/8), ratio(heading.tally[linked], heading.tally[size]),
		ratio(heading.tally[topical], heading.tally[size]), magnitude(n), ratio(p.over(s.blocks, linked), n), centred(p.over(s.blocks, wording)/n, 2))
}

func (p *Page) describeNeighbour(row []uint8, i, other int32) []uint8 {
	if !p.all().holds(other) {
		return append(row, 0, 0, 0, 0, 0)
	}
	b := &p.blocks[other]
	n := b.tally[size]
	return append(row, magnitude(n), ratio(b.tally[linked], n), centred(b.tally[wording]/n, 2), tagLevel(p.elements[b.box].tag),
		offset(p.elements[b.box].depth-p.elements[p.blocks[i].box].depth))
}

// describeTally gives the first fourteen values of a region.
func (p *Page) describeTally(t *tally, blocks int32) region {
	total, n := &p.sums[len(p.blocks)], t[size]
	return region{ratio(n, total[size]), ratio(t[prose], total[prose]), magnitude(blocks), magnitude(n / blocks), ratio(t[linked], n), ratio(t[prose], n),
		centred(t[wording]/n, 2), ratio(2*t[topical], n), ratio(t[repeated], n), ratio(t[images], blocks), ratio(2*t[dates], blocks), ratio(2*t[prices], blocks),
		ratio(t[teasers], blocks), ratio(2*t[fields], blocks)}
}

func (p *Page) elementRegion(index int32) *region {
	e := &p.elements[index]
	if e.region == 0 {
		var t tally
		for c := range t {
			t[c] = p.over(e.blocks, c)
		}
		r, top := p.describeTally(&t, e.blocks.len()), &p.elements[e.top]
		r[14] = offset(max(e.blocks.first-p.headline, 0) + min(e.blocks.end-1-p.headline, 0))
		r[15] = centred(e.total-p.elements[e.up].total, Unit/8)
		r[16] = magnitude(p.families[top.family])
		r[17] = ratio(2*t[headings], e.blocks.len())
		p.regions = append(p.regions, r)
		e.region = int32(len(p.regions))
	}
	return &p.regions[e.region-1]
}

func (p *Page) groupRegion(g *group) *region {
	if g.region == 0 {
		r := p.describeTally(&g.tally, g.blocks)
		r[14] = offset(g.extent.first - p.headline)
		r[15] = ratio(p.bulk(g.extent), p.bulk(p.all()))
		r[16] = ratio(g.tally[size], p.over(g.extent, size))
		r[17] = ratio(g.tally[stops]*8, g.tally[size])
		p.regions = append(p.regions, r)
		g.region = int32(len(p.regions))
	}
	return &p.regions[g.region-1]
}
