// Package xmltree reads the XML inside office files. The tree is one flat array
// of offsets into the source, and attributes are read only when they are asked
// for, which makes it several times faster than encoding/xml's tokens.
//
// Names are local: prefixes are dropped, so that the strict and transitional
// namespaces of one format read alike. No entity that a file defines is expanded.
package xmltree

import (
	"context"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
)

const (
	// MaxDepth is the most elements that are open at once. It bounds the recursion of every walk.
	MaxDepth = 256
	// A source may have freeNodes nodes, or one for each bytesPerNode. A dense sheet has one for ten.
	freeNodes, bytesPerNode = 4 << 20, 8
	maxSourceBytes          = 1 << 30
	nodesPerCheck           = 1 << 14
)

type kind uint8

const (
	element kind = iota
	escapedText
	literalText
)

// entry is an element or a piece of text. The children of an element follow it.
type entry struct {
	// start and end enclose the text, or the start tag from the local name to the last attribute.
	start, end uint32
	// after is the index of the first entry that is not inside this one.
	after      uint32
	nameLength uint16
	kind       kind
}

type tree struct {
	source  string
	entries []entry
}

type parser struct {
	tree
	at   int
	open []uint32
}

// Parse returns the root element of source, which is valid UTF-8. It fails with
// the context's error, fault.TooComplex or fault.Unreadable.
func Parse(ctx context.Context, source string) (Node, error) {
	tags, most := strings.Count(source, "<"), max(freeNodes, len(source)/bytesPerNode)
	if len(source) > maxSourceBytes || tags > 2*most {
		return Node{}, tooMany()
	}
	p := &parser{tree: tree{source, make([]entry, 0, min(tags, most)+2)}, open: make([]uint32, 0, 16)}
	for step := 0; len(p.entries) == 0 || len(p.open) > 0; step++ {
		if step%nodesPerCheck == 0 && ctx.Err() != nil {
			return Node{}, ctx.Err()
		}
		if len(p.entries) > most {
			return Node{}, tooMany()
		}
		if len(p.entries)+2 > cap(p.entries) { // Each tag adds at most itself and the text before it.
			p.entries = append(make([]entry, 0, min(2*tags, most)+4), p.entries...)
		}
		if err := p.step(); err != nil {
			return Node{}, err
		}
	}
	return Node{&p.tree, 0}, nil
}

func tooMany() error {
	return fault.Hintf(fault.TooComplex, "The file has too many XML elements to read safely; look for a smaller version.")
}

// CheckEntities is for XML that goes to the HTML parser, which expands no entity either. It lets
// a prolog define plain ones, as books do for &nbsp; and Illustrator for its namespaces, and
// refuses those that refer to others or to a file.
func CheckEntities(prolog string) error {
	_, entities, _ := strings.Cut(prolog, "<!ENTITY")
	if strings.Count(entities, "&") > strings.Count(entities, "&#") || strings.Contains(entities, "SYSTEM") {
		return ownEntities()
	}
	return nil
}

func ownEntities() error {
	return fault.Hintf(fault.TooComplex, "The file defines XML entities of its own, which are never expanded; use another source.")
}

func malformed() error {
	return fault.Hintf(fault.Unreadable, "The file is damaged: its XML is cut off or malformed; use another source.")
}

// step reads up to the end of the next tag.
func (p *parser) step() error {
	if !strings.HasPrefix(p.source[p.at:], "<") {
		length := strings.IndexByte(p.source[p.at:], '<')
		if length < 0 {
			return malformed()
		}
		p.addText(p.at, p.at+length, escapedText)
		p.at += length
	}
	rest := p.source[p.at:]
	switch {
	case len(rest) < len("<a>"):
		return malformed()
	case rest[1] == '/':
		return p.endTag()
	case rest[1] == '?':
		return p.skipPast("?>")
	case rest[1] != '!':
		return p.startTag()
	case strings.HasPrefix(rest, "<!--"):
		p.at += len("<!--")
		return p.skipPast("-->")
	case strings.HasPrefix(rest, "<![CDATA["):
		start := p.at + len("<![CDATA[")
		if err := p.skipPast("]]>"); err != nil {
			return err
		}
		p.addText(start, p.at-len("]]>"), literalText)
		return nil
	}
	if declaration, _, _ := strings.Cut(rest, ">"); strings.Contains(declaration, "[") {
		return ownEntities()
	}
	return p.skipPast(">")
}

func (p *parser) skipPast(end string) error {
	length := strings.Index(p.source[p.at:], end)
	if length < 0 {
		return malformed()
	}
	p.at += length + len(end)
	return nil
}

func (p *parser) addText(start, end int, k kind) {
	if len(p.open) > 0 {
		p.entries = append(p.entries, entry{start: uint32(start), end: uint32(end), after: uint32(len(p.entries) + 1), kind: k})
	}
}

// localName returns the bounds of the name that starts at an offset, less its prefix.
func (p *parser) localName(at int) (start, end int) {
	for start, end = at, at; end < len(p.source); end++ {
		if c := p.source[end]; c == ':' {
			start = end + 1
		} else if c <= ' ' || c == '>' || c == '/' {
			break
		}
	}
	return start, end
}

func (p *parser) startTag() error {
	const maxName = 1 << 10
	start, nameEnd := p.localName(p.at + 1)
	end := nameEnd
	for ; end < len(p.source) && p.source[end] != '>'; end++ {
		if c := p.source[end]; c == '"' || c == '\'' {
			length := strings.IndexByte(p.source[end+1:], c)
			if length < 0 {
				return malformed()
			}
			end += length + 1
		}
	}
	if end == len(p.source) || nameEnd == start || nameEnd-start > maxName {
		return malformed()
	}
	index := uint32(len(p.entries))
	p.entries = append(p.entries, entry{start: uint32(start), end: uint32(end), after: index + 1, nameLength: uint16(nameEnd - start)})
	p.at = end + 1
	if p.source[end-1] != '/' {
		p.open = append(p.open, index)
	}
	if len(p.open) > MaxDepth {
		return fault.Hintf(fault.TooComplex, "The file's XML is nested more than %d deep; use another source.", MaxDepth)
	}
	return nil
}

func (p *parser) endTag() error {
	start, end := p.localName(p.at + len("</"))
	last := len(p.open) - 1
	if last < 0 || (Node{&p.tree, p.open[last]}).Name() != p.source[start:end] {
		return malformed()
	}
	p.entries[p.open[last]].after = uint32(len(p.entries))
	p.open, p.at = p.open[:last], end
	return p.skipPast(">")
}
