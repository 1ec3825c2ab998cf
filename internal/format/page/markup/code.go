package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// codeText gathers the text of a listing, whose lines may end with newlines,
// with br elements, or only with the elements that hold them.
type codeText struct {
	text []byte
	// lineEnded says that a line's element has ended, and no newline has come yet.
	lineEnded bool
	// flowing says that the listing is no pre, so a newline after a br only lays out the source.
	flowing bool
}

// preformatted writes a pre, which is not always one listing.
func (c *converter) preformatted(pre *html.Node) {
	switch {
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
	c.code = codeText{text: c.code.text[:0], flowing: n.Data != "pre" && !isInPre(n) && !isPreformatted(attr(n, "style"))}
	c.w.Paragraph()
	c.announceAll(n)
	c.code.gather(n, c.w)
	c.texts++
	// Highlighters indent with no-break spaces, which no compiler takes.
	c.w.CodeBlock(language(n), strings.ReplaceAll(string(c.code.text), "\u00A0", " "))
}

func (t *codeText) gather(parent *html.Node, w *document.Writer) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			if t.flowing && n.PrevSibling != nil && isBreak(n.PrevSibling) && strings.HasPrefix(n.Data, "\n") {
				t.add(strings.TrimLeft(n.Data, "\n\t "))
			} else if !isBetweenBlocks(n) {
				t.add(n.Data)
			}
		case n.DataAtom == atom.Br:
			t.add("\n")
		case n.Type == html.ElementNode && n.DataAtom != atom.Script && n.DataAtom != atom.Style:
			a := readAttributes(n)
			w.Anchor(a.id)
			if property(a.style, "display") == "inline-block" && n.FirstChild == n.LastChild && tree.RawText(n) == "\n" {
				continue // It gives an empty line its height, and ends no line.
			}
			if n.DataAtom == atom.Sup && strings.ContainsFunc(tree.RawText(n), isAlphanumeric) {
				t.add("^")
			}
			if !isLine(n, a) {
				t.gather(n, w)
				continue
			}
			if t.lineEnded || !t.atLineStart() {
				t.add("\n")
			}
			start := len(t.text)
			t.gather(n, w)
			if line := t.text[start:]; string(line) == "\u00A0" || string(line) == " " && n.DataAtom == atom.Tr {
				t.text = t.text[:start] // It only keeps an empty line from collapsing.
			}
			t.lineEnded = t.lineEnded || len(t.text) == start || !t.atLineStart()
		}
	}
}

func (t *codeText) atLineStart() bool { return len(t.text) == 0 || t.text[len(t.text)-1] == '\n' }

func (t *codeText) add(text string) {
	if text == "" {
		return
	}
	if t.lineEnded && text[0] != '\n' {
		t.text = append(t.text, '\n')
	}
	t.text, t.lineEnded = append(t.text, text...), false
}

// isBetweenBlocks reports whether text only lays out the HTML source.
func isBetweenBlocks(text *html.Node) bool {
	block := func(n *html.Node) bool { return n != nil && tree.IsBlock(n.DataAtom) }
	return (block(text.PrevSibling) || block(text.NextSibling)) && tree.IsBlank(text.Data)
}

func isLine(n *html.Node, a attributes) bool {
	if tree.IsBlock(n.DataAtom) {
		return !isCell(n)
	}
	for name := range tree.Words(a.class) {
		switch name {
		case "token":
			return false
		case "line", "code-line", "token-line", "giallo-l", "code-block-line":
			return true
		}
	}
	return tree.HasAttr(n, "data-line") && n.FirstChild != nil || property(a.style, "display") == "block"
}

func endsLine(n *html.Node) bool {
	if n.Type == html.TextNode {
		return strings.Contains(n.Data, "\n") && (n.NextSibling != nil || strings.Contains(strings.TrimSpace(n.Data), "\n"))
	}
	return n.DataAtom == atom.Br || n.PrevSibling != nil && isLine(n, readAttributes(n))
}

// isCodeBlock reports whether a code element outside any pre is shown as a listing.
func isCodeBlock(n *html.Node, a attributes) bool {
	if find(n, 4*nearby, endsLine) == nil {
		return false
	}
	alone := n.Parent != nil && tree.IsBlock(n.Parent.DataAtom) && !hasOwnText(n.Parent) && firstElement(n.Parent) == n && nextElement(n) == nil
	return alone || isPreformatted(a.style) || property(a.style, "display") == "block"
}

func isPreformatted(style string) bool {
	value := property(style, "white-space")
	return value == "pre" || value == "pre-wrap"
}
