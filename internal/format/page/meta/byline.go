package meta

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

const (
	// A byline is looked for in this many characters after the first heading,
	// because further down are the authors and dates of comments and teasers.
	bylineReach = 900
	maxByline   = 120
)

// readByline fills a missing author or date from the markup under the page's heading.
func (m *Meta) readByline(body *html.Node) {
	start := body
	for start != nil && start.DataAtom != atom.H1 && m.lacksByline() {
		start = tree.Next(start, body)
	}
	for n, read := cmp.Or(start, body), 0; n != nil && read < bylineReach && m.lacksByline(); n = tree.Next(n, body) {
		for n != nil && isElsewhere(n) {
			n = tree.After(n, body)
		}
		if n == nil {
			break
		}
		if n.Type == html.TextNode {
			read += tree.Chars(n.Data)
			isJustUnderHeading := start != nil && read < bylineReach/2
			if isJustUnderHeading && len(n.Data) < maxByline && !tree.IsBlank(n.Data) {
				m.readPlainByline(n, body)
			}
			continue
		}
		read++
		author, date := bylineRole(n)
		if date && m.Published == "" {
			m.Published = FindDate(cmp.Or(tree.Attr(n, "datetime"), tree.Attr(n, "content"), tree.Text(n, maxByline)))
		}
		if author && m.Author == "" {
			m.Author = authorIn(n)
		}
	}
	if start != nil && m.Published == "" {
		m.Published = dateAbove(start)
	}
}

func (m *Meta) lacksByline() bool { return m.Author == "" || m.Published == "" }

// isElsewhere reports whether the names and dates in n are not the page's: it is a diagram, code, or teasers for other pages.
func isElsewhere(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Svg, atom.Pre, atom.Code, atom.Nav, atom.Select:
		return true
	case atom.Aside: // some hold the byline, but those have no heading and no list of stories
		return holds(n, func(d *html.Node) bool { return tree.HeadingLevel(d) > 0 || isHeadline(d) })
	case atom.A:
		return isHeadline(n)
	case atom.Li, atom.Article:
		return holds(n, func(d *html.Node) bool { return tree.HeadingLevel(d.Parent) > 1 && isHeadline(d) })
	case atom.Div, atom.Section, atom.Ul:
		return tree.IsNamed(n, "related", "teaser", "recommended", "trending", "popular", "comments")
	}
	return false
}

// holds reports whether one of the first nodes under n passes the test.
func holds(n *html.Node, test func(*html.Node) bool) bool {
	const reach = 40
	for d, visits := n.FirstChild, 0; d != nil && visits < reach; d, visits = tree.Next(d, n), visits+1 {
		if test(d) {
			return true
		}
	}
	return false
}

// isHeadline reports whether n is a link to another page that says more than a name or a date would.
func isHeadline(n *html.Node) bool {
	const minWords = 5
	if n.DataAtom != atom.A || !leadsAway(tree.Attr(n, "href")) {
		return false
	}
	text := tree.Text(n, maxByline)
	if strings.Count(text, " ") < minWords-1 || containsWord(text, "by") {
		return false
	}
	isOtherWords := func(d *html.Node) bool {
		return d.Type == html.TextNode && FindDate(d.Data) == "" && strings.Contains(strings.TrimSpace(d.Data), " ")
	}
	author, _ := bylineRole(n)
	return !author && (FindDate(text) == "" || holds(n, isOtherWords))
}

func containsWord(text, word string) bool { return tree.HasWord(strings.ToLower(text), word) }

// dateAbove returns a date that is all of the line just above the page's heading, in the same article.
func dateAbove(heading *html.Node) string {
	const maxLine, reach = 40, 3
	for n, up := heading, 0; n.Parent != nil && up < reach; n, up = n.Parent, up+1 {
		if n.DataAtom == atom.Article || n.DataAtom == atom.Main {
			break
		}
		above := n.PrevSibling
		for above != nil && above.Type == html.TextNode && tree.IsBlank(above.Data) {
			above = above.PrevSibling
		}
		if above == nil {
			continue
		}
		if line := tree.Text(above, maxByline); len(line) <= maxLine && n.Parent.DataAtom != atom.Body && !isElsewhere(above) {
			return FindDate(line)
		}
		break
	}
	return ""
}

// readPlainByline reads a short text such as "By Ada King, 4 March 2026" that no markup points out.
func (m *Meta) readPlainByline(n, body *html.Node) {
	const bareDateWords, datelineWords, nameReach = 4, 8, 4
	text := plain(n.Data)
	lower := strings.ToLower(text)
	credits := ascii.HasAnyPrefix(lower+" ", "by ", "written by", "posted by")
	words := 1 + strings.Count(text, " ")
	isDateline := words <= bareDateWords || words <= datelineWords && (credits || ascii.ContainsAny(lower, "posted", "published"))
	if m.Published == "" && isDateline && !strings.Contains(lower, "updated") {
		m.Published = FindDate(text)
	}
	// The name may be in the link that follows.
	for visits := 0; credits && m.Author == "" && n != nil && visits < nameReach; n, visits = tree.Next(n, body), visits+1 {
		if name := authorIn(n); name != "" && !unicode.IsLower([]rune(name)[0]) {
			m.Author = name
		}
	}
}

func bylineRole(n *html.Node) (author, date bool) {
	date = n.DataAtom == atom.Time
	for _, a := range n.Attr {
		if a.Key == "href" && ascii.ContainsAny(a.Val, "/author/", "/authors/", "/members/") {
			author = true
		}
		if a.Key != "class" && a.Key != "itemprop" && a.Key != "rel" {
			continue
		}
		for word := range tree.NameParts(a.Val[:min(len(a.Val), tree.MaxName)]) {
			switch word {
			case "author", "authors", "byline", "username":
				author = true
			case "date", "published", "pubdate", "posted", "dateline":
				date = true
			case "modified":
				return author, false
			}
		}
	}
	return author, date
}

// authorIn returns the first piece of a byline's text that reads as a name.
func authorIn(byline *html.Node) string {
	const reach, mostSpaces = 24, 4
	for n, visits := byline, 0; n != nil && visits < reach; n, visits = tree.Next(n, byline), visits+1 {
		if n.Type != html.TextNode {
			continue
		}
		if len(n.Data) > 4*maxByline {
			break
		}
		name, _, _ := strings.Cut(plain(n.Data), " on ")
		if end := strings.IndexAny(name, "|•·"); end > 0 {
			name = name[:end]
		}
		if first, rest, _ := strings.Cut(name, ", "); FindDate(rest) != "" {
			name = first
		}
		name = personName(name)
		if name == "" || strings.Count(name, " ") > mostSpaces {
			continue
		}
		isLabel := ascii.ContainsAny(strings.ToLower(name), ":", "author") // "Filed in: Tides", "About the author"
		if !isLabel && FindDate(name) == "" {
			return name
		}
	}
	return ""
}

// personName drops a leading "By", and returns "" for what is no name, such as a profile's URL.
func personName(name string) string {
	for _, lead := range [...]string{"written by", "posted by", "articles by", "author", "by", "von", "par", "por", "作者"} {
		if len(name) >= len(lead) && strings.EqualFold(name[:len(lead)], lead) {
			rest := name[len(lead):]
			if trimmed := strings.TrimLeft(rest, " :："); rest == "" || trimmed != rest {
				name = trimmed
			}
		}
	}
	name = strings.Trim(name, " ,|·•-–—/")
	if strings.Contains(name, "://") || strings.HasPrefix(name, "#") || !strings.ContainsFunc(name, unicode.IsLetter) {
		return ""
	}
	return name
}
