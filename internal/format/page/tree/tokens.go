package tree

import (
	"bytes"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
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

// tokens reads one token at a time from a lexer that was made for a minifier,
// and steers it where it departs from the HTML standard. Left alone it would
// swallow the page after an unclosed <svg>, show CDATA that browsers hide, miss
// the attribute in <p/hidden> and end a script at "</script1".
type tokens struct {
	source []byte
	input  *parse.Input
	lexer  lexer.Lexer
	references
	// equals and ampersand are the offsets of the next "=" and "&", or the source's length.
	equals, ampersand int

	// The current token. data is a tag's name, or undecoded text.
	data        []byte
	atom        atom.Atom
	attributes  []html.Attribute
	selfClosing bool
}

// freeAttributes is how many attributes of any name a tag may have. After them
// only standard ones are kept, once each, so that looking one up stays cheap and
// filler cannot push "hidden" out.
const freeAttributes = 128

func (z *tokens) start(source []byte) {
	z.source, z.input = source, parse.NewInputBytes(source)
	z.equals, z.ampersand = -1, -1
	z.seek(0)
}

// seek resumes at offset, outside any tag or raw text.
func (z *tokens) seek(offset int) {
	z.input.Move(offset - z.input.Offset())
	z.input.Skip()
	z.lexer = *lexer.NewLexer(z.input)
}

// next reads a token. In foreign content, CDATA sections are text.
func (z *tokens) next(foreign bool) tokenKind {
	at := z.input.Offset()
	if rest := z.source[at:]; len(rest) > 2 {
		switch {
		case rest[0] != '<' || !isLetter(rest[1]) && rest[1] != '!' && rest[1] != '/' && rest[1] != '?':
			// Left to the lexer, text would run on through a "</>".
			length := 1 + lengthBefore(rest[1:], '<')
			z.data = rest[:length]
			z.input.Move(length)
			z.input.Skip()
			return textToken
		case isLetter(rest[1]):
			return z.startTag(rest)
		case rest[1] == '!' || rest[1] == '/' && rest[2] == '>':
			if length := oddComment(rest, foreign); length > 0 {
				z.data = nil
				z.seek(at + length)
				return commentToken
			}
		}
	}
	kind, _ := z.lexer.Next()
	z.data = z.lexer.Text()
	switch kind {
	case lexer.TextToken:
		return textToken
	case lexer.EndTagToken:
		z.data = z.data[:lowerName(z.data)]
		z.atom = atom.Lookup(z.data)
		return endTag
	case lexer.CommentToken:
		return commentToken
	case lexer.DoctypeToken:
		return doctypeToken
	}
	return endOfInput
}

// oddComment returns the length of a comment that the lexer would misread, or 0.
func oddComment(rest []byte, foreign bool) int {
	if rest[2] == '>' || bytes.HasPrefix(rest, []byte("<!-->")) || bytes.HasPrefix(rest, []byte("<!--->")) ||
		!foreign && bytes.HasPrefix(rest, []byte("<![CDATA[")) {
		if end := bytes.IndexByte(rest, '>'); end >= 0 {
			return end + 1
		}
		return len(rest)
	}
	return 0
}

func (z *tokens) startTag(rest []byte) tokenKind {
	end := 1 + lowerName(rest[1:])
	if end+1 < len(rest) && rest[end] == '/' && rest[end+1] != '>' {
		rest[end] = ' '
	}
	// Which elements hold raw text or foreign content depends on the tree, so the
	// lexer is shown a name that means nothing to it, in place of the real one's end.
	shown := (*[2]byte)(rest[end-2:])
	written := *shown
	*shown = [2]byte{'<', 'q'}
	z.input.Move(end - 2)
	z.input.Skip()
	z.lexer.Next()
	*shown = written
	z.data = rest[1:end]
	z.atom = atom.Lookup(z.data)
	z.attributes = z.attributes[:0]
	var late map[atom.Atom]bool
	for {
		at := z.input.Offset()
		kind, value := z.nextInTag()
		if kind == lexer.ErrorToken {
			return endOfInput
		}
		if kind != lexer.AttributeToken {
			z.selfClosing = kind == lexer.StartTagVoidToken
			return startTag
		}
		key := z.lexer.AttrKey()
		if blankSlashes(key) {
			z.input.Move(at - z.input.Offset())
			z.input.Skip()
			continue
		}
		if len(value) > 1 && (value[0] == '"' || value[0] == '\'') {
			value = value[1 : len(value)-1]
		}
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
		z.attributes = append(z.attributes, html.Attribute{Key: view(key), Val: z.decoded(value, at, true)})
	}
}

// nextInTag reads the end of a tag, or an attribute and its value as written.
// Quoted values are a third of a page, and the lexer takes them a byte at a
// time, so it is shown an empty one and then moved to the closing quote.
func (z *tokens) nextInTag() (kind lexer.TokenType, value []byte) {
	z.advance(&z.equals, '=', z.input.Offset())
	quoted := z.source[min(z.equals+1, len(z.source)):]
	if len(quoted) < 2 || quoted[0] != '"' && quoted[0] != '\'' {
		kind, _ = z.lexer.Next()
		return kind, z.lexer.AttrVal()
	}
	first := quoted[1]
	quoted[1] = quoted[0]
	kind, _ = z.lexer.Next()
	quoted[1] = first
	if z.input.Offset() <= z.equals { // that value is a later attribute's
		return kind, nil
	}
	length := min(2+lengthBefore(quoted[1:], quoted[0]), len(quoted))
	z.input.Move(length - 2)
	z.input.Skip()
	return kind, quoted[:length]
}

// advance moves a remembered offset of c to the first one that is not before from.
func (z *tokens) advance(offset *int, c byte, from int) {
	if *offset < from {
		*offset = from + lengthBefore(z.source[from:], c)
	}
}

// decoded resolves the references in text, which is part of what was read since from.
func (z *tokens) decoded(text []byte, from int, inAttribute bool) string {
	if z.advance(&z.ampersand, '&', from); z.ampersand >= z.input.Offset() {
		return view(text)
	}
	return z.decode(text, inAttribute)
}

// lengthBefore returns the index of the first c in text, or its length.
func lengthBefore(text []byte, c byte) int {
	if i := bytes.IndexByte(text, c); i >= 0 {
		return i
	}
	return len(text)
}

// blankSlashes turns the slashes in an attribute's name into the separators
// that they are, and reports whether there were any.
func blankSlashes(key []byte) (found bool) {
	for i, c := range key {
		if c == '/' {
			key[i], found = ' ', true
		}
	}
	return found
}

// skipEndTag passes over the end tag of the element just started, if that comes next.
func (z *tokens) skipEndTag() bool {
	rest, end := z.source[z.input.Offset():], len("</")+len(z.data)
	if len(rest) <= end || string(rest[:2]) != "</" || !bytes.Equal(rest[2:end], z.data) || rest[end] != '>' {
		return false
	}
	z.input.Move(end + 1)
	z.input.Skip()
	return true
}

// rawText returns everything up to the end tag of the element just started, and
// resumes after that tag.
func (z *tokens) rawText() []byte {
	at := z.input.Offset()
	rest := z.source[at:]
	length := len(rest)
	if z.atom != atom.Plaintext {
		length = rawLength(rest, z.data, z.atom == atom.Script)
	}
	z.seek(at + length)
	z.lexer.Next()
	return rest[:length]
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
	return len(text) > len(name) && endsName(text[len(name)]) && bytes.EqualFold(text[:len(name)], name)
}

// lowerName puts the name that text starts with in lower case, and returns its length.
func lowerName(text []byte) int {
	for i, c := range text {
		if endsName(c) {
			return i
		}
		if 'A' <= c && c <= 'Z' {
			text[i] |= 0x20
		}
	}
	return len(text)
}

func endsName(c byte) bool { return c <= '>' && (c == '>' || c == '/' || IsSpace(c)) }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
