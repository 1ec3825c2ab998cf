package content

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A page past either limit is a book or a data dump, unlike anything that the
// model has seen, and all but its landmarks is kept. That also bounds our memory.
const (
	maxBlocks = 12_000
	maxNodes  = 120_000
)

// Page is a page split into blocks, with what has been worked out about them.
// Its buffers are reused from one page to the next.
type Page struct {
	// Rows and Scores have an entry for each block.
	Rows   []Row
	Scores []int32
	// Open lists the blocks that are still in question.
	Open []int32

	blocks   []block
	elements []element // in document order; the first is the body
	texts    []text
	words    []uint32 // tokens of blocks
	// sums[i] is the total of the tallies of the blocks before i.
	sums []tally

	nameTable
	outline
	expectation
	second []int32 // the second network's scores
	keep   []bool
	// keptBefore[i] counts the kept blocks before i.
	keptBefore []int32
}

// span is a range of blocks, or of tokens.
type span struct{ first, end int32 }

func (s span) len() int32         { return s.end - s.first }
func (s span) holds(i int32) bool { return s.first <= i && i < s.end }

// block is a run of text that no paragraph, cell or the like interrupts.
type block struct {
	tally
	owner       int32 // the lowest element that holds all of it
	box         int32 // the lowest that starts a new line
	tokens      span
	texts       span
	openingVote int32
	// lastLink is the size of the links that end it.
	lastLink int32
	hash     uint32

	chars, emphasised, controlled, outward, inward int32

	opening, ending        uint8 // classes of the first and last characters
	likeTitle, likeSummary uint8
	rank                   uint8 // of a heading

	group   int32 // blocks with the same path
	twin    int32 // the first block with the same text
	copies  int32 // on the first of them: how many there are
	section int32 // the innermost section that holds it, or -1
}

type element struct {
	node   *html.Node
	tag    atom.Atom
	parent int32
	// blocks is empty for an element without text, and then lies just before the next block.
	blocks span
	texts  span
	// own are its marks, and inside are those with its ancestors'.
	own, inside marks
	box         int32
	images      int32
	closed      bool
	amidText    bool // it has no text, and stands in the block before its span
	link        linkKind
	fate        fate
	placement
}

type text struct {
	node          *html.Node
	parent, block int32
}

type linkKind uint8

const (
	linkNear    linkKind = iota
	linkInward           // to a place on this page
	linkOutward          // to an absolute URL
)

// Read splits the tree under body into blocks. It reports false if the page has
// no text, or is too long for the model.
func (p *Page) Read(body *html.Node, about About) bool {
	s := splitter{Page: p, at: -1}
	if !s.split(body) || len(p.blocks) == 0 {
		return false
	}
	p.readAbout(about)
	p.survey()
	return true
}

// Len returns the number of blocks.
func (p *Page) Len() int { return len(p.blocks) }

// Texts returns each piece of the page's text after the number of its block.
func (p *Page) Texts() iter.Seq2[int, *html.Node] {
	return func(yield func(int, *html.Node) bool) {
		for _, t := range p.texts {
			if !yield(int(t.block), t.node) {
				return
			}
		}
	}
}

// reset empties the page, and lets go of the tree.
func (p *Page) reset() {
	clear(p.elements)
	clear(p.texts)
	p.blocks, p.elements, p.texts, p.words = p.blocks[:0], p.elements[:0], p.texts[:0], p.words[:0]
	p.nameTable.reset()
}

// zeroed returns n zero values, in buffer if they fit.
func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// splitter is the state of the one walk over the tree.
type splitter struct {
	*Page
	at         int32 // the open element
	inBlock    bool
	lineBreaks int // since the last text
	// Images and fields are counted with the text that follows them.
	images, fields int32
}

