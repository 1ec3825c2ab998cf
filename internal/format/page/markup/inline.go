package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

func (c *converter) inline(n *html.Node, a attributes) {
	if c.inCode == 0 && standsApart(n, a) {
		c.w.Gap()
	}
	switch n.DataAtom {
	case atom.A:
		c.anchor(n)
	case atom.Strong, atom.B:
		if property(a.style, "font-weight") == "normal" { // Google Docs wraps all that is pasted from it so.
			c.children(n)
		} else {
			c.styled(n, document.Strong)
		}
	case atom.Em, atom.I:
		c.icon(n)
		c.styled(n, document.Emphasis)
	case atom.Del, atom.S, atom.Strike:
		c.styled(n, document.Strike)
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		if n.DataAtom == atom.Kbd && n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.Kbd {
			c.w.Text(" ")
		}
		if c.inCode == 0 && c.heading == nil && isCodeBlock(n, a) {
			c.codeBlock(n)
		} else {
			c.codeSpan(n)
		}
	case atom.Br:
		c.w.Break()
	case atom.Img:
		c.image(n, a)
	case atom.Iframe, atom.Video, atom.Audio:
		c.embedded(n)
	case atom.Math:
		c.math(n)
	case atom.Sup:
		c.superscript(n)
	case atom.Sub:
		c.subscript(n)
	case atom.Ruby:
		c.ruby(n)
	case atom.Q:
		c.w.Text("“")
		c.children(n)
		c.w.Text("”")
	case atom.Input:
		c.input(n)
	case atom.Button, atom.Label, atom.Select, atom.Option, atom.Optgroup, atom.Div, atom.Svg:
		c.w.Gap()
		c.icon(n)
		c.children(n)
		c.w.Gap()
	case atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Head, atom.Title, atom.Rp, atom.Datalist:
	default:
		c.span(n, a)
	}
}

func (c *converter) span(n *html.Node, a attributes) {
	switch {
	case isStruck(a):
		c.styled(n, document.Strike)
	case property(a.style, "vertical-align") == "super" && n.DataAtom == atom.Span:
		c.superscript(n)
	case property(a.style, "vertical-align") == "sub" && n.DataAtom == atom.Span:
		c.subscript(n)
	case isIconName(n, a):
		c.w.Gap()
	case n.Namespace == "svg":
		c.w.Gap()
		c.children(n)
	default:
		c.icon(n)
		c.children(n)
	}
}

func isStruck(a attributes) bool {
	return strings.Contains(a.style, "line-through") || tree.HasWord(a.class, "line-through")
}

func (c *converter) styled(n *html.Node, style document.Style) {
	if style != document.Strike && c.inCode+c.inLabel > 0 {
		c.children(n)
		return
	}
	if n.DataAtom == atom.I && isIconName(n, readAttributes(n)) {
		c.w.Gap()
		return
	}
	c.w.Open(style)
	c.children(n)
	c.w.Close(style)
}

func (c *converter) codeSpan(n *html.Node) {
	c.w.Open(document.Code)
	c.inCode++
	c.children(n)
	c.inCode--
	c.w.Close(document.Code)
}

// standsApart reports whether n and the element that it touches are separate
// things, which a style sheet spaces out, and not two parts of one word.
func standsApart(n *html.Node, a attributes) bool {
	before := n.PrevSibling
	for range nearby {
		if before == nil || before.Type != html.CommentNode {
			break
		}
		before = before.PrevSibling
	}
	if before == nil || before.Type != html.ElementNode {
		return false
	}
	switch n.DataAtom {
	case atom.Sup, atom.Sub, atom.Br, atom.Wbr, atom.Ruby, atom.Rt:
		return false
	case atom.A:
		if before.DataAtom == atom.A && tree.Attr(n, "href") != tree.Attr(before, "href") {
			return true
		}
	}
	left, right := edgeText(before, true), edgeText(n, false)
	last, lastSize := utf8.DecodeLastRuneInString(left)
	first, firstSize := utf8.DecodeRuneInString(right)
	switch {
	case right == "" || before.DataAtom == atom.Wbr || strings.HasPrefix(property(a.style, "vertical-align"), "su"):
		return false
	case left == "": // an icon or a spacer
		return tree.HasAttr(before, "class")
	case a.class == "" && before.DataAtom == n.DataAtom && n.DataAtom != atom.Span:
		return false // An editor split one run of formatting.
	case lastSize == len(left) && firstSize == len(right), lastSize == len(left) && unicode.IsLetter(last):
		return false // letters that are animated one by one, or a drop cap
	case unicode.IsLetter(last) && unicode.IsLower(first):
		return a.class != "" && a.style == "" && !isEditorRun(a.class) && !hasOwnText(n.Parent)
	case first == '-' && unicode.IsLetter(last) && len(right) > 1 && right[1] >= 'a' && right[1] <= 'z':
		return false // the rest of a hyphenated word
	case last == '.' || last == ',' || last == ':':
		previous, _ := utf8.DecodeLastRuneInString(left[:len(left)-1])
		return unicode.IsLetter(previous) && !unicode.IsLower(first)
	}
	return last != '\'' && last != '’'
}

