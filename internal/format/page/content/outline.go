package content

import (
	"math/bits"
	"strings"
)

// outline is the shape of a page, as far as it can be known without a model.
type outline struct {
	groups   []group
	sections []section
	// families counts sibling elements that look alike.
	families []int32
	seen     index

	// subject has a bit for each word of the title, and summary for the description.
	subject, summary           tokenSet
	subjectWords, summaryWords int32
	recipe                     tokenSet
	hasRecipe                  bool
	headline                   int32 // the block that is most likely the page's title
	lead                       int32 // the block that most likely opens the text
	headlined                  bool
	densest                    int32        // the element whose children hold the most prose
	kinds                      [Kinds]int32 // the lexicon's score for each kind of page
	kindTokens                 []uint32
	regions                    []region
	sectionVotes               []int32
}

// placement is where an element stands among the others.
type placement struct {
	names     [4]int32
	nameCount uint8
	look      uint32 // its tag and first class
	path      uint32 // the looks from the body down
	depth     int32

	up     int32 // the nearest ancestor with more blocks
	top    int32 // the highest ancestor with the same blocks
	part   int32 // the highest ancestor, or itself, that has under half of the page's text
	card   int32 // the nearest ancestor, or itself, that is one of several alike; or 0
	family int32
	region int32 // 1 + its index in regions, once described
	merit  int32 // the prose in its children, and half of that in theirs

	// enclosed has, for each mark, how much of the page the nearest ancestor with that mark holds.
	enclosed [enclosingMarks]uint8
	// Scores of names: its own, the total from the body down, that total with
	// far ancestors fading, and the lowest and highest on the way.
	score, total, near, lowest, highest int32
}

// group is the blocks that share a path of tags and classes.
type group struct {
	tally
	blocks int32
	extent span
	region int32
	votes  int32 // for keeping its blocks, less those against
}

// section is a heading, or a label that acts as one, with the blocks that it leads.
type section struct {
	blocks span // from the heading on
	parent int32
	score  int32
}

// tokenSet is a Bloom filter with one hash.
type tokenSet [128]uint64

func (s *tokenSet) add(t uint32) { s[t>>6%128] |= 1 << (t % 64) }

// has returns 1 or 0.
func (s *tokenSet) has(t uint32) int32 { return int32(s[t>>6%128] >> (t % 64) & 1) }

// index numbers distinct hashes.
type index []struct {
	hash   uint32
	number int32 // plus one
}

func (x *index) reset(entries int) { *x = zeroed(*x, 2<<bits.Len(uint(entries))) }

// number returns the number of hash, which is next if it is new.
func (x index) number(hash uint32, next int) int32 {
	for at := int(token(hash * hashPrime)); ; at++ {
		slot := &x[at&(len(x)-1)]
		if slot.number == 0 {
			slot.hash, slot.number = hash, int32(next)+1
		}
		if slot.hash == hash {
			return slot.number - 1
		}
	}
}

func (p *Page) tokensOf(b *block) []uint32 { return p.words[b.tokens.first:b.tokens.end] }

// over returns one count, added up over some blocks.
func (p *Page) over(blocks span, count int) int32 {
	return p.sums[blocks.end][count] - p.sums[blocks.first][count]
}

func (p *Page) all() span { return span{0, int32(len(p.blocks))} }

