package discussion

import (
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/format/page/meta"
)

// kind is what a page's dated, signed records are.
type kind uint8

const (
	noPosts  kind = iota // teasers, bylines, a list of threads
	comments             // under something else, perhaps
	thread
)

// census counts the posts that show each sign.
type census struct {
	posts int
	// complete have a name and a date, and byMembers a link to a profile.
	complete, byMembers int
	// asPosts and asComments are named so. A "Reply" button counts for the latter.
	asPosts, asComments int
	// cards have a headline that links to another page.
	cards int
	// said is the prose in their bodies.
	said int32
}

func (c census) most(count int) bool { return 2*count > c.posts }

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (x *index) takeCensus(posts []*post) census {
	c := census{posts: len(posts)}
	for _, p := range posts {
		root := &x.entries[p.first]
		c.complete += count(p.author != "" && p.date != "")
		c.byMembers += count(x.isByMember(p))
		c.asPosts += count(root.own.has(namedPost))
		c.asComments += count(root.near.has(namedComment) || x.entries[p.body].near.has(namedComment) || x.sum(p.span).replies > 0)
		c.cards += count(x.between(p.first, p.body).headlines > 0)
		c.said += x.under(p.body).prose
		if body := &x.entries[p.body]; isFlow(body.node) && len(p.inner) == 0 && body.parent >= p.first { // one paragraph of several
			c.said += x.under(body.parent).prose - x.under(p.body).prose
		}
	}
	return c
}

func (x *index) isByMember(p *post) bool {
	return p != nil && x.entries[p.authorAt].within.has(isProfileLink)
}

func declares(about *meta.Meta, kinds ...string) bool {
	return slices.ContainsFunc(about.SchemaTypes, func(kind string) bool { return slices.Contains(kinds, kind) })
}

// claimsArticle is weak evidence, since many forums say so too.
func claimsArticle(about *meta.Meta) bool {
	return declares(about, "Article", "NewsArticle", "BlogPosting") || strings.EqualFold(about.OGType, "article")
}

const (
	// minArticle is the length of prose before the first post from which that may be an article.
	minArticle = 400
	// minSaid is the mean prose of posts below which they are mere bylines.
	minSaid = 8
	// Fewer records than manyPosts may be alike by chance, as an article and its author's box are.
	manyPosts = 4
	// Where members say mostlyReplies times as much as what they reply to, that is only a prompt.
	mostlyReplies = 8
)

// judge says what the posts are. opening, which may be nil, is what stands between them and the title.
func (x *index) judge(about *meta.Meta, title int, opening *post, posts []*post) kind {
	if x.isDeclared {
		return thread
	}
	c := x.takeCensus(posts)
	isArticle := claimsArticle(about) || x.entries[title].own.has(namedEntry)
	if c.posts == 0 || c.posts == 1 && !x.entries[posts[0].first].own.has(namedComment) && (c.byMembers == 0 || isArticle) {
		return noPosts
	}
	isNamed := c.most(c.asPosts) || c.most(c.asComments)
	areSigned := c.most(c.complete) || isNamed && c.most(c.byMembers)
	areTeasers := !c.most(c.asComments) && (c.most(c.cards) || c.said < minSaid*int32(c.posts))
	if !areSigned || areTeasers {
		return noPosts
	}
	lead, share := x.between(min(title, posts[0].first), posts[0].first).prose, float64(c.said)/float64(x.under(0).prose+1)
	isForumLike := c.most(c.byMembers) || c.most(c.asPosts)
	isSure := isNamed || c.posts >= manyPosts || !isArticle && c.byMembers == c.posts && c.complete == c.posts
	switch {
	case !isSure || declares(about, "Product", "Recipe"):
	case title > 0 && c.most(c.asComments) && x.findState(title) > 0:
		return thread
	case lead < minArticle && (share > 0.6 || isForumLike && share > 0.2):
		return thread
	case isForumLike && x.entries[posts[0].first].within.has(namedForum) && (lead < minArticle || share > 0.4):
		return thread
	case isArticle:
	case c.most(c.asPosts) && share > 0.6, c.most(c.byMembers) && c.said > mostlyReplies*lead:
		return thread
	// A long first post is told from an article by its author, who is a member like the others.
	case c.most(c.byMembers) && x.isByMember(opening) &&
		(x.entries[opening.first].own | x.inside(opening, opening.authorAt)).has(namedPost|namedComment|namedAuthor):
		return thread
	}
	if c.most(c.asComments) && title < posts[0].first {
		return comments
	}
	return noPosts
}

// standsAlone reports whether what is above the posts is one more, and not a line such as "Started by ada" about the first.
func (x *index) standsAlone(opening *post, posts []*post) bool {
	if opening.author == "" || len(posts) == 0 {
		return opening.author != "" && opening.body > 0
	}
	hasText := opening.body > 0 && x.entries[opening.body].near.has(namedBody|namedPost)
	if opening.author == posts[0].author {
		return hasText && opening.date != "" && opening.date != posts[0].date && (opening.day == "" || opening.day != posts[0].day)
	}
	return hasText || opening.score != ""
}
