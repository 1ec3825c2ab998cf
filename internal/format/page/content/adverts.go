package content

import (
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// dropAdverts leaves out a line such as "Get our news in your inbox" that the model doubts, and a small box marked "Sponsored".
func (s *selection) dropAdverts() {
	const shortLine = 12 * word
	// On other pages such a line may be the subject.
	isShopOrList := !s.isArticle() && max(s.Kinds[score.Product], s.Kinds[score.Collection], s.Kinds[score.Listing]) >
		max(s.Kinds[score.Service], s.Kinds[score.Forum], s.Kinds[score.Documentation])
	for i := int32(1); i < s.Len(); i++ {
		b := &s.Blocks[i]
		isPlain := b.Rank == 0 && b.Linked == 0
		isMark := isPlain && b.Size == word && (s.keep[i] || s.keep[i-1])
		isStray := isPlain && b.Size <= shortLine && isShopOrList
		isDoubted := s.keep[i] && (s.Chances[i] < oneIn2 || isStray) && i != s.Headline
		switch {
		case !isMark && !isDoubted, s.isTerm(b):
		case isMark && s.roles.Of(i).Any(role.Sponsored):
			s.set(s.advertAround(i), false)
		case isDoubted && s.roles.Of(i).Any(role.Advert):
			s.keep[i] = false
		}
	}
}

// isTerm reports whether a block names what is described beside it, as a setting called "logging" does.
func (s *selection) isTerm(b *block) bool {
	tag := s.Elements[s.Elements[b.Box].Top].Tag
	return b.Code > 0 || tag == atom.Td || tag == atom.Th || tag == atom.Dt
}

// advertAround returns the small box that a mark labels, or else the mark alone.
func (s *selection) advertAround(mark int32) span {
	const smallBox, littleProse = 8, 30 * word
	box := &s.Elements[s.Container(&s.Blocks[mark])]
	for box.Parent >= 0 && s.Elements[box.Up].Blocks.Len() <= smallBox {
		box = &s.Elements[box.Up]
	}
	if box.Blocks.Len() > smallBox || s.Prose(box.Blocks) >= littleProse || box.Blocks.Holds(s.Headline) {
		return segment.One(mark)
	}
	return box.Blocks
}
