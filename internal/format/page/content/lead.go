package content

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/meta"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// lead is a product's name, price, stock and rating, as lines that go before all the rest.
type lead struct {
	lines []*html.Node
	// moved are the text nodes that the lines replace.
	moved []*html.Node
	// silenced are the elements whose tree.WordsMark the lines replace.
	silenced []*html.Node
}

// lead gives a declared value only where the page shows none.
func (s *selection) lead() (l lead) {
	p, offer := s.product, s.about.Offer
	if p == nil || !s.keep[p.name] {
		return l
	}
	var taken []int32
	add := func(tag atom.Atom, i int32, declared string) {
		line := tree.NewElement(tag, "")
		switch {
		case i == none && declared != "":
			line.AppendChild(tree.NewText(declared))
		case i == none || !s.keep[i] || slices.Contains(taken, i):
			return
		default:
			worded := s.appendBlock(line, &s.Blocks[i], "")
			taken = append(taken, i)
			if b := &s.Blocks[i]; i == p.name || !s.isNeededInPlace(i) {
				l.silenced = append(l.silenced, worded...)
				for _, t := range s.Texts[b.Texts.First:b.Texts.End] {
					l.moved = append(l.moved, t.Node)
				}
			}
		}
		l.lines = append(l.lines, line)
	}
	add(atom.H1, p.name, "")
	add(atom.P, p.price, declaredPrice(offer))
	add(atom.P, p.stock, offer.Stock.String())
	add(atom.P, p.rating, "")
	if p.rating == none || !s.roles.Of(p.rating).Any(role.Stars) {
		add(atom.P, none, declaredRating(offer))
	}
	return l
}

func (l lead) writeTo(body *html.Node) {
	for _, n := range l.moved {
		n.Parent.RemoveChild(n)
	}
	for _, n := range l.silenced {
		tree.RemoveAttr(n, tree.WordsMark)
	}
	for _, line := range slices.Backward(l.lines) {
		body.InsertBefore(line, body.FirstChild)
	}
}

// isNeededInPlace reports whether block i would leave a hole: it is a cell, has a label, or is one variant's price.
func (s *selection) isNeededInPlace(i int32) bool {
	hasLabel := i > 0 && s.keep[i-1] && s.Blocks[i-1].Ending == segment.Colon
	return hasLabel || s.isOfVariant(i, s.product) || s.Elements[s.Blocks[i].Box].Own.Any(segment.IsCell)
}

func declaredPrice(offer meta.Offer) string {
	if offer.Price == "" {
		return ""
	}
	price := offer.Price
	if offer.HighPrice != "" {
		price += " to " + offer.HighPrice
	}
	return strings.TrimSpace("Price: " + price + " " + offer.Currency)
}

func declaredRating(offer meta.Offer) string {
	if offer.Rating == 0 {
		return ""
	}
	rating := fmt.Sprintf("Rated %.3g out of %g", offer.Rating, offer.BestRating)
	if offer.Ratings > 0 {
		rating += fmt.Sprintf(" (number of ratings: %d)", offer.Ratings)
	}
	return rating
}
