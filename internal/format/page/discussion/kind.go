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

// most reports whether so many are over half of the posts.
func (c census) most(count int) bool { return 2*count > c.posts }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (x *index) takeCensus(posts []*post) census {
	c := census{posts: len(posts)}
	for _, p := range posts {
		root := &x.entries[p.first]
		c.complete += oneIf(p.author != "" && p.date != "")
		c.byMembers += oneIf(x.isByMember(p))
		c.asPosts += oneIf(root.own.has(namedPost))
		c.asComments += oneIf(root.near.has(namedComment) || x.entries[p.body].near.has(namedComment) || x.sum(p.span).replies > 0)
		c.cards += oneIf(x.between(p.first, p.body).headlines > 0)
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

// Shares of the page's prose that the posts say.
const someOfPage, muchOfPage, mostOfPage = 0.2, 0.4, 0.6

// judge says what the posts are. opening, which may be nil, is what stands between them and the title.
func (x *index) judge(about *meta.Meta, title int, opening *post, posts []*post) kind {
	if x.isDeclared {
		return thread
	}
	c := x.takeCensus(posts)
	isArticle := claimsArticle(about) || x.entries[title].own.has(namedEntry)
	if !x.arePosts(c, posts, isArticle) {
		return noPosts
	}
	areAllMembers := c.byMembers == c.posts && c.complete == c.posts
	isSure := c.areNamed() || c.posts >= manyPosts || areAllMembers && !isArticle
	mayBeThread := isSure && !declares(about, "Product", "Recipe") // Reviews are never what such a page is for.
	switch {
	case mayBeThread && x.isThread(c, title, opening, posts[0], isArticle):
		return thread
	case c.most(c.asComments) && title < posts[0].first:
		return comments
	}
	return noPosts
}

func (c census) areNamed() bool { return c.most(c.asPosts) || c.most(c.asComments) }

// arePosts tells posts from teasers, which have a name and a date too, and from the byline of an article.
func (x *index) arePosts(c census, posts []*post, isArticle bool) bool {
	if c.posts == 0 {
		return false
	}
	isByline := c.posts == 1 && !x.entries[posts[0].first].own.has(namedComment) && (c.byMembers == 0 || isArticle)
	areSigned := c.most(c.complete) || c.areNamed() && c.most(c.byMembers)
	areTeasers := !c.most(c.asComments) && (c.most(c.cards) || c.said < minSaid*int32(c.posts))
	return areSigned && !isByline && !areTeasers
}

// isThread reports whether the posts are what the page is for.
func (x *index) isThread(c census, title int, opening, first *post, isArticle bool) bool {
	lead := x.between(min(title, first.first), first.first).prose // between the title and the first post
	share := float64(c.said) / float64(x.under(0).prose+1)
	hasShortLead := lead < minArticle
	isForumLike := c.most(c.byMembers) || c.most(c.asPosts)

	// "Gate sticks #12", a badge that says "Closed", and comments.
	isIssue := title > 0 && c.most(c.asComments) && x.findState(title) > 0
	// A title, and then little but posts.
	postsFillPage := hasShortLead && (share > mostOfPage || isForumLike && share > someOfPage)
	// Members' posts in <div class=topic>.
	isInForum := isForumLike && x.entries[first.first].within.has(namedForum) && (hasShortLead || share > muchOfPage)
	if isIssue || postsFillPage || isInForum {
		return true
	}
	if isArticle { // The signs below hold for a blog with lively comments too.
		return false
	}
	// A forum's long rules, and under them far more text in <div class=post>.
	postsOutweighLead := c.most(c.asPosts) && share > mostOfPage
	// "What did you sail today?", and pages of answers.
	leadIsPrompt := c.most(c.byMembers) && c.said > mostlyReplies*lead
	return postsOutweighLead || leadIsPrompt || c.most(c.byMembers) && x.isMembersPost(opening)
}

// isMembersPost tells a long first post from an article: its author links to a profile, in a box such as <div class=post>.
func (x *index) isMembersPost(opening *post) bool {
	if !x.isByMember(opening) {
		return false
	}
	around := x.entries[opening.first].own | x.inside(opening, opening.authorAt)
	return around.has(namedPost | namedComment | namedAuthor)
}

// standsAlone reports whether what is above the posts is one more, and not a line such as "Started by ada" about the first.
func (x *index) standsAlone(opening *post, posts []*post) bool {
	if opening.author == "" || len(posts) == 0 {
		return opening.author != "" && opening.body > 0
	}
	hasText := opening.body > 0 && x.entries[opening.body].near.has(namedBody|namedPost)
	if opening.author == posts[0].author {
		isSameDate := opening.date == posts[0].date || opening.day != "" && opening.day == posts[0].day
		return hasText && opening.date != "" && !isSameDate
	}
	return hasText || opening.score != ""
}
