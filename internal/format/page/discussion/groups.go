package discussion

import (
	"math"
	"sort"

	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// span is a record: the entries from first up to end. It is one element, or a run of siblings
// where a post's header and its text are, say, two rows of a table.
type span struct{ first, end int }

func (s span) holds(i int) bool { return s.first <= i && i < s.end }

// group is a set of like records in page order, which may hold one another.
type group struct {
	spans []span
	// own is what each record holds apart from the records within it.
	own   []tally
	score float64
}

// maxClasses is how many of an element's classes each put it in a group.
const maxClasses = 6

// likeElements groups the elements that hold a name or a date by each thing that they may have in common.
func (x *index) likeElements() (groups [][]int) {
	places := map[uint32]int{}
	for i := 1; i < len(x.entries); i++ {
		e := &x.entries[i]
		if t := x.under(i); t.authors+t.dates == 0 || x.isEvent(i) {
			i = e.end - 1
			continue
		}
		if x.isText(i) || !tree.IsBlock(e.node.DataAtom) && e.node.DataAtom != 0 {
			continue
		}
		join := func(key uint32) {
			place, known := places[key]
			if !known {
				place, places[key], groups = len(groups), len(groups), append(groups, nil)
			}
			if members := groups[place]; len(members) == 0 || members[len(members)-1] != i {
				groups[place] = append(members, i)
			}
		}
		tag, classes := hash(0, e.node.Data), 0
		join(hash(x.entries[e.parent].shape, e.node.Data))
		join(hash(uint32(2*e.parent)+uint32(min(x.under(i).authors, 1)), e.node.Data)) // siblings with a name, or without
		for class := range tree.Words(tree.Attr(e.node, "class")) {
			classes++
			if classes <= maxClasses {
				join(hash(tag, class))
			}
		}
		if id := tree.Attr(e.node, "id"); ascii.HasDigit(id) {
			join(hash(tag+1, id))
		}
		if e.node.DataAtom == 0 {
			join(tag)
		}
	}
	return groups
}

// measure makes a group of the spans. sum says what a span holds.
func (x *index) measure(spans []span, sum func(span) tally) group {
	g := group{spans: spans, own: make([]tally, len(spans))}
	for i, outer := range enclosing(spans) {
		whole := sum(spans[i])
		g.own[i] = whole
		if outer >= 0 {
			g.own[outer] = g.own[outer].plus(whole, -1)
		}
	}
	var likeness float64
	for i, own := range g.own {
		like := x.likeness(spans[i], own)
		// The root makes many posts outweigh the few boxes that hold the same text.
		g.score += like * math.Sqrt(float64(min(max(own.prose, 0), longPost)))
		likeness += like
	}
	g.score *= likeness / float64(len(spans)) * x.uniformity(spans)
	return g
}

// uniformity is the share of spans that are built like the one before. A class such as "row" joins unlike things.
func (x *index) uniformity(spans []span) float64 {
	alike := 1
	for i, s := range spans[1:] {
		if x.entries[s.first].shape == x.entries[spans[i].first].shape {
			alike++
		}
	}
	return float64(alike) / float64(len(spans))
}

// longPost is the length of prose past which a record is no more like a post.
const longPost = 1500

// enclosing returns for each span the place of the closest one that holds it, or -1.
func enclosing(spans []span) []int {
	outers := make([]int, len(spans))
	for i, s := range spans {
		outer := i - 1
		for outer >= 0 && !spans[outer].holds(s.first) {
			outer = outers[outer]
		}
		outers[i] = outer
	}
	return outers
}

// likeness says from 0 to 1 how much a record is like a post.
func (x *index) likeness(s span, own tally) float64 {
	e := &x.entries[s.first]
	isNamed, like := e.own.has(namedPost|namedComment), 0.0
	switch {
	case own.prose <= 0, e.near.has(namedOther), own.headlines > 0 && (own.profiles == 0 || own.prose < longPost/3):
		return 0
	case own.authors > 0 && own.dates > 0:
		like = 1
	case own.dates > 0 && own.replies > 0:
		like = 0.8
	case own.profiles > 0, isNamed && own.authors+own.dates > 0:
		like = 0.5
	case own.dates > 0:
		like = 0.3
	}
	if !isNamed {
		like *= 0.8
	}
	if e.within.has(isAside) {
		like *= 0.4
	}
	return like
}

func (x *index) spansOf(members []int) []span {
	spans := make([]span, len(members))
	for i, m := range members {
		spans[i] = span{m, x.entries[m].end}
	}
	return spans
}

func (x *index) sum(s span) tally { return x.between(s.first, s.end) }

// maxRun is the most siblings that the last record of a run takes in.
const maxRun = 8

// runsOf extends each member over the siblings up to the next, or returns nil if those say less than the members do.
func (x *index) runsOf(members []int) []span {
	var inside, following int32
	longest := 0
	for i, m := range members[:len(members)-1] {
		e, next := &x.entries[m], members[i+1]
		if x.entries[next].parent != e.parent {
			return nil
		}
		if gap := x.between(e.end, next); gap.prose > x.under(m).prose && gap.dates <= x.under(m).dates+1 {
			following++
		} else {
			inside++
		}
		if i == len(members)-2 {
			for s := m; s < next && longest < maxRun; s = x.entries[s].end {
				longest++
			}
		}
	}
	if following <= inside {
		return nil
	}
	runs := x.spansOf(members)
	for i := range runs[:len(runs)-1] {
		runs[i].end = runs[i+1].first
	}
	last := &runs[len(runs)-1]
	for ; longest > 1 && x.holds(x.entries[last.first].parent, last.end); longest-- {
		last.end = x.entries[last.end].end
	}
	return runs
}

// bestGroup returns the group that is most like a page's posts. Of equals it is the outermost, which comes first.
func (x *index) bestGroup(candidates [][]int) (best group) {
	for _, members := range candidates {
		if len(members) < 2 || x.ctx.Err() != nil {
			continue
		}
		if g := x.measure(x.recordsOf(members), x.sum); g.score > best.score && x.areRecords(g) {
			best = g
		}
	}
	return best
}

// areRecords reports whether at least two members are like posts, with their names or dates built alike, and
// something says that they are more than dated paragraphs.
func (x *index) areRecords(g group) bool {
	var like, named, signed, alike int
	var last [2]uint32
	var prose int32
	for i, own := range g.own {
		if x.likeness(g.spans[i], own) > 0 {
			like, prose = like+1, prose+own.prose
			shapes := [2]uint32{x.firstShape(g.spans[i], authorsIn), x.firstShape(g.spans[i], datesIn)}
			alike += count(shapes[0] != 0 && shapes[0] == last[0] || shapes[1] != 0 && shapes[1] == last[1])
			last = shapes
			e := &x.entries[g.spans[i].first]
			isNamed := own.replies > 0 || e.own.has(namedPost) || e.near.has(namedComment)
			named += count(e.own.has(namedPost | namedComment))
			signed += count(isNamed || e.node.DataAtom != atom.P && own.dates > 0 && (own.authors > 0 || x.isDeclared))
		}
	}
	uniformity := x.uniformity(g.spans)
	class := func(i int) string { return tree.Attr(x.entries[g.spans[i].first].node, "class") }
	isLayout := g.spans[0].holds(g.spans[1].first) && class(0) != class(1) // "ui container" around "ui timeline"
	isMixed := uniformity < 1 && len(g.spans) < manyPosts || uniformity <= 0.6
	areBylines := prose < minSentence/2*int32(like)
	isChance := (isLayout || isMixed || areBylines) && 2*named <= len(g.spans)
	return !isChance && like >= 2 && 2*signed > like && 2*alike >= like-1
}

func authorsIn(t tally) int32 { return t.authors }
func datesIn(t tally) int32   { return t.dates }

// firstShape returns the shape of the first entry in a span that counts, or 0.
func (x *index) firstShape(s span, count func(tally) int32) uint32 {
	i := s.first + sort.Search(s.end-s.first, func(n int) bool { return count(x.before[s.first+n+1]) > count(x.before[s.first]) })
	if i == s.end {
		return 0
	}
	return x.entries[i].shape
}

// recordsOf returns the members as runs if their text follows them, and else as they are.
func (x *index) recordsOf(members []int) []span {
	if runs := x.runsOf(members); runs != nil {
		return runs
	}
	return x.spansOf(members)
}
