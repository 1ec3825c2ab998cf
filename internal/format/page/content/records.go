package content

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// keepRecords keeps whole the records that another stage found, less their furniture.
func (s *selection) keepRecords() {
	for blocks := range s.blocksOf(s.records.Comments) {
		s.set(blocks, false)
	}
	if len(s.records.Comments) > 0 && s.areCommentsTheContent() {
		for blocks := range s.blocksOf(s.records.Comments) {
			s.set(blocks, true)
		}
	}
	for blocks := range s.blocksOf(s.records.Main) {
		s.set(blocks, true)
	}
	for blocks := range s.blocksOf(s.records.Furniture) {
		s.set(blocks, false)
	}
}

// areCommentsTheContent tells a thread with a short first post from an article or a product with comments, once they are left out.
func (s *selection) areCommentsTheContent() bool {
	const longFirstPost = 300 * word
	isDeclaredArticle := slices.ContainsFunc(s.about.SchemaTypes, func(name string) bool {
		return strings.HasSuffix(name, "Article") || name == "BlogPosting"
	})
	if s.product != nil || isDeclaredArticle {
		return false
	}
	return s.IsLikeliest(score.Forum) || s.Kinds[score.Article] < 3*score.Unit/2 && s.keptSize(s.All()) < longFirstPost
}

// marked returns, for each block, whether it is in one of the elements.
func (s *selection) marked(nodes []*html.Node) []bool {
	marks := make([]bool, s.Len())
	for blocks := range s.blocksOf(nodes) {
		for i := blocks.First; i < blocks.End; i++ {
			marks[i] = true
		}
	}
	return marks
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
