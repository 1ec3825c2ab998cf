package discussion

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// readText says what a text counts as, and marks its entry if it may be a name or a date.
func (x *index) readText(e *entry) (t tally) {
	const labelDiscount = 4 // A text shorter than minSentence counts for a quarter as prose.
	text := strings.TrimSpace(e.node.Data)
	t.chars = int32(tree.Chars(text))
	if len(text) <= 2*maxDate && !e.within.has(isQuote|isCode) {
		text = tree.OneLine(text)
		e.isDate = x.readsAsDate(e, text)
		if linksToOwnName(e, text) {
			e.within |= isProfileLink
		}
		e.isAuthor = !e.isDate && x.readsAsName(e, text, t.chars)
	}
	switch {
	case e.isDate:
		t.dates = 1
	case e.isAuthor:
		t.authors = 1
		if e.within.has(isProfileLink) {
			t.profiles = 1
		}
	case e.within.has(isLink|isButton) && invitesReply(text):
		t.replies = 1
	case e.within.has(isLink):
		if x.readsAsHeadline(e, text) {
			t.headlines = 1
		}
	case e.within.has(isButton), x.entries[e.parent].own.has(namedHidden): // It is no prose.
	case len(text) < minSentence:
		t.prose = (t.chars + labelDiscount - 1) / labelDiscount
	default:
		t.prose = t.chars
	}
	return t
}

// readsAsDate goes by a short text's element or by its words.
func (x *index) readsAsDate(e *entry, text string) bool {
	parent := x.entries[e.parent].own
	// <span class=date>3 Mai</span>, in any language
	isNamed := parent.has(namedDate) && !parent.has(namedAuthor) && ascii.HasDigit(text)
	if len(text) <= maxDate && (isNamed || e.node.Parent.DataAtom == atom.Time) {
		return true
	}
	mayBeName := e.within.has(isProfileLink) && !parent.has(namedDate) // <a href=/u/7>may2019</a>
	return !mayBeName && looksLikeDate(text)
}

// linksToOwnName finds <a href=/ada>ada</a>, which is a profile on code forges.
func linksToOwnName(e *entry, text string) bool {
	site, found := strings.CutSuffix(tree.Attr(e.node.Parent, "href"), text)
	return found && (site == "/" || e.near.has(namedAuthor))
}

// readsAsName reports whether a short text is a name that a link to a profile, or a class such as "author", points out.
func (x *index) readsAsName(e *entry, text string, chars int32) bool {
	parent := &x.entries[e.parent]
	// <span class=user-title>Senior Member</span>
	isRank := (parent.own | x.entries[parent.parent].own).has(namedRank) && !parent.own.has(namedAuthor|isLink)
	isNamed := e.near.has(namedAuthor|namedUser) && !parent.own.has(isButton) && !isRank
	isInitials := len(text) == 1 || e.near.has(namedAvatar) && chars <= 2 // <span class=avatar>AL</span>
	return (isNamed || e.within.has(isProfileLink)) && !isInitials && cleanName(text) != ""
}

// readsAsHeadline reports whether the text of a link is the title of another page: <h3><a href=/gates>The new gates</a></h3>.
func (x *index) readsAsHeadline(e *entry, text string) bool {
	isTitle := e.near.has(isHeading|namedTitle) && len(text) >= minHeadline
	return isTitle && !e.within.has(isPlaceLink|isQuote) && !x.namesPage(text)
}

// namesPage reports whether text is the page's title, more or less: "Re: Frozen gates" for "Frozen gates - Harbour forum".
func (x *index) namesPage(text string) bool {
	const compared = 20
	return x.title != "" && (strings.Contains(text, x.title[:min(len(x.title), compared)]) ||
		len(text) >= minHeadline && strings.Contains(x.title, text))
}
