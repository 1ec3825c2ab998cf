package visible

import (
	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// fileDecoration files a rule that says whether text is struck on a wide screen.
func (c *cascade) fileDecoration(r *rule) {
	if (r.normal.Set|r.important.Set)&css.Struck == 0 || r.media.Surely&css.WidestScreen == 0 {
		return
	}
	c.decorating.add(r)
	if r.normal.Has(css.Struck) || r.important.Has(css.Struck) {
		c.striking.add(r)
	}
}

// isStruck reports whether a rule such as ".plan .missing{text-decoration:line-through}" holds for n as the page is now.
func (c *cascade) isStruck(n *html.Node, in scope) bool {
	names := attributes{id: tree.Attr(n, "id"), class: tree.Attr(n, "class")}
	holds := func(r *rule) bool { return c.matcher.Matches(&r.selector, n, css.Now) }
	if !c.anyCandidate(&c.striking, n, &names, in, holds) {
		return false
	}
	own := readAttributes(n)
	c.matches = c.matches[:0]
	c.anyCandidate(&c.decorating, n, &own, in, func(r *rule) bool {
		if holds(r) && c.matcher.Spend(matchSteps) {
			c.matches = append(c.matches, match{r, r.media})
		}
		return false
	})
	sortByRank(c.matches)
	return c.styleOn(css.WidestScreen, &own).Has(css.Struck)
}
