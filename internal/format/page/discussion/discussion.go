// Package discussion finds the posts of a forum thread, a question, an issue or an article's
// comments, and puts each under one heading with its author, date, score and accepted mark.
//
// It knows no site. It goes by what posts have in common:
//
//	index    texts that look like names and dates, and the words in elements' names
//	groups   like elements that each hold a name, a date and prose are the posts
//	fields   like posts vote on which of their parts is the author, the date and the text
//	opening  the title, labels, and a first post that is built otherwise
//	rewrite  headings are added, and the rest is sorted into text and furniture
package discussion

import (
	"context"
	"slices"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/meta"
)

// Found is what Rewrite made of a page. It is zero if the page has no posts.
type Found struct {
	// IsThread says that the posts are what the page is for. Otherwise they may be comments under an article.
	IsThread bool
	// Kept are the title, the posts' headings and texts, and events such as "ada closed this issue".
	Kept []*html.Node
	// Furniture are the signatures, statistics and buttons of the posts. Some stand within Kept.
	Furniture []*html.Node
	// Author and Published, as YYYY-MM-DD, are those of a thread's first post.
	Author, Published string
}

// Rewrite finds the posts in the visible tree under body, and gives each a heading. It
// removes no text. It fails only with the context's error, and then the tree is of no use.
func Rewrite(ctx context.Context, body *html.Node, about *meta.Meta) (Found, error) {
	if !isPossible(body) {
		return Found{}, nil
	}
	x := &index{ctx: ctx, title: about.Title, isDeclared: slices.ContainsFunc(about.SchemaTypes, isThreadType), before: make([]tally, 1)}
	x.add(body, 0)
	posts, events := x.findPosts()
	next, titleEnd := len(x.entries), len(x.entries)
	if len(posts) > 0 {
		next, titleEnd = posts[0].first, posts[0].body
	} else if !x.isDeclared && (x.under(0).authors == 0 || claimsArticle(about)) {
		return Found{}, ctx.Err()
	}
	title := x.findTitle(titleEnd)
	if len(posts) > 0 && x.holds(title, titleEnd) {
		title = 0
	}
	opening := x.findOpening(title, next)
	if err := ctx.Err(); err != nil {
		return Found{}, err
	}
	kind := x.judge(about, title, opening, posts)
	found := Found{IsThread: kind == thread}
	if opening != nil && (!found.IsThread || !x.standsAlone(opening, posts)) {
		opening = nil
	}
	if kind == noPosts || len(posts) == 0 && opening == nil {
		return Found{}, nil
	}
	if !found.IsThread {
		title = 0
	}
	ed := editor{index: x, found: &found, repeats: map[string]int{}}
	ed.leads, ed.boxed = make([]bool, len(x.entries)), make([]bool, len(x.entries))
	ed.edit(title, opening, posts, events)
	return found, ctx.Err()
}

// findPosts returns the page's posts in order, and the entries among them that tell of an event.
func (x *index) findPosts() (posts []*post, events []int) {
	var kinds [][]*post
	for _, g := range x.findGroups() {
		var alike []*post
		for i, s := range g.spans {
			if own := g.own[i]; own.authors+own.dates > 0 {
				alike = append(alike, &post{span: s})
			}
		}
		kinds, posts = append(kinds, alike), append(posts, alike...)
	}
	nest(posts)
	for _, alike := range kinds {
		x.readFields(alike)
	}
	x.threadByIndent(posts)
	for _, p := range posts {
		if p.answers != nil {
			p.depth = p.answers.depth + 1
		}
	}
	posts = slices.DeleteFunc(posts, func(p *post) bool { return p.body == 0 || x.isEvent(p.first) && !x.entries[p.body].near.has(namedBody) })
	for i, p := range posts {
		end := x.entries[x.entries[p.first].parent].end
		if i+1 < len(posts) {
			end = min(end, posts[i+1].first)
		}
		for s := p.end; s < end && x.entries[s].end <= end; s = x.entries[s].end {
			if x.isEvent(s) {
				events = append(events, s)
			}
		}
	}
	return posts, events
}

// isEvent reports whether an entry is a line of an issue's history, such as "ada closed this issue".
func (x *index) isEvent(i int) bool {
	t := x.under(i)
	return x.entries[i].own.has(namedEvent) && !x.entries[i].own.has(namedComment|namedPost) && t.authors > 0 && t.chars < maxRepeated
}

func (ed *editor) edit(title int, opening *post, posts []*post, events []int) {
	all := posts
	if opening != nil {
		all = append([]*post{opening}, posts...)
	}
	for _, p := range all {
		ed.countRepeats(p)
	}
	var state string
	var labels []string
	if title > 0 {
		state, labels = ed.findLabels(title, all[0].end, all)
		if first := all[0]; first != opening && first.holds(title) && (len(first.inner) == 0 || title < first.inner[0].first) {
			first.inner = slices.Insert(first.inner, 0, &post{span: span{title, ed.entries[title].end}})
		}
		ed.lead(ed.entries[title].parent)
	}
	for _, p := range posts {
		ed.lead(ed.entries[p.first].parent)
		for _, inner := range p.inner {
			ed.lead(ed.entries[inner.first].parent)
		}
	}
	for _, p := range all {
		ed.lead(p.body)
	}
	for _, p := range all {
		at := p.first
		if title > 0 && p.holds(title) {
			at = min(ed.entries[title].end, len(ed.entries)-1)
		}
		if ed.ctx.Err() == nil {
			ed.rewrite(p, at)
		}
	}
	for _, event := range events {
		ed.keep(ed.entries[event].node)
	}
	if title > 0 {
		ed.writeHead(title, state, labels)
	}
	if ed.found.IsThread {
		ed.found.Author, ed.found.Published = all[0].author, all[0].day
	}
}
