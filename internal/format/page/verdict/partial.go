package verdict

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/format/page/visible"
)

const (
	// teaserChars is the most text that a page has while its body is missing: a headline, a summary, a byline and a note on the author.
	teaserChars = 1000
	// formChars is the most that a search page has before its results come.
	formChars = 400
	// proseBytes is longer than any label, name or link.
	proseBytes = 150
	// Text that is elsewhere in the source is the missing body if it has minBodyChars, and bodyRatio times what the page shows.
	minBodyChars, bodyRatio = 500, 2
	// embeddedRatio is that for a script's data, which on a listing also holds more than the cards show.
	embeddedRatio = 3
	// longPageRatio is that on a page with more than a teaser, which may well have a long text folded away besides.
	longPageRatio = 5
)

// gap is a set of the kinds of empty place in a page.
type gap uint8

const (
	anyBox     gap = 1 << iota // <div></div>
	forBody                    // <div class=post-body></div>
	forResults                 // <ul id=search-results></ul>
	forPosts                   // <div id=replies></div>
	waiting                    // <div class=skeleton></div>
)

// outline is what a page's main part holds, outside the site's frame.
type outline struct {
	root *html.Node
	// chars counts its text. Past teaserChars it counts bytes, which is quicker and near enough.
	chars      int
	gaps       gap
	bodyGap    *html.Node
	gapsByName tree.Memo[gap]
	headline   *html.Node
	// saysLoading is "Loading…" within its first enoughText characters, and hasProse any text for which isProse holds.
	saysLoading, hasProse bool
}

// mainPart returns the main element around the page's headline, or else the body.
func mainPart(body *html.Node) *html.Node {
	n := body
	for n != nil && n.DataAtom != atom.H1 {
		n = tree.Next(n, body)
	}
	for n != nil && n.DataAtom != atom.Main && tree.Attr(n, "role") != "main" {
		n = n.Parent
	}
	return cmp.Or(n, body)
}

// isPartial reports whether a page with scripts and something to read still lacks the most of it.
// withheld are the long parts that were hidden.
func (o *outline) isPartial(t *tree.Tree, withheld []visible.Withheld) bool {
	switch {
	case o.gaps&(forPosts|waiting) != 0 && lacksPosts(t, o.gaps&forPosts != 0), o.isOutweighedByHidden(withheld):
		return true
	case o.awaitsItsList():
		return true
	case o.chars >= teaserChars:
		return o.gaps&forBody != 0 && o.isOutweighedByData(t)
	case o.gaps&forBody != 0, o.gaps&forResults != 0 && o.chars < formChars:
		return true
	}
	return fallbackProse(t.Notes) >= max(minBodyChars, bodyRatio*o.chars) || o.gaps&anyBox != 0 && o.isOutweighedByData(t)
}

// awaitsItsList matches a page of labels alone with a spinner near its top: "Sort: Latest | Price", "Loading", and a footer's links.
func (o *outline) awaitsItsList() bool {
	const mostLabelChars = 2 * teaserChars
	return o.saysLoading && !o.hasProse && o.chars < mostLabelChars
}

// isProse is true of a long text, and of a paragraph's sentence before the spinner, as in a two-line post above its "Like" button.
// One after it is rather a footer's "All rights reserved."
func (o *outline) isProse(text *html.Node) bool {
	if len(text.Data) >= proseBytes {
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(text.Data))
	return !o.saysLoading && text.Parent.DataAtom == atom.P && strings.ContainsRune(".!?。！？", last)
}

func (o *outline) isOutweighedByHidden(withheld []visible.Withheld) bool {
	enough := bodyRatio * o.chars
	if o.chars >= teaserChars {
		enough = longPageRatio * o.chars
	}
	return slices.ContainsFunc(withheld, func(hidden visible.Withheld) bool {
		// What is outside the main part may be a late piece of a streamed page, if that part has next to nothing.
		return hidden.ProseChars >= enough && (o.chars < enoughText || tree.IsWithin(hidden.Parent, o.root))
	})
}