func (p *Page) readAbout(about About) {
	read := func(text string) []uint32 {
		var b block
		b.tokens.first = int32(len(p.kindTokens))
		if text = trimSpace(text[:min(len(text), 1000)]); text != "" {
			p.kindTokens = b.scan(text, p.kindTokens)
		}
		return p.kindTokens[b.tokens.first:]
	}
	p.kindTokens, p.subject, p.summary = p.kindTokens[:0], tokenSet{}, tokenSet{}
	if p.hasRecipe = len(about.Recipe) > 0; p.hasRecipe {
		p.recipe = tokenSet{}
	}
	for _, line := range about.Recipe {
		for sentence := range strings.SplitSeq(line, ". ") { // only the start of a text is read
			for _, t := range read(sentence) {
				p.recipe.add(t)
			}
			p.kindTokens = p.kindTokens[:0]
		}
	}
	for _, t := range read(about.Title) {
		p.subject.add(t)
	}
	p.subjectWords = int32(len(p.kindTokens))
	for _, t := range read(about.Description) {
		p.summary.add(t)
	}
	declared := len(p.kindTokens)
	p.summaryWords = int32(declared) - p.subjectWords
	read(about.OGType)
	for _, schemaType := range about.SchemaTypes[:min(len(about.SchemaTypes), 64)] {
		read(schemaType)
	}
	// A declared type weighs more than a word, so it gets several tokens.
	for _, t := range p.kindTokens[declared:] {
		p.kindTokens = append(p.kindTokens, token(mix(t, 1)), token(mix(t, 2)), token(mix(t, 3)))
	}
}

func (p *Page) survey() {
	p.surveyBlocks()
	p.surveyElements()
	p.findLead()
	p.findGroups()
	p.findSections()
}

// surveyBlocks finishes each block's tally, and finds the headline.
func (p *Page) surveyBlocks() {
	p.seen.reset(len(p.blocks))
	for i := range p.blocks {
		b := &p.blocks[i]
		b.twin = p.seen.number(b.hash, i)
		p.blocks[b.twin].copies++
	}
	p.sums = zeroed(p.sums, len(p.blocks)+1)
	p.headline, p.headlined = 0, false
	best := int32(24)
	for i := range p.blocks {
		b := &p.blocks[i]
		t := &b.tally
		t[size] = max(t[size], 1)
		if free := t[size] - t[linked] - b.controlled; b.rank == 0 && 2*free > t[size] && (free >= 50 || free >= 20 && t[stops] > 0) {
			t[prose] = free
		}
		if p.blocks[b.twin].copies > 1 {
			t[repeated] = t[size]
		}
		if b.rank > 0 {
			t[headings] = 1
		}
		if t[linked] == t[size] && t[size] >= 10 || b.ending == charEllipsis {
			t[teasers] = 1
		}
		var inTitle, inSummary, inEither int32
		for _, word := range p.tokensOf(b) {
			title, summary := p.subject.has(word), p.summary.has(word)
			inTitle, inSummary = inTitle+title, inSummary+summary
			inEither += (title | summary) & int32(word>>31)
		}
		b.likeSummary = ratio(min(inSummary, p.summaryWords), max(p.summaryWords, b.tokens.len(), 8))
		t[topical] = t[size] * inEither / max(b.tokens.len(), 1)
		likeness := int32(ratio(2*min(inTitle, p.subjectWords), b.tokens.len()+p.subjectWords))
		b.likeTitle = uint8(likeness)
		if b.rank == 1 {
			likeness += 40
		} else if b.rank > 0 {
			likeness += 12
		}
		if t[linked] > 0 {
			likeness -= 14
		}
		if likeness > best {
			best, p.headline, p.headlined = likeness, int32(i), true
		}
		for c, n := range t {
			p.sums[i+1][c] = p.sums[i][c] + n
		}
	}
}

// bulk measures text with prose counting most, so that long menus do not outweigh a short article.
func (p *Page) bulk(blocks span) int32 { return p.over(blocks, prose) + p.over(blocks, size)/4 }

