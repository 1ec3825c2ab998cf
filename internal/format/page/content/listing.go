package content

import (
	"github.com/safefetch/safefetch/internal/format/page/content/role"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
)

const shortestTitle = 3 * word

// completeListing keeps all of a listing's entries if a third of them are kept. The model
// favours the top of a page, and an agent would take a part for the whole.
func (s *selection) completeListing() {
	const fewest = 5
	kept := make([]int32, len(s.Groups))
	for i := range s.Blocks {
		kept[s.Blocks[i].Group] += howMany(s.keep[i])
	}
	for i := range s.Len() {
		b := &s.Blocks[i]
		g := &s.Groups[b.Group]
		areTitles := g.Blocks >= fewest && 3*g.Linked > g.Size && g.Size >= shortestTitle*g.Blocks
		if areTitles && 3*kept[b.Group] >= g.Blocks && !s.keep[b.Original] && !s.Inside(b).Any(segment.IsMenu) {
			s.keep[i] = true
		}
	}
}

// keepIndex keeps the linked headings of a page that is an index of others, if they
// are many. On any other page they would be teasers, as the model takes them to be.
func (s *selection) keepIndex() {
	const many = 8
	const apart = segment.Landmarks | segment.NamedNav | segment.NamedSide | segment.NamedFooter | segment.NamedRelated
	if !s.isIndex() {
		return
	}
	var titles []int32
	for i := s.Headline + 1; i < s.Len(); i++ {
		b := &s.Blocks[i]
		if b.Rank > 0 && b.Linked == b.Size && b.Size >= shortestTitle && !s.MarksBelow(s.Common(b, s.Headline), b).Any(apart) {
			titles = append(titles, i)
		}
	}
	for _, i := range titles {
		s.keep[i] = s.keep[i] || len(titles) >= many && !s.keep[s.Blocks[i].Original]
	}
}

// dropFilters leaves out the filters and sorting controls beside a listing, which the model keeps when it is unsure of the page.
func (s *selection) dropFilters() {
	third := s.Expected(s.All()) / 3
	for i := range s.Len() {
		b := &s.Blocks[i]
		isDoubtedLabel := s.Chances[i] < oneIn3 && b.Linked == 0 && b.Prose == 0 // "Colour", "Sort by"
		if !s.keep[i] || !isDoubtedLabel || !s.Inside(b).Any(segment.NamedNav) {
			continue
		}
		// A wrapper around the results may be called "has-filters" too.
		for e := &s.Elements[b.Owner]; e.Parent >= 0 && s.keep[i] && s.Expected(e.Blocks) < third; e = &s.Elements[e.Parent] {
			s.keep[i] = !e.Own.Any(segment.NamedNav)
		}
	}
}

// keepExtent keeps the number of results, and the page numbers beside a listing or a thread. They say how much more there is.
func (s *selection) keepExtent() {
	const beside = 4 // blocks
	head := s.afterHeadline()
	if !s.isIndex() {
		head.End = min(head.End, s.Headline+beside)
	}
	for i := s.Headline; i < head.End; i++ {
		if b := &s.Blocks[i]; b.Numbers > 0 && s.roles.Of(i).Any(role.Total) && !s.Inside(b).Any(segment.IsNav) {
			s.keep[i] = true
			break
		}
	}
	s.countKept()
	for i := s.Len() - 1; i > s.Headline; i-- {
		b, around := &s.Blocks[i], span{First: max(i-beside, 0), End: min(i+beside, s.Len())}
		if b.Numbers > word && b.Linked > 0 && s.keptIn(around) > 0 && s.roles.Of(i).Any(role.Pager) {
			s.keep[i] = true
			return
		}
	}
}
