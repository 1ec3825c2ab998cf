package feed

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/text/syntax"
)

// body is what an element holds.
type body struct {
	text   string
	isHTML bool
	base   string
}

// value reads the element that has just opened, up to its end. If that is
// missing, it stops at what cannot be inside it.
func (p *parser) value(role role, base string) body {
	name, isProse := p.name, role == summaryRole || role == contentRole
	isXHTML := strings.Contains(p.tag.mediaType, "xhtml")
	// RSS never says what its descriptions are, and they are HTML by custom.
	isHTML := strings.Contains(p.tag.mediaType, "html") || isProse && !p.isAtom || name == "content:encoded"
	if p.kind == html.SelfClosingTagToken {
		return body{base: base}
	}
	var out strings.Builder
	inside := "" // the innermost open element
	for depth := 1; p.next(); {
		if p.name == name && p.kind == html.StartTagToken && isProse {
			depth++ // HTML has a <summary> too
		} else if p.name == name && p.kind == html.EndTagToken {
			depth--
			if depth == 0 {
				break
			}
		} else if p.atEntryEdge() || p.opens() && roleOf(p.name) != noRole && !isProse && role != asideRole {
			p.again = true
			break
		}
		switch {
		case p.kind == html.TextToken && isXHTML:
			out.WriteString(html.EscapeString(p.text()))
		case p.kind == html.TextToken && role == authorRole && inside != "" && inside != "name":
		case p.kind == html.TextToken:
			out.WriteString(p.text())
		case p.name != "" && isProse && !isHTML: // markup that was not announced
			text := html.EscapeString(out.String())
			out.Reset()
			out.WriteString(text + p.htmlTag())
			isHTML, isXHTML = true, true
		case p.name != "" && isHTML:
			out.WriteString(p.htmlTag())
		case p.kind == html.StartTagToken:
			inside = p.name
		}
	}
	b := body{text: strings.TrimSpace(out.String()), isHTML: isHTML, base: base}
	if !p.isAtom && (role == titleRole || role == authorRole || role == categoryRole) {
		b.text = unescape(b.text) // RSS is often escaped twice
	}
	return b
}

// htmlTag returns the current tag as HTML, which has no prefixes and lets few elements close themselves.
func (p *parser) htmlTag() string {
	colon := strings.IndexByte(p.name, ':')
	tag, name := p.raw, p.name[colon+1:]
	if colon >= 0 {
		_, rest, _ := strings.Cut(tag, ":")
		tag = tag[:len(tag)-len(strings.TrimLeft(tag, "</"))] + rest
	}
	if p.kind == html.SelfClosingTagToken && name != "br" { // </br> would be a second break
		tag += "</" + name + ">"
	}
	return tag
}

// plain returns the text without its tags, on one line.
func (b body) plain() string {
	text := b.text
	if b.isHTML {
		text = syntax.WithoutTags(text)
	}
	var line strings.Builder
	for word := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}
