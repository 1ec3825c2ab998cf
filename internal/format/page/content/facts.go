package content

import (
	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// keepKeyFacts keeps what a page sets out between its headline and its text: a job's salary and deadline,
// an event's date and address, a paper's PDF. An article's byline and date are in the result's own fields.
func (s *selection) keepKeyFacts() {
	const mostParagraphs = 2
	if !s.HasHeadline || !s.keep[s.Headline] {
		return
	}
	wanted := role.Paper | role.Updated
	if !s.isArticle() {
		wanted |= role.Price | role.Date | role.Contact | role.Rating
	}
	head, paragraphs := s.afterHeadline(), int32(0)
	for i := head.First; i < head.End && paragraphs < mostParagraphs; i++ {
		b := &s.Blocks[i]
		if s.keep[i] {
			paragraphs += howMany(b.Prose > 0)
			continue
		}
		if isRepeat := b.Numbers > 0 && s.keep[b.Original]; isRepeat || s.isApartFrom(s.Headline, i) {
			continue
		}
		isInTeaser := s.Elements[b.Owner].Card > s.Common(b, s.Headline) && !s.roles.Of(i).Any(role.Fact)
		s.keep[i] = s.roles.Of(i).Any(wanted) && !isInTeaser && b.InControls == 0 || s.isAmongFacts(i)
	}
}

// isAmongFacts reports whether block i is in a run of labelled facts. One alone may be "Tags: ferries".
func (s *selection) isAmongFacts(i int32) bool {
	const run = 3
	isFact := func(i int32) bool {
		return s.All().Holds(i) && s.Blocks[i].InControls == 0 && s.roles.Of(i).Any(role.Fact)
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
	const smallBox = 8 // blocks, such as a figure's
	sizeBefore := make([]int32, s.Len()+1)
	for i := range s.Len() {
		sizeBefore[i+1] = sizeBefore[i] + howMany(s.keep[i])*s.Blocks[i].Size
	}
	for i := range s.Len() {
		b := &s.Blocks[i]
		if isRepeat := s.keep[b.Original] && s.Blocks[b.Original].Group != b.Group; s.keep[i] || isRepeat || b.Teasers > 0 {
			continue
		}
		around := s.Container(b)
		blocks := s.Elements[around].Blocks
		for around != 0 && blocks.Len() <= smallBox && sizeBefore[blocks.End] == sizeBefore[blocks.First] {
			around = s.Elements[around].Up
			blocks = s.Elements[around].Blocks
		}
		isAmidContent := around != 0 && 2*(sizeBefore[blocks.End]-sizeBefore[blocks.First]) > s.Size(blocks)-b.Size
		if !isAmidContent || s.MarksBelow(around, b).Any(furniture) || s.roles.Of(i).Any(role.Button|role.Advert) {
			continue
		}
		s.keep[i] = s.roles.Of(i).Any(role.Caption|role.Contact) ||
			s.Chances[i] >= oneIn16 && (s.roles.Of(i).Any(role.Price|role.Stock|role.Rating) || s.isAmongFacts(i))
	}
}

// keepContact keeps the likeliest telephone number or address of a firm's page, wherever it stands.
func (s *selection) keepContact() {
	rival := max(s.Kinds[score.Forum], s.Kinds[score.Collection], s.Kinds[score.Listing], s.Kinds[score.Documentation])
	if s.Kinds[score.Service] < max(rival, s.Kinds[score.Article]-2*clearArticle) || s.declaresArticle() {
		return
	}
	best := int32(none)
	for i := range s.Len() {
		if s.Blocks[i].Numbers > 0 && (best == none || s.Chances[i] > s.Chances[best]) && s.roles.Of(i).Any(role.Contact) {
			best = i
		}
	}
	if best != none {
		s.keep[best] = true
	}
}
