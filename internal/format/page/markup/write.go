// Package markup turns HTML elements into the blocks of a document.
//
// Normalize runs first, on the whole tree. It undoes what site generators do to
// code, math and tabs, so that later stages see them plainly. Write runs last,
// on what is left when hidden text and boilerplate are gone.
package markup

import (
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// Options say how to write links.
type Options struct {
	// Base is the URL against which references are resolved.
	Base string
	// URL is that of the page, if it is not Base. Links to places in the page keep only their text.
	URL string
	// Links keeps the targets of links and the sources of images.
	Links bool
	// BeforeText, if set, is called with each text node that is not blank just before it is
	// written, so that it can call the Writer's MarkOmitted or Locate.
	BeforeText func(text *html.Node)
	// IsEnough, if set, is asked after each block whether the rest may be left unwritten.
	IsEnough func() bool
}

// converter holds the state of one Write. It recurses as deep as the tree, which the parser bounds.
type converter struct {
	stopper
	classReader
	w          *document.Writer
	links      bool
	beforeText func(*html.Node)
	isEnough   func() bool
	// done says that isEnough has said yes.
	done bool
	// root is the one being written.
	root *html.Node
	// texts counts the pieces of content written, to tell whether an element has had any yet.
	texts int
	// heading is the open heading, and headingStart the value of texts at its start.
	heading      *html.Node
	headingStart int
	// Each of these counts the open elements of a kind.
	inCode, inLabel, inCell, inMember int
	// captioned says that the open figure has a caption, so its pictures are content.
	captioned bool
	// keepsLines says that a style attribute makes each newline a break.
	keepsLines bool
	// blockStart is the value of texts at the start of the open block or cell.
	blockStart int
	notes      notes
	link       link
	// code is the text of the last listing, and codeEnd the value of texts after it.
	code    []byte
	codeEnd int
	// written is a later listing that has been written together with an earlier one.
	written *html.Node
	// lastHeading is the last heading that was started, and sectionLevel its level.
	lastHeading  *html.Node
	sectionLevel int
	pageURL      string
	// sources are the folded listings that wait for the end.
	sources []*html.Node
}

// Write writes each root as blocks of its own. All that is in them is taken to be
// visible. It fails only with the context's error.
func Write(ctx context.Context, w *document.Writer, roots []*html.Node, opts Options) error {
	if opts.URL == "" {
		opts.URL = opts.Base
	}
	w.SetBase(opts.Base, opts.URL)
	c := &converter{
		stopper: stopper{ctx: ctx}, w: w, links: opts.Links, beforeText: opts.BeforeText, isEnough: opts.IsEnough, pageURL: opts.URL,
	}
	for len(roots) > 0 {
		alike := 1
		for alike < len(roots) && roots[alike].DataAtom == roots[0].DataAtom && roots[alike].Parent == roots[0].Parent {
			alike++
		}
		c.siblings(roots[:alike])
		roots = roots[alike:]
	}
	w.Paragraph()
	c.writeNotes()
	c.writeSources()
	return c.err
}

// siblings writes roots that have one name and one parent: rows still make a table, and items a list.
func (c *converter) siblings(roots []*html.Node) {
	switch first := roots[0]; {
	case first.DataAtom == atom.Tr && !isInPre(first):
		c.w.StartTable()
		for i, row := range roots {
			c.root = row
			c.row(row, len(roots)-i)
		}
		c.w.EndTable()
	case first.DataAtom == atom.Li && len(roots) > 1:
		c.w.StartList()
		for _, item := range roots {
			c.root = item
			c.w.Item()
			c.node(item)
		}
		c.w.EndList()
	default:
		for _, root := range roots {
			c.root = root
			c.w.Paragraph()
			if isInPre(root) {
				c.codeBlock(root)
			} else {
				c.node(root)
			}
		}
	}
}

func isInPre(n *html.Node) bool {
	for range nearby {
		n = n.Parent
		if n == nil || n.DataAtom == atom.Pre {
			return n != nil
		}
	}
	return false
}

func (c *converter) children(parent *html.Node) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		c.node(n)
	}
}

// announce tells the caller of a text node that is about to be written.
func (c *converter) announce(text *html.Node) {
	if c.beforeText != nil && isText(text) {
		c.beforeText(text)
	}
}

