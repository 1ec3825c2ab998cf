package markup

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// strikesItself reports whether an element's class or style attribute draws a line through it.
func strikesItself(a *attributes) bool {
	return a.named&namedStruck != 0 || a.style != "" && declaresStrike(a.style)
}

// declaresStrike is false for Word's "text-line-through:none".
func declaresStrike(style string) bool {
	return strings.Contains(style, "line-through") &&
		strings.Contains(property(style, "text-decoration")+property(style, "text-decoration-line"), "line-through")
}

// cellContent writes what is in a cell, struck if the cell, its row or the row's group is.
func (c *converter) cellContent(cell *html.Node) {
	isStruck := func(n *html.Node) bool { return n != nil && tree.HasMark(n, tree.StruckMark) }
	if row := cell.Parent; isStruck(cell) || isStruck(row) || isStruck(row.Parent) {
		c.w.Open(document.Strike)
		defer c.w.Close(document.Strike)
	}
	c.children(cell)
}
