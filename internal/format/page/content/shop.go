package content

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// keepOffer keeps a product's name, price, stock and rating, and the variants and terms of delivery around them.
func (s *selection) keepOffer() {
	const terms = role.Price | role.Stock | role.Rating | role.Delivery | role.Fact
	p := s.product
	for i := p.offer.First; i < p.offer.End; i++ {
		b, roles := &s.Blocks[i], s.roles.Of(i)
		isOfVariant := s.Elements[b.Owner].Card > s.Common(b, p.name)
		isRepeat := b.Original != i && s.keep[b.Original] && !isOfVariant
		switch {
		case roles.Any(role.SoldOut) && !s.isOwnStock(i, p) && !isOfVariant, roles.Any(role.Buy) && !roles.Any(terms):
			s.keep[i] = false
		case s.keep[i] || isRepeat || roles.Any(role.Advert) || s.isApartFrom(p.name, i) || s.isNeighbour(b, p.name):
		default:
			s.keep[i] = roles.Any(terms) || s.isVariant(i)
		}
	}
	for _, i := range [...]int32{p.name, p.price, p.stock, p.rating} {
		if i != none {
			s.keep[i] = true
		}
	}
}

// isVariant reports whether block i is a choice between the name and the button, such as a list of sizes or one of several colours.
func (s *selection) isVariant(i int32) bool {
	p, b := s.product, &s.Blocks[i]
	if i < p.name || p.buy > p.name && i > p.buy || b.Size > 60*word || s.MarksBelow(s.Common(b, p.name), b).Any(segment.NamedHidden) {
		return false
	}
	isOneOfSeveral := s.Groups[b.Group].Blocks > 1 && s.Blocks[b.Original].Copies <= 2 && b.Size <= 8*word
	if s.roles.Of(i).Any(role.Button) {
		return isOneOfSeveral && s.Chances[i] >= remote || s.Chances[i] >= doubtful-remote
	}
	isQuantity := b.Numbers == b.Size && b.Fields == 0 && s.Blocks[i-1].Ending != segment.Colon
	return b.InControls > 0 && b.Size > word && !isQuantity || b.Linked == 0 && (s.Chances[i] >= unlikely || isOneOfSeveral && s.Chances[i] >= hopeless)
}

// keepDetails keeps a product's specifications, and the paragraphs about it that the model doubts.
func (s *selection) keepDetails() {
	p := s.product
	for i := s.Blocks[p.name].Original + 1; i < s.Len(); i++ {
		b := &s.Blocks[i]
		if s.keep[i] || s.Chances[i] < remote && !s.isAmongFacts(i) || b.Original != i && s.keep[b.Original] && b.Size > 5*word || s.isReview(s.Elements[b.Owner].Card, b) {
			continue
		}
		isDetail := s.roles.Of(i).Any(role.Fact) || b.Prose > 0 && s.Chances[i] >= unlikely+remote && !s.readsAsFurniture(i)
		s.keep[i] = isDetail && !s.roles.Of(i).Any(role.Advert) && !s.isApartFrom(p.name, i) && !s.isNeighbour(b, p.name)
	}
}

// keepFirstReviews keeps a sample of a product's reviews, each whole. The rest are named among the parts left out.
func (s *selection) keepFirstReviews() {
	const sample, enough, shortestReview = 3, 200 * word, 10 * word
	p := s.product
	var reviews, size int32
	hasStars := p.rating != none && s.roles.Of(p.rating).Any(role.Stars)
	for i := p.offer.End; i < s.Len() && reviews < sample && size < enough; i++ {
		b := &s.Blocks[i]
		card := s.Elements[b.Owner].Card
		if !hasStars && reviews == 0 && s.roles.Of(i).Any(role.Stars) && !s.isReview(card, b) && !s.isNeighbour(b, p.name) {
			s.keep[i], hasStars = true, true // the mean, above the reviews
		}
		if b.Size < shortestReview || b.Linked+b.InControls > 0 || !s.isReview(card, b) || s.isApartFrom(p.name, i) || s.isNeighbour(b, p.name) {
			continue
		}
		review := s.Elements[card].Blocks
		for j := review.First; j < review.End; j++ {
			s.keep[j] = s.keep[j] || j == i || s.Blocks[j].Rank > 0 || s.isField(card, j)
		}
		reviews, size, i = reviews+1, size+s.Size(review), review.End-1
	}
}

// isReview reports whether a card is a short one that is named a review, or has a rating.
func (s *selection) isReview(card int32, text *block) bool {
	const mostBlocks = 25
	blocks := s.Elements[card].Blocks
	if card == 0 || blocks.Len() > mostBlocks {
		return false
	}
	return s.roles.Named(text).Any(role.ReviewName) || s.hasRole(blocks, role.Rating)
}

// dropNeighbours leaves out the cards of other products, whose prices would be taken for the page's own.
func (s *selection) dropNeighbours() {
	p := s.product
	for i := range s.Len() {
		if s.keep[i] && i != p.price && s.isNeighbour(&s.Blocks[i], p.name) {
			s.keep[i] = false
		}
	}
}

// dropRepeats leaves out what a shop says twice, as it does the name and the price for small and large screens.
func (s *selection) dropRepeats() {
	p := s.product
	isSaid := make([]bool, s.Len())
	leading := [...]int32{p.name, p.price, p.stock, p.rating}
	for _, i := range leading {
		if i != none {
			isSaid[s.Blocks[i].Original] = true
		}
	}
	for i := range s.Len() {
		b := &s.Blocks[i]
		if !s.keep[i] || slices.Contains(leading[:], i) {
			continue
		}
		// A table's cell, a variant's price or a review's stars may well equal another's.
		isField := s.Inside(b).Any(segment.IsCell) || s.roles.Of(i).Any(role.Fact) || b.Prose == 0 && s.Elements[b.Owner].Card > s.Common(b, p.name)
		s.keep[i] = !isSaid[b.Original] || isField
		isSaid[b.Original] = isSaid[b.Original] || b.Size > 3*word && b.Rank == 0
	}
}
