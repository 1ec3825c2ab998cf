package content

import (
	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// A card is one of several like siblings. These bound one that stands for another page, and is no section of this one.
const (
	mostCardBlocks = 24
	mostCardText   = 150 * word
)

// cardTitle returns the block that names and links to what a card stands for, or none.
func (s *selection) cardTitle(card int32) int32 {
	blocks := s.Elements[card].Blocks
	if blocks.Len() > mostCardBlocks || s.Size(blocks) > mostCardText || s.Linked(blocks) == 0 {
		return none
	}
	title, best := int32(none), int32(0)
	for i := blocks.First; i < blocks.End; i++ {
		const longest, headingBonus = 12 * word, 100
		b := &s.Blocks[i]
		if b.Linked == 0 || 2*b.Linked <= b.Size && (b.Prose > 0 || b.ClosingLink > 0) || s.Inside(b).Any(segment.IsMenu) || s.Blocks[b.Original].Copies >= s.Alike(card) {
			continue
		}
		if points := min(b.Linked, b.Size-b.Numbers, longest) + 2*count(i == blocks.First) + headingBonus*count(b.Rank > 0); points > best && b.Prices == 0 || title == none {
			title, best = i, points
		}
	}
	return title
}

// isOfferCard reports whether a card has a picture, a price and a link to another page.
func (s *selection) isOfferCard(card int32) bool {
	e := &s.Elements[card]
	if e.Images == 0 && !e.Own.Any(segment.NamedProduct) {
		return false
	}
	title := s.cardTitle(card)
	return title != none && s.Blocks[title].LinkedWithin == 0 && s.hasRole(e.Blocks, role.Price)
}

// isField reports whether a block says something of its card, unlike "Add to basket" or "Read more".
func (s *selection) isField(i int32) bool {
	b, roles := &s.Blocks[i], s.roles.Of(i)
	isBoilerplate := s.Blocks[b.Original].Copies > 2 || isMostlyLinks(b) && b.Size <= 3*word
	return !roles.Any(role.Button) && !s.Inside(b).Any(segment.IsMenu) && (roles.Any(role.ForReaders) || !isBoilerplate)
}

// completeCards gives each card that is kept its title, its price, date or state, and the fields that half of its like have.
func (s *selection) completeCards() {
	const fields = role.Price | role.Stock | role.Date | role.Rating
	s.countKept()
	votes := make([]int32, len(s.Groups))
	for i := range s.Blocks {
		if b := &s.Blocks[i]; s.keptCard(b) != 0 {
			votes[b.Group] += 2*count(s.keep[i]) - 1
		}
	}
	last, title := int32(0), int32(none)
	for i := range s.Len() {
		b := &s.Blocks[i]
		card := s.keptCard(b)
		if card == 0 {
			continue
		}
		if card != last {
			last, title = card, s.cardTitle(card)
		}
		isRepeat := b.Original != i && s.Elements[card].Blocks.Holds(b.Original)
		isOfRecord := title != none && !s.isArticle() && !isRepeat && (i == title || s.roles.Of(i).Any(fields) && s.isField(i))
		// "Compare" or "Quick view", in every card
		isControl := title != none && s.Blocks[b.Original].Copies > 2 && isMostlyLinks(b) && b.Numbers == 0 && !s.roles.Of(i).Any(fields) && s.Chances[i] < score.Certain/2
		s.keep[i] = (s.keep[i] || votes[b.Group] >= 0 || isOfRecord) && !isControl
	}
}

// keptCard returns the card that holds b if some of it is kept, and else 0.
func (s *selection) keptCard(b *block) int32 {
	if card := s.Elements[b.Owner].Card; s.keptIn(s.Elements[card].Blocks) > 0 {
		return card
	}
	return 0
}

// isIndex reports whether the page may well be a list of other pages or of products.
func (s *selection) isIndex() bool {
	return s.isDeclaredIndex || max(s.Kinds[score.Listing], s.Kinds[score.Collection]) > max(s.Kinds[score.Service], -3*score.Unit)
}

// completeListing keeps all of a listing's entries if a fair share of them is kept, or if they are many
// and stand with the headline. The model tires of a long page, and an agent would take a part for the whole.
func (s *selection) completeListing() {
	const fewest, many = 5, 10
	if s.isArticle() || s.product != nil || s.IsLikeliest(score.Forum) {
		return
	}
	kept := make([]int32, len(s.Groups))
	for i := range s.Blocks {
		kept[s.Blocks[i].Group] += count(s.keep[i])
	}
	for i := range s.Len() {
		b := &s.Blocks[i]
		g := &s.Groups[b.Group]
		if s.keep[i] || s.keep[b.Original] || s.Inside(b).Any(segment.IsMenu) || 3*g.Linked <= g.Size || g.Size < 3*word*g.Blocks {
			continue
		}
		isBegun := g.Blocks >= fewest && 3*kept[b.Group] >= g.Blocks
		isIndexEntry := s.isIndex() && b.Rank > 0 && g.Blocks >= many && i > s.Headline &&
			(kept[b.Group] > 0 || !s.MarksBelow(s.Common(b, s.Headline), b).Any(segment.Landmarks|segment.NamedFurniture))
		s.keep[i] = isBegun || isIndexEntry
	}
}

// keepPager keeps the number of results and the page numbers beside a listing or a thread, which say how much more there is.
func (s *selection) keepPager() {
	const beside, totalReach = 4, 40 // blocks
	if s.isArticle() || s.product != nil {
		return
	}
	s.countKept()
	for i := s.Headline; i < min(s.Headline+totalReach, s.Len()) && s.isIndex(); i++ {
		if s.Blocks[i].Numbers > 0 && s.roles.Of(i).Any(role.Total) && !s.Inside(&s.Blocks[i]).Any(segment.IsNav) {
			s.keep[i] = true
			break
		}
	}
	for i := s.Len() - 1; i > s.Headline; i-- {
		around := span{First: max(i-beside, 0), End: min(i+beside, s.Len())}
		if s.Blocks[i].Numbers > word && s.keptIn(around) > 0 && s.roles.Of(i).Any(role.Pager) {
			s.keep[i] = true
			return
		}
	}
}
