package content

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/meta"
)

// none stands for a block that the page lacks.
const none = -1

// product is the one thing that a page sells. Its fields are blocks.
type product struct {
	name, price, stock, rating, buy int32
	// offer is the stretch around the name, the price and the button, where a shop puts variants and delivery.
	offer span
}

// findProduct returns the page's own product, or nil if it is not about one.
func (s *selection) findProduct() *product {
	declared := s.about.Offer
	isText := max(s.Kinds[score.Forum], s.Kinds[score.Documentation], s.Kinds[score.Article]-2*score.Unit) > 0
	if isText && declared.Price == "" || len(s.records.Main) > 0 {
		return nil
	}
	p := &product{name: s.findName()}
	if p.name == none {
		return nil
	}
	var points int32
	p.price, points = s.findPrice(p.name)
	if points < weakPrice || declared.Price != "" && points < surePrice && !s.showsDeclaredPrice(p.price) {
		p.price, points = none, 0
	}
	anchor := p.price
	if anchor == none {
		anchor = p.name
	}
	has := func(wanted role.Role) func(int32) bool {
		return func(i int32) bool { return s.roles.Of(i).Any(wanted) && s.Blocks[i].Size <= 20*word }
	}
	p.buy = s.nearest(p.name, anchor, 15, 60, has(role.Buy))
	p.stock = s.nearest(p.name, anchor, 15, 40, func(i int32) bool { return s.isOwnStock(i, p) })
	if p.rating = s.nearest(p.name, p.name, 6, 8, has(role.Stars)); p.rating == none {
		p.rating = s.nearest(p.name, p.name, 8, 30, has(role.Rating))
	}
	if first := s.Blocks[p.name].Original; p.rating == none && first != p.name {
		p.rating = s.nearest(first, first, 0, 8, has(role.Rating))
	}
	if !s.isProductPage(p, points) {
		return nil
	}
	p.offer = s.findOffer(p)
	return p
}

// isProductPage weighs the signs for and against. A listing has prices and buttons too, and a firm's page may quote a fee.
func (s *selection) isProductPage(p *product, pricePoints int32) bool {
	const enough, manyPrices, beside = 3, 6, 6
	declared := s.about.Offer
	// The lexicon takes any page in a language that it does not know for an article.
	rival := max(s.Kinds[score.Collection], s.Kinds[score.Listing], s.Kinds[score.Service])
	isFirstOfMany := false
	if p.price != none {
		b := &s.Blocks[p.price]
		card := s.Elements[b.Owner].Card
		isFirstOfMany = s.Groups[b.Group].Prices >= manyPrices && card > 0 && s.Elements[card].Images > 0 && s.Alike(card) >= manyPrices
	}
	signsFor := count(
		declared.Price != "" || declared.Stock != meta.UnknownStock,
		declared.Price != "" && s.Kinds[score.Article] < 2*score.Unit,
		declared.Name != "" || s.about.OGType == "product" || s.about.OGType == "product.item",
		s.Kinds[score.Product] > rival,
		s.Kinds[score.Product] > -score.Unit,
		pricePoints >= fairPrice,
		pricePoints >= surePrice,
		pricePoints >= fairPrice && p.price-p.name <= 2*beside && s.Kinds[score.Product] > rival,
		p.buy != none && p.price != none,
		p.stock != none,
		p.rating != none && p.rating-p.name <= beside,
	)
	signsAgainst := count(
		s.Kinds[score.Product]+score.Unit < rival,
		s.Kinds[score.Article] > score.Unit,
	)
	if signsFor-signsAgainst < enough {
		return false
	}
	// To take a listing for a product would lose all its other entries.
	return declared.Price != "" || !isFirstOfMany && (p.price != none && s.Blocks[p.name].Rank == 1 || p.stock != none || !s.hasGridAfter(p.name))
}

// hasGridAfter reports whether most of what the model keeps after the name is the cards of other products.
func (s *selection) hasGridAfter(name int32) bool {
	var inCards int32
	rest := span{First: name, End: s.Len()}
	for i := rest.First; i < rest.End; i++ {
		if b := &s.Blocks[i]; s.keep[i] && s.isNeighbour(b, name) {
			inCards += b.Size
		}
	}
	return 2*inCards > s.keptSize(rest)
}

// findName takes the headline, unless another block is more like the declared name.
func (s *selection) findName() int32 {
	var declared segment.Vocabulary
	words := segment.AppendTokens(nil, s.about.Offer.Name)
	declared.Add(words)
	likeness := func(i int32) (percent int32) {
		tokens := s.Tokens(&s.Blocks[i])
		for _, t := range tokens {
			percent += 200 * declared.Count(t)
		}
		return min(percent/int32(max(len(tokens)+len(words), 1)), 100)
	}
	const unlike, alike, farOff = 25, 75, 10
	name, best, end := int32(none), int32(alike-1), s.Len()
	if s.HasHeadline {
		name, best = s.Headline, max(likeness(s.Headline), best)
		if likeness(name) > unlike {
			end = name - farOff // nearer, it would be a breadcrumb, and later a review's subject
		}
	}
	for i := int32(0); i < end && len(words) > 0 && best < 100; i++ {
		b := &s.Blocks[i]
		if like := likeness(i); like > best && b.Linked == 0 && !s.Inside(b).Any(segment.Landmarks|segment.IsItem) {
			name, best = i, like
		}
	}
	return name
}

