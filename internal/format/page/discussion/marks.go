package discussion

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// marks are what an element's tag, names and address say of it.
type marks uint32

const (
	namedPost    marks = 1 << iota // "post", "message", "answer"
	namedComment                   // "comment", "reply"
	namedBody                      // "content", "text"
	namedAuthor                    // "author", "username"
	namedUser                      // "user", "profile": a name, or the box of statistics around it
	namedRank                      // "Senior Member", which stands under a name
	namedDate
	namedEdit // "edited", "joined": its date or name is not the post's
	namedControls
	namedSignature
	namedAvatar
	namedScore
	namedAccepted
	namedState
	namedEvent
	namedTitle
	namedAttachment
	namedForum  // "forum", "topic", "answers"
	namedEntry  // of a blog
	namedOther  // "review", "related": a record, but no post
	namedHidden // by a style sheet that was not fetched, most likely
	isThreadScope
	isQuote
	isCode
	isLink
	isProfileLink
	isPlaceLink // to a place in a page, as a post's own link is
	isHeading
	isStrong
	isButton
	isAside

	furniture = namedUser | namedAuthor | namedControls | namedSignature | namedAvatar | namedEdit | namedHidden | isButton
)

func (m marks) has(some marks) bool { return m&some != 0 }

// maxName is how many bytes of an attribute are read.
const maxName = 240

func marksOf(n *html.Node, names *tree.Memo[marks]) marks {
	m := tagMarks(n)
	for _, a := range n.Attr {
		value := a.Val[:min(len(a.Val), maxName)]
		switch a.Key {
		case "class", "id", "itemprop", "slot", "rel", "data-testid", "data-role", "component":
			m |= names.Union(value, nameMarks)
		case "itemtype":
			kind := value[strings.LastIndexByte(value, '/')+1:]
			m |= nameMarks(kind)
			if isThreadType(kind) {
				m |= isThreadScope
			}
		case "datetime":
			m |= namedDate
		case "href":
			m |= isLink
			if isProfile(value) {
				m |= isProfileLink
			} else if strings.Contains(value, "#") {
				m |= isPlaceLink
			}
		}
	}
	if m.has(namedHidden) && mentions(tree.Attr(n, "class"), ":block", ":flex", ":inline", ":grid", "-block", "-flex") {
		m &^= namedHidden // on narrow screens only, as in "hidden md:block"
	}
	return m
}

// isThreadType reports whether a schema.org type is that of a thread.
func isThreadType(kind string) bool { return kind == "DiscussionForumPosting" || kind == "QAPage" }

func tagMarks(n *html.Node) marks {
	switch n.DataAtom {
	case atom.Time:
		return namedDate
	case atom.Blockquote:
		return isQuote
	case atom.Pre, atom.Code:
		return isCode
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return isHeading
	case atom.Button, atom.Select, atom.Textarea, atom.Label:
		return isButton
	case atom.B, atom.Strong, atom.Cite:
		return isStrong
	case atom.Aside, atom.Nav, atom.Footer:
		return isAside
	case 0: // a custom element, such as <relative-time>
		return nameMarks(n.Data[:min(len(n.Data), maxName)])
	}
	return 0
}

// nameMarks reads one name, such as "postAuthor" or "message-signature".
func nameMarks(name string) (m marks) {
	if strings.ContainsAny(name, ":[") { // a utility class, such as "hover:text-white"
		return 0
	}
	switch name {
	case "hidden", "Hidden", "hide", "d-none", "tw-hidden", "is-hidden", "ipsHide", "modal":
		return namedHidden
	case "bbWrapper":
		return namedBody
	}
	first := true
	for word := range tree.NameParts(name) {
		if first {
			switch word {
			// "has-signature" is not the signature, nor "text-muted" the text.
			case "has", "with", "no", "not", "can", "tag", "category", "fa", "icon", "justify", "align", "flex":
				return 0
			case "text":
				if len(name) > len(word) && name[len(word)] == '-' {
					return 0
				}
			}
		}
		m, first = m|wordMarks(word), false
	}
	if m.has(namedBody) && m.has(namedUser) { // "userContent" is what the user wrote
		m &^= namedUser
	}
	if m.has(namedUser|namedAuthor) && m.has(namedTitle) {
		m |= namedRank
	}
	if m.has(namedSignature) && strings.HasPrefix(name, "post-") { // on question sites, the box with the poster's name
		m = m&^namedSignature | namedUser
	}
	return m
}