// isOutweighedByData reports whether the page's scripts hold far more prose than it shows. A shop's data has
// its legal terms besides, so on a page with some text of its own, that must be one field beside the headline.
func (o *outline) isOutweighedByData(t *tree.Tree) bool {
	longest, others := unshownProse(t)
	enough := max(teaserChars, embeddedRatio*o.chars)
	if o.chars < minBodyChars {
		return longest.chars+others >= enough
	}
	return longest.chars >= enough && o.headline != nil && longest.isBeside(tree.Text(o.headline, maxTitleBytes))
}

// read adds what is under parent, and reports whether that is anything to read or look at.
func (o *outline) read(parent *html.Node) (filled bool) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			if tree.IsBlank(n.Data) {
				continue
			}
			if len(n.Data) < maxNoticeBytes && o.chars < teaserChars && isNotice(n.Data) {
				o.saysLoading = o.saysLoading || o.chars < enoughText && isLoading(strings.ToLower(strings.TrimSpace(n.Data)))
				continue
			}
			filled, o.hasProse = true, o.hasProse || o.isProse(n)
			if o.chars < teaserChars {
				o.chars += tree.Chars(n.Data)
			} else {
				o.chars += len(n.Data)
			}
		case tree.IsFurnitureLandmark(n), isMedia(n), isControl(n), isSearchBox(n):
			filled = true
		case n.DataAtom == atom.H1 && o.headline == nil:
			// A place for results before the headline is that of the site's search box.
			o.gaps, o.headline = o.gaps&^forResults, n
			filled = o.read(n) || filled
		case o.read(n):
			filled = true
		case isContainer(n):
			gaps := o.gapAt(n)
			o.gaps |= gaps
			if gaps&forBody != 0 {
				o.bodyGap = n
			}
		}
	}
	return filled
}

// isSearchBox reports whether n is a dialog or form, such as those in which every page of a site has a place for results.
func isSearchBox(n *html.Node) bool {
	role := tree.Attr(n, "role")
	return role == "dialog" || role == "search" || n.DataAtom == atom.Search || n.DataAtom == atom.Dialog
}

func isContainer(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Div, atom.Section, atom.Article, atom.Main, atom.Ul, atom.Ol, atom.Tbody:
		return true
	}
	return strings.Contains(n.Data, "-") // a custom element
}

// gapAt says what an empty container is for, by its names.
func (o *outline) gapAt(n *html.Node) gap {
	gaps := anyBox
	for _, a := range n.Attr {
		switch a.Key {
		case "class", "id", "data-testid", "itemprop":
			gaps |= o.gapsByName.Union(a.Val, gapNamed)
		case "aria-busy":
			if a.Val == "true" {
				gaps |= waiting | forResults
			}
		}
	}
	if n.DataAtom == atom.Article {
		gaps |= forBody
	}
	return gaps
}

// gapNamed reads a class or id such as "post-body" or "SearchResultsContainer". The
// last word that says more than "box" decides: "post-body-ad" is no body.
func gapNamed(name string) (gaps gap) {
	var previous, last string
	for word := range tree.NameParts(name) {
		switch word {
		case "skeleton", "shimmer", "loading", "spinner":
			gaps |= waiting
		case "container", "wrapper", "root", "area":
		default:
			previous, last = last, word
		}
	}
	switch last {
	case "body", "content", "text":
		if previous == "post" || previous == "article" || previous == "entry" || previous == "story" || previous == "markdown" {
			gaps |= forBody
		}
	case "comments", "replies", "answers", "posts", "timeline", "thread":
		gaps |= forPosts
	case "results", "hits", "listings":
		gaps |= forResults
	case "list", "grid":
		if previous == "comment" || previous == "comments" || previous == "reply" || previous == "answer" {
			gaps |= forPosts
		}
		if previous == "result" || previous == "results" || previous == "search" || previous == "product" || previous == "job" {
			gaps |= forResults
		}
	}
	return gaps
}

// fallbackProse counts the prose that a page offers to browsers without scripts, or keeps in a template.
func fallbackProse(notes []*html.Node) (chars int) {
	for _, n := range notes {
		if source := tree.RawText(n); n.DataAtom == atom.Noscript && !strings.Contains(source, "<style") {
			for run := range proseRuns(source) {
				if !isNotice(run) {
					chars += tree.Chars(run)
				}
			}
		} else if n.DataAtom == atom.Template {
			chars += tree.ProseChars(n)
		}
	}
	return chars
}
