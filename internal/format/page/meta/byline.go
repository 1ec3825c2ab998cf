package meta

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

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
	for start != nil && start.DataAtom != atom.H1 && (m.Author == "" || m.Published == "") {
		start = tree.Next(start, body)
	}
	for n, read := cmp.Or(start, body), 0; n != nil && read < bylineReach && (m.Author == "" || m.Published == ""); n = tree.Next(n, body) {
		if n.Type == html.TextNode {
			if read += tree.Chars(n.Data); len(n.Data) < maxByline && read < bylineReach/2 && start != nil && !tree.IsBlank(n.Data) {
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
}

// readPlainByline reads a short text such as "By Ada King, 4 March 2026" that no markup points out.
func (m *Meta) readPlainByline(n, body *html.Node) {
	text := plain(n.Data)
	lower := strings.ToLower(text)
	credits := strings.HasPrefix(lower+" ", "by ") || strings.HasPrefix(lower, "written by") || strings.HasPrefix(lower, "posted by")
	if m.Published == "" && strings.Count(text, " ") < 8 && !strings.Contains(lower, "updated") &&
		(credits || strings.Count(text, " ") < 4 || strings.Contains(lower, "posted") || strings.Contains(lower, "published")) {
		m.Published = FindDate(text)
	}
	// The name may be in the link that follows.
	for visits := 0; credits && m.Author == "" && n != nil && visits < 4; n, visits = tree.Next(n, body), visits+1 {
		if name := authorIn(n); name != "" && !unicode.IsLower([]rune(name)[0]) {
			m.Author = name
		}
	}
}

func bylineRole(n *html.Node) (author, date bool) {
	date = n.DataAtom == atom.Time
	for _, a := range n.Attr {
		if a.Key == "href" && (strings.Contains(a.Val, "/author/") || strings.Contains(a.Val, "/authors/") || strings.Contains(a.Val, "/members/")) {
			author = true
		}
		if a.Key != "class" && a.Key != "itemprop" && a.Key != "rel" {
			continue
		}
		for word := range tree.NameParts(a.Val[:min(len(a.Val), 200)]) {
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
	for n, visits := byline, 0; n != nil && visits < 24; n, visits = tree.Next(n, byline), visits+1 {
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
		if name != "" && strings.Count(name, " ") < 5 && FindDate(name) == "" && !strings.Contains(name, ":") &&
			!strings.Contains(strings.ToLower(name), "author") {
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
