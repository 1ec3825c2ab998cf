package content

import (
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/meta"
)

// product is the one thing that a page sells. Its fields are blocks, or none.
type product struct {
	name, price, stock, rating, buy int32
	// offer is the stretch around the name, the price and the button, where a shop puts variants and delivery.
	offer span
}

// findProduct returns the page's own product, or nil if it is not about one.
func (s *selection) findProduct() *product {
	if !s.maySell() {
		return nil
	}
	p := &product{name: s.findName()}
	if p.name == none {
		return nil
	}
	var pricePoints int32
	p.price, pricePoints = s.findPrice(p.name)
	if pricePoints < surePrice && s.about.Offer.Price == "" && s.isSoldOutBefore(p.name, p.price) {
		p.price, pricePoints = none, 0 // it is that of something offered instead
	}
	anchor := p.price
	if anchor == none {
		anchor = p.name
	}
	p.buy = s.nearest(p.name, anchor, buyReach, s.isLineWith(role.Buy))
	p.stock, p.rating = s.findStock(p, anchor), s.findRating(p.name)
	if !s.hasSignsOfProduct(p, pricePoints) || s.isFirstOfListing(p) {
		return nil
	}
	p.offer = s.findOffer(p)
	return p
}

// maySell saves the search on most pages.
func (s *selection) maySell() bool {
	const leastOdds = -11 * score.Unit / 2
	isText := s.Kinds[score.Forum] > 0 || s.Kinds[score.Documentation] > 0 || s.Kinds[score.Article] > clearArticle
	isUnlikely := s.Kinds[score.Product] < leastOdds && s.about.Offer.Name == ""
	return len(s.records.Main) == 0 && (s.about.Offer.Price != "" || !isText && !isUnlikely)
}

// hasSignsOfProduct weighs the signs for and against, since a firm's page or a review may quote a price too.
func (s *selection) hasSignsOfProduct(p *product, pricePoints int32) bool {
	const enough = 3           // points
	const beside, near = 6, 12 // blocks after the name
	declared := s.about.Offer
	declaresPrice := declared.Price != ""
	declaresProduct := declared.Name != "" || s.about.OGType == "product" || s.about.OGType == "product.item"
	// The article is no rival: the lexicon takes any page in a language that it does not know for one.
	rival := max(s.Kinds[score.Collection], s.Kinds[score.Listing], s.Kinds[score.Service])
	readsAsProduct := s.Kinds[score.Product] > rival
	isPriceNearName := pricePoints >= fairPrice && p.price-p.name <= near
	isButtonUnderH1 := p.buy != none && p.buy-p.name <= near && s.Blocks[p.name].Rank == 1
	points := sumOf([]sign{
		// What the page declares
		{declaresPrice || declared.Stock != meta.UnknownStock, +1},   // "offers": {"price": "24.99"}
		{declaresPrice && s.Kinds[score.Article] < clearArticle, +1}, // and not in a review, which may declare one too
		{declaresProduct, +1}, // "@type": "Product"

		// What its words are like
		{readsAsProduct, +1},                            // more than a category's, a list's or a firm's
		{s.Kinds[score.Product] > -score.Unit, +1},      // a product's, whatever the rivals
		{s.Kinds[score.Product]+score.Unit < rival, -1}, // far more a rival's
		{s.Kinds[score.Article] > likelyArticle, -1},    // an article's

		// What it shows
		{pricePoints >= fairPrice, +1}, // "$24.99"
		{pricePoints >= surePrice, +1}, // <span class=price>$24.99</span> beside the name
		{isPriceNearName && readsAsProduct, +1},
		{p.buy != none && p.price != none, +1}, // a price, and "Add to cart"
		{isButtonUnderH1 && pricePoints >= surePrice, +1},
		{p.stock != none, +1},                               // "In stock"
		{p.rating != none && p.rating-p.name <= beside, +1}, // "4.5 out of 5" under the name
	})
	isPriceList := declared == meta.Offer{} && p.buy == none && p.stock == none && s.isInPriceList(p.price)
	return points >= enough && !isPriceList
}

