package discussion

import (
	"cmp"
	"slices"
)

// maxKinds is how many kinds of post a page may have, such as answers and the comments on them.
const maxKinds = 3

// findGroups returns the groups of the page's posts, the surest first.
func (x *index) findGroups() []group {
	candidates := x.likeElements()
	first := x.bestGroup(candidates)
	if first.spans == nil {
		return x.lonePost()
	}
	groups := []group{x.widened(x.completed(first))}
	for len(groups) < maxKinds {
		next := x.otherKind(candidates, groups)
		if next.spans == nil {
			break
		}
		groups = append(groups, next)
	}
	return groups
}

// completed adds the siblings that are built as the members are. The best group may lack the posts of guests, or of one rank of user.
func (x *index) completed(g group) group {
	type build struct {
		parent      int
		shape, date uint32
	}
	buildOf := func(i int) build {
		e := &x.entries[i]
		return build{e.parent, e.shape, x.firstShape(span{i, e.end}, datesIn)}
	}
	builds, parents := map[build]bool{}, map[int]bool{}
	for _, s := range g.spans {
		builds[buildOf(s.first)] = true
		parents[x.entries[s.first].parent] = true
	}
	var members []int
	for i, rest := 1, g.spans; i < len(x.entries); i++ {
		if len(rest) > 0 && rest[0].first == i {
			members, rest = append(members, i), rest[1:]
		} else if x.under(i).dates > 0 && parents[x.entries[i].parent] && builds[buildOf(i)] && !x.isEvent(i) {
			members = append(members, i)
		}
	}
	return x.measure(x.recordsOf(members), x.sum)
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

// knownPosts are the records that have been found, laid over the entries.
type knownPosts struct {
	spans []span
	// owner[i] is the place in spans of the record that entry i is directly in, or -1.
	owner []int
	// free[i] sums what precedes entry i and is in no record.
	free []tally
}

func (x *index) knownPostsOf(groups []group) knownPosts {
	k := knownPosts{owner: make([]int, len(x.entries)), free: make([]tally, len(x.before))}
	for _, g := range groups {
		k.spans = append(k.spans, g.spans...)
	}
	slices.SortFunc(k.spans, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	outers := enclosing(k.spans)
	open, next := -1, 0
	for i := range x.entries {
		for open >= 0 && !k.spans[open].holds(i) {
			open = outers[open]
		}
		for ; next < len(k.spans) && k.spans[next].first == i; next++ {
			open = next
		}
		k.owner[i], k.free[i+1] = open, k.free[i]
		if open < 0 {
			k.free[i+1] = k.free[i].plus(x.between(i, i+1), 1)
		}
	}
	return k
}

// otherKind finds posts of another build that hold the known ones, as answers do their comments, or that stand within them.
func (x *index) otherKind(candidates [][]int, groups []group) (best group) {
	const mostNamesInComment = 2 // its author, and whom it answers
	known := x.knownPostsOf(groups)
	ownSum := func(s span) tally {
		if known.owner[s.first] >= 0 {
			return x.sum(s)
		}
		return known.free[s.end].plus(known.free[s.first], -1)
	}
	for _, members := range candidates {
		var spans []span
		nestsWithKnown := false
		for _, s := range x.spansOf(members) {
			own, named := ownSum(s), x.entries[s.first].own
			if own.authors == 0 || own.dates == 0 || !named.has(namedPost|namedComment) {
				continue
			}
			owner := known.owner[s.first]
			isComment := named.has(namedComment) && own.authors <= mostNamesInComment
			switch {
			case owner < 0:
				spans = append(spans, s)
				nestsWithKnown = nestsWithKnown || own != x.sum(s)
			case isComment && x.between(known.spans[owner].first, s.first).isWholePost(): // It is not that post's own header.
				spans = append(spans, s)
				nestsWithKnown = true
			}
		}
		areMostPosts := 2*len(spans) > len(members)
		isLoneWrapper := len(spans) == 1 && known.owner[spans[0].first] < 0 // <article class=post> around its comments
		if !nestsWithKnown || !areMostPosts || isLoneWrapper || x.ctx.Err() != nil {
			continue
		}
		if g := x.measure(spans, ownSum); g.score > best.score {
			best = g
		}
	}
	return best
}
