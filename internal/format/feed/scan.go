package feed

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/document"
)

const (
	cdataOpen, cdataClose = "<![CDATA[", "]]>"
	// longestBase is the longest xml:base that is followed.
	longestBase = 2048
)

// scanner reads XML with an HTML tokenizer. That never gives up, as an XML parser
// must at a bare & or <, and it expands no entity that a document defines.
// Names come in lower case, with their prefixes.
type scanner struct {
	z *html.Tokenizer
	// done ends the tokens early.
	done <-chan struct{}
	// prefix is that of the root, which names are given without.
	prefix string
	// again makes next return the same token once more.
	again bool
	// swallowed says that an unclosed quote, comment or CDATA section hid the end of an entry.
	swallowed bool

	kind html.TokenType
	raw  string
	name string
	tag  attributes
}

// attributes are those that feeds use.
type attributes struct {
	base, href, rel, mediaType, term string
	notPermalink                     bool
	// namesFeed says that a namespace of RSS or Atom is declared.
	namesFeed bool
}

func newScanner(ctx context.Context, src []byte) *scanner {
	z := html.NewTokenizer(bytes.NewReader(src))
	z.AllowCDATA(true)
	return &scanner{z: z, done: ctx.Done()}
}

// next moves to the next token, and reports whether there is one.
func (s *scanner) next() bool {
	if s.again {
		s.again = false
		return true
	}
	select {
	case <-s.done:
		return false
	default:
	}
	s.kind = s.z.Next()
	s.z.NextIsNotRawText() // <title> is nothing special here
	s.raw, s.name, s.tag = string(s.z.Raw()), "", attributes{}
	if s.opens() || s.kind == html.EndTagToken {
		name, more := s.z.TagName()
		s.name = strings.TrimPrefix(string(name), s.prefix)
		for more {
			var key, value []byte
			key, value, more = s.z.TagAttr()
			s.tag.set(key, value)
		}
	}
	if len(s.raw) > 1 && (strings.Contains(s.raw[1:], "</item>") || strings.Contains(s.raw[1:], "</entry>")) {
		s.swallowed = s.swallowed || !encloses(s.raw, cdataOpen, cdataClose) && !encloses(s.raw, "<!--", "-->")
	}
	return s.kind != html.ErrorToken
}

// encloses reports whether raw is one section that is properly closed.
func encloses(raw, open, end string) bool {
	return strings.HasPrefix(raw, open) && strings.HasSuffix(raw, end) && !strings.Contains(raw[len(open):], open)
}

func (a *attributes) set(key, value []byte) {
	switch string(key) {
	case "xml:base":
		a.base = string(value)
	case "href", "url", "src":
		a.href = string(value)
	case "rel":
		a.rel = string(value)
	case "type":
		a.mediaType = string(value)
	case "term":
		a.term = string(value)
	case "ispermalink":
		a.notPermalink = bytes.EqualFold(value, []byte("false"))
	default:
		for _, namespace := range [...]string{"www.w3.org/2005/Atom", "purl.org/atom/", "purl.org/rss/", "netscape.com/rdf/"} {
			a.namesFeed = a.namesFeed || bytes.Contains(value, []byte(namespace))
		}
	}
}

func (s *scanner) opens() bool {
	return s.kind == html.StartTagToken || s.kind == html.SelfClosingTagToken
}

// text returns what a text token stands for.
func (s *scanner) text() string {
	if inner, isCDATA := strings.CutPrefix(s.raw, cdataOpen); isCDATA {
		return strings.TrimSuffix(inner, cdataClose)
	}
	return unescape(s.raw)
}

// unescape decodes the entities of XML and HTML. Unlike HTML it needs their
// semicolons, so that "?a=1&copy=2" stays a URL.
func unescape(s string) string {
	const longestEntity = 34
	if !strings.Contains(s, "&") {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for {
		before, rest, found := strings.Cut(s, "&")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		entity := "&"
		if end := strings.IndexAny(rest[:min(len(rest), longestEntity)], ";&= <"); end > 0 && rest[end] == ';' {
			entity = s[len(before) : len(before)+end+2]
		}
		out.WriteString(html.UnescapeString(entity))
		s = s[len(before)+len(entity):]
	}
}

// base returns the base URL inside the current element, given the one outside it.
func (s *scanner) base(outer string) string {
	if s.tag.base == "" || len(outer)+len(s.tag.base) > longestBase {
		return outer
	}
	return cmp.Or(document.ResolveURL(outer, s.tag.base), outer)
}
