package tree

import (
	"bytes"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
)

type tokenKind uint8

const (
	endOfInput tokenKind = iota
	textToken
	startTag
	endTag
	commentToken
	doctypeToken
)

// tokens is the HTML standard's tokenizer. It works in place, so a token costs
// no allocation: names are put in lower case and references decoded in the source.
type tokens struct {
	source []byte
	// at is the offset of the next byte to read.
	at int
	// ampersand is the offset of the first "&" since the last text that was decoded.
	ampersand int
	references
	tags knownTags

	// The current token. data is a tag's name, or the text of anything else.
	data []byte
	tagKind
	attributes  []html.Attribute
	selfClosing bool
}

// freeAttributes is how many attributes of any name a tag may have. After them
// only standard ones are kept, once each, so that looking one up stays cheap and
// filler cannot push "hidden" out.
const freeAttributes = 128

func (z *tokens) start(source []byte) { z.source, z.at, z.ampersand = source, 0, -1 }

// next reads a token. In foreign content, CDATA sections are text.
func (z *tokens) next(foreign bool) tokenKind {
	rest := z.source[z.at:]
	if len(rest) == 0 {
		return endOfInput
	}
	if rest[0] == '<' && len(rest) > 1 {
		switch c := rest[1]; {
		case ascii.IsLetter(c):
			return z.tag(len("<"), startTag)
		case c == '/' && len(rest) > 2 && ascii.IsLetter(rest[2]):
			return z.tag(len("</"), endTag)
		case c == '!', c == '?', c == '/' && len(rest) > 2:
			return z.declaration(rest, foreign)
		}
	}
	end := z.at + 1 + lengthBefore(rest[1:], '<')
	z.data, z.at = z.decoded(z.at, end, false), end
	return textToken
}

// decoded returns the source from one offset to another, with its references resolved.
func (z *tokens) decoded(from, end int, inAttribute bool) []byte {
	if z.ampersand < from {
		z.ampersand = from + lengthBefore(z.source[from:], '&')
	}
	if z.ampersand >= end {
		return z.source[from:end]
	}
	return z.decode(z.source[from:end], inAttribute)
}

// declaration reads what starts with "<!", "<?" or "</" and is not a tag.
func (z *tokens) declaration(rest []byte, foreign bool) tokenKind {
	const comment, cdata, doctype = "<!--", "<![CDATA[", "<!doctype"
	switch {
	case bytes.HasPrefix(rest, []byte(comment)):
		z.comment(rest[len(comment):])
		z.at += len(comment)
	case foreign && bytes.HasPrefix(rest, []byte(cdata)):
		z.readUntil(len(cdata), "]]>")
		return textToken
	case len(rest) >= len(doctype) && bytes.EqualFold(rest[:len(doctype)], []byte(doctype)):
		z.readUntil(len(doctype), ">")
		return doctypeToken
	default:
		z.readUntil(len("<!"), ">")
	}
	return commentToken
}

// readUntil passes over skip bytes, takes what comes before end as the token's data, and resumes after end.
func (z *tokens) readUntil(skip int, end string) {
	var rest []byte
	z.data, rest, _ = bytes.Cut(z.source[z.at+skip:], []byte(end))
	z.at = len(z.source) - len(rest)
}

// comment reads what follows "<!--". Besides "-->", "--!>" ends it, and "<!-->" and "<!--->" are whole.
func (z *tokens) comment(text []byte) {
	for end := lengthBefore(text, '>'); end < len(text); end += 1 + lengthBefore(text[end+1:], '>') {
		data, closed := bytes.CutSuffix(text[:end], []byte("--"))
		if !closed {
			data, closed = bytes.CutSuffix(data, []byte("--!"))
		}
		if closed || end == 0 || string(data) == "-" {
			z.data, z.at = data, z.at+end+1
			return
		}
	}
	z.data, z.at = text, z.at+len(text)
}

// tag reads a tag whose name starts after skip bytes. One that the input cuts short is no token.
func (z *tokens) tag(skip int, kind tokenKind) tokenKind {
	s, from := z.source, z.at+skip
	i := lowerUntil(s, from, space|slash|closer)
	z.data, z.tagKind = s[from:i], z.tags.lookUp(s[from:i])
	z.attributes = z.attributes[:0]
	var late map[atom.Atom]bool
	for {
		gap := i
		i = skipAll(s, i, space|slash)
		if i == len(s) {
			z.at = i
			return endOfInput
		}
		if s[i] == '>' {
			z.at, z.selfClosing = i+1, i > gap && s[i-1] == '/'
			return kind
		}
		var key []byte
		var value string
		key, value, i = z.attribute(i)
		if len(z.attributes) >= freeAttributes {
			name := atom.Lookup(key)
			if name == 0 || late[name] {
				continue
			}
			if late == nil {
				late = map[atom.Atom]bool{}
			}
			late[name] = true
		}
		z.attributes = append(z.attributes, html.Attribute{Key: view(key), Val: value})
	}
}

