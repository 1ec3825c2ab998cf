package content

import (
	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// A card is one of several like siblings. These bound one that stands for another page, and is no section of this one.
const mostCardBlocks, mostCardText = 32, 150 * word

// stockPhrase is how often a text must stand on the page to be a label such as "Read more", and no title.
const stockPhrase = 4

// cardRoles are those that a card keeps, however often their text is repeated.
const cardRoles = role.Price | role.Stock | role.Date | role.Rating | role.Contact

// cardTitle returns the block that names and links to what a card stands for, or none.
func (s *selection) cardTitle(card int32) int32 {
	const longest, firstBonus, headingBonus = 12 * word, word, 50 * word
	blocks := s.Elements[card].Blocks
	if blocks.Len() > mostCardBlocks || s.Size(blocks) > mostCardText {
		return none
	}
	title, best := int32(none), int32(0)
	for i := blocks.First; i < blocks.End; i++ {
		b := &s.Blocks[i]
		// The second is for "<a>Oak oar</a> Light and strong".
		isLink := 2*b.Linked > b.Size || b.Linked > 0 && b.Prose == 0 && b.ClosingLink == 0
		if !isLink || s.Inside(b).Any(segment.IsMenu) || s.Blocks[b.Original].Copies >= min(s.Alike(card), stockPhrase) {
			continue
		}
		points := min(b.Linked, b.Size-b.Numbers, longest) + firstBonus*howMany(i == blocks.First) + headingBonus*howMany(b.Rank > 0)
		if title == none || points > best && b.Prices == 0 {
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
	if title == none || s.Blocks[title].LinkedWithin > 0 {
		return false
	}
	// A layout's columns are like siblings too, but what they hold is not alike.
	likeTitles := s.Groups[s.Blocks[title].Group].Extent
	return (likeTitles.First < e.Blocks.First || likeTitles.End > e.Blocks.End) && s.hasRole(e.Blocks, role.Price)
}

// isField reports whether a block says something of its card, unlike "Add to basket" or "Read more".
func (s *selection) isField(card, i int32) bool {
	const apart = segment.IsMenu | segment.IsDialog | segment.IsForm | segment.NamedShare
	const longestName = 3 * word // of an author or a brand
	b, roles := &s.Blocks[i], s.roles.Of(i)
	isRepeat := b.Original != i && s.Elements[card].Blocks.Holds(b.Original)
	if isRepeat || roles.Any(role.Button) {
		return false
	}
	isOwnWords := s.Blocks[b.Original].Copies < stockPhrase && b.Size >= word && b.Numbers < b.Size && s.Chances[i] >= oneIn16
	leadsElsewhere := isMostlyLinks(b) && b.Size > longestName
	isFact := roles.Any(cardRoles) && !s.Inside(b).Any(segment.IsDialog)
	return isFact || isOwnWords && !leadsElsewhere && !s.MarksBelow(card, b).Any(apart)
}

// evenOutCards gives each card that is kept the fields that half of its like have.
func (s *selection) evenOutCards() {
	s.countKept()
	votes := make([]int32, len(s.Groups))
	for i := range s.Len() {
		if s.keptCard(i) != 0 {
			votes[s.Blocks[i].Group] += 2*howMany(s.keep[i]) - 1
		}
	}
	for i := range s.Len() {
		s.keep[i] = s.keep[i] || s.keptCard(i) != 0 && votes[s.Blocks[i].Group] >= 0
	}
}

// completeCards gives each card that is kept its title and all its fields, and takes away its buttons.
func (s *selection) completeCards() {
	const opening = 3 // blocks, among which a card without a link has its heading
	s.countKept()
	last, title := int32(0), int32(none)
	for i := range s.Len() {
		b, card := &s.Blocks[i], s.keptCard(i)
		if card == 0 {
			continue
		}
		if card != last {
			last, title = card, s.cardTitle(card)
		}
		isStockLink := s.Blocks[b.Original].Copies >= stockPhrase && isMostlyLinks(b) && b.Numbers == 0
		switch {
		case title == none:
			s.keep[i] = s.keep[i] || b.Rank > 0 && i < s.Elements[card].Blocks.First+opening && s.Chances[i] >= oneIn8
		case b.Original == s.Blocks[title].Original:
			s.keep[i] = i == title
		case !s.keep[i]:
			s.keep[i] = s.isField(card, i)
		case isStockLink && s.Chances[i] < oneIn2:
			s.keep[i] = s.roles.Of(i).Any(cardRoles) // "Sold out" stays, and "Quick view" goes
		}
	}
}

// keptCard returns the card that holds block i if some of it was kept when last counted, and else 0.
func (s *selection) keptCard(i int32) int32 {
	if card := s.Elements[s.Blocks[i].Owner].Card; s.keptIn(s.Elements[card].Blocks) > 0 {
		return card
	}
	return 0
}
