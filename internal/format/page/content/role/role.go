// Package role says what a short block is to a reader: a price, a stock state, a labelled
// fact and so on. Word overlap cannot see such blocks, so the model cannot be relied on for
// them. A role comes from the block's words, tags and class names, and never from its score.
package role

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Role is a set of roles.
type Role uint32

// The roles, each with an example.
const (
	Headline Role = 1 << iota
	Price         // "From £2.98", "44 890 тг."
	Stock         // "Only 3 left in stock"
	SoldOut       // "Currently unavailable"; it comes with Stock
	Rating        // "212 reviews"
	Stars         // "4.6 out of 5"; it comes with Rating
	Delivery      // "Free shipping"
	Fact          // "Region: North coast", or either half of such a pair
	Caption
	Updated // "Last updated on 4 May"; it comes with Date
	Pager   // "1 2 3 Next"
	Date    // "Updated March 12, 2026", "3 days ago"
	Contact // a telephone number or a postal address
	Total   // "33 results"
	Paper   // a link to the page's subject as a PDF

	Button    // any button, or a link that says "Add to basket"
	Buy       // "Add to basket"
	Disabled  // a button that does not work
	Advert    // "Get our news in your inbox"
	Sponsored // "Advertisement"; it comes with Advert

	known

	// ForReaders are the roles that a reader may have come for.
	ForReaders = Headline | Price | Stock | Rating | Delivery | Fact | Caption | Date | Contact | Total | Paper
)

// Any reports whether r has any of the others.
func (r Role) Any(others Role) bool { return r&others != 0 }

const (
	word = segment.Word
	// A block longer than a line has no role but Headline or Caption, and some roles need a phrase or a label.
	line, phrase, label = 30 * word, 12 * word, 5 * word
)

// Reader finds the roles of one page's blocks. It reads a block only when asked, since most never matter.
type Reader struct {
	page  *segment.Page
	roles []Role
	text  []byte
}

// Reset starts on a page.
func (r *Reader) Reset(page *segment.Page) {
	r.page, r.roles = page, segment.Zeroed(r.roles, len(page.Blocks))
}

// Of returns the roles of block i.
func (r *Reader) Of(i int32) Role {
	if r.roles[i] == 0 {
		r.roles[i] = known | r.find(i)
	}
	return r.roles[i] &^ known
}

func (r *Reader) find(i int32) Role {
	b := &r.page.Blocks[i]
	inside, isCaption := r.page.Inside(b), r.isCaption(b)
	roles := when(r.page.HasHeadline && i == r.page.Headline, Headline)
	if b.Size > line || inside.Any(segment.IsPre) || inside.Any(segment.IsMenu) && b.Numbers == 0 {
		return roles | when(isCaption, Caption)
	}
	t := r.read(b)
	roles |= when(b.Linked > 0 && 3*b.Numbers > b.Size && t.hasPageNumbers(), Pager)
	if inside.Any(segment.IsMenu) {
		return roles
	}
	isCredit := b.Size <= 8*word && (t.has(creditWord) || bytes.Contains(t.lower, []byte("©")))
	isTotal := b.Numbers > 0 && b.Prices == 0 && b.Size <= 8*word && b.Linked == 0 && t.has(resultsWord) // "33 results"
	return roles | r.ofTrade(b, t) | r.ofTimeAndPlace(b, t) | r.ofControls(b, t) |
		when(isCaption && b.Size >= 3*word && !isCredit, Caption) |
		when(t.isLabelled() && b.Rank == 0 || r.isHalfOfPair(i), Fact) |
		when(isTotal, Total) |
		when(b.Size <= label && b.Linked > 0 && t.has(pdfWord), Paper)
}

func (r *Reader) ofTrade(b *segment.Block, t text) Role {
	// A bare number, or "Free", has the role that its class names.
	var names Names
	isNumber := b.Numbers == b.Size
	if b.Size <= label && (isNumber || t.has(freeWord) && !t.has(deliveryWord)) {
		names = r.Named(b)
	}
	// "Available colours" says nothing of stock.
	saysAvailable := b.Size <= 2*word && t.endsIn(availableWord) || t.has(availabilityWord) && t.isLabelled()
	// "Checking stock…", "Tell me when it is in stock"
	isPending := b.Ending == segment.Ellipsis || t.has(laterWord|advertWord)
	// "Not available in your country" is there for a script to show
	isSoldOut := t.has(soldOutWord) && !t.has(placeWord)
	isStock := isSoldOut || (t.has(stockWord) || saysAvailable) && !isPending
	saysRating := b.Numbers > 0 && (t.has(ratingWord) && b.Prose == 0 || t.has(starsWord) || t.isOutOfFive())
	isRating := saysRating || isNumber && names.Any(RatingName)
	return when(len(t.amounts()) > 0 || names.Any(PriceName), Price) | when(t.has(deliveryWord), Delivery) |
		when(isStock, Stock) | when(isSoldOut, SoldOut) |
		when(isRating, Rating) | when(isRating && (t.has(starsWord) || t.hasDecimal()), Stars)
}

