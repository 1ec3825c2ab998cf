// Package segment splits a page into blocks of text, and works out what can be
// known of them without a model: their counts, the elements around them, which
// are alike, and the sections that headings make.
package segment

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Topic is what a page says it is about, outside its body.
type Topic struct {
	Title, Description string
	// Types are its og:type and the schema.org types in its JSON-LD, such as "NewsArticle".
	Types []string
}

// Page is a page split into blocks. Its buffers are reused from one page to the next.
type Page struct {
	Blocks []Block
	// Elements are in document order, and the first is the body.
	Elements []Element
	Texts    []Text
	Groups   []Group
	Sections []Section
	Names    []Name
	// Classes counts the distinct class attributes outside the Menus, each of which is one block.
	Classes, Menus int32

	// Headline is the block that is most likely the page's title, and Lead the one that most likely opens its text.
	Headline, Lead int32
	HasHeadline    bool
	// Densest is the element whose children hold the most prose.
	Densest int32

	// TopicTokens are those of the Topic, and NameTokens those of all the Names.
	TopicTokens, NameTokens []uint32

	tokens             []uint32 // of the blocks
	sums               []Tally  // sums[i] is the total of the blocks before i
	familySizes        []int32
	title, description Vocabulary
	nameIndex          map[string]int32
	seen               hashIndex
}

// Span is a range of blocks, texts or tokens.
type Span struct{ First, End int32 }

// One returns the span of just i.
func One(i int32) Span { return Span{i, i + 1} }

// Len returns how many the span holds.
func (s Span) Len() int32 { return s.End - s.First }

// Holds reports whether i is in the span.
func (s Span) Holds(i int32) bool { return s.First <= i && i < s.End }

// Distance is 0 for an i in the span, negative before it and positive after it.
func (s Span) Distance(i int32) int32 { return min(i-s.First, 0) + max(i+1-s.End, 0) }

// Block is a run of text that no paragraph, cell or the like interrupts.
type Block struct {
	Tally
	// Owner is the lowest element that holds all of it, and Box the lowest that starts a new line.
	Owner, Box int32
	Texts      Span
	// Chars counts code points. The rest are sizes: of the text in italics, in buttons and labels, in links
	// to an absolute URL, in links to a place on this page, and in the links that end the block.
	Chars, Emphasised, InControls, LinkedOut, LinkedWithin, ClosingLink int32

	// Opening and Ending are the classes of its first and last characters.
	Opening, Ending CharClass
	// LikeTitle and LikeDescription are the Ratio of words that it shares with those of the Topic.
	LikeTitle, LikeDescription uint8
	// Rank is 1 to 6 for a heading, and else 0.
	Rank uint8

	Group int32
	// Section is the innermost one that holds it, or -1.
	Section int32
	// Original is the first block with the same text, whose Copies says how many there are.
	Original, Copies int32

	tokens Span
	hash   uint32
}

// Element is an element of the tree. One without text stands for its descendants too.
type Element struct {
	Node   *html.Node
	Tag    atom.Atom
	Parent int32
	// Blocks is empty for an element without text, and then lies just before the next block.
	Blocks Span
	// Own are its marks, and Inside are those with its ancestors'.
	Own, Inside Marks
	Images      int32
	// AmidText says that it has no text, and stands within the block before its span.
	AmidText bool

	// The rest is set only if it holds a whole block.
	Depth int32
	// Up is the nearest ancestor with more blocks, and Top the highest with the same ones.
	Up, Top int32
	// Part is the highest ancestor, or itself, that has under half of the page's text.
	Part int32
	// Card is the nearest ancestor, or itself, that has several blocks and is one of three or more like siblings; or 0.
	Card int32
	// Enclosure has, for each of the first marks, how small a share of the page the nearest ancestor with it holds; or 0.
	Enclosure [EnclosingMarks]uint8

	names     [4]int32
	nameCount uint8
	closed    bool
	link      linkKind
	box       int32
	firstText int32
	family    int32
	merit     int32  // the prose in its children, and half of that in theirs
	look      uint32 // a hash of its tag and first class
	path      uint32 // a hash of the looks from the body down
}

// Names returns the indexes in Page.Names of its class, id and the like.
func (e *Element) Names() []int32 { return e.names[:e.nameCount] }

// Text is a text node that is not blank.
type Text struct {
	Node          *html.Node
	Parent, Block int32
}

// Group is the blocks that share a path of tags and classes, such as an article's paragraphs or a grid's prices.
type Group struct {
	Tally
	Blocks int32
	// Extent runs from its first block to its last.
	Extent Span
}

// Section is a heading, or a label that acts as one, with the blocks that it leads.
type Section struct {
	Blocks Span
	Parent int32
}

// Read splits the tree under body into blocks. It reports false if the page has no text, or is too long.
func (p *Page) Read(body *html.Node, topic Topic) bool {
	s := splitter{Page: p, at: -1}
	if !s.split(body) || len(p.Blocks) == 0 {
		return false
	}
	p.readTopic(topic)
	p.finishTallies()
	p.findHeadline()
	p.placeElements()
	p.findLead()
	p.findGroups()
	p.findSections()
	return true
}

// Reset empties the page, and lets go of the tree.
func (p *Page) Reset() {
	clear(p.Elements)
	clear(p.Texts)
	clear(p.nameIndex)
	p.Blocks, p.Elements, p.Texts, p.tokens = p.Blocks[:0], p.Elements[:0], p.Texts[:0], p.tokens[:0]
	p.Names, p.NameTokens, p.Classes, p.Menus = p.Names[:0], p.NameTokens[:0], 0, 0
}

// Len returns the number of blocks.
func (p *Page) Len() int32 { return int32(len(p.Blocks)) }

// All returns the span of all the blocks.
func (p *Page) All() Span { return Span{0, p.Len()} }

// Tokens returns a token for each of the block's first words.
func (p *Page) Tokens(b *Block) []uint32 { return p.tokens[b.tokens.First:b.tokens.End] }

// Inside returns the marks of the elements that hold the block.
func (p *Page) Inside(b *Block) Marks { return p.Elements[b.Owner].Inside }

// MarksBelow returns the marks of the block's ancestors that lie inside the container.
func (p *Page) MarksBelow(container int32, b *Block) (found Marks) {
	for e := b.Owner; e > container; e = p.Elements[e].Parent {
		found |= p.Elements[e].Own
	}
	return found
}

// Container returns the lowest element that holds the block and some other.
func (p *Page) Container(b *Block) int32 {
	if owner := &p.Elements[b.Owner]; owner.Blocks.Len() == 1 {
		return owner.Up
	}
	return b.Owner
}

// Common returns the lowest element that holds both b and the other block.
func (p *Page) Common(b *Block, other int32) int32 {
	e := b.Owner
	for !p.Elements[e].Blocks.Holds(other) {
		e = p.Elements[e].Up
	}
	return e
}

// Alike returns how many of an element's siblings, itself included, have its tag and first class.
func (p *Page) Alike(element int32) int32 { return p.familySizes[p.Elements[element].family] }

// Zeroed returns n zero values, in buffer if they fit.
func Zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}