// announceAll is announce for all the text of an element that is written in one piece.
func (c *converter) announceAll(root *html.Node) {
	for n := root; c.beforeText != nil && n != nil; n = tree.Next(n, root) {
		c.announce(n)
	}
}

// stepOver does for the content of an element that is written in other words what writing it would: it announces texts and names places.
func (c *converter) stepOver(root *html.Node) {
	for n := root.FirstChild; n != nil; n = tree.Next(n, root) {
		c.announce(n)
		c.w.Anchor(tree.Attr(n, "id"))
		if isLink(n) {
			c.w.Anchor(tree.Attr(n, "name"))
		}
	}
}

func (c *converter) node(n *html.Node) {
	if c.done || c.notes.writing && c.notes.repeated[n] {
		return
	}
	switch n.Type {
	case html.TextNode:
		c.announce(n)
		if c.keepsLines {
			c.lines(n.Data)
		} else {
			c.text(n.Data)
		}
	case html.ElementNode:
		if c.stopped() {
			return
		}
		var a attributes
		c.read(n, &a)
		outer := c.keepsLines
		if spacing := property(a.style, "white-space"); spacing != "" {
			c.keepsLines = strings.HasPrefix(spacing, "pre") || spacing == "break-spaces"
		}
		if a.markedStruck {
			c.w.Open(document.Strike)
		}
		c.element(n, a)
		if a.markedStruck {
			c.w.Close(document.Strike)
		}
		c.keepsLines = outer
	case html.DocumentNode:
		c.children(n)
	}
}

func (c *converter) text(text string) {
	if isIconGlyph(text) {
		c.w.Gap()
		return
	}
	if !tree.IsBlank(text) {
		c.texts++
	}
	c.w.Text(text)
}

// lines writes text whose newlines a visitor sees.
func (c *converter) lines(text string) {
	for line := range strings.Lines(text) {
		c.text(strings.TrimSuffix(line, "\n"))
		if strings.HasSuffix(line, "\n") {
			c.w.Break()
		}
	}
}

func (c *converter) element(n *html.Node, a attributes) {
	switch {
	case a.decorative && repeatsPrice(n):
	case a.hasWords && c.inCode == 0:
		c.words(n, a)
	case !isBlock(n, a):
		c.w.Anchor(a.id)
		c.inline(n, a)
	case c.isPartOfHeading(n):
		c.w.Anchor(a.id)
		c.w.Text(" ")
		c.children(n)
		c.w.Text(" ")
	default:
		c.startBlock(n)
		c.w.Anchor(a.id)
		c.block(n, a)
		c.endBlock(n)
	}
}

// isPartOfHeading reports whether a block is one of the boxes that the open heading is built of, as
// in <h2><div>Title</div></h2>. Any other is one that the heading took in for lack of its end tag.
func (c *converter) isPartOfHeading(n *html.Node) bool {
	if c.heading == nil {
		return false
	}
	startsHeading := n.DataAtom == atom.P && c.texts == c.headingStart
	return n.DataAtom == atom.Div || !tree.IsBlock(n.DataAtom) || startsHeading
}

// startBlock and endBlock part a block from its neighbours. A definition goes on the line below its term.
func (c *converter) startBlock(n *html.Node) {
	if n.DataAtom != atom.Dd {
		c.w.Paragraph()
	}
	c.heading, c.blockStart = nil, c.texts
}

func (c *converter) endBlock(n *html.Node) {
	if n.DataAtom == atom.Dt {
		c.w.Break()
		return
	}
	c.w.Paragraph()
	if n.DataAtom == atom.Dl || n.DataAtom == atom.Details {
		c.w.EndDefinition()
	}
	if len(c.notes.waiting) > 0 && c.inCell == 0 {
		c.writeNotes()
	}
	c.blockStart = c.texts
	c.done = c.isEnough != nil && c.isEnough()
}

func isBlock(n *html.Node, a attributes) bool {
	switch n.DataAtom {
	case atom.Div:
		return !strings.HasPrefix(property(a.style, "display"), "inline") || n.FirstChild != n.LastChild
	case atom.Span:
		isShownAsBlock := a.named&namedBlock != 0 || property(a.style, "display") == "block"
		return isShownAsBlock && n.Namespace != pricePart && !namesNote(a)
	case atom.Legend, atom.Textarea, atom.Body:
		return true
	}
	return tree.IsBlock(n.DataAtom)
}
