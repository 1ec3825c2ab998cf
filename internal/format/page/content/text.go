package content

import (
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// fillGaps keeps what stands between two kept paragraphs of the main text, such
// as a table or a one-line paragraph, unless there is evidence against it.
func (s *selection) fillGaps() {
	last := int32(-1)
	for i := range s.Len() {
		b := &s.Blocks[i]
		if !s.keep[i] || b.Prose == 0 {
			continue
		}
		if last >= 0 && i > last+1 && s.Blocks[last].Group == b.Group {
			common := s.Common(b, last)
			areSiblings := s.Container(b) == common && s.Container(&s.Blocks[last]) == common
			for between := last + 1; between < i; between++ {
				s.keep[between] = s.keep[between] || s.fitsBetween(between, common, areSiblings)
			}
		}
		last = i
	}
}

// fitsBetween judges a rejected block between two paragraphs in the common
// element. Only structures get the benefit of the doubt unless the paragraphs
// are siblings, since what parts two posts or cards is rarely content.
func (s *selection) fitsBetween(i, common int32, areSiblings bool) bool {
	const template = segment.HasClass | segment.Landmarks | segment.NamedFurniture | segment.IsForm
	const structure = segment.IsCell | segment.IsDetails | segment.NamedNote
	b, chance := &s.Blocks[i], s.Chances[i]
	found, box := s.MarksBelow(common, b), &s.Elements[b.Box]
	isParagraph := box.Own.Any(segment.IsParagraph)
	switch {
	case found.Any(segment.IsPre):
		return true
	case areSiblings && found.Any(segment.IsList|segment.IsFigure) && !found.Any(template):
		return true // authors write these bare, while templates give theirs a class
	case isNavOrSiteFooter(found), found.Any(segment.IsDialog | segment.IsForm), isMostlyLinks(b) && !found.Any(segment.IsCell):
		return areSiblings && chance >= oneIn3
	case found.Any(segment.IsAside|segment.NamedFurniture) && !found.Any(segment.NamedNote):
		isMisnamed := isParagraph && b.Prose > 0 && s.Wording[i] > 0 && !found.Any(segment.IsAside)
		return areSiblings && (chance >= oneIn3 || isMisnamed)
	case !areSiblings:
		return found.Any(structure) && chance >= oneIn8
	}
	isPlainParagraph := isParagraph && box.Parent == common && !s.readsAsFurniture(i)
	return found.Any(structure|segment.IsList|segment.IsQuote) || isPlainParagraph || chance >= oneIn4
}

// keepEnding keeps the notes, code, quotes, references and the like that close a text. They
// have no paragraph after them, so fillGaps does not see them.
func (s *selection) keepEnding() {
	const alwaysAuthored = segment.IsPre | segment.IsDetails | segment.NamedNote
	const authoredIfBare = segment.IsQuote | segment.IsCell | segment.IsList | segment.IsFigure
	const furniture = segment.IsDialog | segment.IsForm | segment.NamedFurniture | segment.NamedComment
	last := s.Len() - 1
	for last >= 0 && (!s.keep[last] || s.Blocks[last].Prose == 0) {
		last--
	}
	if last < 0 {
		return
	}
	container := s.Container(&s.Blocks[last])
	for i := last + 1; i < s.Elements[container].Blocks.End; i++ {
		b := &s.Blocks[i]
		if s.keep[i] || b.Rank > 0 {
			continue
		}
		found := s.MarksBelow(container, b)
		// Some editors give every list and table a class, so the words or the model can vouch for those too.
		isEntry := found.Any(segment.IsList|segment.IsCell) && !isMostlyLinks(b) && !found.Any(segment.NamedByline)
		readsAsText := isEntry && (!s.readsAsFurniture(i) || s.Chances[i] >= oneIn16)
		isBare := found.Any(authoredIfBare) && !found.Any(segment.HasClass)
		isAuthored := found.Any(alwaysAuthored) || (isBare || readsAsText) && !found.Any(segment.IsAside)
		// A bare list of links is the author's sources, but a lone link leads on.
		isTeaser := isMostlyLinks(b) && !found.Any(segment.IsList)
		if !isAuthored || isNavOrSiteFooter(found) || found.Any(furniture) || isTeaser {
			return
		}
		s.keep[i] = true
	}
}

// keepSequel keeps a paragraph that the model doubts, if it follows a kept one of the same make.
func (s *selection) keepSequel() {
	for i := int32(1); i < s.Len(); i++ {
		before, b := &s.Blocks[i-1], &s.Blocks[i]
		if s.keep[i] || !s.keep[i-1] || s.Chances[i] < oneIn4 {
			continue
		}
		if b.Group == before.Group && s.Container(b) == s.Container(before) {
			s.keep[i] = b.Prose > 0 && before.Prose > 0 && !s.readsAsFurniture(i)
		}
	}
}

// keepAnnounced keeps what a kept line promises, unless the model is sure that it is something else:
// the link or list after "The code is here:", or the value of a term such as "Return type".
func (s *selection) keepAnnounced() {
	for i := int32(1); i < s.Len(); i++ {
		before, b := &s.Blocks[i-1], &s.Blocks[i]
		if s.keep[i] || !s.keep[i-1] || b.Rank > 0 {
			continue
		}
		isValue := s.Elements[s.Elements[before.Box].Top].Tag == atom.Dt && s.Chances[i] >= oneIn8
		isPromised := before.Ending == segment.Colon && s.Chances[i] >= oneIn4 && !s.readsAsFurniture(i-1)
		if (isValue || isPromised) && !s.roles.Of(i).Any(role.Button|role.Advert) {
			s.set(s.listOpenedBy(i), true)
		}
	}
}

// listOpenedBy returns the blocks of the plain list that starts with block i, or else that block alone.
func (s *selection) listOpenedBy(i int32) span {
	container := s.Container(&s.Blocks[i])
	if list := &s.Elements[container]; list.Own.Any(segment.IsList) && list.Blocks.First == i {
		if _, isPlain := s.isOneStructure(int(container)); isPlain {
			return list.Blocks
		}
	}
	return segment.One(i)
}

// keepReference keeps the whole of a manual, a book or a page of documentation,
// with its indexes, tables and one-line entries.
func (s *selection) keepReference() {
	const longText = 12_000 * word // longer than nearly all that the model has seen
	const never = segment.IsNav | segment.IsFooter | segment.IsForm | segment.IsControl
	const suspect = segment.IsAside | segment.NamedFurniture | segment.NamedComment
	kept := s.keptSize(s.Elements[s.Best].Blocks)
	if kept == 0 || kept < longText && !s.isDocumentation() {
		return
	}
	// The model may have stopped short of an appendix, but it knows where a text starts.
	whole := s.outermostWithContent(s.Best)
	blocks := span{First: s.Elements[s.Best].Blocks.First, End: s.Elements[whole].Blocks.End}
	for !s.keep[blocks.First] {
		blocks.First++
	}
	mayEndText := func(i int32) bool {
		return s.keep[i] || s.Chances[i] >= oneIn8 || s.Blocks[i].Prose > 0 && !s.readsAsFurniture(i)
	}
	for !mayEndText(blocks.End - 1) {
		blocks.End--
	}
	for i := blocks.First; i < blocks.End; i++ {
		found := s.MarksBelow(whole, &s.Blocks[i])
		s.keep[i] = s.keep[i] || !found.Any(never) && (!found.Any(suspect) || s.Chances[i] >= oneIn8)
	}
}

// outermostWithContent climbs from an element to its ancestors while the blocks that each adds at its end
// may be content on the whole: from a class's description to the box that also holds its tables of members.
func (s *selection) outermostWithContent(element int32) int32 {
	for element != 0 {
		up := s.Elements[element].Up
		further := span{First: s.Elements[element].Blocks.End, End: s.Elements[up].Blocks.End}
		if s.Mass(further) < threeIn16*int64(s.Size(further)) {
			break
		}
		element = up
	}
	return element
}
