package discussion

import (
	"golang.org/x/net/html/atom"
)

// maxTitle is the most characters in a thread's title.
const maxTitle = 300

// The most characters of a first post that stand above its title: in any box that they share, and in one such as <div class=post>.
const maxByline, maxBylineInPost = 250, 1000

// findTitle returns the element before end that shows the page's title, or 0.
func (x *index) findTitle(end int) (title int) {
	const forPageTitle, forH1, forOtherHeading = 3, 2, 1 // points; a lesser heading gets its one only if it has the title
	best := 0
	for i := 1; i < end; i++ {
		e := &x.entries[i]
		if !e.own.has(isHeading | namedTitle | isStrong) {
			continue
		}
		text, rank := x.text(i, maxTitle), 0
		if text == "" {
			continue
		}
		if x.namesPage(text) {
			rank += forPageTitle
		}
		if e.node.DataAtom == atom.H1 {
			rank += forH1
		} else if rank > 0 && e.own.has(isHeading) {
			rank += forOtherHeading
		}
		if rank > best {
			title, best = i, rank
		}
		if e.own.has(isHeading) {
			i = e.end - 1
		}
	}
	return title
}

// findOpening returns the question, link or issue that the posts from next on reply to, if it is built otherwise than they are.
func (x *index) findOpening(title, next int) *post {
	if title == 0 || title >= next {
		return nil
	}
	// Its name and date may stand just above the title, in an element that they share.
	start := title
	for a := x.entries[title].parent; a > 0 && !x.holds(a, next); a = x.entries[a].parent {
		above := x.between(a, title).chars
		if above <= maxByline || x.entries[a].own.has(namedPost) && above <= maxBylineInPost {
			start = a
		}
	}
	p := &post{span: span{start, next}, inner: []*post{{span: span{title, x.entries[title].end}}}}
	// It stops short of the wrappers that open just before the replies.
	for a := x.entries[min(next, len(x.entries)-1)].parent; a > start && next < len(x.entries); a = x.entries[a].parent {
		if x.between(a, next).chars == 0 {
			p.end = a
		}
	}
	if x.sum(p.span).authors == 0 {
		return nil
	}
	x.readFields([]*post{p})
	if p.body > 0 && x.under(p.body).prose < minSentence/2 && !x.entries[p.body].own.has(namedBody) {
		p.body = 0
	}
	// It ends with the element that holds its last field, and leaves what follows to be judged by itself.
	first, last := min(p.authorAt, title), max(p.authorAt, p.dateAt, p.body, title)
	if p.body > 0 {
		first = min(p.body, max(p.authorAt, p.dateAt))
	}
	for !x.holds(last, first) && x.entries[x.entries[last].parent].end <= p.end {
		last = x.entries[last].parent
	}
	p.end = min(p.end, x.entries[last].end)
	return p
}
