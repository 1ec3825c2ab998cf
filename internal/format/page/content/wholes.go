package content

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// The model judges blocks one by one, and so leaves holes that mislead: a price
// missing from one product, a step from a list, a post with no author. The rules
// here complete what is partly kept.

// keepSequel keeps a paragraph that the model doubts, if it follows a kept one of the same make.
func (p *Page) keepSequel() {
	for i := 1; i < len(p.blocks); i++ {
		before, b := &p.blocks[i-1], &p.blocks[i]
		if !p.keep[i] && p.keep[i-1] && p.chances[i] >= certain/4 && b.group == before.group && p.container(b) == p.container(before) {
			p.keep[i] = b.tally[prose] > 0 && before.tally[prose] > 0 && !b.readsAsChrome()
		}
	}
}

// completeLists keeps all of an author's list of which some is kept. Templates give their lists a class or fill them with links.
func (p *Page) completeLists() {
	p.countKept()
	for i := 1; i < len(p.elements); i++ {
		e := &p.elements[i]
		if e.tag != atom.Ol && (e.tag != atom.Ul || e.own&hasClass != 0) {
			continue
		}
		if kept := p.keptIn(e.blocks); kept > 0 && kept < e.blocks.len() && 2*p.over(e.blocks, linked) < p.over(e.blocks, size) {
			if end, whole := p.isOneStructure(i); whole {
				p.set(e.blocks, true)
				i = end - 1
			}
		}
	}
}

// completeCards gives each card that is kept the fields that half of its like have.
func (p *Page) completeCards() {
	p.countKept()
	for i := range p.blocks {
		if b := &p.blocks[i]; p.keptCard(b) != 0 {
			p.groups[b.group].votes += 2*int32(flag(p.keep[i])) - 1
		}
	}
	for i := range p.blocks {
		if b := &p.blocks[i]; p.keptCard(b) != 0 && p.groups[b.group].votes >= 0 {
			p.keep[i] = true
		}
	}
}

// keptCard returns the card that holds b if some of it is kept, and else 0.
func (p *Page) keptCard(b *block) int32 {
	if card := p.elements[b.owner].card; p.keptIn(p.elements[card].blocks) > 0 {
		return card
	}
	return 0
}

// keepPosters keeps the name above each post of a forum, without which a thread reads as one voice.
func (p *Page) keepPosters() {
	if p.kinds[Forum] < slices.Max(p.kinds[:]) {
		return
	}
	p.countKept()
	named := int32(0)
	for i := range int32(len(p.blocks)) {
		b := &p.blocks[i]
		card := p.keptCard(b)
		if card == 0 || card == named || p.keptIn(span{p.elements[card].blocks.first, i}) > 0 {
			continue
		}
		// An avatar without a picture is one letter.
		isName := b.chars > 1 && b.tally[size] <= 8 && b.tally[dates] == 0 && b.tally[numbers] < b.tally[size]
		if isName && p.marksBelow(card, b)&namedByline != 0 {
			p.keep[i], named = true, card
		}
	}
}

// keepRecipe keeps the blocks that spell out the ingredients and steps that the page declares.
func (p *Page) keepRecipe() {
	if !p.hasRecipe {
		return
	}
	matches := func(b *block) bool {
		var found int32
		for _, word := range p.tokensOf(b) {
			found += p.recipe.has(word)
		}
		return found > 0 && 10*found >= 9*b.tokens.len() && !p.elements[b.owner].inside.framing()
	}
	// A word or two, such as an amount in a box of its own, count only near a longer match.
	const before, after = 12, 4
	for i := range int32(len(p.blocks)) {
		if b := &p.blocks[i]; b.tokens.len() >= 3 && !b.mostlyLinks() && matches(b) {
			for j := max(i-before, 0); j < min(i+after, p.all().end); j++ {
				p.keep[j] = p.keep[j] || matches(&p.blocks[j])
			}
		}
	}
}
