package content

import (
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// isArticle reports whether the page is surely a text, and not a shop's, a firm's or an index.
func (s *selection) isArticle() bool {
	return s.product == nil && s.Kinds[score.Article] > score.Unit && !s.isDeclaredIndex
}

// hasRole reports whether any of the blocks has one of the roles.
func (s *selection) hasRole(blocks span, roles role.Role) bool {
	for i := blocks.First; i < blocks.End; i++ {
		if s.roles.Of(i).Any(roles) {
			return true
		}
	}
	return false
}

// keepHeadline keeps the page's title where it heads the content, and is not the site's name above a menu.
func (s *selection) keepHeadline() {
	const reach = 40 // blocks
	b := &s.Blocks[s.Headline]
	if !s.HasHeadline || b.Rank == 0 || s.keep[b.Original] || b.Rank > 1 && b.LikeTitle < segment.Levels/2 || isSiteFrame(s.Inside(b)) {
		return
	}
	isNearContent := s.keptSize(span{First: s.Headline, End: min(s.Headline+reach, s.Len())}) > 0
	s.keep[s.Headline] = s.keep[s.Headline] || isNearContent && (b.Linked == 0 || b.LikeTitle >= segment.Levels/2) || b.Rank == 1 && b.Linked == 0 && !s.isArticle()
}

// keepKeyFacts keeps what a page sets out between its headline and its text: a job's
// salary and deadline, an event's date and address, a paper's PDF.
func (s *selection) keepKeyFacts() {
	const reach = 40 // blocks
	if !s.HasHeadline || !s.keep[s.Headline] || s.product != nil {
		return
	}
	wanted := role.Paper | role.Updated
	if !s.isArticle() {
		wanted |= role.Price | role.Date | role.Contact | role.Rating
	}
	paragraphs := 0
	for i := s.Headline + 1; i < min(s.Headline+reach, s.Len()) && paragraphs < 2; i++ {
		b := &s.Blocks[i]
		if s.keep[i] {
			paragraphs += int(count(b.Prose > 0))
			continue
		}
		if b.Original != i && s.keep[b.Original] && b.Numbers > 0 || s.isApartFrom(s.Headline, i) {
			continue
		}
		isTeaser := s.Elements[b.Owner].Card > s.Common(b, s.Headline) && !s.roles.Of(i).Any(role.Fact)
		s.keep[i] = s.roles.Of(i).Any(wanted) && !isTeaser && b.InControls == 0 || s.isAmongFacts(i)
	}
}

// isAmongFacts reports whether block i is in a run of labelled facts. One alone may be "Tags: ferries".
func (s *selection) isAmongFacts(i int32) bool {
	const run = 3
	isFact := func(i int32) bool {
		return s.All().Holds(i) && s.roles.Of(i).Any(role.Fact) && s.Blocks[i].InControls == 0
	}
	if !isFact(i) {
		return false
	}
	first, end := i, i+1
	for end-first < run && isFact(first-1) {
		first--
	}
	for end-first < run && isFact(end) {
		end++
	}
	return end-first == run
}

// keepFactsAmidContent keeps a block with a reader's role if most of what is around it is
// kept: the price in a plan's box, the address under a restaurant, a picture's caption.
func (s *selection) keepFactsAmidContent() {
	const furniture = segment.Landmarks | segment.NamedFurniture | segment.NamedByline | segment.NamedComment | segment.IsMenu
	wanted := role.Price | role.Stock | role.Rating
	keptBefore := make([]int32, s.Len()+1)
	for i := range s.Len() {
		keptBefore[i+1] = keptBefore[i] + count(s.keep[i])*s.Blocks[i].Size
	}
	for i := range s.Len() {
		if s.keep[i] {
			continue
		}
		const climbs = 3
		b := &s.Blocks[i]
		around := s.Container(b)
		kept := func() int32 {
			return keptBefore[s.Elements[around].Blocks.End] - keptBefore[s.Elements[around].Blocks.First]
		}
		for range climbs {
			if kept() > 0 || s.Elements[around].Blocks.Len() > 8 {
				break
			}
			around = s.Elements[around].Up
		}
		blocks := s.Elements[around].Blocks
		isAmid := 2*kept() > s.Size(blocks)-b.Size && around != 0
		if !isAmid || s.MarksBelow(around, b).Any(furniture) || b.Original != i && s.keep[b.Original] && s.Blocks[b.Original].Group != b.Group {
			continue
		}
		roles := s.roles.Of(i)
		isFact := roles.Any(role.Caption|role.Contact) || s.Chances[i] >= remote && (roles.Any(wanted) || s.isAmongFacts(i))
		s.keep[i] = isFact && !roles.Any(role.Button|role.Advert) && b.Teasers == 0
	}
}

// keepTables keeps a table of data, such as a comparison of plans, that stands between two things that are kept.
func (s *selection) keepTables() {
	const fewestCells = 6
	s.countKept()
	best := s.Elements[s.Best].Blocks
	for i := 1; i < len(s.Elements); i++ {
		e := &s.Elements[i]
		if e.Tag != atom.Table || e.Blocks.Len() < fewestCells || s.keptIn(e.Blocks) > 0 || 2*s.Linked(e.Blocks) > s.Size(e.Blocks) {
			continue
		}
		if best.Holds(e.Blocks.First) && s.keptIn(span{End: e.Blocks.First}) > 0 && !s.isApartFrom(best.First, e.Blocks.First) {
			if end, whole := s.isOneStructure(i); whole && s.Sum(e.Blocks).Fields == 0 && 16*s.Expected(e.Blocks) >= s.Size(e.Blocks) {
				s.set(e.Blocks, true)
				i = end - 1
			}
		}
	}
}

// keepContact keeps the first telephone number or address of a firm's page, wherever it stands.
func (s *selection) keepContact() {
	if s.Kinds[score.Article] > 2*score.Unit || s.product != nil || s.Kinds[score.Service] < max(s.Kinds[score.Forum], s.Kinds[score.Collection], s.Kinds[score.Listing], s.Kinds[score.Documentation]) {
		return
	}
	best := int32(none)
	for i := range s.Len() {
		if s.Blocks[i].Numbers > 0 && s.roles.Of(i).Any(role.Contact) && (best == none || s.Chances[i] > s.Chances[best]) {
			best = i
		}
	}
	if best != none {
		s.keep[best] = true
	}
}

// dropAdverts leaves out a line such as "Get our news in your inbox" that the model only just kept, and a small box marked "Sponsored".
func (s *selection) dropAdverts() {
	const smallBox = 6 // blocks
	for i := range s.Len() {
		b := &s.Blocks[i]
		isMark := b.Size == word && b.Rank == 0 && b.Linked == 0
		if !isMark && (!s.keep[i] || s.Chances[i] >= score.Certain/2) || !s.roles.Of(i).Any(role.Advert) {
			continue
		}
		box := &s.Elements[s.Container(b)]
		for isMark && box.Parent >= 0 && s.Elements[box.Up].Blocks.Len() <= smallBox {
			box = &s.Elements[box.Up]
		}
		if s.keep[i] = false; isMark && box.Blocks.Len() <= smallBox && s.Prose(box.Blocks) < 30*word && !box.Blocks.Holds(s.Headline) {
			s.set(box.Blocks, false)
		}
	}
}