// How many blocks before and after a product's name its price may stand.
const priceBefore, priceAfter = 100, 150

// Points that a price may score. A weak one is believed only on a page that is known to be a product's.
const weakPrice, fairPrice, surePrice = 3, 5, 8

// findPrice returns the block that is most likely the price of the named product, and its points.
func (s *selection) findPrice(name int32) (price, best int32) {
	price = none
	// Shops often repeat the name beside the button.
	lastName := name
	for i := max(name-priceBefore, 0); i < s.Len(); i++ {
		b := &s.Blocks[i]
		if i > name && b.Original == s.Blocks[name].Original && b.Linked == 0 {
			lastName = i
		}
		if b.Numbers == 0 && b.Size > 3*word || i == name || i-lastName > priceAfter && s.about.Offer.Price == "" || !s.roles.Of(i).Any(role.Price) {
			continue
		}
		distance := i - lastName
		if i < name {
			distance = 2*(name-i) + 4
		} else if lastName != name {
			distance += 4
		}
		if points := s.pricePoints(i, name, distance); points > best {
			price, best = i, points
		}
	}
	return price, best
}

func (s *selection) pricePoints(i, name, distance int32) int32 {
	b := &s.Blocks[i]
	amounts, areExtras := s.roles.Amounts(i)
	names, around := s.roles.Named(b), s.MarksBelow(s.Common(b, name), b)
	const farOff = 24 // blocks, beyond which it counts that a button follows
	opensWithPrice := b.Opening == segment.Digit || b.Opening == segment.CurrencySign
	points := 7 - int32(bits.Len32(uint32(distance/2))) // one less each time that the distance doubles
	for _, sign := range [...]struct {
		holds  bool
		points int32
	}{
		{s.showsDeclaredPrice(i), 5},
		{names.Any(role.PriceName), 2},
		{b.Size <= 5*word || opensWithPrice, 1},
		{b.Prose > 0 && !opensWithPrice, -3},
		{distance > farOff && s.hasRole(span{First: i, End: min(i+farOff, s.Len())}, role.Buy), 2},
		{areExtras, -4},
		{names.Any(role.FormerName) && len(amounts) == 1, -5},
		{len(amounts) > 0 && amounts[0] == 0, -4}, // an empty basket's,
		{b.Linked == b.Size, -2},
		{around.Any(segment.Landmarks&^segment.IsAside | segment.NamedRelated), -5},
		{s.isNeighbour(b, name), -7},
	} {
		points += count(sign.holds) * sign.points
	}
	return points
}

func (s *selection) showsDeclaredPrice(i int32) bool {
	if i == none || s.about.Offer.Price == "" {
		return false
	}
	declared, _ := strconv.ParseFloat(s.about.Offer.Price, 64)
	amounts, _ := s.roles.Amounts(i)
	return slices.Contains(amounts, declared)
}

// isNeighbour reports whether the block is in the card of another product than the named one.
func (s *selection) isNeighbour(b *block, name int32) bool {
	for card := s.Elements[b.Owner].Card; card != 0 && !s.Elements[card].Blocks.Holds(name); card = s.Elements[s.Elements[card].Parent].Card {
		if s.isOfferCard(card) {
			return true
		}
	}
	return false
}

// nearest returns the block closest to the anchor that passes the test, and is not in the site's frame or another product's card.
func (s *selection) nearest(name, anchor, before, after int32, test func(int32) bool) int32 {
	passes := func(i int32) bool {
		return s.All().Holds(i) && i != name && test(i) && !s.isApartFrom(name, i) && !s.isNeighbour(&s.Blocks[i], name)
	}
	for distance := range max(before, after) + 1 {
		if distance <= after && passes(anchor+distance) {
			return anchor + distance
		}
		if distance <= before && passes(anchor-distance) {
			return anchor - distance
		}
	}
	return none
}

// isOwnStock doubts "Sold out" on a page that declares the product in stock and has a button to buy it.
// Themes leave that badge in every page for a style sheet to hide, and it may be said of one size only.
func (s *selection) isOwnStock(i int32, p *product) bool {
	roles := s.roles.Of(i)
	isForSale := s.about.Offer.Stock == meta.InStock && p.buy != none
	return roles.Any(role.Stock) && (!roles.Any(role.SoldOut) || !isForSale) && s.Blocks[i].Rank == 0
}

// findOffer spans the name, the price and the button, and the rest of the box around them unless that is long.
func (s *selection) findOffer(p *product) span {
	const before, after, longestBox = 4, 12, 80
	core := segment.One(p.name)
	for _, i := range [...]int32{p.price, p.buy} {
		if i != none && i < p.name+priceAfter {
			core = span{First: min(core.First, i), End: max(core.End, i+1)}
		}
	}
	end := core.End + after
	for box := &s.Elements[s.Common(&s.Blocks[core.First], core.End-1)]; box.Parent >= 0; box = &s.Elements[box.Up] {
		if box.Blocks.End-core.End > longestBox {
			break
		}
		if end = max(end, box.Blocks.End); p.buy != none || box.Blocks.End > core.End+after {
			break
		}
	}
	return span{First: max(core.First-before, 0), End: min(end, s.Len())}
}
