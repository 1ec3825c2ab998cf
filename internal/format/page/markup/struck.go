package markup

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// strikesItself reports whether an element's class or style attribute draws a line through it.
func strikesItself(a *attributes) bool {
	return a.named&namedStruck != 0 && !undoesStrike(a) || a.style != "" && declaresStrike(a.style)
}

// undoesStrike reports whether an element overrules its own class "line-through", as "md:no-underline" does on a wide screen.
func undoesStrike(a *attributes) bool {
	for name := range tree.Words(a.class) {
		for _, screen := range [...]string{"sm:", "md:", "lg:"} {
			name = strings.TrimPrefix(name, screen)
		}
		if isOneOf(name, "no-underline", "decoration-transparent") {
			return true
		}
	}
	return property(a.style, "text-decoration") == "none"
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