// isInPriceList reports whether a price stands in a table with others, on a page that reads more like a manual than a shop.
func (s *selection) isInPriceList(price int32) bool {
	if price == none || s.Kinds[score.Documentation] < s.Kinds[score.Product] {
		return false
	}
	b := &s.Blocks[price]
	table := &s.Elements[b.Owner]
	for table.Parent >= 0 && table.Tag != atom.Table {
		table = &s.Elements[table.Parent]
	}
	return table.Tag == atom.Table && s.Sum(table.Blocks).Prices > b.Prices
}

// isFirstOfListing reports whether p is only one card of a grid. To take it for the page's own would lose all the others.
func (s *selection) isFirstOfListing(p *product) bool {
	const many = 6
	if s.about.Offer.Price != "" {
		return false
	}
	if p.price != none {
		b := &s.Blocks[p.price]
		card := s.Elements[b.Owner].Card
		if card > 0 && s.Elements[card].Images > 0 && s.Alike(card) >= many && s.Groups[b.Group].Prices >= many {
			return true
		}
	}
	if p.price != none && s.Blocks[p.name].Rank == 1 || p.stock != none {
		return false
	}
	var inCards int32
	for i := p.name; i < s.Len(); i++ {
		if s.keep[i] && s.isNeighbour(i, p.name) {
			inCards += s.Blocks[i].Size
		}
	}
	return 2*inCards > s.keptSize(span{First: p.name, End: s.Len()})
}

// findName takes the headline, unless another block is more like the declared name.
func (s *selection) findName() int32 {
	const unlike, alike, same = 25, 75, 100 // percentages of words in common
	const breadcrumbs = 10                  // blocks
	var declared segment.Vocabulary
	words := segment.AppendTokens(nil, s.about.Offer.Name)
	declared.Add(words)
	likeness := func(i int32) int32 {
		tokens, common := s.Tokens(&s.Blocks[i]), int32(0)
		for _, t := range tokens {
			common += declared.Count(t)
		}
		return min(2*same*common/int32(max(len(tokens)+len(words), 1)), same)
	}
	name, best, end := int32(none), int32(alike-1), s.Len()
	if s.HasHeadline {
		name, best = s.Headline, max(likeness(s.Headline), best)
		if likeness(name) > unlike {
			end = name - breadcrumbs // a later one would be what a review is of
		}
	}
	for i := int32(0); i < end && len(words) > 0 && best < same; i++ {
		b := &s.Blocks[i]
		if like := likeness(i); like > best && b.Linked == 0 && !s.Inside(b).Any(segment.Landmarks|segment.IsItem) {
			name, best = i, like
		}
	}
	return name
}

// findStock goes by words. In a language that we do not know it goes by class, unless the page declares its stock.
func (s *selection) findStock(p *product, anchor int32) int32 {
	stock := s.nearest(p.name, anchor, stockReach, func(i int32) bool {
		return s.roles.Of(i).Any(role.Stock) && s.Blocks[i].Rank == 0 && !s.isFalseSoldOut(i, p) && !s.isOfVariant(i, p)
	})
	if stock != none || p.price == none || s.about.Offer.Stock != meta.UnknownStock {
		return stock
	}
	return s.nearest(p.name, anchor, stockLabelReach, func(i int32) bool {
		b := &s.Blocks[i]
		isLabel := b.Size <= 5*word && b.Rank == 0 && b.Ending != segment.Ellipsis && b.Ending != segment.Colon
		return isLabel && !s.roles.Of(i).Any(role.ForReaders|role.Button|role.Advert) && s.roles.Named(b).Any(role.StockName)
	})
}

func (s *selection) isSoldOutBefore(name, price int32) bool {
	soldOut := s.nearest(name, name, soldOutReach, s.isLineWith(role.SoldOut))
	return soldOut != none && soldOut < price
}

