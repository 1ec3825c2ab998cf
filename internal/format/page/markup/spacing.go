package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/ascii"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// In the examples here, | is where two elements touch.

// standsApart reports whether n and the element that it touches are separate things that a
// style sheet spaces out, as in <span>Size</span><span>10</span>, and not two parts of one word.
func standsApart(n *html.Node, a attributes) bool {
	before := touchedElement(n)
	if before == nil {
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
	left, right := lastText(before), firstText(n)
	isShifted := strings.HasPrefix(property(a.style, "vertical-align"), "su")
	isSplitFormatting := a.class == "" && before.DataAtom == n.DataAtom && n.DataAtom != atom.Span // <b>He</b><b>llo</b>
	switch {
	case right == "" || before.DataAtom == atom.Wbr || isShifted:
		return false
	case left == "": // an icon or a spacer
		return tree.HasAttr(before, "class")
	case isSplitFormatting:
		return false
	}

	last, lastSize := utf8.DecodeLastRuneInString(left)
	first, firstSize := utf8.DecodeRuneInString(right)
	isLetterByLetter := lastSize == len(left) && firstSize == len(right)                   // as animated headlines are
	isDropCap := lastSize == len(left) && unicode.IsLetter(last) && !followsNumber(before) // not the unit in 100|g|butter
	startsWithSuffix := first == '-' && len(right) > 1 && ascii.IsLower(right[1])
	isHyphenated := unicode.IsLetter(last) && startsWithSuffix // well|-known
	switch {
	case isLetterByLetter, isDropCap, isHyphenated:
		return false
	case unicode.IsLetter(last) && unicode.IsLower(first): // Hel|lo, unless each is a named part of a box: posted|today
		return a.class != "" && a.style == "" && !isEditorRun(a.class) && !hasOwnText(n.Parent)
	case last == '.' || last == ',' || last == ':': // Price:|10, but not 3.|14 or example.|com
		previous, _ := utf8.DecodeLastRuneInString(left[:len(left)-1])
		return unicode.IsLetter(previous) && !unicode.IsLower(first)
	}
	return last != '\'' && last != '’'
}

func followsNumber(n *html.Node) bool {
	last, _ := utf8.DecodeLastRuneInString(lastText(previousElement(n)))
	return unicode.IsNumber(last)
}

// touchedElement returns the element just before n, with nothing but comments between them, or nil.
func touchedElement(n *html.Node) *html.Node {
	before := n.PrevSibling
	for range nearby {
		if before == nil || before.Type != html.CommentNode {
			break
		}
		before = before.PrevSibling
	}
	if before == nil || before.Type != html.ElementNode {
		return nil
	}
	return before
}

// isEditorRun reports whether a class, such as Google Docs' "c3", is one that word
// processors put on stretches of text, which may end anywhere in a word.
func isEditorRun(class string) bool {
	return len(class) > 1 && ascii.IsDigit(class[1]) || strings.Contains(class, "TextRun") || strings.Contains(class, "rich-text")
}
