package content

import (
	"iter"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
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
	if s.product != nil || s.declaresArticle() {
		return false
	}
	return s.IsLikeliest(score.Forum) || s.Kinds[score.Article] < (likelyArticle+clearArticle)/2 && s.keptSize(s.All()) < longFirstPost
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