// isFalseSoldOut doubts "Sold out" on a page that declares the product in stock and has a working button
// to buy it. Shops' themes leave that badge in every page, for a style sheet that we do not load to hide.
func (s *selection) isFalseSoldOut(i int32, p *product) bool {
	isForSale := s.about.Offer.Stock == meta.InStock && p.buy != none && !s.roles.Of(p.buy).Any(role.Disabled)
	return isForSale && s.roles.Of(i).Any(role.SoldOut)
}

// isOfVariant reports whether block i is in one of several like boxes, such as one for each size.
func (s *selection) isOfVariant(i int32, p *product) bool {
	b := &s.Blocks[i]
	card := &s.Elements[s.Elements[b.Owner].Card]
	like := s.Groups[b.Group].Extent
	return !card.Blocks.Holds(p.name) && (like.First < card.Blocks.First || like.End > card.Blocks.End)
}

// findRating prefers stars to a mere count of reviews.
func (s *selection) findRating(name int32) int32 {
	rating := s.nearest(name, name, starsReach, s.isLineWith(role.Stars))
	if rating == none {
		rating = s.nearest(name, name, reviewsReach, s.isLineWith(role.Rating))
	}
	return rating
}

// findOffer spans the name, the price and the button, and the rest of the box around them unless that is long.
func (s *selection) findOffer(p *product) span {
	const before, after, longestRest = 4, 12, 80 // blocks
	core := segment.One(p.name)
	for _, i := range [...]int32{p.price, p.buy} {
		if i != none && i < p.name+priceAfter {
			core = span{First: min(core.First, i), End: max(core.End, i+1)}
		}
	}
	end := core.End + after
	box := &s.Elements[s.Common(&s.Blocks[core.First], core.End-1)]
	// Without a button, a box that ends with the price is only the title's.
	for p.buy == none && box.Parent >= 0 && box.Blocks.End <= end {
		box = &s.Elements[box.Up]
	}
	if box.Parent >= 0 && box.Blocks.End-core.End <= longestRest {
		end = max(end, box.Blocks.End)
	}
	return span{First: max(core.First-before, 0), End: min(end, s.Len())}
}

// isNeighbour reports whether block i is in the card of another product than the named one.
func (s *selection) isNeighbour(i, name int32) bool {
	card := s.Elements[s.Blocks[i].Owner].Card
	for ; !s.Elements[card].Blocks.Holds(name); card = s.Elements[s.Elements[card].Parent].Card {
		if s.isOfferCard(card) {
			return true
		}
	}
	return false
}

// reach is so many blocks before and after an anchor.
type reach struct{ before, after int32 }

// How far each fact may stand from the price, and then how far from the name.
var (
	buyReach, stockReach, stockLabelReach  = reach{15, 60}, reach{15, 40}, reach{4, 12}
	soldOutReach, starsReach, reviewsReach = reach{0, 8}, reach{6, 8}, reach{8, 30}
)

// nearest returns the block closest to the anchor that passes the test and may be said of the named product, or none.
func (s *selection) nearest(name, anchor int32, where reach, test func(int32) bool) int32 {
	passes := func(i int32) bool {
		return s.All().Holds(i) && i != name && test(i) && s.isOwn(i, name)
	}
	for distance := range max(where.before, where.after) + 1 {
		if distance <= where.after && passes(anchor+distance) {
			return anchor + distance
		}
		if distance <= where.before && passes(anchor-distance) {
			return anchor - distance
		}
	}
	return none
}

// isOwn reports whether block i is neither in the site's furniture nor in another product's card.
func (s *selection) isOwn(i, name int32) bool {
	return !s.isApartFrom(name, i) && !s.isNeighbour(i, name)
}

func (s *selection) isLineWith(wanted role.Role) func(int32) bool {
	return func(i int32) bool { return s.Blocks[i].Size <= 20*word && s.roles.Of(i).Any(wanted) }
}
