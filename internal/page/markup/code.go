package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/page/tree"
)

// codeText gathers the text of a listing, whose lines may end with newlines,
// with br elements, or only with the elements that hold them.
type codeText struct {
	text []byte
	// lineEnded says that a line's element has ended, and no newline has come yet.
	lineEnded bool
}

func (c *converter) codeBlock(n *html.Node) {
	c.code = codeText{text: c.code.text[:0]}
	c.code.gather(n, c.w)
	c.texts++
	// Highlighters indent with no-break spaces, which no compiler takes.
	c.w.CodeBlock(language(n), strings.ReplaceAll(string(c.code.text), "\u00A0", " "))
}

func (t *codeText) gather(parent *html.Node, w *document.Writer) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			if !isBetweenBlocks(n) {
				t.add(n.Data)
			}
		case n.DataAtom == atom.Br:
			t.add("\n")
		case n.Type == html.ElementNode && n.DataAtom != atom.Script && n.DataAtom != atom.Style:
			a := readAttributes(n)
			if w.Anchor(a.id); !isLine(n, a) {
				t.gather(n, w)
				continue
			}
			if t.lineEnded || !t.atLineStart() {
				t.add("\n")
			}
			start := len(t.text)
			t.gather(n, w)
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
