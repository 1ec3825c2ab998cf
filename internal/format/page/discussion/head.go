package discussion

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// head is what stands first in a thread. title and state are entries, and state is 0 if there is none.
type head struct {
	title, state int
	labels       []string
}

// findState returns the badge just after the title that says such as "Closed", or 0.
func (x *index) findState(title int) int {
	const reach = maxTitle + 200 // characters
	for i := title; i < len(x.entries) && x.between(title, i).chars < reach; i++ {
		near := x.entries[i].near
		if x.isText(i) && near.has(namedState) && !near.has(isButton|namedHidden) && saysState(x.text(i, minSentence)) {
			return i
		}
	}
	return 0
}

// maxLabels is how many of a thread's labels are named.
const maxLabels = 12

// readHead finds a thread's state and labels. Tags end with the first post, and an issue's labels may be in a sidebar.
func (x *index) readHead(title int, posts []*post) head {
	h, tagsEnd := head{title: title, state: x.findState(title)}, posts[0].end
	for i := title; i < len(x.entries) && len(h.labels) < maxLabels; i++ {
		for len(posts) > 0 && posts[0].body < i {
			posts = posts[1:]
		}
		e := &x.entries[i]
		if len(posts) > 0 && posts[0].body == i || x.isEvent(i) { // it may name a label that was since removed
			i = e.end - 1
		} else if href := tree.Attr(e.node, "href"); href != "" {
			isTag := i < tagsEnd && mentions(href, "/tagged/", "/tag/", "/tags/")
			isLabel := mentions(href, "/labels/", "labels=", "label%3a", "label_name") && !e.near.has(namedControls|namedHidden)
			if !isTag && !isLabel {
				continue
			}
			if text := strings.Trim(x.text(i, maxAuthor), "#, "); text != "" && !slices.Contains(h.labels, text) {
				h.labels = append(h.labels, text)
			}
		}
	}
	return h
}

// sortSurroundings judges what is plain outside a thread's posts: a forum's announcements above
// the title and closed dialogs are furniture, and the items of an issue's history are kept.
func (ed *editor) sortSurroundings(h head, posts []*post) {
	start, last := min(h.title, posts[0].first), posts[len(posts)-1]
	isTitleSure := ed.namesPage(ed.text(h.title, maxTitle))
	ed.lead(ed.entries[h.title].parent)
	for i, ahead := 1, posts; i < len(ed.entries); i++ {
		for len(ahead) > 0 && ahead[0].first < i {
			ahead = ahead[1:]
		}
		e := &ed.entries[i]
		if len(ahead) > 0 && ahead[0].first == i {
			i = ahead[0].end - 1
			continue
		}
		if !tree.IsBlock(e.node.DataAtom) {
			continue
		}
		isAboveTitle := isTitleSure && e.end <= start
		holdsContent := ed.leads[i] || i == h.title || ed.under(i).dates > 0
		isClosedDialog := e.own.has(namedHidden) && !holdsContent // <div class=modal>
		// <div class=timeline-item>ada closed this</div>, but not the <div class=timeline> around all the posts.
		isHistory := i > start && e.own.has(namedEvent) && ed.under(i).authors > 0
		holdsAllPosts := ed.holds(i, posts[0].first) && ed.holds(i, last.first)
		switch {
		case isAboveTitle, isClosedDialog:
			ed.found.Furniture = append(ed.found.Furniture, e.node)
		case isHistory && !holdsAllPosts:
			ed.keep(e.node)
		default:
			continue
		}
		i = e.end - 1
	}
}

// writeHead makes the title the first heading, with the thread's state and labels under it.
func (ed *editor) writeHead(h head) {
	n := ed.entries[h.title].node
	if !ed.entries[h.title].own.has(isHeading) {
		n = box(n, n)
		ed.lead(h.title)
	}
	tree.Rename(n, atom.H1)
	ed.keep(n)
	var facts []string
	if h.state > 0 {
		facts = append(facts, "State: "+ed.text(h.state, minSentence))
		if badge := ed.entries[h.state].parent; ed.entries[badge].node.DataAtom == atom.Div && ed.under(badge) == ed.under(h.state) {
			ed.found.Furniture = append(ed.found.Furniture, ed.entries[badge].node)
		}
	}
	if len(h.labels) > 0 {
		facts = append(facts, "Labels: "+strings.Join(h.labels, ", "))
	}
	if len(facts) > 0 {
		line := tree.NewElement(atom.P, strings.Join(facts, " · "))
		n.Parent.InsertBefore(line, n.NextSibling)
		ed.keep(line)
	}
}
