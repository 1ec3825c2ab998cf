package tree

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
)

// Attr returns the value of n's attribute called key, or "".
func Attr(n *html.Node, key string) string {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val
		}
	}
	return ""
}

// HasAttr reports whether n has an attribute called key.
func HasAttr(n *html.Node, key string) bool {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return true
		}
	}
	return false
}

// Next returns the node after n in document order, or nil at the end of root.
func Next(n, root *html.Node) *html.Node {
	if n.FirstChild != nil {
		return n.FirstChild
	}
	return After(n, root)
}

// After is like Next, but passes over n's descendants.
func After(n, root *html.Node) *html.Node {
	for ; n != root; n = n.Parent {
		if n.NextSibling != nil {
			return n.NextSibling
		}
	}
	return nil
}

// Previous returns the node before n in document order, or nil.
func Previous(n *html.Node) *html.Node {
	if n.PrevSibling == nil {
		return n.Parent
	}
	n = n.PrevSibling
	for n.LastChild != nil {
		n = n.LastChild
	}
	return n
}

// FindBefore returns the nearest wanted node among the reach nodes before n, or nil.
func FindBefore(n *html.Node, reach int, wanted func(*html.Node) bool) *html.Node {
	for range reach {
		n = Previous(n)
		if n == nil || wanted(n) {
			return n
		}
	}
	return nil
}

// IsWithin reports whether n is outer or one of its descendants.
func IsWithin(n, outer *html.Node) bool {
	for n != nil && n != outer {
		n = n.Parent
	}
	return n != nil
}

// MoveChildren moves the children of from into to, before its child before or,
// if that is nil, at its end. It returns how many there were.
func MoveChildren(to, before, from *html.Node) (moved int) {
	for ; from.FirstChild != nil; moved++ {
		child := from.FirstChild
		from.RemoveChild(child)
		to.InsertBefore(child, before)
	}
	return moved
}

// RawText returns the content of an element such as script or title.
func RawText(n *html.Node) string {
	if n.FirstChild == nil || n.FirstChild.Type != html.TextNode {
		return ""
	}
	return n.FirstChild.Data
}

// Text returns the text under n with its white space collapsed and its blocks
// parted by spaces. It stops at the first word that ends past limit bytes, or
// after as many nodes, so that its cost does not depend on n.
func Text(n *html.Node, limit int) string {
	var text []byte
	spaced := false
	for d, visits := n, 0; d != nil && len(text) <= limit && visits <= limit; visits++ {
		if d.DataAtom == atom.Br || IsBlock(d.DataAtom) || d.PrevSibling != nil && IsBlock(d.PrevSibling.DataAtom) {
			spaced = true
		}
		if d.Type == html.TextNode {
			for _, c := range []byte(d.Data[:min(len(d.Data), 16*limit)]) {
				if IsSpace(c) {
					spaced = true
					if len(text) > limit {
						break
					}
					continue
				}
				if spaced && len(text) > 0 {
					text = append(text, ' ')
				}
				text, spaced = append(text, c), false
			}
		}
		if d != n && traitsOf(d.DataAtom)&metadata != 0 {
			d = After(d, n)
		} else {
			d = Next(d, n)
		}
	}
	return strings.ToValidUTF8(view(text), "")
}

// OneLine returns the words of text with one space between each two. Most text is so already, and is not copied.
func OneLine(text string) string {
	previous := ' '
	for _, r := range text {
		if r == ' ' && previous == ' ' || r != ' ' && unicode.IsSpace(r) {
			return strings.Join(strings.Fields(text), " ")
		}
		previous = r
	}
	return strings.TrimSuffix(text, " ")
}

// AppendLower appends text in lower case. With a buffer on the stack, a word is looked up without an allocation.
func AppendLower(buffer []byte, text string) []byte {
	for _, r := range text {
		switch {
		case ascii.IsUpper(r):
			buffer = append(buffer, byte(r+'a'-'A'))
		case r < utf8.RuneSelf:
			buffer = append(buffer, byte(r))
		default:
			buffer = utf8.AppendRune(buffer, unicode.ToLower(r))
		}
	}
	return buffer
}

// Chars counts the code points of text, less its white space.
func Chars(text string) (chars int) {
	for _, c := range []byte(text) {
		if c > ' ' && c&0xC0 != 0x80 {
			chars++
		}
	}
	return chars
}

// Words yields the parts of a list such as a class attribute.
func Words(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := list; rest != ""; {
			end := wordLength(rest)
			if end > 0 && !yield(rest[:end]) || end == len(rest) {
				return
			}
			rest = rest[end+1:]
		}
	}
}

// wordLength returns the index of the first white space in text, or its length.
func wordLength(text string) int {
	i := 0
	for i < len(text) && !IsSpace(text[i]) {
		i++
	}
	return i
}

// IsSpace reports whether c is white space in HTML.
func IsSpace(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f')
}

// IsBlank reports whether text is nothing but white space.
func IsBlank(text string) bool {
	for _, c := range []byte(text) {
		if !IsSpace(c) {
			return false
		}
	}
	return true
}

// IsShadowRoot reports whether n is a template that browsers show in place of
// its parent's children.
func IsShadowRoot(n *html.Node) bool {
	return n.DataAtom == atom.Template && HasAttr(n, "shadowrootmode")
}

// HasWord reports whether word is one of the Words of list.
func HasWord(list, word string) bool {
	if !strings.Contains(list, word) {
		return false
	}
	for other := range Words(list) {
		if other == word {
			return true
		}
	}
	return false
}

// NameParts yields the words of a class or id in lower case: "tab", "panel" and
// "root" for "TabPanel_root".
func NameParts(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := 0; end < len(name); {
			start := end
			for end < len(name) && 'A' <= name[end] && name[end] <= 'Z' {
				end++
			}
			hasCapitals := end > start
			for end < len(name) && 'a' <= name[end] && name[end] <= 'z' {
				end++
			}
			word := name[start:end]
			if hasCapitals {
				word = strings.ToLower(word)
			}
			if word == "" {
				end++
			} else if !yield(word) {
				return
			}
		}
	}
}

// MaxName is how many bytes of a class or id are read for its parts.
const MaxName = 200

// HasNamePart reports whether one of the words is among the NameParts of name.
func HasNamePart(name string, words ...string) bool {
	for part := range NameParts(name[:min(len(name), MaxName)]) {
		if slices.Contains(words, part) {
			return true
		}
	}
	return false
}

// IsNamed reports whether one of the words is part of n's class or id.
func IsNamed(n *html.Node, words ...string) bool {
	for _, a := range n.Attr {
		if (a.Key == "class" || a.Key == "id") && HasNamePart(a.Val, words...) {
			return true
		}
	}
	return false
}

// IsProgram reports whether a script element holds code that a browser runs, and not data.
func IsProgram(script *html.Node) bool {
	kind := strings.ToLower(Attr(script, "type"))
	return kind == "" || strings.HasSuffix(kind, "module") || strings.Contains(kind, "javascript") || strings.Contains(kind, "babel")
}

// IsFurnitureLandmark reports whether n says, by its tag or role, that it is a menu, header, footer or sidebar.
func IsFurnitureLandmark(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Nav, atom.Header, atom.Footer, atom.Aside:
		return true
	case atom.Div, atom.Ul, atom.Section:
		role := Attr(n, "role")
		return role == "navigation" || role == "banner" || role == "contentinfo" || role == "complementary"
	}
	return false
}
