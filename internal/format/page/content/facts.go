package content

import (
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

// headReach is how many blocks after the headline the content may begin.
const headReach = 40

func (s *selection) afterHeadline() span {
	return span{First: s.Headline + 1, End: min(s.Headline+headReach, s.Len())}
}

// keepHeadline keeps the page's title where it heads the content, and is not the site's name above a menu.
func (s *selection) keepHeadline() {
	b := &s.Blocks[s.Headline]
	isLikeTitle := b.LikeTitle >= segment.Levels/2
	isTitle := s.HasHeadline && (b.Rank == 1 && b.Linked == 0 || b.Rank > 0 && isLikeTitle)
	if isTitle && !s.keep[b.Original] && !isSiteFrame(s.Inside(b)) && (!s.isArticle() || s.keptSize(s.afterHeadline()) > 0) {
		s.keep[s.Headline] = true
	}
}

// keepKeyFacts keeps what a page sets out between its headline and its text: a job's salary and deadline,
// an event's date and address, a paper's PDF. An article's byline and date are in the result's own fields.
func (s *selection) keepKeyFacts() {
	const mostParagraphs = 2
	if !s.HasHeadline || !s.keep[s.Headline] {
		return
	}
	wanted := role.Paper | role.Updated
	if !s.isArticle() {
		wanted |= role.Price | role.Date | role.Contact | role.Rating
	}
	head, paragraphs := s.afterHeadline(), int32(0)
	for i := head.First; i < head.End && paragraphs < mostParagraphs; i++ {
		b := &s.Blocks[i]
		if s.keep[i] {
			paragraphs += count(b.Prose > 0)
			continue
		}
		if isRepeat := b.Numbers > 0 && s.keep[b.Original]; isRepeat || s.isApartFrom(s.Headline, i) {
			continue
		}
		isInTeaser := s.Elements[b.Owner].Card > s.Common(b, s.Headline) && !s.roles.Of(i).Any(role.Fact)
		s.keep[i] = s.roles.Of(i).Any(wanted) && !isInTeaser && b.InControls == 0 || s.isAmongFacts(i)
	}
}

// isAmongFacts reports whether block i is in a run of labelled facts. One alone may be "Tags: ferries".
func (s *selection) isAmongFacts(i int32) bool {
	const run = 3
	isFact := func(i int32) bool {
		return s.All().Holds(i) && s.Blocks[i].InControls == 0 && s.roles.Of(i).Any(role.Fact)
	}
	if !isFact(i) {
		return false
	}
	first, end := i, i+1
	for end-first < run && isFact(first-1) {
		first--
	}
	for end-first < run && isFact(end) {
		end++
	}
	return end-first == run
}

// keepFactsAmidContent keeps a block with a reader's role if most of what is around it is
// kept: the price in a plan's box, the address under a restaurant, a picture's caption.
func (s *selection) keepFactsAmidContent() {
	const furniture = segment.Landmarks | segment.NamedFurniture | segment.NamedByline | segment.NamedComment | segment.IsMenu
	const smallBox = 8 // blocks, such as a figure's
	sizeBefore := make([]int32, s.Len()+1)
	for i := range s.Len() {
		sizeBefore[i+1] = sizeBefore[i] + count(s.keep[i])*s.Blocks[i].Size
	}
	for i := range s.Len() {
		b := &s.Blocks[i]
		if isRepeat := s.keep[b.Original] && s.Blocks[b.Original].Group != b.Group; s.keep[i] || isRepeat || b.Teasers > 0 {
			continue
		}
		around := s.Container(b)
		blocks := s.Elements[around].Blocks
		for around != 0 && blocks.Len() <= smallBox && sizeBefore[blocks.End] == sizeBefore[blocks.First] {
			around = s.Elements[around].Up
			blocks = s.Elements[around].Blocks
		}
		isAmidContent := around != 0 && 2*(sizeBefore[blocks.End]-sizeBefore[blocks.First]) > s.Size(blocks)-b.Size
		if !isAmidContent || s.MarksBelow(around, b).Any(furniture) || s.roles.Of(i).Any(role.Button|role.Advert) {
			continue
		}
		s.keep[i] = s.roles.Of(i).Any(role.Caption|role.Contact) ||
			s.Chances[i] >= remote && (s.roles.Of(i).Any(role.Price|role.Stock|role.Rating) || s.isAmongFacts(i))
	}
}

// keepTables keeps a table of data, such as a comparison of plans, that stands within the content.
func (s *selection) keepTables() {
	const fewestCells = 6
	s.countKept()
	content := s.Elements[s.Best].Blocks
	for i := 1; i < len(s.Elements); i++ {
		e := &s.Elements[i]
		if e.Tag != atom.Table || e.Blocks.Len() < fewestCells || s.keptIn(e.Blocks) > 0 {
			continue
		}
		first, table := e.Blocks.First, s.Sum(e.Blocks)
		isData := 2*table.Linked <= table.Size && table.Fields == 0 && s.Mass(e.Blocks) >= remote*int64(table.Size)
		isWithin := content.Holds(first) && s.keptIn(span{End: first}) > 0 && !s.isApartFrom(content.First, first)
		if !isData || !isWithin {
			continue
		}
		if end, whole := s.isOneStructure(i); whole {
			s.set(e.Blocks, true)
			i = end - 1
		}
	}
}

// keepContact keeps the likeliest telephone number or address of a firm's page, wherever it stands.
func (s *selection) keepContact() {
	rival := max(s.Kinds[score.Forum], s.Kinds[score.Collection], s.Kinds[score.Listing], s.Kinds[score.Documentation])
	if s.Kinds[score.Service] < max(rival, s.Kinds[score.Article]-2*clearArticle) || s.declaresArticle() {
		return
	}
	best := int32(none)
	for i := range s.Len() {
		if s.Blocks[i].Numbers > 0 && (best == none || s.Chances[i] > s.Chances[best]) && s.roles.Of(i).Any(role.Contact) {
			best = i
		}
	}
	if best != none {
		s.keep[best] = true
	}
}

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
		isDoubted := s.keep[i] && (s.Chances[i] < even || isStray) && i != s.Headline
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
