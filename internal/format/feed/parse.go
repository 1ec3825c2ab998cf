package feed

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/fault"
)

const (
	mostEntries = 100_000
	// mostListed bounds an entry's authors, categories and enclosures. More count as omitted.
	mostListed = 100
)

type feed struct {
	// channel describes the feed itself.
	channel entry
	entries []*entry
	// closed says that the root element ended.
	closed bool
	// omitted counts the characters in elements that are not shown.
	omitted int
}

type entry struct {
	base, id, title     string
	link, permalink     link
	published, updated  string
	authors, categories []string
	summary, content    body
	enclosures          []enclosure
	// extras are the short values of other elements, such as "price: 15 €" for g:price.
	extras []string
}

type link struct{ reference, base string }

type enclosure struct {
	link
	mediaType string
}

// parser keeps no stack of elements, so one that is left open spoils nothing after it.
type parser struct {
	*scanner
	feed
	isAtom bool
}

// parse returns nil for what is not to be read as a feed.
func parse(ctx context.Context, src []byte, url string) (*feed, error) {
	p := parser{scanner: newScanner(ctx, src)}
	for p.next() && !p.opens() {
	}
	root := p.name[strings.IndexByte(p.name, ':')+1:]
	p.prefix, p.isAtom = strings.TrimSuffix(p.name, root), root == "feed"
	declared := root == "rss" || p.tag.namesFeed
	if root != "rss" && root != "feed" && (root != "rdf" || !declared) {
		return nil, nil
	}
	p.channel.base, p.closed = p.base(url), p.kind == html.SelfClosingTagToken

	current := &p.channel
	for p.next() {
		switch {
		case p.kind == html.TextToken:
			p.omit(p.text())
		case p.atEntryEdge() && p.opens():
			if len(p.entries) == mostEntries {
				return nil, fault.Hintf(fault.TooComplex, "The feed has more than %d entries; read its source with view=raw.", mostEntries)
			}
			current = &entry{base: p.base(p.channel.base)}
			p.entries = append(p.entries, current)
		case p.atEntryEdge():
			p.swallowed = p.swallowed || current == &p.channel // its start was lost
			current = &p.channel
		case p.name == root:
			p.closed = !p.opens()
		case p.name == "channel" && p.opens():
			p.channel.base = p.base(p.channel.base)
		case p.opens():
			p.field(current)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Other formats call their root "feed" too, and keep their data in elements of their own.
	understood := slices.ContainsFunc(p.entries,
		func(e *entry) bool { return e.title != "" || e.summary.text != "" || e.content.text != "" })
	isEmptyFeed := declared && (p.omitted == 0 || p.channel.title != "")
	if p.swallowed || !understood && !isEmptyFeed {
		return nil, nil
	}
	return &p.feed, nil
}

func (p *parser) atEntryEdge() bool {
	return p.isAtom && p.name == "entry" || !p.isAtom && (p.name == "item" || p.name == "rss:item")
}

type role int

const (
	noRole role = iota
	titleRole
	linkRole
	idRole
	publishedRole
	updatedRole
	authorRole
	categoryRole
	summaryRole
	contentRole
	enclosureRole
	// asideRole is that of an element whose own title and link are not the entry's.
	asideRole
)

func roleOf(name string) role {
	switch strings.TrimPrefix(strings.TrimPrefix(name, "atom:"), "rss:") {
	case "title", "dc:title":
		return titleRole
	case "link":
		return linkRole
	case "guid", "id":
		return idRole
	case "pubdate", "published", "issued", "dc:date":
		return publishedRole
	case "updated", "modified", "lastbuilddate":
		return updatedRole
	case "author", "dc:creator", "itunes:author":
		return authorRole
	case "category", "dc:subject":
		return categoryRole
	case "description", "summary", "subtitle", "tagline", "dc:description", "media:description", "itunes:summary":
		return summaryRole
	case "content", "content:encoded":
		return contentRole
	case "enclosure":
		return enclosureRole
	case "image", "textinput", "source", "contributor":
		return asideRole
	}
	return noRole
}

// field reads the element that has just opened into e.
func (p *parser) field(e *entry) {
	role, tag := roleOf(p.name), p.tag
	if role == noRole {
		if e != &p.channel {
			p.extra(e)
		}
		return
	}
	value := p.value(role, p.base(e.base))
	target := link{cmp.Or(tag.href, value.text), value.base}
	switch role {
	case titleRole:
		p.keep(&e.title, value.plain())
	case idRole:
		e.id = value.text
		if !tag.notPermalink && ascii.HasAnyPrefix(e.id, "http://", "https://") {
			e.permalink = target
		}
	case publishedRole:
		p.keep(&e.published, value.text)
	case updatedRole:
		p.keep(&e.updated, value.text)
	case authorRole:
		p.list(&e.authors, value.plain())
	case categoryRole:
		p.list(&e.categories, cmp.Or(tag.term, value.plain()))
	case summaryRole:
		p.keepLonger(&e.summary, value)
	case contentRole:
		p.keepLonger(&e.content, value)
	case asideRole:
		p.omit(value.text)
	}
	switch {
	case role == enclosureRole, role == linkRole && tag.rel == "enclosure", role == contentRole && tag.href != "":
		if len(e.enclosures) < mostListed {
			e.enclosures = append(e.enclosures, enclosure{target, tag.mediaType})
		} else {
			p.omit(target.reference)
		}
	case role == linkRole && (tag.rel == "" || tag.rel == "alternate"):
		if e.link.reference == "" {
			e.link = target
		}
	}
}

// extra reads an element that RSS and Atom do not define, if it holds a short value: a price, a duration or a place.
func (p *parser) extra(e *entry) {
	const longestName, longestValue = 40, 200
	name := p.name[strings.IndexByte(p.name, ':')+1:]
	if p.kind != html.StartTagToken || len(name) > longestName || isBookkeeping(name) || !p.next() {
		return
	}
	value := ""
	if p.kind == html.TextToken {
		value = strings.TrimSpace(p.text())
	}
	if value == "" || len(value) > longestValue || value == e.title || ascii.HasAnyPrefix(value, "http://", "https://", "<") {
		p.again = true
		return
	}
	p.list(&e.extras, name+": "+value)
}

// isBookkeeping knows the elements that are for programs, as WordPress, YouTube and podcasts write them.
func isBookkeeping(name string) bool {
	switch name {
	case "post-id", "videoid", "channelid", "explicit", "episodetype", "keywords", "block":
		return true
	}
	return false
}

func (p *parser) keep(field *string, text string) {
	if *field == "" {
		*field = text
	} else if text != *field {
		p.omit(text)
	}
}

func (p *parser) keepLonger(field *body, b body) {
	if len(b.text) > len(field.text) {
		*field, b = b, *field
	}
	if b.text != field.text {
		p.omit(b.plain())
	}
}

func (p *parser) list(items *[]string, text string) {
	if len(*items) == mostListed {
		p.omit(text)
	} else if text != "" && !slices.Contains(*items, text) {
		*items = append(*items, text)
	}
}

func (p *parser) omit(text string) { p.omitted += utf8.RuneCountInString(strings.TrimSpace(text)) }
