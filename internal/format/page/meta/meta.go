// Package meta reads what a page says about itself: its title, author, date, next page and product.
package meta

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Meta is a page's description of itself. Its strings are raw page text, and
// may live in the tree's memory.
type Meta struct {
	Title, Author string
	// Published is YYYY-MM-DD or empty.
	Published string

	// WindowTitle is the title element, whole.
	WindowTitle         string
	Description, OGType string
	// SchemaTypes are the types named in JSON-LD.
	SchemaTypes []string
	// Base is the base element's href, and Refresh the content of a refresh directive.
	Base, Refresh string
	// Next is the reference, as the page writes it, to the page that continues this one.
	Next string

	linked linkedData
	// isBlog and isForge say that a blog's software made the page, or that of a host of repositories.
	isBlog, isForge bool
}

// CreditFirstPost gives a thread the author and date of its first post. Only JSON-LD says better, since it
// speaks of the whole thread on each of its pages. The byline that was read may be anyone's.
func (m *Meta) CreditFirstPost(author, published string) {
	m.Author = cmp.Or(m.linked.author(), author, m.Author)
	m.Published = cmp.Or(m.linked.published.value, published, m.Published)
}

// ArticleBody returns the text or HTML of an article that JSON-LD holds whole.
func (m *Meta) ArticleBody() string { return unquote(m.linked.articleBody) }

// Recipe returns the ingredients and steps that JSON-LD lists.
func (m *Meta) Recipe() (lines []string) {
	for _, line := range m.linked.recipe {
		lines = append(lines, html.UnescapeString(unquote(line)))
	}
	return lines
}

// maxField is how many bytes of a field are read: 500 characters of any script.
const maxField = 2000

// maxTags is how many meta elements are read. A paper has one for each of its authors.
const maxTags = 10_000

// tags holds the meta elements that matter. Where several names say the same
// thing, the lowest rank wins.
type tags struct{ title, site, author, published, description ranked }

type ranked struct {
	value string
	rank  int
}

func (r *ranked) offer(value string, rank int) {
	if value != "" && (r.value == "" || rank < r.rank) {
		*r = ranked{value, rank}
	}
}

// Read describes a page whose body has been pruned to what is visible.
func Read(t *tree.Tree) *Meta {
	m := new(Meta)
	var declared tags
	tagsRead, next := 0, ""
	for _, n := range t.Notes {
		switch n.DataAtom {
		case atom.Title:
			if m.WindowTitle == "" {
				m.WindowTitle = tree.Text(n, maxField)
			}
		case atom.Base:
			m.Base = cmp.Or(m.Base, tree.Attr(n, "href"))
		case atom.Link:
			if next == "" && strings.EqualFold(tree.Attr(n, "rel"), "next") {
				next = tree.Attr(n, "href")
			}
		case atom.Meta:
			tagsRead++
			if tagsRead <= maxTags {
				m.readTag(n, &declared)
			}
		case atom.Script:
			if isLinkedData(n) {
				m.linked.read(tree.RawText(n))
			}
		}
	}
	m.SchemaTypes, m.Description = m.linked.types, declared.description.value
	site := cmp.Or(declared.site.value, plain(unquote(m.linked.site)))
	m.Title = chooseTitle(t.Body, site, plain(unquote(m.linked.headline.value)), declared.title.value, m.WindowTitle)
	// Many sites declare themselves the author of everything. A person is the better answer.
	authors := []string{m.linked.author(), declared.author.value}
	for _, author := range authors {
		if m.Author == "" && (site == "" || !strings.HasPrefix(fold(author), fold(site))) {
			m.Author = author
		}
	}
	m.Published = cmp.Or(m.linked.published.value, declared.published.value)
	if m.isForge { // its author tag names the repository's owner
		m.Author, authors[1] = authors[0], ""
	} else {
		m.readByline(t.Body)
	}
	m.Author = cmp.Or(m.Author, cmp.Or(authors...))
	m.Next = m.findNext(t.Body, next)
	return m
}

func isLinkedData(script *html.Node) bool {
	return strings.Contains(strings.ToLower(tree.Attr(script, "type")), "ld+json")
}

func (m *Meta) readTag(n *html.Node, declared *tags) {
	value := tree.Attr(n, "content")
	for _, a := range n.Attr {
		if a.Key == "http-equiv" && strings.EqualFold(strings.TrimSpace(a.Val), "refresh") {
			m.Refresh = cmp.Or(m.Refresh, value)
		}
		if a.Key != "name" && a.Key != "property" && a.Key != "itemprop" {
			continue
		}
		switch strings.ToLower(a.Val) {
		case "citation_title":
			declared.title.offer(plain(value), 0)
		case "og:title":
			declared.title.offer(plain(value), 1)
		case "twitter:title", "dc.title", "dcterms.title", "headline":
			declared.title.offer(plain(value), 2)
		case "og:site_name":
			declared.site.offer(plain(value), 0)
		case "application-name":
			declared.site.offer(plain(value), 1)
		case "generator":
			m.isBlog = m.isBlog || strings.HasPrefix(value, "WordPress")
		case "og:type":
			m.isForge = m.isForge || value == "object" // as GitHub, GitLab and Gitea say
			m.OGType = cmp.Or(m.OGType, value)
		case "description":
			declared.description.offer(value[:min(len(value), maxField)], 0)
		case "og:description", "twitter:description":
			declared.description.offer(value[:min(len(value), maxField)], 1)
		case "citation_author": // one tag for each author of a paper
			if declared.author.rank == 0 && declared.author.value != "" && len(declared.author.value) < maxField {
				declared.author.value += "; " + plain(value)
			}
			declared.author.offer(plain(value), 0)
		case "author", "parsely-author", "sailthru.author", "byl":
			declared.author.offer(personName(plain(value)), 1)
		case "article:author", "og:article:author", "dc.creator", "dcterms.creator":
			declared.author.offer(personName(plain(value)), 2)
		case "article:published_time", "og:article:published_time", "citation_publication_date", "citation_date":
			declared.published.offer(FindDate(value), 0)
		case "datepublished", "og:published_time", "article:published", "parsely-pub-date", "sailthru.date", "pubdate",
			"publishdate", "publish-date", "publish_date", "published_time", "publication_date", "dc.date.issued", "dcterms.issued":
			declared.published.offer(FindDate(value), 1)
		case "date", "dc.date", "dcterms.date", "dc.date.created", "dcterms.created", "datecreated":
			declared.published.offer(FindDate(value), 2)
		}
	}
}

// plain puts a field on one line. Many sites escape their fields twice, and
// JSON-LD needs no escapes at all yet has them, so references are decoded again.
func plain(field string) string {
	field = strings.ToValidUTF8(field[:min(len(field), maxField)], "")
	if strings.Contains(field, ";") {
		field = html.UnescapeString(field)
	}
	return tree.OneLine(field)
}
