package discussion

import "strings"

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

// The weights of a candidate's own merit, where that of its shape in all the posts has 1.
// A text's is lowest, since its merit grows with its length. The merits are in author.go, date.go and body.go.
const authorOwnShare, dateOwnShare, bodyOwnShare = 1, 0.5, 0.25

// readFields finds the author, date and text of like posts.
func (x *index) readFields(posts []*post) {
	for i, at := range x.elect(posts, dateOwnShare, x.dateCandidates) {
		if p := posts[i]; at > 0 {
			p.dateAt = at
			p.date, p.day = x.readDate(at)
		}
	}
	for i, at := range x.elect(posts, authorOwnShare, x.authorCandidates) {
		if p := posts[i]; at > 0 {
			p.authorAt, p.author = at, cleanName(x.text(at, maxAuthor))
		}
	}
	for i, at := range x.elect(posts, bodyOwnShare, x.bodyCandidates) {
		posts[i].body = x.boxOf(posts[i], at)
	}
	x.readVotes(posts)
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

func (x *index) holdsNameOrDate(p *post, i int) bool {
	return x.holds(i, p.authorAt) || x.holds(i, p.dateAt)
}

// holdsHead reports whether entry i has both the name and the date of a post. It is then no box of statistics, whatever its name.
func (x *index) holdsHead(p *post, i int) bool { return x.holds(i, p.authorAt) && x.holds(i, p.dateAt) }

// isLabelledOther reports whether a text, or one of so many just before it, is such as "Joined" or "Last edited by".
func (x *index) isLabelledOther(p *post, at, textsBefore int) bool {
	const lookBack = 8 // entries
	for i := at; i > max(p.first, at-lookBack) && textsBefore >= 0; i-- {
		if !x.isText(i) {
			continue
		}
		e, isBefore := &x.entries[i], i < at
		text := withoutRemark(x.text(i, 2*maxDate))
		isButton := isBefore && e.within.has(isLink|isButton) && !strings.HasPrefix(text, "edited") // <a>Edit</a>
		if !isButton && !e.isAuthor && labelsOtherDate(text) {
			return true
		}
		if isBefore && mentions(text, "joined", "registered", "since") { // even in a link, or where a name may stand
			return true
		}
		if isBefore && e.isDate && x.entries[at].isDate { // In "Joined | 2019 | 3 May", the label is the other date's.
			break
		}
		textsBefore--
	}
	return false
}
