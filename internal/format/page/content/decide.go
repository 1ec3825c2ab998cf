package content

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// rules overrule the model, in this order.
var rules = [...]struct {
	name  string
	apply func(*Page)
	// simple and busy say on which pages it runs.
	simple, busy bool
}{
	{"simple page", (*Page).keepSimplePage, true, false},
	{"gaps", (*Page).fillGaps, false, true},
	{"ending", (*Page).keepEnding, false, true},
	{"reference", (*Page).keepReference, false, true},
	{"name and price", (*Page).keepNameAndPrice, false, true},
	{"recipe", (*Page).keepRecipe, true, true},
	{"structures", func(p *Page) { p.keepStructuresWhole(p.cutOff()) }, true, true},
	{"cards", (*Page).completeCards, true, true},
	{"posters", (*Page).keepPosters, true, true},
	{"lists", (*Page).completeLists, true, true},
	{"sequel", (*Page).keepSequel, true, true},
	{"headings", (*Page).keepHeadings, true, true},
	{"bare headings", (*Page).dropBareHeadings, false, true},
}

// RuleNames returns the names that Model.Without takes.
func RuleNames() (names []string) {
	for _, rule := range rules {
		names = append(names, rule.name)
	}
	return names
}

// decide turns Scores into a verdict on each block, in keep.
func (p *Page) decide(without string) {
	p.weigh()
	p.keep = zeroed(p.keep, len(p.blocks))
	cut := p.cutOff()
	for i, chance := range p.chances {
		p.keep[i] = chance >= cut
	}
	simple := p.isSimple()
	for _, rule := range rules {
		if rule.name != without && (simple && rule.simple || !simple && rule.busy) {
			rule.apply(p)
		}
	}
	if p.kept(p.all()) == 0 {
		p.set(p.all(), true)
	}
}

// cutOff returns the least chance that is worth keeping. Adding a block raises
// the expected F1 if its chance is over half of that F1, so the less sure the
// model is of a page, the more of it is kept.
func (p *Page) cutOff() int32 {
	cut := int32(1)
	for range 4 {
		var mass, kept int64
		for i, chance := range p.chances {
			if chance >= cut {
				n := int64(p.blocks[i].tally[size])
				mass, kept = mass+n*int64(chance), kept+n
			}
		}
		if kept == 0 {
			return 0
		}
		cut = int32(mass / (kept + int64(p.expected(p.all()))))
	}
	// Lean further the same way: about 15% higher on a clear page, and a little lower on a very doubtful one.
	return cut * (220 + cut) / 296
}

// kept returns the size of the text that is kept among some blocks.
func (p *Page) kept(blocks span) (n int32) {
	for i := blocks.first; i < blocks.end; i++ {
		if p.keep[i] {
			n += p.blocks[i].tally[size]
		}
	}
	return n
}

// countKept brings keptIn up to date.
func (p *Page) countKept() {
	p.keptBefore = zeroed(p.keptBefore, len(p.keep)+1)
	for i, kept := range p.keep {
		p.keptBefore[i+1] = p.keptBefore[i] + int32(flag(kept))
	}
}

// keptIn returns how many of some blocks were kept when they were last counted.
func (p *Page) keptIn(blocks span) int32 {
	return p.keptBefore[blocks.end] - p.keptBefore[blocks.first]
}

func (p *Page) set(blocks span, keep bool) {
	for i := blocks.first; i < blocks.end; i++ {
		p.keep[i] = keep
	}
}

// keepStructuresWhole gives one verdict to each data table and each list item,
// and leaves no holes in a list that is mostly kept.
func (p *Page) keepStructuresWhole(cut int32) {
	for i := 1; i < len(p.elements); i++ {
		e := &p.elements[i]
		if e.tag == atom.Th && int(e.parent) == i-1 && p.kept(p.elements[e.parent].blocks) > 0 {
			p.set(e.blocks, true) // even in a layout, a value needs its label
		}
		if e.blocks.len() < 2 || e.own&(isTable|isItem|isList) == 0 {
			continue
		}
		end, whole := p.isOneStructure(i)
		if !whole {
			continue
		}
		kept, n := p.kept(e.blocks), p.over(e.blocks, size)
		if e.own&isList != 0 && 2*kept < n {
			continue // its items are judged one by one
		}
		if kept > 0 {
			p.set(e.blocks, 3*kept >= n || e.own&isTable != 0 && 8*kept >= n || p.mass(e.blocks) >= int64(cut)*int64(n))
		}
		i = end - 1
	}
}

// isOneStructure tells a data table or a plain list or item from one that lays
// out a page, a post or a card. If it is one, end is the element after its last.
func (p *Page) isOneStructure(index int) (end int, whole bool) {
	table := p.elements[index].own&isTable != 0
	headed, roomy := false, false
	for end = index + 1; end < len(p.elements) && p.elements[end].parent >= int32(index); end++ {
		inner := &p.elements[end]
		switch {
		case inner.blocks.len() == 0 || inner.own&breaks == 0:
		case table && inner.own&isTable != 0, !table && tagLevel(inner.tag) > tagLevel(atom.Li) && inner.blocks.len() > 1:
			return 0, false
		case table:
			headed = headed || inner.tag == atom.Th
			roomy = roomy || inner.own&isHeading != 0 || inner.own&isCell != 0 && inner.blocks.len() > 3
		}
	}
	return end, headed || !roomy
}

// keepHeadings keeps each heading whose section is kept.
func (p *Page) keepHeadings() {
	for i := len(p.sections) - 1; i >= 0; i-- {
		blocks := p.sections[i].blocks
		body := span{blocks.first + 1, blocks.end}
		if p.keep[blocks.first] || p.blocks[blocks.first].rank == 0 || body.len() <= 0 {
			continue
		}
		// Far from its text, and to the model's mind not part of it, it is the name of the site or of a box.
		if !p.keep[body.first] && p.chances[blocks.first] < certain/4 {
			continue
		}
		body.end = min(body.end, body.first+40)
		p.keep[blocks.first] = 2*p.kept(body) > p.over(body, size)
	}
}

// dropBareHeadings leaves out the label of a section that is left out, such as
// "Contents", which would otherwise head the text that comes next.
func (p *Page) dropBareHeadings() {
	for _, s := range slices.Backward(p.sections) {
		first := s.blocks.first
		b := &p.blocks[first]
		isLabel := b.rank >= 2 && first != p.headline && b.tally[size] <= 16 && b.tally[linked] == 0
		if body := (span{first + 1, s.blocks.end}); p.keep[first] && isLabel && body.len() > 0 {
			p.keep[first] = slices.Contains(p.keep[body.first:body.end], true)
		}
	}
}
