package content

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// A card is one of several like siblings. These bound one that stands for another page, and is no section of this one.
const (
	mostCardBlocks = 32
	mostCardText   = 150 * word
	// stockPhrase is how often a text must stand on the page to be a label such as "Read more", and no title.
	stockPhrase = 4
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
		if b.Linked == 0 || 2*b.Linked <= b.Size && (b.Prose > 0 || b.ClosingLink > 0) || s.Inside(b).Any(segment.IsMenu) || s.Blocks[b.Original].Copies >= min(s.Alike(card), stockPhrase) {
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
	b, roles := &s.Blocks[i], s.roles.Of(i)
	isRepeat := b.Original != i && s.Elements[card].Blocks.Holds(b.Original)
	if isRepeat || roles.Any(role.Button) || s.MarksBelow(card, b).Any(apart) {
		return false
	}
	return roles.Any(cardRoles) || s.Blocks[b.Original].Copies < stockPhrase && s.Chances[i] >= remote && b.Size > 1 && b.Numbers < b.Size
}

const cardRoles = role.Price | role.Stock | role.Date | role.Rating | role.Contact

// completeCards gives each card that is kept the fields that half of its like have. On
// a page that is no article it gets its title and all its fields, and loses its buttons.
func (s *selection) completeCards() {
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
		s.keep[i] = s.keep[i] || votes[b.Group] >= 0
		if s.isArticle() {
			continue
		}
		if card != last {
			last, title = card, s.cardTitle(card)
		}
		switch {
		case title == none:
			s.keep[i] = s.keep[i] || b.Rank > 0 && i-s.Elements[card].Blocks.First <= 2 && s.Chances[i] >= unlikely
		case i == title || !s.keep[i]:
			s.keep[i] = i == title || s.isField(card, i)
		case s.Blocks[b.Original].Copies >= stockPhrase && isMostlyLinks(b) && b.Numbers == 0 && s.Chances[i] < score.Certain/2:
			s.keep[i] = s.roles.Of(i).Any(cardRoles) // "Sold out" stays, and "Quick view" goes
		}
	}
}

// keptCard returns the card that holds b if some of it is kept, and else 0.
func (s *selection) keptCard(b *block) int32 {
	if card := s.Elements[b.Owner].Card; s.keptIn(s.Elements[card].Blocks) > 0 {
		return card
	}
	return 0
}

// declaresIndex reads the page's schema.org type, and the classes that WordPress and its like give the body.
func (s *selection) declaresIndex() bool {
	class := tree.Attr(s.Elements[0].Node, "class")
	return slices.Contains(s.about.SchemaTypes, "CollectionPage") || slices.Contains(s.about.SchemaTypes, "SearchResultsPage") ||
		tree.HasWord(class, "archive") || tree.HasWord(class, "search-results")
}

// isIndex reports whether the page may well be a list of other pages or of products.
func (s *selection) isIndex() bool {
	return s.isDeclaredIndex || max(s.Kinds[score.Listing], s.Kinds[score.Collection]) > max(s.Kinds[score.Service], -3*score.Unit)
}

// completeListing keeps all of a listing's entries if a fair share of them is kept. The
// model tires of a long page, and an agent would take a part for the whole.
func (s *selection) completeListing() {
	const fewest = 5
	if s.isArticle() || s.product != nil {
		return
	}
	kept := make([]int32, len(s.Groups))
	for i := range s.Blocks {
		kept[s.Blocks[i].Group] += count(s.keep[i])
	}
	for i := range s.Len() {
		b := &s.Blocks[i]
		g := &s.Groups[b.Group]
		areTitles := g.Blocks >= fewest && 3*g.Linked > g.Size && g.Size >= shortestTitle*g.Blocks
		if areTitles && 3*kept[b.Group] >= g.Blocks && !s.keep[b.Original] && !s.Inside(b).Any(segment.IsMenu) {
			s.keep[i] = true
		}
	}
}

const shortestTitle = 3 * word

// keepIndex keeps the linked headings of a page that is an index of others, if
// they are many. On any other page they would be teasers, as the model takes them to be.
func (s *selection) keepIndex() {
	const many = 8
	if s.isArticle() || s.product != nil || !s.isIndex() {
		return
	}
	var titles []int32
	for i := s.Headline + 1; i < s.Len(); i++ {
		b := &s.Blocks[i]
		if b.Rank > 0 && b.Linked == b.Size && b.Size >= shortestTitle {
			const apart = segment.Landmarks | segment.NamedNav | segment.NamedSide | segment.NamedFooter | segment.NamedRelated
			if !s.MarksBelow(s.Common(b, s.Headline), b).Any(apart) {
				titles = append(titles, i)
			}
		}
	}
	for _, i := range titles {
		s.keep[i] = s.keep[i] || len(titles) >= many && !s.keep[s.Blocks[i].Original]
	}
}

// keepPager keeps the number of results and the page numbers beside a listing or a thread, which say how much more there is.
func (s *selection) keepPager() {
	const beside, totalReach = 4, 40 // blocks
	if s.isArticle() || s.product != nil {
		return
	}
	s.countKept()
	for i := s.Headline; i < min(s.Headline+totalReach, s.Len()) && (s.isIndex() || i < s.Headline+beside); i++ {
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
