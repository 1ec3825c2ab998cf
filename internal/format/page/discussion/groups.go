package discussion

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"golang.org/x/net/html/atom"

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
			if classes++; classes <= maxClasses {
				join(hash(tag, class))
			}
		}
		if id := tree.Attr(e.node, "id"); strings.ContainsFunc(id, isDigit) {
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
		if g.own[i] = whole; outer >= 0 {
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
			for s := m; s < next; s = x.entries[s].end {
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
		spans := x.runsOf(members)
		if spans == nil {
			spans = x.spansOf(members)
		}
		if g := x.measure(spans, x.sum); g.score > best.score && x.areRecords(g) {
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
	for i, own := range g.own {
		if x.likeness(g.spans[i], own) > 0 {
			like++
			shapes := [2]uint32{
				x.firstShape(g.spans[i], func(t tally) int32 { return t.authors }), x.firstShape(g.spans[i], func(t tally) int32 { return t.dates }),
			}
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
	isChance := (isLayout || uniformity < 1 && (len(g.spans) < manyPosts || uniformity <= 0.6)) && 2*named <= len(g.spans)
	return !isChance && like >= 2 && 2*signed > like && 2*alike >= like-1
}

// firstShape returns the shape of the first entry in a span that counts, or 0.
func (x *index) firstShape(s span, count func(tally) int32) uint32 {
	i := s.first + sort.Search(s.end-s.first, func(n int) bool { return count(x.before[s.first+n+1]) > count(x.before[s.first]) })
	if i == s.end {
		return 0
	}
	return x.entries[i].shape
}

// widened takes each record's parent in its place while the parents are distinct and add little text. A reply often stands
// beside the element of the post that it answers, in a parent that they share.
func (x *index) widened(g group) group {
	const slack = 40 // characters of prose, for buttons and labels
	for {
		parents := make([]int, len(g.spans))
		for i, s := range g.spans {
			parents[i] = x.entries[s.first].parent
			isDistinct := i == 0 || parents[i] > g.spans[i-1].first
			if !isDistinct || s.end != x.entries[s.first].end || parents[i] == 0 {
				return g
			}
		}
		wider := x.measure(x.spansOf(parents), x.sum)
		for i, own := range wider.own {
			if own.prose > g.own[i].prose+slack {
				return g
			}
		}
		g = wider
	}
}

// maxKinds is how many kinds of post a page may have, such as answers and the comments on them.
const maxKinds = 3

// findGroups returns the groups of the page's posts, the surest first.
func (x *index) findGroups() []group {
	candidates := x.likeElements()
	first := x.bestGroup(candidates)
	if first.spans == nil {
		return x.lonePost()
	}
	groups := []group{x.widened(first)}
	for len(groups) < maxKinds {
		next := x.otherKind(candidates, groups)
		if next.spans == nil {
			break
		}
		groups = append(groups, next)
	}
	return groups
}

// lonePost finds the only post of a thread that nobody has answered: the innermost element that is named as one and has all its parts.
func (x *index) lonePost() []group {
	lone := 0
	for i := 1; i < x.entries[lone].end; i++ {
		t := x.under(i)
		if t.authors == 0 || t.dates == 0 || t.bodies == 0 {
			i = x.entries[i].end - 1
		} else if e := &x.entries[i]; e.own.has(namedPost|namedComment) && !e.near.has(namedOther) {
			lone = i
		}
	}
	if lone == 0 {
		return nil
	}
	return []group{x.measure(x.spansOf([]int{lone}), x.sum)}
}

// otherKind finds posts of another build that hold the known ones, as answers do their comments, or that stand within them.
func (x *index) otherKind(candidates [][]int, groups []group) (best group) {
	var known []span
	for _, g := range groups {
		known = append(known, g.spans...)
	}
	slices.SortFunc(known, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	// owner[i] is the known record that entry i is directly in, and free sums what is in none.
	owner, free := make([]int, len(x.entries)), make([]tally, len(x.before))
	for i, open, next, outers := 0, -1, 0, enclosing(known); i < len(x.entries); i++ {
		for open >= 0 && !known[open].holds(i) {
			open = outers[open]
		}
		for ; next < len(known) && known[next].first == i; next++ {
			open = next
		}
		if owner[i], free[i+1] = open, free[i]; open < 0 {
			free[i+1] = free[i].plus(x.between(i, i+1), 1)
		}
	}
	sum := func(s span) tally {
		if owner[s.first] >= 0 {
			return x.sum(s)
		}
		return free[s.end].plus(free[s.first], -1)
	}
	for _, members := range candidates {
		var spans []span
		holdsKnown := false
		for _, s := range x.spansOf(members) {
			t, m := sum(s), x.entries[s.first].own
			if t.authors == 0 || t.dates == 0 || !m.has(namedPost|namedComment) {
				continue
			}
			if o := owner[s.first]; o < 0 {
				spans, holdsKnown = append(spans, s), holdsKnown || t != x.sum(s)
			} else if above := x.between(known[o].first, s.first); m.has(namedComment) && above.authors > 0 && above.dates > 0 && above.prose > 0 &&
				x.sum(s).authors <= 2 {
				spans, holdsKnown = append(spans, s), true
			}
		}
		if !holdsKnown || 2*len(spans) <= len(members) || owner[spans[0].first] < 0 && len(spans) < 2 || x.ctx.Err() != nil {
			continue
		}
		if g := x.measure(spans, sum); g.score > best.score {
			best = g
		}
	}
	return best
}
