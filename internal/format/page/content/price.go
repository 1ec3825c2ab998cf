package content

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// How many blocks before and after a product's name its price may stand. One that equals the declared price may be any later block.
const priceBefore, priceAfter = 100, 150

// Points that a price may score. Under weakPrice it is not believed, and it takes a surePrice to overrule a declared one.
const weakPrice, fairPrice, surePrice = 3, 5, 8

// findPrice returns the block that is most likely the price of the named product and its points, or none and 0.
func (s *selection) findPrice(name int32) (price, best int32) {
	const extraDistance = 4
	isDeclared := s.about.Offer.Price != ""
	price, best = none, weakPrice-1
	lastName := name // shops often repeat it beside the button
	for i := max(name-priceBefore, 0); i < s.Len(); i++ {
		b := &s.Blocks[i]
		if i > name && b.Original == s.Blocks[name].Original && b.Linked == 0 {
			lastName = i
		}
		mayBePrice := b.Numbers > 0 || b.Size <= 3*word && i > name && b.Linked == 0 // "Free to play"
		isTooFar := i-lastName > priceAfter && !isDeclared
		if !mayBePrice || isTooFar || i == name || !s.roles.Of(i).Any(role.Price) {
			continue
		}
		distance := i - lastName
		if i < name {
			distance = 2*(name-i) + extraDistance
		} else if lastName != name {
			distance += extraDistance
		}
		if points := s.pricePoints(i, name, distance); points > best {
			price, best = i, points
		}
	}
	if price == none || isDeclared && best < surePrice && !s.showsDeclaredPrice(price) {
		return none, 0
	}
	return price, best
}

// nearPrice is the distance, in blocks, beyond which it counts for a price that a button follows as closely.
const nearPrice = 24

func (s *selection) pricePoints(i, name, distance int32) int32 {
	const beside = 7 // points, and one less each time that the distance doubles
	const furniture = segment.IsNav | segment.IsFooter | segment.IsDialog | segment.NamedRelated
	b := &s.Blocks[i]
	amounts, areExtras := s.roles.Amounts(i)
	names := s.roles.Named(b)
	opensWithPrice := b.Opening == segment.Digit || b.Opening == segment.CurrencySign
	return beside - int32(bits.Len32(uint32(distance/2))) + sumOf([]sign{
		{s.showsDeclaredPrice(i), +5},
		{names.Any(role.PriceName), +2},
		{distance > nearPrice && s.hasRole(span{First: i, End: min(i+nearPrice, s.Len())}, role.Buy), +2},
		{b.Size <= 5*word || opensWithPrice, +1},
		{b.Linked == b.Size, -2},
		{b.Prose > 0 && !opensWithPrice, -3},
		{areExtras, -4},                           // "Save $5"
		{len(amounts) > 0 && amounts[0] == 0, -4}, // an empty basket
		{names.Any(role.FormerName) && len(amounts) == 1, -5},
		{s.MarksBelow(s.Common(b, name), b).Any(furniture), -5},
		{s.isNeighbour(i, name), -7},
	})
}

func (s *selection) showsDeclaredPrice(i int32) bool {
	declared, err := strconv.ParseFloat(s.about.Offer.Price, 64)
	if err != nil {
		return false
	}
	amounts, _ := s.roles.Amounts(i)
	return slices.Contains(amounts, declared)
}
