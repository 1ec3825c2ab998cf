package discussion

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/meta"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// candidate is an entry that may fill a field of a post, with the merit that it has by itself.
type candidate struct {
	at    int
	merit float64
}

// leastMerit is what a candidate needs to be chosen at all.
const leastMerit = 0.08

// elect fills one field of like posts. One template made them, so a candidate gains by the merit that its shape has in
// the others: a short post's text is then told from its long signature. ownShare is the weight of its own merit.
// It returns the entry that each post gets, or 0.
func (x *index) elect(posts []*post, ownShare float64, candidates func(*post) []candidate) []int {
	type votes struct {
		sum, best float64
		post      *post
	}
	shapes, all := map[uint32]votes{}, make([][]candidate, len(posts))
	for i, p := range posts {
		if x.ctx.Err() != nil {
			break
		}
		all[i] = candidates(p)
		for _, c := range all[i] {
			v := shapes[x.entries[c.at].shape]
			if v.post != p {
				v.post, v.best = p, 0
			}
			if c.merit > v.best {
				v.sum, v.best = v.sum+c.merit-v.best, c.merit
			}
			shapes[x.entries[c.at].shape] = v
		}
	}
	chosen := make([]int, len(posts))
	for i := range posts {
		best := leastMerit
		for _, c := range all[i] {
			if merit := ownShare*c.merit + shapes[x.entries[c.at].shape].sum/float64(len(posts)); merit > best {
				chosen[i], best = c.at, merit
			}
		}
	}
	return chosen
}

// readFields finds the author, date and text of like posts.
func (x *index) readFields(posts []*post) {
	for i, at := range x.elect(posts, 0.5, x.dateCandidates) {
		if p := posts[i]; at > 0 {
			p.dateAt = at
			p.date, p.day = x.readDate(at)
		}
	}
	for i, at := range x.elect(posts, 1, x.authorCandidates) {
		if p := posts[i]; at > 0 {
			p.authorAt, p.author = at, cleanName(x.text(at, maxAuthor))
		}
	}
	for i, at := range x.elect(posts, 0.25, x.bodyCandidates) {
		posts[i].body = x.boxOf(posts[i], at)
	}
	x.readVotes(posts)
}

// boxOf returns the box of a post's text, if entry i is only its longest paragraph and the box holds nothing else of note.
func (x *index) boxOf(p *post, i int) int {
	for i > p.first && isFlow(x.entries[i].node) {
		parent := x.entries[i].parent
		holdsInner := slices.ContainsFunc(p.inner, func(inner *post) bool { return x.holds(parent, inner.first) })
		if parent < p.first || x.entries[parent].end > p.end || x.holds(parent, p.authorAt) || x.holds(parent, p.dateAt) || holdsInner {
			break
		}
		i = parent
	}
	return i
}

// inside returns the marks of entry i and of its ancestors within the post, short of the post itself.
func (x *index) inside(p *post, i int) (m marks) {
	const reach = 12
	for up := 0; i > p.first && up < reach; i, up = x.entries[i].parent, up+1 {
		m |= x.entries[i].own &^ namedUser
		if !x.holdsHead(p, i) {
			m |= x.entries[i].own
		}
	}
	return m
}

// holdsHead reports whether entry i has both the name and the date of a post. It is then no box of statistics, whatever its name.
func (x *index) holdsHead(p *post, i int) bool { return x.holds(i, p.authorAt) && x.holds(i, p.dateAt) }

// isLabelledOther reports whether the words just before a text, or its own, are such as "Joined" or "Last edited by".
func (x *index) isLabelledOther(p *post, at, reach int) bool {
	const lookBack = 8
	for i := at; i > p.first && i > at-lookBack && reach >= 0; i-- {
		if x.isText(i) {
			text := withoutRemark(x.text(i, 2*maxDate))
			isButton := i < at && x.entries[i].within.has(isLink|isButton) && !strings.HasPrefix(text, "edited")
			isLabel := !isButton && !x.entries[i].isAuthor
			if isLabel && labelsOtherDate(text) || i < at && mentions(text, "joined", "registered", "since") {
				return true
			}
			reach--
			if i < at && x.entries[i].isDate && x.entries[at].isDate {
				break
			}
		}
	}
	return false
}

// fading is how much of its merit a name keeps for each one before it.
const fading = 0.85

func (x *index) dateCandidates(p *post) (found []candidate) {
	for i := range p.entries() {
		e := &x.entries[i]
		if !e.isDate {
			continue
		}
		around, merit := x.inside(p, i), max(1-0.02*float64(len(found)), 0.5)
		if e.near.has(namedDate) {
			merit *= 1.5
		} else if x.isInRunningText(i) && !e.near.has(namedAuthor) {
			merit *= 0.3
		}
		if e.near.has(isPlaceLink) || hasClock(e.node.Data) {
			merit *= 1.5
		}
		if around.has(namedUser) {
			merit *= 0.6
		}
		if x.isLabelledOther(p, i, 1) || around.has(namedEdit) || around.has(namedSignature) && !e.near.has(namedDate) {
			merit = leastMerit / 100 // enough only where the other posts have their date
		}
		found = append(found, candidate{i, merit})
	}
	return found
}