func (p *Page) surveyElements() {
	whole := p.bulk(p.all())
	p.seen.reset(len(p.elements))
	p.families = p.families[:0]
	for i := range p.elements {
		e := &p.elements[i]
		if i > 0 && (e.blocks.len() == 0 || e.blocks.len() == 1 && p.blocks[e.blocks.first].owner < int32(i)) {
			continue // it holds no whole block
		}
		p.readNames(e, e.node.Attr)
		if i == 0 {
			e.own &= breaks // a body's classes describe the page, not a part of it
			p.families = append(p.families, 1)
			continue
		}
		parent := &p.elements[e.parent]
		e.inside = parent.inside | e.own
		e.path, e.depth, e.enclosed = mix(parent.path*31, e.look), parent.depth+1, parent.enclosed
		e.up, e.top, e.part = e.parent, int32(i), parent.part
		if e.blocks == parent.blocks {
			e.up, e.top = parent.up, parent.top
		}
		bulk := p.bulk(e.blocks)
		if e.part == 0 && 2*bulk < whole {
			e.part = int32(i)
		}
		for own := uint64(e.own) & (1<<enclosingMarks - 1); own != 0; own &= own - 1 {
			e.enclosed[bits.TrailingZeros64(own)] = Levels - max(1, ratio(bulk, whole))
		}
		if e.family = p.seen.number(mix(e.look, uint32(e.parent)), len(p.families)); int(e.family) == len(p.families) {
			p.families = append(p.families, 0)
		}
		p.families[e.family]++
	}
	for i := 1; i < len(p.elements); i++ {
		e := &p.elements[i]
		if e.card = p.elements[e.parent].card; e.blocks.len() > 1 && p.families[e.family] > 2 {
			e.card = int32(i)
		}
	}
}

// findLead prefers the paragraph that the description quotes, and else takes the first after the headline.
func (p *Page) findLead() {
	p.lead = p.headline
	best := uint8(0)
	for i := p.headline; int(i) < len(p.blocks); i++ {
		if b := &p.blocks[i]; b.tally[prose] >= 30 && p.elements[b.owner].inside&(landmarks|isFigure|namedCaption) == 0 {
			if likeness := max(b.likeSummary, Levels/2); likeness > best {
				best, p.lead = likeness, i
			}
		}
	}
}

// container returns the lowest element that holds the block and some other.
func (p *Page) container(b *block) int32 {
	if owner := &p.elements[b.owner]; owner.blocks.len() == 1 {
		return owner.up
	}
	return b.owner
}

func (p *Page) findGroups() {
	p.seen.reset(len(p.blocks))
	p.groups, p.densest = p.groups[:0], 0
	credit := func(element, merit int32) {
		if p.elements[element].merit += merit; p.elements[element].merit > p.elements[p.densest].merit {
			p.densest = element
		}
	}
	for i := range p.blocks {
		b := &p.blocks[i]
		if b.group = p.seen.number(p.elements[b.box].path, len(p.groups)); int(b.group) == len(p.groups) {
			p.groups = append(p.groups, group{extent: span{first: int32(i)}})
		}
		g := &p.groups[b.group]
		g.blocks, g.extent.end = g.blocks+1, int32(i)+1
		for c, n := range &b.tally {
			g.tally[c] += n
		}
		if merit := b.tally[prose]; merit > 0 {
			container := p.container(b)
			credit(container, merit)
			credit(p.elements[container].up, merit/2)
		}
	}
}

// findSections gives each heading the blocks up to the next of its rank, within
// its container. A short label that opens a container leads all of that.
func (p *Page) findSections() {
	p.sections = p.sections[:0]
	open := int32(-1)
	for i := range int32(len(p.blocks)) {
		b := &p.blocks[i]
		container := p.container(b)
		reach := p.elements[container].blocks
		label := b.rank == 0 && reach.first == i && reach.len() > 2 && b.tally[size] <= 12 && b.tally[linked] == 0
		// A heading often shares a small box with a subtitle or a "see all" link.
		for climbs := 0; b.rank > 0 && climbs < 3 && reach.end-i < 4 && p.over(span{i + 1, reach.end}, size) < 30; climbs++ {
			container = p.elements[container].up
			reach = p.elements[container].blocks
		}
		for open >= 0 {
			s := &p.sections[open]
			leader := p.blocks[s.blocks.first].rank
			if s.blocks.end > i && (b.rank == 0 || leader < b.rank || reach.first > s.blocks.first && reach.end < s.blocks.end) {
				break
			}
			s.blocks.end, open = min(s.blocks.end, i), s.parent
		}
		if b.rank > 0 || label {
			p.sections = append(p.sections, section{blocks: span{i, reach.end}, parent: open})
			open = int32(len(p.sections) - 1)
		}
		b.section = open
	}
}
