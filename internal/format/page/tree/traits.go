package tree

import (
	"encoding/binary"

	"golang.org/x/net/html/atom"
)

// traits are the groups of elements that the HTML standard's parser tells apart.
type traits uint16

const (
	special    traits = 1 << iota // an end tag of an inline element does not reach past it
	scope                         // no end tag reaches past it
	block                         // closes an open paragraph
	void                          // has no content
	raw                           // holds text, not markup
	formatting                    // is reopened after a block that cut it short
	marker                        // formatting is not reopened inside it
	heading
	metadata  // may stand in the head
	tablePart // is valid only in a table
	tableGrid // holds only table parts; other content is moved before the table
	foreign   // SVG or MathML whose children are too
	breakout  // ends foreign content
)

// tagKind is what the standard says of a tag's name.
type tagKind struct {
	atom   atom.Atom
	traits traits
}

// knownTags remembers the short names that were looked up, by their bytes.
type knownTags [256]struct {
	letters uint64
	tagKind
}

func (k *knownTags) lookUp(name []byte) tagKind {
	const width, oddMultiplier = 8, 0x9E3779B97F4A7C15
	if len(name) > width || cap(name) < width {
		return kindOf(name)
	}
	letters := binary.BigEndian.Uint64(name[:width]) >> (8 * (width - len(name)))
	known := &k[letters*oddMultiplier>>56]
	if known.letters != letters {
		known.letters, known.tagKind = letters, kindOf(name)
	}
	return known.tagKind
}

func kindOf(name []byte) tagKind {
	a := atom.Lookup(name)
	return tagKind{a, traitsOf(a)}
}

func traitsOf(a atom.Atom) traits {
	switch a {
	case atom.Div, atom.P, atom.Li, atom.Ul, atom.Ol, atom.Dl, atom.Dd, atom.Dt, atom.Blockquote, atom.Center,
		atom.Menu, atom.Pre, atom.Listing:
		return special | block | breakout
	case atom.Address, atom.Article, atom.Aside, atom.Details, atom.Dialog, atom.Dir, atom.Fieldset, atom.Figcaption,
		atom.Figure, atom.Footer, atom.Form, atom.Header, atom.Hgroup, atom.Main, atom.Nav, atom.Search, atom.Section,
		atom.Summary:
		return special | block
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return special | block | heading | breakout
	case atom.Hr:
		return block | void | breakout
	case atom.A, atom.Font:
		return formatting
	case atom.B, atom.Big, atom.Code, atom.Em, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Strong,
		atom.Tt, atom.U:
		return formatting | breakout
	case atom.Span, atom.Ruby, atom.Sub, atom.Sup, atom.Var, atom.Body, atom.Head:
		return breakout
	case atom.Br, atom.Img, atom.Embed:
		return void | breakout
	case atom.Area, atom.Input, atom.Keygen, atom.Param, atom.Source, atom.Track, atom.Wbr, atom.Frame:
		return void
	case atom.Meta:
		return void | metadata | breakout
	case atom.Base, atom.Basefont, atom.Bgsound, atom.Link:
		return void | metadata
	case atom.Script, atom.Style, atom.Title, atom.Noscript, atom.Noframes:
		return raw | metadata
	case atom.Textarea, atom.Iframe, atom.Noembed:
		return raw
	case atom.Xmp, atom.Plaintext:
		return raw | block
	case atom.Template:
		return special | scope | marker | metadata
	case atom.Applet, atom.Marquee, atom.Object:
		return special | scope | marker
	case atom.Button, atom.Select:
		return special
	case atom.Table:
		return special | scope | block | tableGrid | breakout
	case atom.Tbody, atom.Thead, atom.Tfoot, atom.Tr, atom.Colgroup:
		return special | tablePart | tableGrid
	case atom.Td, atom.Th, atom.Caption:
		return special | scope | marker | tablePart
	case atom.Col:
		return void | tablePart
	}
	return 0
}

// IsBlock reports whether browsers put an element on lines of its own, or in a
// cell of its own, unless a style says otherwise.
func IsBlock(a atom.Atom) bool { return traitsOf(a)&(block|tablePart) != 0 }