func wordMarks(word string) marks {
	switch word {
	case "post", "postbit", "blockpost", "kmsg", "postcontainer", "message", "msg", "posting", "forumpost", "floor", "beitrag":
		return namedPost
	case "answer", "question":
		return namedPost | namedForum
	case "forum", "forums", "topic", "answers":
		return namedForum
	case "comment", "reply", "response", "issuecomment", "comtr":
		return namedComment
	case "body", "content", "text", "postbody", "postcontent", "posttext", "postmsg", "msgtext", "kmsgtext",
		"commtext", "usertext", "cooked", "markdown", "md", "markup", "prose":
		return namedBody
	case "author", "username", "poster", "creator", "nickname", "nick", "postauthor", "postername", "bigusername", "authi", "fn", "byline":
		return namedAuthor
	case "user", "member", "profile", "postprofile", "userinfo", "userdetails":
		return namedUser
	case "usertitle", "reputation", "rank", "flair", "badges", "statistics":
		return namedUser | namedRank
	case "date", "time", "timestamp", "datetime", "age", "ago", "timeago", "relativetime", "created", "published", "posted":
		return namedDate
	case "edited", "lastedit", "lastedited", "postedit", "modified", "updated", "joined", "joindate", "registered":
		return namedEdit
	case "actions", "action", "buttons", "button", "btn", "controls", "toolbar", "tools", "menu", "dropdown", "share", "report",
		"reactions", "postlinks", "postfoot", "popup", "thanks", "expand":
		return namedControls
	case "signature", "sig", "sign", "postsignature", "signaturecontainer":
		return namedSignature
	case "avatar", "gravatar":
		return namedAvatar
	case "score", "vote", "votes", "voting", "upvote", "upvotes", "points", "likes", "voters":
		return namedScore
	case "accepted", "solution", "best", "bestanswer":
		return namedAccepted
	case "state", "status":
		return namedState
	case "event", "timeline", "system":
		return namedEvent
	case "title", "headline", "subject":
		return namedTitle
	case "attachment", "attachments", "attachbox", "attach", "poll":
		return namedAttachment
	case "review", "reviews", "testimonial", "testimonials", "related", "similar", "teaser", "excerpt", "tweet":
		return namedOther
	case "quote", "quotebox", "quoteheader", "blockquote":
		return isQuote
	case "entry", "hentry":
		return namedEntry
	case "sidebar":
		return isAside
	}
	if stem, found := strings.CutSuffix(word, "date"); found && !strings.HasSuffix(stem, "up") && !strings.HasSuffix(stem, "i") {
		return namedDate // "postdate", but not "validate"
	}
	return 0
}

// isProfile reports whether an address looks like that of a member's page: "/u/ada", "member.php?u=7", "/@ada".
// The site's own accounts on other services do not count, nor does "/user/login".
func isProfile(href string) bool {
	return namesMember(href) &&
		!mentions(href, "youtube.com", "tiktok.com", "facebook.com", "threads.", "spotify.com", "flickr.com", "login", "sign_", "register")
}

func namesMember(href string) bool {
	for start, i := 0, 0; i < len(href); i++ {
		switch href[i] {
		case '/', '?', '.', '=', '-', '&', ';':
			switch word := href[start:i]; word {
			case "u", "user", "users", "member", "members", "profile", "profiles", "people", "profil", "mitglieder", "membres", "benutzer":
				startsPart := start == 0 || href[start-1] == '/' || href[i] == '=' || word == "profile"
				if startsPart && i+1 < len(href) && (href[i] != '-' || ascii.IsDigit(href[i+1])) { // "user-7", but not "user-guide"
					return true
				}
			case "uid", "viewprofile", "showuser", "userid":
				return true
			}
			start = i + 1
		case '@', '~':
			if i > 0 && href[i-1] == '/' && !strings.Contains(strings.TrimSuffix(href[i:], "/"), "/") {
				return true
			}
		}
	}
	return false
}
