// Package discussion finds the posts of a forum thread, a question, an issue or an article's
// comments, and puts each under one heading with its author, date, score and accepted mark.
//
// It knows no site. It goes by what posts have in common:
//
//	signs    a quick look rules out most pages
//	index    texts that look like names and dates, and the words in elements' names
//	groups   like elements that each hold a name, a date and prose are the posts
//	fields   like posts vote on which of their parts is the author, the date and the text
//	opening  the title, labels, and a first post that is built otherwise
//	kind     the posts are a thread, comments under something else, or only teasers
//	rewrite  headings are added, and the rest is sorted into text and furniture
package discussion

import (
	"context"
	"slices"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/meta"
	"github.com/safefetch/safefetch/internal/format/page/tree"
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
	isDeclared := slices.ContainsFunc(about.SchemaTypes, isThreadType)
	names := new(tree.Memo[marks])
	if !isDeclared && !isPossible(ctx, body, names) {
		return Found{}, ctx.Err()
	}
	x := newIndex(ctx, body, names, about.Title, isDeclared)
	defer x.release()
	posts := x.findPosts()
	next, titleEnd := len(x.entries), len(x.entries)
	if len(posts) > 0 {
		next, titleEnd = posts[0].first, posts[0].body
	} else if !x.isDeclared {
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
	ed.edit(title, opening, posts)
	return found, ctx.Err()
}

// findPosts returns the page's posts in order.
func (x *index) findPosts() (posts []*post) {
	var kinds [][]*post
	for _, g := range x.findGroups() {
		var alike []*post
		for i, s := range g.spans {
			if own := g.own[i]; own.authors+own.dates > 0 {
				alike = append(alike, &post{span: s})
			}
		}
		kinds = append(kinds, alike)
		posts = append(posts, alike...)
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
	return slices.DeleteFunc(posts, func(p *post) bool { return p.body == 0 })
}

// isEvent reports whether an entry is a line of an issue's history, such as "ada closed this issue", among comments.
func (x *index) isEvent(i int) bool {
	return x.entries[i].own.has(namedEvent) && x.under(i).bodies == 0 && x.under(0).bodies > 0 && x.under(i).chars < maxRepeated
}

// edit rewrites the posts. title is 0 and opening nil unless they are a thread that has them.
func (ed *editor) edit(title int, opening *post, posts []*post) {
	all := posts
	if opening != nil {
		all = append([]*post{opening}, posts...)
	}
	first := all[0]
	first.accepted = first.accepted && !ed.found.IsThread // a question may quote its accepted answer
	holdsTitle := title > 0 && first != opening && first.holds(title)
	if holdsTitle && (len(first.inner) == 0 || title < first.inner[0].first) { // As an inner post, the title is passed over.
		first.inner = slices.Insert(first.inner, 0, &post{span: span{title, ed.entries[title].end}})
	}
	for _, p := range all {
		ed.countRepeats(p)
	}
	for _, p := range all {
		ed.findSubject(p)
		ed.findRemark(p)
		ed.lead(p.subject)
		ed.lead(p.remark)
		ed.lead(p.body)
		for _, inner := range p.inner {
			ed.lead(ed.entries[inner.first].parent)
		}
	}
	var head head
	if title > 0 {
		head = ed.readHead(title, all)
		ed.sortSurroundings(head, all)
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
	if title > 0 {
		ed.writeHead(head)
	}
	if ed.found.IsThread {
		ed.found.Author, ed.found.Published = first.author, first.day
	}
}