// isEditorRun reports whether a class is one that word processors put on
// stretches of text, which may end anywhere in a word.
func isEditorRun(class string) bool {
	return len(class) > 1 && class[1] >= '0' && class[1] <= '9' || strings.Contains(class, "TextRun") || strings.Contains(class, "rich-text")
}

func hasOwnText(parent *html.Node) bool {
	n := parent.FirstChild
	for range nearby {
		if n == nil || isText(n) {
			return n != nil
		}
		n = n.NextSibling
	}
	return false
}

// edgeText returns the text at the start or the end of an element, or "".
func edgeText(n *html.Node, end bool) string {
	for n != nil && n.Type != html.TextNode {
		if end {
			n = n.LastChild
		} else {
			n = n.FirstChild
		}
	}
	if n == nil {
		return ""
	}
	return n.Data
}

// maxScript is the length up to which raised or lowered text is an exponent, an
// index or a note's mark. Longer, it is small print.
const maxScript = 40

func (c *converter) superscript(n *html.Node) {
	text := tree.Text(n, maxScript)
	switch {
	case text == "" || text[0] == '[' || !strings.ContainsFunc(text, isAlphanumeric):
		c.children(n) // It is a mark such as ® or [1] already.
	case isOrdinalEnding(text) && n.PrevSibling != nil && endsWithDigit(edgeText(n.PrevSibling, true)):
		c.children(n)
	case len(text) <= maxScript && c.isNoteMark(n):
		c.enclose(n, "[", "]")
	default:
		c.script(n, "^", text)
	}
}

// isNoteMark reports whether a superscript leads to a place in the page.
func (c *converter) isNoteMark(sup *html.Node) bool {
	a := sup.Parent
	if a == nil || a.DataAtom != atom.A {
		a = find(sup, nearby, func(n *html.Node) bool { return n.DataAtom == atom.A })
	}
	return a != nil && strings.HasPrefix(attr(a, "href"), "#")
}

func isOrdinalEnding(text string) bool {
	switch text {
	case "st", "nd", "rd", "th", "er", "re", "ère", "ème", "º", "ª":
		return true
	}
	return false
}

func (c *converter) subscript(n *html.Node) {
	text := tree.Text(n, maxScript)
	switch {
	case !strings.ContainsFunc(text, isAlphanumeric):
		c.children(n)
	case n.FirstChild == n.LastChild && n.FirstChild.Data == text && strings.Trim(text, "0123456789") == "":
		c.text(strings.Map(func(digit rune) rune { return '₀' + digit - '0' }, text))
	default:
		c.script(n, "_", text)
	}
}

// script writes raised or lowered text after its sign, in parentheses if its end would be unclear.
func (c *converter) script(n *html.Node, sign, text string) {
	var next rune
	if n.NextSibling != nil && n.NextSibling.DataAtom != atom.Sup {
		next, _ = utf8.DecodeRuneInString(edgeText(n.NextSibling, false))
	}
	switch word := strings.TrimLeft(text, "-−+"); {
	case len(text) > maxScript:
		c.enclose(n, " ", " ")
	case text[0] != '(' && (isAlphanumeric(next) || strings.ContainsFunc(word, func(r rune) bool { return !isAlphanumeric(r) })):
		c.enclose(n, sign+"(", ")")
	default:
		c.enclose(n, sign, "")
	}
}

func (c *converter) enclose(n *html.Node, before, after string) {
	c.w.Text(before)
	c.inLabel++
	c.children(n)
	c.inLabel--
	c.w.Text(after)
}

// ruby writes the base text whole, so that its words can be found, and then its reading.
func (c *converter) ruby(ruby *html.Node) {
	read := false
	for n := ruby.FirstChild; n != nil; n = n.NextSibling {
		if n.DataAtom == atom.Rt {
			read = read || n.FirstChild != nil
		} else if n.Type != html.TextNode || isText(n) {
			c.node(n)
		}
	}
	if !read {
		return
	}
	c.w.Text("(")
	for n := ruby.FirstChild; n != nil; n = n.NextSibling {
		if n.DataAtom == atom.Rt {
			c.w.Gap()
			c.children(n)
		}
	}
	c.w.Text(")")
}

// input writes the box of a task or of a cell. Other controls hold no content.
func (c *converter) input(n *html.Node) {
	c.w.Gap()
	if tree.Attr(n, "type") != "checkbox" || !tree.HasAttr(n, "disabled") && (n.Parent == nil || n.Parent.DataAtom != atom.Li) {
		return
	}
	box := "[ ] "
	if tree.HasAttr(n, "checked") {
		box = "[x] "
	}
	if c.inCell > 0 {
		c.w.Text(box)
	} else {
		c.w.Prefix(box)
	}
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func endsWithDigit(text string) bool {
	return text != "" && text[len(text)-1] >= '0' && text[len(text)-1] <= '9'
}
