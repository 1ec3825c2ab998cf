package content

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// item is a listing's card, written as one list item so that no price can be read as the next card's:
//
//   - [Oak oar](/oar) · $24.99 · In stock
type item struct {
	card, line *html.Node
	// continues says that nothing is kept between the last item and this one.
	continues bool
}

// items returns the cards of a listing. keptIn must be up to date.
func (s *selection) items() (items []item) {
	if s.isArticle() || s.product != nil || s.IsLikeliest(score.Documentation) || len(s.records.Main) > 0 {
		return nil
	}
	var end int32 // of the last item
	for i := int32(1); int(i) < len(s.Elements); i++ {
		e := &s.Elements[i]
		if e.Card != i || e.Blocks.First < end || s.keptIn(e.Blocks) == 0 || e.Inside.Any(segment.IsTable) {
			continue
		}
		if title := s.cardTitle(i); title != none && s.keep[title] && s.fitsOneLine(i, title) {
			continues := len(items) > 0 && s.keptIn(span{First: end, End: e.Blocks.First}) == 0
			line := s.itemLine(e.Blocks, title)
			line.Attr = []html.Attribute{{Key: "id", Val: tree.Attr(e.Node, "id")}} // a fragment may name the card
			items, end = append(items, item{e.Node, line, continues}), e.Blocks.End
		}
	}
	return items
}

// fitsOneLine reports whether a card is a title with some fields and a summary, rather than a row of cards, a post or a section.
func (s *selection) fitsOneLine(card, title int32) bool {
	const mostBeforeTitle, mostParagraphs = 4, 2
	blocks, paragraphs := s.Elements[card].Blocks, 0
	for i := blocks.First; i < blocks.End; i++ {
		b := &s.Blocks[i]
		if !s.keep[i] || i == title {
			continue
		}
		isOtherTitle := b.Group == s.Blocks[title].Group && b.Linked >= shortestTitle && s.targetOf(b) != s.targetOf(&s.Blocks[title])
		isOwnHeading := b.Rank > 0 && s.Blocks[title].Rank == 0 && b.Linked == 0 && b.Numbers == 0
		paragraphs += int(howMany(b.Prose > 0))
		isStructure := s.MarksBelow(card, b).Any(segment.IsPre | segment.IsTable | segment.IsQuote)
		if isOtherTitle || isOwnHeading || isStructure || b.Prose > 0 && i < title {
			return false
		}
	}
	beforeTitle := s.keptIn(span{First: blocks.First, End: title})
	return paragraphs <= mostParagraphs && beforeTitle <= mostBeforeTitle && s.Blocks[title].LinkedWithin == 0
}

// itemLine joins a card's kept blocks. Only the title links to the card's page.
func (s *selection) itemLine(blocks span, title int32) *html.Node {
	line, link, separator := tree.NewElement(atom.Li, ""), s.linkOf(&s.Blocks[title]), ""
	target := s.targetOf(&s.Blocks[title])
	for i := blocks.First; i < blocks.End; i++ {
		b := &s.Blocks[i]
		if !s.keep[i] {
			continue
		}
		line.AppendChild(tree.NewText(separator))
		switch {
		case i != title:
			s.appendBlock(line, b, target)
		case link.Tag == atom.A && s.Elements[b.Box].Inside.Any(segment.IsLink): // the link is around the box
			line.AppendChild(shallowCopy(link.Node))
			s.appendBlock(line.LastChild, b, "")
		default:
			s.appendBlock(line, b, "")
		}
		separator = " · "
		if b.Ending == segment.Colon {
			separator = " "
		}
	}
	return line
}

func (s *selection) targetOf(b *block) string { return tree.Attr(s.linkOf(b).Node, "href") }

// linkOf returns the first link in or around a block, or else the body.
func (s *selection) linkOf(b *block) *segment.Element {
	for _, t := range s.Texts[b.Texts.First:b.Texts.End] {
		for e := &s.Elements[t.Parent]; e.Inside.Any(segment.IsLink) && e.Parent >= 0; e = &s.Elements[e.Parent] {
			if e.Tag == atom.A {
				return e
			}
		}
	}
	return &s.Elements[0]
}

// writeItems puts each item in the place of its card.
func writeItems(items []item) {
	var list *html.Node
	for _, it := range items {
		if it.card.DataAtom == atom.Li {
			for list = nil; it.card.FirstChild != nil; {
				it.card.RemoveChild(it.card.FirstChild)
			}
			tree.MoveChildren(it.card, nil, it.line)
			continue
		}
		if list == nil || !it.continues {
			list = tree.NewElement(atom.Ul, "")
			it.card.Parent.InsertBefore(list, it.card)
		}
		list.AppendChild(it.line)
		it.card.Parent.RemoveChild(it.card)
	}
}
