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
		if x.isText(i) || isInline(e.node) {
			continue
		}
		join := func(key uint32) {
			place, known := places[key]
			if !known {
				place = len(groups)
				places[key] = place
				groups = append(groups, nil)
			}
			if members := groups[place]; len(members) == 0 || members[len(members)-1] != i {
				groups[place] = append(members, i)
			}
		}
		tag, classes := hash(0, e.node.Data), 0
		join(hash(x.entries[e.parent].shape, e.node.Data))                             // one tag in like parents
		join(hash(uint32(2*e.parent)+uint32(min(x.under(i).authors, 1)), e.node.Data)) // siblings with a name, or without
		for class := range tree.Words(tree.Attr(e.node, "class")) {
			classes++
			if classes <= maxClasses {
				join(hash(tag, class))
			}
		}
		if id := tree.Attr(e.node, "id"); ascii.HasDigit(id) {
			join(hash(tag+1, id)) // "post17" and "post18"
		}
		if e.node.DataAtom == 0 {
			join(tag) // a custom element, such as <forum-post>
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

// How much a record is like a post, by the first of these that it has.
const (
	likeWithNameAndDate  = 1
	likeWithDateAndReply = 0.8 // a guest's post: "3 May" and a "Reply" button
	likeWithOneSureSign  = 0.5 // a link to a profile, or a name or a date in <div class=post>
	likeWithDate         = 0.3

	// These are factors.
	likeIfUnnamed = 0.8 // It has no class such as "post" or "comment".
	likeIfAside   = 0.4 // "Latest posts" in a sidebar
)

// likeness says from 0 to 1 how much a record is like a post.
func (x *index) likeness(s span, own tally) (like float64) {
	e := &x.entries[s.first]
	isNamed := e.own.has(namedPost | namedComment)
	// A teaser links to its story under a headline. So may a member's post, if it says much besides.
	isTeaser := own.headlines > 0 && (own.profiles == 0 || own.prose < longPost/3)
	switch {
	case own.prose <= 0, e.near.has(namedOther), isTeaser:
		return 0
	case own.authors > 0 && own.dates > 0:
		like = likeWithNameAndDate
	case own.dates > 0 && own.replies > 0:
		like = likeWithDateAndReply
	case own.profiles > 0, isNamed && own.authors+own.dates > 0:
		like = likeWithOneSureSign
	case own.dates > 0:
		like = likeWithDate
	}
	if !isNamed {
		like *= likeIfUnnamed
	}
	if e.within.has(isAside) {
		like *= likeIfAside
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

// runsOf extends each member over the siblings up to the next, as from <dt>ada, 3 May</dt> over <dd>text</dd>.
// It returns nil if those say less than the members do.
func (x *index) runsOf(members []int) []span {
	var inside, following int32 // members with their text in them, and with it after them
	lastRun := 0                // siblings in the last whole run, of which the final member takes as many
	for i, m := range members[:len(members)-1] {
		e, next := &x.entries[m], members[i+1]
		if x.entries[next].parent != e.parent {
			return nil
		}
		gap, member := x.between(e.end, next), x.under(m)
		holdsOtherPosts := gap.dates > member.dates+1 // One more may be "Edited 4 May".
		if gap.prose > member.prose && !holdsOtherPosts {
			following++
		} else {
			inside++
		}
		if i == len(members)-2 {
			for s := m; s < next && lastRun < maxRun; s = x.entries[s].end {
				lastRun++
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
	for ; lastRun > 1 && x.holds(x.entries[last.first].parent, last.end); lastRun-- {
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
	var postLike, named, signed, builtAlike int
	var lastAuthor, lastDate uint32
	var prose int32
	for i, own := range g.own {
		s := g.spans[i]
		if x.likeness(s, own) == 0 {
			continue
		}
		postLike++
		prose += own.prose
		author, date := x.firstShape(s, authorsIn), x.firstShape(s, datesIn)
		builtAlike += oneIf(isSameShape(author, lastAuthor) || isSameShape(date, lastDate))
		lastAuthor, lastDate = author, date
		named += oneIf(x.entries[s.first].own.has(namedPost | namedComment))
		signed += oneIf(x.isSigned(s, own))
	}
	areMostNamed := 2*named > len(g.spans)
	areBylines := prose < minSentence/2*int32(postLike) // "ada, 3 May" and hardly a word more
	if !areMostNamed && (areBylines || x.areAlikeByChance(g.spans)) {
		return false
	}
	return postLike >= 2 && 2*signed > postLike && 2*builtAlike >= postLike-1
}

func isSameShape(a, b uint32) bool { return a != 0 && a == b }

// isSigned reports whether a record is more than a dated paragraph, such as <p>3 May: the gates were painted.</p>.
func (x *index) isSigned(s span, own tally) bool {
	e := &x.entries[s.first]
	if own.replies > 0 || e.own.has(namedPost) || e.near.has(namedComment) {
		return true
	}
	return e.node.DataAtom != atom.P && own.dates > 0 && (own.authors > 0 || x.isDeclared)
}

// areAlikeByChance reports whether the spans only share a class of the layout, as "ui container" around "ui timeline" does.
func (x *index) areAlikeByChance(spans []span) bool {
	const mixedUpTo = 0.6 // Many posts may be of several builds, but a few must be of one.
	class := func(i int) string { return tree.Attr(x.entries[spans[i].first].node, "class") }
	isLayout := spans[0].holds(spans[1].first) && class(0) != class(1)
	uniformity := x.uniformity(spans)
	return isLayout || uniformity <= mixedUpTo || uniformity < 1 && len(spans) < manyPosts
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
