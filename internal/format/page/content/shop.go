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
		roles := s.roles.Of(i)
		isButton := roles.Any(role.Buy) && !roles.Any(terms)
		if isButton || s.isFalseSoldOut(i, p) && !s.isOfVariant(i, p) {
			s.keep[i] = false
		} else if !s.keep[i] && !s.isApartFrom(p.name, i) && (p.isAmongChoices(i) || !s.isNeighbour(i, p.name)) {
			s.keep[i] = roles.Any(terms) || s.isChoice(i)
		}
	}
	for _, i := range p.leading() {
		s.keep[i] = true
	}
}

// leading returns the blocks that go first.
func (p *product) leading() []int32 {
	return slices.DeleteFunc([]int32{p.name, p.price, p.stock, p.rating}, func(i int32) bool { return i == none })
}

// isAmongChoices reports whether block i is between the price and the button, where a priced card is a variant.
func (p *product) isAmongChoices(i int32) bool { return max(p.name, p.price) < i && i < p.buy }

// isChoice reports whether block i is a choice between the name and the button, such as a list of sizes or one of several colours.
func (s *selection) isChoice(i int32) bool {
	const longestList, longestChoice = 60 * word, 8 * word
	p, b, chance := s.product, &s.Blocks[i], s.Chances[i]
	isBetween := i > p.name && (i < p.buy || p.buy < p.name)
	if !isBetween || b.Size > longestList || s.MarksBelow(s.Common(b, p.name), b).Any(segment.NamedHidden) {
		return false
	}
	isOneOfSeveral := s.Groups[b.Group].Blocks > 1 && s.Blocks[b.Original].Copies < stockPhrase && b.Size <= longestChoice
	if s.roles.Of(i).Any(role.Button) {
		return isOneOfSeveral && chance >= oneIn16 || chance >= threeIn16
	}
	isQuantity := b.Numbers == b.Size && b.Fields == 0 && s.Blocks[i-1].Ending != segment.Colon // "1 2 3 4 5"
	isListOfOptions := b.InControls > 0 && b.Size > word && !isQuantity
	isLikelyEnough := chance >= oneIn8 || isOneOfSeveral && chance >= oneIn32
	return isListOfOptions || b.Linked == 0 && isLikelyEnough
}

// keepDetails keeps a product's specifications, and the paragraphs about it that the model doubts.
func (s *selection) keepDetails() {
	name := s.product.name
	for i := s.Blocks[name].Original + 1; i < s.Len(); i++ {
		if s.keep[i] {
			continue
		}
		isSpecification := s.Chances[i] >= oneIn16 && s.roles.Of(i).Any(role.Fact) || s.Chances[i] > 0 && s.isAmongFacts(i)
		isParagraph := s.Blocks[i].Prose > 0 && s.Chances[i] >= threeIn16 && !s.readsAsFurniture(i)
		s.keep[i] = (isSpecification || isParagraph) && !s.isInReview(i) && s.isOwn(i, name)
	}
}

// keepFirstReviews keeps a sample of a product's reviews, each whole, and their mean
// if the offer lacks it. The rest are named among the parts left out.
func (s *selection) keepFirstReviews() {
	const sample, enough, shortestReview = 3, 200 * word, 10 * word
	p := s.product
	var reviews, size int32
	hasMean := p.rating != none && s.roles.Of(p.rating).Any(role.Stars)
	for i := p.offer.End; i < s.Len() && reviews < sample && size < enough; i++ {
		b := &s.Blocks[i]
		mayBeMean := !hasMean && reviews == 0 && b.Numbers > 0 // "4.5 out of 5", above the first review
		if mayBeMean && s.roles.Of(i).Any(role.Stars) && !s.isInReview(i) && s.isOwn(i, p.name) {
			s.keep[i], hasMean = true, true
		}
		if isText := b.Size >= shortestReview && b.Linked+b.InControls == 0; !isText || !s.isInReview(i) || !s.isOwn(i, p.name) {
			continue
		}
		card := s.Elements[b.Owner].Card
		review := s.Elements[card].Blocks
		for j := review.First; j < review.End; j++ {
			s.keep[j] = s.keep[j] || j == i || s.Blocks[j].Rank > 0 || s.isField(card, j)
		}
		reviews, size, i = reviews+1, size+s.Size(review), review.End-1
	}
}

// isInReview reports whether block i is in a card that is named a review, or has a rating.
func (s *selection) isInReview(i int32) bool {
	b := &s.Blocks[i]
	card := s.Elements[s.Elements[b.Owner].Card].Blocks
	if card.Holds(s.product.name) || card.Len() > mostCardBlocks {
		return false
	}
	return s.roles.Named(b).Any(role.ReviewName) || s.hasRole(card, role.Rating)
}

// dropNeighbours leaves out the cards of other products, whose prices would be taken for the page's own.
func (s *selection) dropNeighbours() {
	for i := range s.Len() {
		s.keep[i] = s.keep[i] && (i == s.product.price || s.product.isAmongChoices(i) || !s.isNeighbour(i, s.product.name))
	}
}

// dropRepeats leaves out what a shop says twice, as it does the name and the price for small and large screens.
func (s *selection) dropRepeats() {
	const shortestRepeat = 4 * word
	isSaid, leading := make([]bool, s.Len()), s.product.leading()
	for _, i := range leading {
		isSaid[s.Blocks[i].Original], s.keep[i] = true, true
	}
	for i := range s.Len() {
		b := &s.Blocks[i]
		if !s.keep[i] || slices.Contains(leading, i) {
			continue
		}
		if isSaid[b.Original] {
			// A table's cell, a variant's price or a review's stars may well equal another's.
			s.keep[i] = s.Inside(b).Any(segment.IsCell) || s.roles.Of(i).Any(role.Fact) || b.Prose == 0 && s.isOfVariant(i, s.product)
		}
		isSaid[b.Original] = isSaid[b.Original] || b.Size >= shortestRepeat && b.Rank == 0
	}
}
