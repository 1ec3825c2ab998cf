package tree

import (
	"slices"

	"golang.org/x/net/html"
)

// A mark is an attribute by which an early stage tells the writer how an element looks. It changes no
// text, so the choice of the main content ignores it. Each key has a space, so no page can set one.
const (
	// StruckMark is on an element that a style or a class draws a line through.
	StruckMark = "is struck"
	// WordsMark holds what is written in place of an element's content, such as "★★☆☆☆" for icons.
	WordsMark = "reads as"
	// StateMark holds what is written after the label of a control, such as "(selected)".
	StateMark = "has state"
	// GridMark holds how many cells with text a box has that is laid out as a table, and CellMark the row and column of each.
	GridMark, CellMark = "is grid", "is cell"
)

// Marks returns those that n has.
func Marks(n *html.Node) (marks []html.Attribute) {
	for _, a := range n.Attr {
		if a.Key == StruckMark || a.Key == WordsMark || a.Key == StateMark {
			marks = append(marks, a)
		}
	}
	return marks
}

// AddAttr gives n one more attribute. Its old ones may share their array with another element's.
func AddAttr(n *html.Node, key, value string) {
	n.Attr = append(slices.Clip(n.Attr), html.Attribute{Key: key, Val: value})
}

// maxMarkedAttributes is the most attributes on an element that has a mark, so that marks cost bounded time and memory.
const maxMarkedAttributes = 64

// SetMark gives n a mark, unless it has that one or too many attributes.
func SetMark(n *html.Node, key, value string) {
	if len(n.Attr) < maxMarkedAttributes && !HasAttr(n, key) {
		AddAttr(n, key, value)
	}
}

// HasMark reports whether n has a mark.
func HasMark(n *html.Node, key string) bool {
	return len(n.Attr) <= maxMarkedAttributes && HasAttr(n, key)
}

// RemoveAttr takes an attribute from n, and from no element that shares its array.
func RemoveAttr(n *html.Node, key string) {
	n.Attr = slices.DeleteFunc(slices.Clone(n.Attr), func(a html.Attribute) bool { return a.Key == key })
}
