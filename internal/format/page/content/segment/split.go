package segment

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A page past either limit is a book or a data dump, unlike anything that the
// model has seen. The limits also bound our memory.
const (
	maxBlocks = 12_000
	maxNodes  = 120_000
)

type linkKind uint8

const (
	linkNear   linkKind = iota
	linkWithin          // to a place on this page
	linkOut             // to an absolute URL
)

// splitter is the state of the one walk over the tree.
type splitter struct {
	*Page
	at         int32 // the open element
	inBlock    bool
	lineBreaks int // since the last text
	// Images and fields are counted with the text that follows them.
	images, fields int32
	looked         int // at how many nodes isMenu has
}

func (s *splitter) split(body *html.Node) bool {
	for n := body; ; {
		if len(s.Blocks) > maxBlocks || len(s.Elements)+len(s.Texts) > maxNodes {
			return false
		}
		if n.Type == html.TextNode {
			s.text(n)
		} else if n.Type == html.ElementNode || n == body {
			s.open(n)
			if e := &s.Elements[s.at]; n != body && s.isMenu(e) {
				s.readMenu(e)
			} else if n.FirstChild != nil {
				n = n.FirstChild
				continue
			}
			s.close()
		}
		for n != body && n.NextSibling == nil {
			n = n.Parent
			s.close()
		}
		if n == body {
			return true
		}
		n = n.NextSibling
	}
}

func (s *splitter) open(n *html.Node) {
	index := int32(len(s.Elements))
	s.Elements = append(s.Elements, Element{})
	e := &s.Elements[index]
	e.Node, e.Tag, e.Parent, e.Own = n, n.DataAtom, s.at, TagMarks(n.DataAtom)
	e.firstText = int32(len(s.Texts))
	if s.at >= 0 {
		parent := &s.Elements[s.at]
		e.Inside, e.box, e.link = parent.Inside, parent.box, parent.link
	}
	switch {
	case e.Tag == atom.A:
		if href, ok := attribute(n, "href"); ok {
			e.Own, e.link = IsLink, kindOfLink(href)
		}
	case e.Tag == atom.Br:
		// Old pages part their paragraphs with two line breaks.
		s.lineBreaks++
		s.inBlock = s.inBlock && (s.lineBreaks < 2 || e.Inside.Any(IsPre|IsHeading))
	case e.Own.Any(IsImage):
		e.Images = 1
		s.images++
	case e.Own.Any(IsField):
		s.fields++
	}
	if e.Inside.Any(IsPre | IsHeading) {
		e.Own &^= Breaks
	}
	if e.Own.Any(Breaks) {
		s.inBlock, e.box = false, index
	}
	e.Inside |= e.Own
	s.at = index
}

func (s *splitter) close() {
	e := &s.Elements[s.at]
	e.closed = true
	if e.Own.Any(Breaks) {
		s.inBlock = false
	}
	if int(e.firstText) < len(s.Texts) {
		e.Blocks = Span{s.Texts[e.firstText].Block, int32(len(s.Blocks))}
	} else {
		e.Blocks, e.AmidText = Span{int32(len(s.Blocks)), int32(len(s.Blocks))}, s.inBlock
		clear(s.Elements[s.at+1:])
		s.Elements = s.Elements[:s.at+1] // it stays or goes as one
	}
	s.at = e.Parent
	if s.at >= 0 {
		s.Elements[s.at].Images += e.Images
	}
}

func (s *splitter) text(n *html.Node) {
	data := trimSpace(n.Data)
	if data == "" {
		return
	}
	e := &s.Elements[s.at]
	if !s.inBlock {
		s.Blocks = append(s.Blocks, Block{Owner: s.at, Box: e.box, Rank: headingRank(s.Elements[e.box].Tag)})
		s.Blocks[len(s.Blocks)-1].tokens.First = int32(len(s.tokens))
		s.Blocks[len(s.Blocks)-1].Texts.First = int32(len(s.Texts))
	}
	s.inBlock, s.lineBreaks = true, 0
	b := &s.Blocks[len(s.Blocks)-1]
	for s.Elements[b.Owner].closed {
		b.Owner = s.Elements[b.Owner].Parent
	}
	s.Texts = append(s.Texts, Text{n, s.at, int32(len(s.Blocks) - 1)})
	b.Texts.End = int32(len(s.Texts))

	before := b.Size
	s.tokens = b.scan(data, s.tokens)
	added := b.Size - before
	b.Images += s.images
	b.Fields += s.fields
	s.images, s.fields = 0, 0
	if !e.Inside.Any(IsLink) && added > 0 {
		b.ClosingLink = 0
	} else if e.Inside.Any(IsLink) {
		b.Linked += added
		b.ClosingLink += added
		switch e.link {
		case linkWithin:
			b.LinkedWithin += added
		case linkOut:
			b.LinkedOut += added
		}
	}
	if e.Inside.Any(IsStrong | IsHeading) {
		b.Strong += added
	}
	if e.Inside.Any(IsCode) {
		b.Code += added
	}
	if e.Inside.Any(IsEmphasis) {
		b.Emphasised += added
	}
	if e.Inside.Any(IsControl) {
		b.InControls += added
	}
	if e.Inside.Any(IsTime) {
		b.Dates++
	}
}

func attribute(n *html.Node, key string) (string, bool) {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val, true
		}
	}
	return "", false
}

func kindOfLink(href string) linkKind {
	switch {
	case strings.HasPrefix(href, "#"):
		return linkWithin
	case strings.HasPrefix(href, "http"):
		return linkOut
	}
	return linkNear
}
