package content

import (
	"iter"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// keepRecords keeps whole the records that another stage found, less their furniture.
func (s *selection) keepRecords() {
	followsSubject := s.IsLikeliest(score.Article) || s.IsLikeliest(score.Product)
	for blocks := range s.blocksOf(s.records.Comments) {
		s.set(blocks, !followsSubject)
	}
	for blocks := range s.blocksOf(s.records.Main) {
		s.set(blocks, true)
	}
	for blocks := range s.blocksOf(s.records.Furniture) {
		s.set(blocks, false)
	}
}

// blocksOf returns the blocks of each of the elements.
func (s *selection) blocksOf(nodes []*html.Node) iter.Seq[span] {
	return func(yield func(span) bool) {
		wanted := make(map[*html.Node]bool, len(nodes))
		for _, n := range nodes {
			wanted[n] = true
		}
		for i := 0; i < len(s.Elements) && len(nodes) > 0; i++ {
			if e := &s.Elements[i]; wanted[e.Node] && !yield(e.Blocks) {
				return
			}
		}
	}
}

// keepPosters keeps the name above each post of a forum, without which a thread reads as one voice.
func (s *selection) keepPosters() {
	if !s.IsLikeliest(score.Forum) {
		return
	}
	s.countKept()
	named := int32(0)
	for i := range s.Len() {
		b := &s.Blocks[i]
		card := s.keptCard(b)
		if card == 0 || card == named || s.keptIn(span{First: s.Elements[card].Blocks.First, End: i}) > 0 {
			continue
		}
		// An avatar without a picture is one letter.
		isName := b.Chars > 1 && b.Size <= 4*word && b.Dates == 0 && b.Numbers < b.Size
		if isName && s.MarksBelow(card, b).Any(segment.NamedByline) {
			s.keep[i], named = true, card
		}
	}
}
