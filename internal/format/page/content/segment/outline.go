package segment

import "math/bits"

// placeElements reads the names of each element that holds a whole block, and finds its place among the others.
func (p *Page) placeElements() {
	const fewestCards = 3
	whole := p.Bulk(p.All())
	p.seen.reset(len(p.Elements))
	p.readNames(&p.Elements[0])
	p.Elements[0].Own &= Breaks // a body's classes describe the page, not a part of it
	p.familySizes = append(p.familySizes[:0], 1)
	for i := int32(1); int(i) < len(p.Elements); i++ {
		e := &p.Elements[i]
		if e.Blocks.Len() == 0 || e.Blocks.Len() == 1 && p.Blocks[e.Blocks.First].Owner < i {
			continue
		}
		p.readNames(e)
		parent := &p.Elements[e.Parent]
		e.Inside = parent.Inside | e.Own
		e.path, e.Depth, e.Enclosure = mix(parent.path*31, e.look), parent.Depth+1, parent.Enclosure
		e.Up, e.Top, e.Part = e.Parent, i, parent.Part
		if e.Blocks == parent.Blocks {
			e.Up, e.Top = parent.Up, parent.Top
		}
		bulk := p.Bulk(e.Blocks)
		if e.Part == 0 && 2*bulk < whole {
			e.Part = i
		}
		for own := uint64(e.Own) & (1<<EnclosingMarks - 1); own != 0; own &= own - 1 {
			e.Enclosure[bits.TrailingZeros64(own)] = Levels - max(1, Ratio(bulk, whole))
		}
		e.family = p.seen.number(mix(e.look, uint32(e.Parent)), len(p.familySizes))
		if int(e.family) == len(p.familySizes) {
			p.familySizes = append(p.familySizes, 0)
		}
		p.familySizes[e.family]++
	}
	for i := int32(1); int(i) < len(p.Elements); i++ {
		e := &p.Elements[i]
		e.Card = p.Elements[e.Parent].Card
		if e.Blocks.Len() > 1 && p.Alike(i) >= fewestCards {
			e.Card = i
		}
	}
}

// findGroups finds the Groups and the Densest element.
func (p *Page) findGroups() {
	p.seen.reset(len(p.Blocks))
	p.Groups, p.Densest = p.Groups[:0], 0
	credit := func(element, merit int32) {
		p.Elements[element].merit += merit
		if p.Elements[element].merit > p.Elements[p.Densest].merit {
			p.Densest = element
		}
	}
	for i := range p.Len() {
		b := &p.Blocks[i]
		b.Group = p.seen.number(p.Elements[b.Box].path, len(p.Groups))
		if int(b.Group) == len(p.Groups) {
			p.Groups = append(p.Groups, Group{Extent: Span{First: i}})
		}
		g := &p.Groups[b.Group]
		g.Blocks, g.Extent.End = g.Blocks+1, i+1
		g.add(&b.Tally, 1)
		if b.Prose > 0 {
			container := p.Container(b)
			credit(container, b.Prose)
			credit(p.Elements[container].Up, b.Prose/2)
		}
	}
}

// findSections gives each heading the blocks up to the next of its rank, within its container.
// A short label that opens a container, such as <div>Related</div>, leads all of that.
func (p *Page) findSections() {
	const longestLabel = 6 * Word
	p.Sections = p.Sections[:0]
	open := int32(-1)
	for i := range p.Len() {
		b := &p.Blocks[i]
		reach := p.reachOf(i)
		for open >= 0 {
			s := &p.Sections[open]
			isSubheading := p.Blocks[s.Blocks.First].Rank < b.Rank
			isBoxWithin := reach.First > s.Blocks.First && reach.End < s.Blocks.End
			if s.Blocks.End > i && (b.Rank == 0 || isSubheading || isBoxWithin) {
				break
			}
			s.Blocks.End, open = min(s.Blocks.End, i), s.Parent
		}
		isLabel := reach.First == i && reach.Len() > 2 && b.Size <= longestLabel && b.Linked == 0
		if b.Rank > 0 || isLabel {
			p.Sections = append(p.Sections, Section{Blocks: Span{i, reach.End}, Parent: open})
			open = int32(len(p.Sections) - 1)
		}
		b.Section = open
	}
}

// reachOf returns the blocks of the container that block i could lead. A heading often
// shares a small box with a subtitle or a "see all" link, and then leads what is around that box.
func (p *Page) reachOf(i int32) Span {
	const maxClimbs, fewBlocks, littleText = 3, 4, 15 * Word
	container := &p.Elements[p.Container(&p.Blocks[i])]
	for range maxClimbs {
		rest := Span{i + 1, container.Blocks.End}
		if p.Blocks[i].Rank == 0 || rest.Len()+1 >= fewBlocks || p.Size(rest) >= littleText {
			break
		}
		container = &p.Elements[container.Up]
	}
	return container.Blocks
}

// hashIndex numbers distinct hashes.
type hashIndex []struct {
	hash   uint32
	number int32 // plus one
}

func (x *hashIndex) reset(entries int) { *x = Zeroed(*x, 2<<bits.Len(uint(entries))) }

// number returns the number of hash, which is next if it is new.
func (x hashIndex) number(hash uint32, next int) int32 {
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