func (r *Reader) ofTimeAndPlace(b *segment.Block, t text) Role {
	if b.Size > phrase {
		return when(r.page.Elements[b.Box].Tag == atom.Address, Contact)
	}
	hasNumber := b.Numbers > 0
	isDate := b.Dates > 0 && b.Rank == 0 || hasNumber && t.has(agoWord)
	isStreet := hasNumber && t.has(streetWord) && !isDate                              // "12 Quay Street"
	isNamedAddress := hasNumber && b.Commas+b.Dates > 0 && r.Named(b).Any(AddressName) // <p class=address>Kaia 3, Bergen
	isAddress := isStreet || isNamedAddress || r.page.Elements[b.Box].Tag == atom.Address
	isTelephone := hasNumber && (r.linksToCall(b) || b.Numbers >= 3*word && t.hasTelephone())
	return when(isDate, Date) | when(isDate && t.has(updatedWord), Updated) | when(isAddress || isTelephone, Contact)
}

func (r *Reader) ofControls(b *segment.Block, t text) Role {
	addsToCart := b.Size <= phrase && t.has(cartWord) && (t.has(addWord) || b.InControls > 0)
	buys := b.Size <= label && t.has(buyWord) && b.InControls+b.Linked > 0
	return when(addsToCart || buys, Buy|Button) | r.ofButton(b) | when(t.has(advertWord), Advert) | when(t.has(sponsoredWord), Sponsored)
}

func when(holds bool, role Role) Role {
	if holds {
		return role
	}
	return 0
}

// isCaption leaves out the title of a teaser, which is often a figcaption too.
func (r *Reader) isCaption(b *segment.Block) bool {
	if !r.page.Inside(b).Any(segment.NamedCaption) || b.Rank > 0 || 2*b.Linked > b.Size || b.InControls > 0 {
		return false
	}
	const reach = 3
	for e, climbs := &r.page.Elements[b.Owner], 0; e.Parent >= 0 && climbs < reach; e, climbs = &r.page.Elements[e.Parent], climbs+1 {
		if e.Tag == atom.Figcaption || NamesOf(e.Node).Any(CaptionName) {
			return true
		}
	}
	return false
}

// ofButton returns Button if all of the block is in buttons, and Disabled if its first is.
func (r *Reader) ofButton(b *segment.Block) (roles Role) {
	for _, t := range slices.Backward(r.page.Texts[b.Texts.First:b.Texts.End]) {
		e := &r.page.Elements[t.Parent]
		for e.Inside.Any(segment.IsControl) && !e.Own.Any(segment.IsControl) {
			e = &r.page.Elements[e.Parent]
		}
		if e.Tag != atom.Button && tree.Attr(e.Node, "role") != "button" {
			return 0
		}
		roles = Button | when(tree.HasAttr(e.Node, "disabled"), Disabled)
	}
	return roles
}

// isHalfOfPair reports whether block i is a label or its value: in a definition list,
// a row of two cells, a box of two whose label ends in a colon, or one of several like boxes of two.
func (r *Reader) isHalfOfPair(i int32) bool {
	const fewestPairs = 3
	p := r.page
	b := &p.Blocks[i]
	if box := p.Elements[p.Elements[b.Box].Top].Tag; box == atom.Dt || box == atom.Dd {
		return true
	}
	pair := &p.Elements[p.Container(b)]
	if pair.Blocks.Len() != 2 {
		return false
	}
	name, value := &p.Blocks[pair.Blocks.First], &p.Blocks[pair.Blocks.First+1]
	isName := name.Size <= label && name.Linked+name.InControls == 0 && name.Numbers < name.Size
	isOneOfSeveral := p.Alike(pair.Top) >= fewestPairs && value.Prose == 0
	return isName && value.Size <= line && (name.Ending == segment.Colon || pair.Tag == atom.Tr || isOneOfSeveral)
}

// linksToCall reports whether the block has a tel: link.
func (r *Reader) linksToCall(b *segment.Block) bool {
	for _, t := range r.page.Texts[b.Texts.First:b.Texts.End] {
		for e := &r.page.Elements[t.Parent]; e.Inside.Any(segment.IsLink); e = &r.page.Elements[e.Parent] {
			if e.Tag == atom.A && strings.HasPrefix(tree.Attr(e.Node, "href"), "tel:") {
				return true
			}
		}
	}
	return false
}
