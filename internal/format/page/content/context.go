package content

// expectation is what the scores so far say of the page. A block's mass is its size
// times its chance of being content, so mass is the content that is expected.
type expectation struct {
	chances   []int32
	masses    []int64 // masses[i] is the mass of the blocks before i
	groupMass []int64
	ahead     []surroundings
	// vocabulary has, for each word, the chances of the blocks that use it.
	vocabulary [4096]int32
	// best is the element that would score the best F1 if it were kept whole.
	best int32
}

// surroundings sums up the blocks on one side of a block.
type surroundings struct {
	near, far, lines int32 // fading means of their chances, by size and by count
	gap              int32 // the size of the text since the last sure block
	sure             int32 // that block, or -1
}

// settled is the score below which a block is not judged again.
const settled = -9 * Unit / 2

func (s *surroundings) pass(i, n, chance int32) {
	n = min(n, 2000)
	s.near += (chance*16 - s.near) * n / (n + 40)
	s.far += (chance*16 - s.far) * n / (n + 400)
	s.lines += (chance*16 - s.lines) / 4
	if s.gap += n; chance > certain*3/4 && n >= 16 {
		s.gap, s.sure = 0, i
	}
}

func (p *Page) mass(blocks span) int64 { return p.masses[blocks.end] - p.masses[blocks.first] }

// expected returns the size of the content that is expected among some blocks.
func (p *Page) expected(blocks span) int32 { return int32(p.mass(blocks) / certain) }

// weigh works out chances, masses and the best element from Scores.
func (p *Page) weigh() {
	p.chances, p.masses = zeroed(p.chances, len(p.blocks)), zeroed(p.masses, len(p.blocks)+1)
	for i := range p.blocks {
		p.chances[i] = chance(p.Scores[i])
		p.masses[i+1] = p.masses[i] + int64(p.chances[i])*int64(p.blocks[i].tally[size])
	}
	p.best = 0
	fit := p.fit(p.all())
	for i := range p.elements {
		if e := &p.elements[i]; e.blocks.len() > 0 && int(e.top) == i {
			if f := p.fit(e.blocks); f > fit {
				p.best, fit = int32(i), f
			}
		}
	}
}

// fit returns the F1 that is expected from keeping just these blocks, out of certain.
func (p *Page) fit(blocks span) int32 {
	return int32(2 * p.mass(blocks) / int64(p.over(blocks, size)+p.expected(p.all())))
}

// Reconsider closes the blocks whose scores leave no doubt, and fills the rest
// of the other blocks' Rows from the scores around them.
func (p *Page) Reconsider() {
	p.weigh()
	p.groupMass, p.ahead = zeroed(p.groupMass, len(p.groups)), zeroed(p.ahead, len(p.blocks))
	clear(p.vocabulary[:])
	var leading int32 // the group with the most mass
	var linkMass, proseMass, doubt int64
	side := surroundings{sure: -1}
	for i := int32(len(p.blocks)) - 1; i >= 0; i-- {
		b, c := &p.blocks[i], p.chances[i]
		p.ahead[i] = side
		side.pass(i, b.tally[size], c)
		if c == 0 {
			continue
		}
		if p.groupMass[b.group] += p.mass(span{i, i + 1}); p.groupMass[b.group] > p.groupMass[leading] {
			leading = b.group
		}
		linkMass += int64(c) * int64(b.tally[linked])
		proseMass += int64(c) * int64(b.tally[prose])
		doubt += int64(min(c, certain-c)) * int64(b.tally[size])
		for _, word := range p.tokensOf(b) {
			p.vocabulary[word%4096] += c * int32(word>>31)
		}
	}

	whole, best, core := p.expected(p.all()), p.elements[p.best].blocks, p.groups[leading].extent
	share := func(mass int64) uint8 { return ratio(int32(mass/certain), whole) }
	page := [...]uint8{magnitude(whole) / 2, ratio(p.fit(best), certain) / 2, share(p.groupMass[leading]) / 4, share(linkMass) / 4, share(proseMass) / 4, share(doubt) / 4}
	p.Open = p.Open[:0]
	side = surroundings{sure: -1}
	for i := range int32(len(p.blocks)) {
		b := &p.blocks[i]
		behind := side
		side.pass(i, b.tally[size], p.chances[i])
		if p.Scores[i] < settled {
			continue
		}
		p.Open = append(p.Open, i)
		own, n := p.mass(span{i, i + 1}), b.tally[size]
		row := append(p.Rows[i][:FirstFeatures], page[:]...)
		row = append(row, centred(p.Scores[i], Unit/4), p.scoreLevel(i-1), p.scoreLevel(i+1), p.scoreLevel(i-2), p.scoreLevel(i+2),
			share(p.masses[i]), share(p.mass(span{i + 1, int32(len(p.blocks))})), share(own),
			offset(min(i-best.first, 0)+max(i+1-best.end, 0)), on(best.holds(i)),
			offset(min(i-core.first, 0)+max(i+1-core.end, 0)), on(core.holds(i)), on(b.group == leading),
			offset(p.elements[b.box].depth-p.elements[p.blocks[core.first].box].depth), p.cohesion(i))
		container := p.container(b)
		for _, s := range [...]*surroundings{&behind, &p.ahead[i]} {
			row = append(row, ratio(s.near, 16*certain), ratio(s.far, 16*certain), ratio(s.lines, 16*certain), magnitude(s.gap), p.climbsTo(container, s.sure))
		}
		row = append(row, ratio(min(behind.near, p.ahead[i].near), 16*certain))

		// How the other blocks in each region fare, and how much of the content they are.
		others := func(mass int64, size int32) {
			row = append(row, ratio(int32((mass-own+certain/2)/int64(size-n+1)), certain), share(mass))
		}
		others(p.groupMass[b.group], p.groups[b.group].tally[size])
		owner, grandparent := &p.elements[b.owner], p.elements[container].up
		for _, around := range [...]int32{container, grandparent, p.elements[grandparent].up, owner.part, owner.card, p.elements[owner.card].up} {
			blocks := p.elements[around].blocks
			others(p.mass(blocks), p.over(blocks, size))
		}
		section := span{i, i + 1}
		if b.section >= 0 {
			section = p.sections[b.section].blocks
		}
		others(p.mass(section), p.over(section, size))
		_ = append(row, p.scoreLevel(section.first), p.scoreLevel(b.twin))[:Features:Features]
	}
}

func (p *Page) scoreLevel(i int32) uint8 {
	if !p.all().holds(i) {
		return 0
	}
	return centred(p.Scores[i], Unit/4)
}

// climbsTo returns how many containers above this one the first that holds the block is.
func (p *Page) climbsTo(container, block int32) (climbs uint8) {
	for ; climbs < 8 && !p.elements[container].blocks.holds(block); climbs++ {
		container = p.elements[container].up
	}
	return climbs
}

// cohesion is the share of the block's telling words that other likely content uses too.
func (p *Page) cohesion(i int32) uint8 {
	var shared, words int32
	for _, word := range p.tokensOf(&p.blocks[i]) {
		if word&telling != 0 {
			shared += min(p.vocabulary[word%4096]-p.chances[i], 2*certain)
			words += 2 * certain
		}
	}
	return ratio(shared+certain/2, words+certain)
}
