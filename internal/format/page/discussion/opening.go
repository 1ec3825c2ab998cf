package discussion

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// maxTitle is the most characters in a thread's title.
const maxTitle = 300

// maxByline is the most characters of a first post that stand above its title.
const maxByline = 250

// findTitle returns the element before end that shows the page's title, or 0.
func (x *index) findTitle(end int) (title int) {
	best := 0
	for i := 1; i < end; i++ {
		e := &x.entries[i]
		if !e.own.has(isHeading | namedTitle) {
			continue
		}
		text, rank := x.text(i, maxTitle), 0
		if text == "" {
			continue
		}
		if x.namesPage(text) {
			rank += 3
		}
		if e.node.DataAtom == atom.H1 {
			rank += 2
		} else if rank > 0 && e.own.has(isHeading) {
			rank++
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
		if x.between(a, title).chars <= maxByline {
			start = a
		}
	}
	p := &post{span: span{start, next}, inner: []*post{{span: span{title, x.entries[title].end}}}}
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

// maxLabels is how many of a thread's labels are named.
const maxLabels = 12

// findLabels returns the state and the labels of a thread, which stand between its title and end, or anywhere if they are an issue's.
func (x *index) findLabels(title, end int, posts []*post) (state string, labels []string) {
	const stateReach = 200 // characters from the title
	for i := title; i < len(x.entries) && len(labels) < maxLabels; i++ {
		for len(posts) > 0 && (posts[0].body == 0 || posts[0].body < i) {
			posts = posts[1:]
		}
		e := &x.entries[i]
		if len(posts) > 0 && posts[0].body == i {
			i = e.end - 1
			continue
		}
		if state == "" && x.isText(i) && e.near.has(namedState) && !e.near.has(isButton|namedHidden) && x.between(title, i).chars < stateReach+maxTitle {
			if text := x.text(i, minSentence); saysState(text) {
				state = text
			}
		}
		if !e.own.has(isLink) {
			continue
		}
		href := tree.Attr(e.node, "href")
		isTag := i < end && containsAny(href, "/tagged/", "/tag/", "/tags/")
		if isTag || containsAny(href, "/labels/", "labels=", "label%3a", "label_name") && !e.near.has(namedEvent|namedControls) {
			if text := strings.Trim(x.text(i, maxAuthor), "#, "); text != "" && !slices.Contains(labels, text) {
				labels = append(labels, text)
			}
		}
	}
	return state, labels
}