func (s *splitter) split(body *html.Node) bool {
	for n := body; ; {
		if len(s.blocks) > maxBlocks || len(s.elements)+len(s.texts) > maxNodes {
			return false
		}
		if n.Type == html.TextNode {
			s.text(n)
		} else if n.Type == html.ElementNode || n == body {
			s.open(n)
			if n.FirstChild != nil {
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
	index := int32(len(s.elements))
	s.elements = append(s.elements, element{})
	e := &s.elements[index]
	e.node, e.tag, e.parent, e.own = n, n.DataAtom, s.at, tagMarks(n.DataAtom)
	e.texts.first = int32(len(s.texts))
	if s.at >= 0 {
		parent := &s.elements[s.at]
		e.inside, e.box, e.link = parent.inside, parent.box, parent.link
	}
	switch {
	case e.tag == atom.A:
		if href, ok := attribute(n, "href"); ok {
			e.own, e.link = isLink, kindOfLink(href)
		}
	case e.tag == atom.Br:
		// Old pages part their paragraphs with two line breaks.
		s.lineBreaks++
		s.inBlock = s.inBlock && (s.lineBreaks < 2 || e.inside&(isPre|isHeading) != 0)
	case e.own&isImage != 0:
		e.images = 1
		s.images++
	case e.own&isField != 0:
		s.fields++
	}
	if e.inside&(isPre|isHeading) != 0 {
		e.own &^= breaks
	}
	if e.own&breaks != 0 {
		s.inBlock, e.box = false, index
	}
	e.inside |= e.own
	s.at = index
}

func (s *splitter) close() {
	e := &s.elements[s.at]
	e.closed, e.texts.end = true, int32(len(s.texts))
	if e.own&breaks != 0 {
		s.inBlock = false
	}
	if e.texts.len() > 0 {
		e.blocks = span{s.texts[e.texts.first].block, int32(len(s.blocks))}
	} else {
		e.blocks, e.amidText = span{int32(len(s.blocks)), int32(len(s.blocks))}, s.inBlock
		clear(s.elements[s.at+1:])
		s.elements = s.elements[:s.at+1] // it stays or goes as one
	}
	if s.at = e.parent; s.at >= 0 {
		s.elements[s.at].images += e.images
	}
}

func (s *splitter) text(n *html.Node) {
	data := trimSpace(n.Data)
	if data == "" {
		return
	}
	e := &s.elements[s.at]
	if !s.inBlock {
		s.blocks = append(s.blocks, block{owner: s.at, box: e.box, rank: headingRank(s.elements[e.box].tag)})
		s.blocks[len(s.blocks)-1].tokens.first = int32(len(s.words))
		s.blocks[len(s.blocks)-1].texts.first = int32(len(s.texts))
	}
	s.inBlock, s.lineBreaks = true, 0
	b := &s.blocks[len(s.blocks)-1]
	for s.elements[b.owner].closed {
		b.owner = s.elements[b.owner].parent
	}
	s.texts = append(s.texts, text{n, s.at, int32(len(s.blocks) - 1)})
	b.texts.end = int32(len(s.texts))

	before := b.tally[size]
	s.words = b.scan(data, s.words)
	added := b.tally[size] - before
	b.tally[images] += s.images
	b.tally[fields] += s.fields
	s.images, s.fields = 0, 0
	if e.inside&isLink == 0 && added > 0 {
		b.lastLink = 0
	} else if e.inside&isLink != 0 {
		b.tally[linked] += added
		b.lastLink += added
		switch e.link {
		case linkInward:
			b.inward += added
		case linkOutward:
			b.outward += added
		}
	}
	if e.inside&(isStrong|isHeading) != 0 {
		b.tally[strong] += added
	}
	if e.inside&isCode != 0 {
		b.tally[coded] += added
	}
	if e.inside&isEmphasis != 0 {
		b.emphasised += added
	}
	if e.inside&isControl != 0 {
		b.controlled += added
	}
	if e.inside&isTime != 0 {
		b.tally[dates]++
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
		return linkInward
	case strings.HasPrefix(href, "http"):
		return linkOutward
	}
	return linkNear
}