// isInRunningText reports whether a text is in one of the paragraphs of some prose.
func (x *index) isInRunningText(i int) bool {
	for up := 0; up < nearby && i > 0; up, i = up+1, x.entries[i].parent {
		if e := &x.entries[i]; e.node.DataAtom == atom.P {
			return e.own == 0 && x.under(e.parent).prose >= minSentence
		}
	}
	return false
}

func (x *index) authorCandidates(p *post) (found []candidate) {
	const reach = 12 // texts, among which a name may stand that nothing points out
	merit, texts := 1.0, 0
	for i := range p.entries() {
		e := &x.entries[i]
		if !x.isText(i) {
			continue
		}
		texts++
		c := candidate{i, merit}
		switch {
		case !e.isAuthor:
			isNearDate := p.dateAt > 0 && max(i-p.dateAt, p.dateAt-i) < reach
			standsOut := e.near.has(isLink|isHeading|isStrong) && (texts <= reach || isNearDate)
			precedesDate := i < p.dateAt && x.between(i+1, p.dateAt).chars == 0
			if !standsOut && !precedesDate || e.isDate || e.near.has(namedControls|isButton|namedScore|namedRank) || e.within.has(isQuote) {
				continue
			}
			if name := cleanName(x.text(i, maxAuthor)); name == "" || x.namesPage(name) {
				continue
			}
			c.merit *= 0.2
		case e.within.has(isProfileLink) && e.near.has(namedAuthor):
			c.merit *= 1.5
		case e.within.has(isProfileLink):
			c.merit *= 1.2
		case e.near.has(namedAuthor) && e.near.has(isLink|isHeading|isStrong), x.entries[e.parent].own.has(namedAuthor):
		case e.near.has(isLink | isHeading | isStrong):
			c.merit *= 0.7
		default:
			c.merit *= 0.4
		}
		around := x.entries[e.parent].parent
		isMention := strings.HasPrefix(strings.TrimSpace(e.node.Data), "@") ||
			x.entries[around].node.DataAtom == atom.P && x.under(around).prose >= minSentence
		if isMention || x.isLabelledOther(p, i, 2) || x.inside(p, i).has(namedEdit|namedSignature) {
			c.merit *= 0.1
		} else if c.merit >= merit {
			merit = max(merit*fading, 0.1)
		}
		found, merit = append(found, c), merit*0.99
	}
	return found
}

// bodyCandidates weighs by their prose the entries that hold neither the post's name, nor its date, nor another post.
func (x *index) bodyCandidates(p *post) (found []candidate) {
	inner := p.inner
	for i := range p.entries() {
		e := &x.entries[i]
		for len(inner) > 0 && inner[0].first < i {
			inner = inner[1:]
		}
		holdsPost := e.end > p.end || len(inner) > 0 && x.holds(i, inner[0].first)
		if holdsPost || x.holds(i, p.authorAt) || x.holds(i, p.dateAt) || x.entries[e.parent].within.has(isQuote|isCode) {
			continue
		}
		t := x.under(i)
		isScore := (e.own | x.entries[e.parent].own).has(namedScore) && t.chars < minSentence
		if t.chars == 0 && !e.own.has(namedBody) || e.near.has(isHeading) || isScore {
			continue
		}
		merit := math.Sqrt(float64(t.prose) + float64(t.chars)/16 + 1)
		if e.own.has(namedBody) {
			merit *= 1.5
		} else if e.own.has(namedPost | namedComment) {
			merit *= 1.2
		}
		if t.furniture+t.dates > 0 {
			merit *= 0.85
		}
		if around := x.inside(p, i); around.has(namedSignature | namedHidden) {
			merit *= 0.1
		} else if around.has(furniture | isLink) {
			merit *= 0.5
		}
		// Of two with the same text, the inner one has less around it.
		found = append(found, candidate{i, merit * (1 + float64(min(i-p.first, 1000))*1e-6)})
	}
	return found
}

// readDate returns a post's date as the page shows it, and as YYYY-MM-DD if that is known. What is
// shown gives way to the exact day if it lacks one, as "3 days ago" does.
func (x *index) readDate(at int) (shown, day string) {
	shown = x.text(at, 2*maxDate)
	// The day and the hour may be in elements of their own.
	for up, i := 0, x.entries[at].parent; up < nearby && i > 0; up, i = up+1, x.entries[i].parent {
		t := x.under(i)
		if t.chars > maxDate/2 || t.authors > 0 || t.prose > 3 {
			break
		}
		if wider := x.text(i, maxDate); t.dates == 2 && meta.FindDate(shown) == "" && !isAge(shown) && !labelsOtherDate(wider) {
			shown = wider
			break
		}
	}
	shown = cleanDate(shown)
	day = meta.FindDate(shown)
	if day != "" {
		return shown, day
	}
	for up, i := 0, at; up <= nearby && day == ""; up, i = up+1, x.entries[i].parent {
		n := x.entries[i].node
		day = cmp.Or(meta.FindDate(tree.Attr(n, "datetime")), meta.FindDate(tree.Attr(n, "title")))
	}
	return cmp.Or(day, shown), day
}