// attribute reads the one that starts at from, and returns where it ends.
func (z *tokens) attribute(from int) (key []byte, value string, end int) {
	s := z.source
	end = from
	if s[end] == '=' { // as its first character, it is part of the name
		end++
	}
	end = lowerUntil(s, end, space|slash|closer|equals)
	key = s[from:end]
	i := skipAll(s, end, space)
	if i == len(s) || s[i] != '=' {
		return key, "", end
	}
	i = skipAll(s, i+1, space)
	if i < len(s) && (s[i] == '"' || s[i] == '\'') {
		end = i + 1 + lengthBefore(s[i+1:], s[i])
		return key, view(z.decoded(i+1, end, true)), min(end+1, len(s))
	}
	for end = i; end < len(s) && byteKinds[s[end]]&(space|closer) == 0; {
		end++
	}
	return key, view(z.decoded(i, end, true)), end
}

// skipLineBreak passes over the one that may follow a pre or textarea tag.
func (z *tokens) skipLineBreak() {
	if z.at < len(z.source) && z.source[z.at] == '\n' {
		z.at++
	}
}

// skipEndTag passes over the end tag of that name, if it comes next and is plainly written.
func (z *tokens) skipEndTag(name string) bool {
	rest, length := z.source[z.at:], len("</>")+len(name)
	found := len(rest) >= length && string(rest[:2]) == "</" && rest[length-1] == '>' && string(rest[2:length-1]) == name
	if found {
		z.at += length
	}
	return found
}

// rawText returns everything up to the end tag of the element just started, and
// resumes after that tag.
func (z *tokens) rawText() []byte {
	text := z.source[z.at:]
	if z.atom != atom.Plaintext {
		text = text[:rawLength(text, z.data, z.atom == atom.Script)]
	}
	z.at += len(text)
	z.next(false)
	return text
}

// rawLength finds the end tag called name. In a script, one that closes a
// "<script" inside "<!--" does not count.
func rawLength(text, name []byte, script bool) int {
	commented, nested := -1, false // commented is how far an open "<!--" is known to reach
	for at := 0; ; at++ {
		skip := bytes.IndexByte(text[at:], '<')
		if skip < 0 {
			return len(text)
		}
		at += skip
		if commented >= 0 {
			if bytes.Contains(text[commented:at], []byte("-->")) {
				commented, nested = -1, false
			} else {
				commented = at
			}
		}
		switch after := text[at+1:]; {
		case len(after) > 0 && after[0] == '/' && startsWithName(after[1:], name):
			if !nested {
				return at
			}
			nested = false
		case commented >= 0:
			nested = nested || startsWithName(after, name)
		case script && bytes.HasPrefix(after, []byte("!--")):
			commented = at
		}
	}
}

func startsWithName(text, name []byte) bool {
	return len(text) > len(name) && byteKinds[text[len(name)]]&(space|slash|closer) != 0 && bytes.EqualFold(text[:len(name)], name)
}

// The kinds of byte that matter inside a tag.
const (
	space = 1 << iota
	slash
	closer
	equals
	capital
)

var byteKinds = [256]uint8{
	' ': space, '\t': space, '\n': space, '\f': space, '\r': space, '/': slash, '>': closer, '=': equals,
	'A': capital, capital, capital, capital, capital, capital, capital, capital, capital, capital, capital, capital, capital,
	'N': capital, capital, capital, capital, capital, capital, capital, capital, capital, capital, capital, capital, capital,
}

// lowerUntil puts s in lower case from i up to the first byte of the given kinds, whose offset it returns.
func lowerUntil(s []byte, i int, kinds uint8) int {
	for j, c := range s[i:] {
		if byteKinds[c]&(kinds|capital) == 0 {
			continue
		}
		if byteKinds[c] != capital {
			return i + j
		}
		s[i+j] += 'a' - 'A'
	}
	return len(s)
}

// skipAll returns the offset of the first byte from i on that is not of the given kinds.
func skipAll(s []byte, i int, kinds uint8) int {
	for i < len(s) && byteKinds[s[i]]&kinds != 0 {
		i++
	}
	return i
}

// lengthBefore returns the index of the first c in text, or its length.
func lengthBefore(text []byte, c byte) int {
	if i := bytes.IndexByte(text, c); i >= 0 {
		return i
	}
	return len(text)
}
