package markup

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// preformatted writes a pre, which is not always one listing.
func (c *converter) preformatted(pre *html.Node) {
	switch {
	case pre == c.written:
	case pre.Data == "table" || isDiffOfBoxes(pre):
		c.codeRows(pre)
	case isIndex(pre):
		c.index(pre)
	case holdsVariants(pre):
		for n := pre.FirstChild; n != nil; n = n.NextSibling {
			c.codeBlock(n)
		}
	default:
		c.codeBlock(pre)
	}
}

// holdsVariants reports whether a pre has one example in two languages or
// dialects, between which a switch chooses.
func holdsVariants(pre *html.Node) bool {
	first := find(pre, nearby, func(n *html.Node) bool { return n.DataAtom == atom.Code })
	if first == nil || first.Parent != pre || first.NextSibling == nil || hasOwnText(pre) {
		return false
	}
	one, other := attr(first, "class"), attr(first.NextSibling, "class")
	return one != other && strings.Contains(one, "language-") && strings.Contains(other, "language-")
}

// isIndex reports whether each line of a pre starts with a link, as in a server's list of files.
func isIndex(pre *html.Node) bool {
	lines, started := 0, false
	for n := pre.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			for line := range strings.Lines(n.Data) {
				if !started && !tree.IsBlank(line) {
					return false
				}
				started = started && !strings.HasSuffix(line, "\n")
			}
		case n.DataAtom == atom.A && !strings.Contains(tree.Attr(n, "href"), "#") && tree.HasAttr(n, "href"):
			if !started {
				lines++
			}
			started = true
		case n.DataAtom == atom.Hr, n.DataAtom == atom.Br:
			started = false
		case n.DataAtom != atom.Img:
			return false
		}
	}
	return lines > 1
}

// index writes such lines as text, because a fence would lose their links.
func (c *converter) index(pre *html.Node) {
	for n := pre.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			c.announce(n)
			c.lines(n.Data)
		case n.DataAtom == atom.A:
			c.node(n)
		case n.DataAtom != atom.Img:
			c.w.Break()
		}
	}
}

func (c *converter) codeBlock(n *html.Node) {
	if title := firstElement(n); title != nil && isListingTitle(title, n) {
		c.node(title)
	}
	c.w.Paragraph()
	c.announceAll(n)
	lines := readCode(n)
	dropGutterSpace(lines)
	applyTints(n, lines, func(l *codeLine) *codeLine { return l })
	c.fence(n, lines, false)
}

// fence writes the lines of a listing. signsApart says that a diff's signs are known to be no part of their text.
func (c *converter) fence(listing *html.Node, lines []codeLine, signsApart bool) {
	if len(lines) == 0 {
		return
	}
	name := language(listing)
	isDiff := signsApart || slices.ContainsFunc(lines, func(l codeLine) bool { return l.change != unchanged })
	if isDiff {
		name = "diff"
		if signsApart || slices.ContainsFunc(lines, lacksSign) {
			addSigns(lines)
		}
	} else if name == "" && lines[0].number == 1 {
		name = c.fileLanguage()
	}

	lines = withoutLeadingBlanks(lines)
	code := c.code[:0]
	for _, l := range lines {
		code = append(append(code, l.text...), '\n')
	}
	c.texts++
	c.code, c.codeEnd = code, c.texts
	c.w.CodeBlock(name, string(code), lineAnchors(lines, !isDiff)...)
}

// withoutLeadingBlanks drops the blank lines that start a numbered listing, which
// are not written, and gives the line after them its number.
func withoutLeadingBlanks(lines []codeLine) []codeLine {
	for len(lines) > 1 && lines[0].number > 0 && tree.IsBlank(lines[0].text) {
		next := &lines[1]
		if next.number == 0 {
			blank := next.text[:len(next.text)-len(strings.TrimLeft(next.text, " \t\n"))]
			next.number = lines[0].number + 1 + strings.Count(blank, "\n")
			next.text = next.text[strings.LastIndexByte(blank, '\n')+1:]
		}
		lines = lines[1:]
	}
	return lines
}

// lineAnchors returns the ids in a listing and, if numbered is set, anchors such as "L40". A reader
// counts on from the last of those, so only the first line and the ones after a jump need one.
func lineAnchors(lines []codeLine, numbered bool) (anchors []document.LineAnchor) {
	index, expected := 0, 0
	for _, l := range lines {
		name := ""
		if numbered && l.number > 0 {
			name = "L" + strconv.Itoa(l.number)
			if l.number != expected {
				anchors, expected = append(anchors, document.LineAnchor{Line: index, ID: name}), l.number
			}
		}
		for _, id := range l.ids {
			if id != name {
				anchors = append(anchors, document.LineAnchor{Line: index, ID: id})
			}
		}
		index += l.height()
		if expected > 0 {
			expected += l.height()
		}
	}
	return anchors
}

// textarea writes a text area as code. A source view may keep a file in one for the
// keyboard's sake, and draw the same lines, or the first of them, over it: that is written once.
func (c *converter) textarea(n *html.Node) {
	text := tree.RawText(n)
	followsListing := c.codeEnd == c.texts && len(c.code) <= 2*len(text)+1
	repeatsLast := followsListing && withoutSpace(text) == withoutSpace(string(c.code))
	if tree.IsBlank(text) || repeatsLast {
		return
	}
	c.announceAll(n)
	listing, lines := n, readCode(n)
	if drawn := c.listingAfter(n); drawn != nil && drawn.Data != "table" {
		if drawnLines := readCode(drawn); isSameCode(text, joinLines(drawnLines).text) {
			c.announceAll(drawn)
			listing, c.written, lines[0].number = drawn, drawn, drawnLines[0].number
		}
	} else if drawn != nil && isSameCode(text, readCodeTable(drawn).text()) {
		return
	}
	c.fence(listing, lines, false)
}

// isSameCode reports whether whole starts with part, white space aside.
func isSameCode(whole, part string) bool {
	return !tree.IsBlank(part) && strings.HasPrefix(withoutSpace(whole), withoutSpace(part))
}

func withoutSpace(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}

// listingAfter returns the listing that closely follows n with no text between them, or nil.
func (c *converter) listingAfter(n *html.Node) *html.Node {
	n = tree.After(n, c.root)
	for visits := 0; n != nil && visits < 4*nearby && !isText(n); n, visits = tree.Next(n, c.root), visits+1 {
		if isPre(n) {
			return n
		}
	}
	return nil
}

// isCodeBlock reports whether a code element outside any pre is shown as a listing.
func isCodeBlock(n *html.Node, a attributes) bool {
	if find(n, 4*nearby, endsLine) == nil {
		return false
	}
	alone := isAlone(n) && tree.IsBlock(n.Parent.DataAtom)
	return alone || isPreformatted(a.style) || property(a.style, "display") == "block"
}

func isPreformatted(style string) bool {
	value := property(style, "white-space")
	return value == "pre" || value == "pre-wrap"
}
