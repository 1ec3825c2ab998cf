package meta

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// maxLabel is the length in bytes of the longest label on a pager's link.
const maxLabel = 40

// findNext returns the reference to the page that continues this one, or "". declared is that of a link element with rel=next.
// Blogs give that relation to their next article, so an article must show a page number in it. A manual's next chapter counts.
func (m *Meta) findNext(body *html.Node, declared string) string {
	isArticle := strings.EqualFold(m.OGType, "article") || m.isBlog ||
		slices.ContainsFunc(m.SchemaTypes, func(kind string) bool { return kind == "BlogPosting" || kind == "NewsArticle" })
	if leadsAway(declared) && (isPaged(declared) || !isArticle && !spellsHeadline(declared)) {
		return declared
	}
	const byWord, byNumber = 0, 1 // ranks
	var next ranked
	for n := body; n != nil; n = tree.Next(n, body) {
		if n.DataAtom != atom.A {
			continue
		}
		href := tree.Attr(n, "href")
		if !leadsAway(href) {
			continue
		}
		label := linkLabel(n)
		says, hasRelNext := nextWording(label), tree.HasWord(tree.Attr(n, "rel"), "next")
		mayBeChapter := func() bool { return !isArticle && !namesArticle(n) }
		switch {
		case says == nextPage, hasRelNext && (isPaged(href) || mayBeChapter()):
			return href
		case says == justNext: // <a href=?page=2>Next</a>
			if isPaged(href) || isInPager(n) && mayBeChapter() {
				next.offer(href, byWord)
			}
		case !hasRelNext && followsCurrent(n, label): // <b>1</b> <a href=?page=2>2</a>, unless they are days
			if (isPaged(href) || isInPager(n)) && !hasName(n, "calendar") {
				next.offer(href, byNumber)
			}
		}
	}
	return next.value
}

// leadsAway reports whether a reference names another page, and not one of the comments under this one.
func leadsAway(href string) bool {
	return href != "" && href[0] != '#' && !strings.HasPrefix(href, "javascript:") && !strings.Contains(href, "comment-page-")
}

// linkLabel returns what a link says if that is short: its text, or else its name for screen readers.
func linkLabel(a *html.Node) string {
	label := ""
	for n := a.FirstChild; n != nil; n = tree.Next(n, a) {
		if n.Type == html.TextNode {
			if len(label)+len(strings.TrimSpace(n.Data)) > maxLabel {
				return ""
			}
			label = cmp.Or(strings.TrimFunc(n.Data, isDecoration), label)
		}
		if n.DataAtom == atom.Img {
			label = cmp.Or(label, tree.Attr(n, "alt"))
		}
		if n.DataAtom == atom.A { // reading links within links would not be linear
			return ""
		}
	}
	if label == "" {
		return cmp.Or(tree.Attr(a, "aria-label"), tree.Attr(a, "title"))
	}
	return label
}

func isWording(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isDecoration(r rune) bool { return !isWording(r) }

// wording is how surely a label means the next page.
type wording uint8

const (
	notNext  wording = iota
	justNext         // or the next slide, month or article
	nextPage
)

func nextWording(label string) wording {
	var buffer [maxLabel]byte
	if len(label) > len(buffer) {
		return notNext
	}
	switch string(tree.AppendLower(buffer[:0], label)) {
	case "next page", "go to next page", "older posts", "older entries", "nächste seite", "page suivante", "página siguiente",
		"próxima página", "pagina successiva", "volgende pagina", "następna strona", "следующая страница",
		"下一页", "下一頁", "下页", "次のページ":
		return nextPage
	case "next", "more", "older", "load more", "weiter", "nächste", "suivant", "suivante", "siguiente", "próxima", "próximo",
		"successiva", "avanti", "volgende", "następna", "далее", "следующая", "次へ", "다음":
		return justNext
	}
	return notNext
}

// followsCurrent reports whether a link's label is the number after that of the page itself: <b>1</b> | <a>2</a>.
func followsCurrent(link *html.Node, label string) bool {
	if label == "" || !ascii.IsDigit(label[0]) || number(label) <= 1 {
		return false
	}
	before := wordingBefore(link)
	return before != nil && len(before.Data) <= maxLabel &&
		number(strings.TrimFunc(before.Data, isDecoration)) == number(label)-1 && isCurrent(before)
}

// wordingBefore returns the text just before n that is more than punctuation, or nil.
func wordingBefore(n *html.Node) *html.Node {
	const reach = 32
	return tree.FindBefore(n, reach, func(n *html.Node) bool { return n.Type == html.TextNode && strings.ContainsFunc(n.Data, isWording) })
}

// isCurrent reports whether a pager's number is that of the page itself: it is marked so, or is no link.
func isCurrent(text *html.Node) bool {
	isLink := false
	for n, up := text.Parent, 0; n != nil && up < 2; n, up = n.Parent, up+1 {
		if tree.HasAttr(n, "aria-current") || tree.IsNamed(n, "current", "active", "selected") {
			return true
		}
		isLink = isLink || tree.HasAttr(n, "href")
	}
	return !isLink
}

func isInPager(a *html.Node) bool {
	return hasName(a, "pagination", "pager", "paging", "paginator", "pagenav", "pagenavi", "pages")
}

// namesArticle reports whether a link is called something like "Next post", or stands in a "post-navigation".
func namesArticle(a *html.Node) bool {
	label := strings.ToLower(tree.Text(a, maxLabel))
	_, what, _ := strings.Cut(label, "next ")
	return spellsHeadline(tree.Attr(a, "href")) || hasName(a, "post", "article", "story", "product") ||
		ascii.HasAnyPrefix(what, "post", "article", "story", "thread", "topic")
}

// spellsHeadline reports whether an address ends as an article's does: "/why-the-neaps-came-late-this-year/".
func spellsHeadline(href string) bool {
	const minHyphens = 5
	href = strings.TrimSuffix(href, "/")
	return strings.Count(href[strings.LastIndexByte(href, '/')+1:], "-") >= minHyphens
}

// hasName reports whether n or an element close around it is named by one of the words.
func hasName(n *html.Node, words ...string) bool {
	const reach = 5
	for up := 0; n != nil && n.DataAtom != atom.Body && up < reach; n, up = n.Parent, up+1 {
		if tree.IsNamed(n, words...) {
			return true
		}
	}
	return false
}

// isPaged reports whether an address has a page's number or a cursor, as "?page=2", "/page-2", "&start=20" and "/tides/2/" do.
func isPaged(href string) bool {
	href, _, _ = strings.Cut(strings.ToLower(href[:min(len(href), maxField)]), "#")
	for _, key := range [...]string{"page", "paged", "pg", "seite", "pagina", "start", "startat", "offset", "pn"} {
		for rest, found := href, true; found; {
			_, rest, found = strings.Cut(rest, key)
			if value := strings.TrimLeft(rest, "=/-_"); value != "" && ascii.IsDigit(value[0]) {
				return true
			}
		}
	}
	path := strings.TrimSuffix(strings.TrimSuffix(href, "/"), ".html")
	stem := strings.TrimRightFunc(path, ascii.IsDigit)
	digits := len(path) - len(stem)
	const mostDigits = 2 // A longer number is a year or an id.
	endsStem := func(lead string) bool { return strings.HasSuffix(stem, lead) }
	endsInPage := digits > 0 && digits <= mostDigits && slices.ContainsFunc([]string{"/", "_", "p=", "/p", "-p"}, endsStem)
	return endsInPage || strings.Contains(href, "cursor=") || strings.Contains(href, "after=")
}
