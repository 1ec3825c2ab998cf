package visible

import (
	"cmp"
	"slices"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/css"
)

// cascade holds the page's style rules.
type cascade struct {
	matcher css.Matcher
	rules   []rule
	// places says where in rules each one is.
	places map[ruleKey]int
	scopes map[*html.Node]scope
	// Every element is tried against the few rules that can hide it, and only an
	// element that one of those matches is tried against them all.
	hiding, all index
	// striking are the rules that draw a line through text, and decorating those and the ones that may overrule them.
	striking, decorating index
	variables            variables
	// matches are those of the element whose style is being found.
	matches []match
}

func (c *cascade) rulesMayHide(n *html.Node, own *attributes, in scope) bool {
	return c.anyCandidate(&c.hiding, n, own, in, func(r *rule) bool { return c.matcher.Matches(&r.selector, n, css.Always) })
}

// match is a rule that applies to an element: surely on some screens, and on
// others only in some state.
type match struct {
	*rule
	css.Media
}

// matchSteps is the cost of sorting a match and applying it on each screen.
const matchSteps = 32

// appendMatches adds the rules in x that may apply to n, and puts all in the cascade's order.
func (c *cascade) appendMatches(matches []match, x *index, n *html.Node, own *attributes, in scope) []match {
	c.anyCandidate(x, n, own, in, func(r *rule) bool {
		if c.matcher.Matches(&r.selector, n, css.Ever) {
			m := match{r, r.media}
			if !c.matcher.Matches(&r.selector, n, css.Always) {
				m.Surely = 0
			}
			matches = append(matches, m)
			c.matcher.Spend(matchSteps)
		}
		return false
	})
	sortByRank(matches)
	return matches
}

func sortByRank(matches []match) {
	slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(a.rank, b.rank) })
}

// style returns n's style. A hiding effect is on only if it holds on every
// screen and in every state.
func (p *pruner) style(n *html.Node, own attributes, in scope) css.Style {
	p.matches = p.matches[:0]
	if own.closed {
		// Most sheets repeat the browser's rule for [hidden], so it has that rank.
		const rank = unlayeredRank + css.ClassSpecificity<<specificityShift
		closed := rule{normal: css.Style{Set: css.NoDisplay, On: css.NoDisplay}, rank: rank}
		p.matches = append(p.matches, match{&closed, css.Media{Surely: css.AllScreens, Maybe: css.AllScreens}})
	}
	p.matches = p.appendMatches(p.matches, &p.all, n, &own, in)
	p.resolveVariables(n, &own, in)

	const narrowest css.Screens = 1
	style := p.styleOn(narrowest, &own)
	if !slices.ContainsFunc(p.matches, func(m match) bool { return m.DependsOnWidth() }) {
		return style
	}
	for screen := narrowest << 1; screen&css.AllScreens != 0; screen <<= 1 {
		other := p.styleOn(screen, &own)
		style.Set |= other.Set
		style.On = style.On&other.On&css.Hiding | (style.On|other.On)&^css.Hiding
		if style.Text != other.Text || style.Background != other.Background {
			style.Text, style.Background = css.Unknown, css.Unknown
		}
	}
	return style
}

// styleOn runs the cascade for one screen.
func (c *cascade) styleOn(screen css.Screens, own *attributes) css.Style {
	style := own.presented
	apply := func(m match, declared css.Style) {
		if m.Surely&screen != 0 {
			style.Apply(declared, declared.Set)
		} else if m.Maybe&screen != 0 {
			// A rule such as ".card:hover p" can show text, or make its colours uncertain, but cannot hide it.
			style.Apply(declared, ^(declared.On & (css.Hiding | css.OverflowCut)))
			style.Apply(css.Style{Set: css.TextColour | css.BackgroundColour}, declared.Set)
		}
	}
	for _, m := range c.matches {
		apply(m, m.normal)
	}
	style.Apply(own.inline, own.inline.Set)
	for _, m := range c.matches {
		apply(m, m.important)
	}
	style.Apply(own.important, own.important.Set)
	style.Set &^= style.Inherits
	return style
}
