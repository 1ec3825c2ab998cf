package visible

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// cascade holds the page's style rules, by a name that their subject must have.
type cascade struct {
	matcher       css.Matcher
	rules         []rule
	selectorBytes int
	// Every element is tried against the few rules that can hide it, and only an
	// element that one of those matches is tried against them all.
	hiding, all index
	matches     []match
	variables   variables
}

type rule struct {
	// text is the selector, which is parsed when an element is first tried against it.
	text              string
	parsed, invalid   bool
	selector          css.Selector
	normal, important css.Style
	media             css.Media
	// source is the declarations, which are read again for each element if they vary.
	source   string
	resolved resolution
	// rank orders rules by layer, specificity and position.
	rank uint64
}

func (r *rule) isValid() bool {
	if !r.parsed {
		var err error
		r.selector, err = css.ParseSelector(r.text)
		r.parsed, r.invalid = true, err != nil
		r.rank += uint64(r.selector.Specificity) << specificityShift
	}
	return !r.invalid
}

// emptied returns a cascade with no rules, in the memory of c's if that is modest.
func (c *cascade) emptied() cascade {
	if len(c.rules) > pooledRules {
		return cascade{}
	}
	clear(c.rules)
	return cascade{rules: c.rules[:0], hiding: c.hiding.emptied(), all: c.all.emptied()}
}

const pooledRules = 4096

// maxSelectorBytes bounds the memory of the rules that may match something. A
// rule counts as its selector and ruleBytes more.
const maxSelectorBytes, ruleBytes = 1 << 20, 8

func (p *pruner) readSheets(notes []*html.Node, names *nameSet) {
	for _, n := range notes {
		if kind := tree.Attr(n, "type"); n.DataAtom != atom.Style || kind != "" && !strings.EqualFold(kind, "text/css") {
			continue
		}
		scope := n.Parent
		for scope != nil && scope.DataAtom != atom.Template {
			scope = scope.Parent
		}
		for source := range css.Rules(tree.RawText(n), css.ParseMedia(tree.Attr(n, "media"))) {
			// A nested rule repeats its parent's selectors, so they can outgrow the page.
			if p.matcher.Steps -= 3 * len(source.Selectors); p.matcher.Steps < 0 {
				return
			}
			p.readRule(source, scope, names)
		}
	}
	p.suspectVaryingRules()
}

func (p *pruner) readRule(source css.Rule, scope *html.Node, names *nameSet) {
	r := rule{media: source.Media, source: source.Declarations}
	parsed := false
	for text := range css.Split(source.Selectors) {
		if r.media.Maybe == 0 || source.Declarations == "" || !mayMatch(text, names) {
			continue
		}
		if !parsed {
			r.normal, r.important = css.ParseStyle(source.Declarations, nil)
			if parsed = true; r.normal.Set|r.important.Set == 0 {
				return
			}
		}
		if p.selectorBytes += len(text) + ruleBytes; p.selectorBytes > maxSelectorBytes {
			p.matcher.Steps = -1
			return
		}
		r.text, r.rank = text, rankOf(0, source.Layered)+uint64(len(p.rules))+1
		if r.normal.On&css.Defines != 0 {
			p.variables.defining.add(&r, len(p.rules), scope)
		}
		if (r.normal.Set|r.important.Set)&^css.Defines != 0 {
			p.all.add(&r, len(p.rules), scope)
		}
		if r.media.Surely != 0 && (p.canHide(r.normal) || p.canHide(r.important)) {
			p.hiding.add(&r, len(p.rules), scope)
		} else if r.media.Surely != 0 && r.normal.On&css.Varies != 0 {
			p.variables.varying = append(p.variables.varying, scopedRule{len(p.rules), scope})
		}
		p.rules = append(p.rules, r)
	}
}

const specificityShift = 24

func rankOf(specificity uint32, layered bool) uint64 {
	rank := uint64(specificity) << specificityShift
	if !layered {
		rank |= 1 << 60
	}
	return rank
}

func mayMatch(selector string, names *nameSet) bool {
	for name := range css.Names(selector) {
		if !names.mayHold(name) && !css.IsStateName(name) {
			return false
		}
	}
	return true
}

func (p *pruner) canHide(s css.Style) bool {
	return s.On&css.Hiding != 0 || s.Ink == css.Transparent || s.Ink.Blends(s.Paper) ||
		!p.page.designed && (s.Ink != css.Unknown || s.Paper != css.Unknown)
}

func (c *cascade) mayBeHidden(n *html.Node, own attributes, scope *html.Node) bool {
	return c.candidates(&c.hiding, n, &own, scope, func(r *rule) bool { return c.matcher.Matches(&r.selector, n, css.Always) })
}

// match is a rule that applies to an element: surely on some screens, and on
// others only in some state.
type match struct {
	*rule
	css.Media
}

// appendMatches adds the rules in x that may apply to n, and puts all in the cascade's order.
func (c *cascade) appendMatches(matches []match, x *index, n *html.Node, own *attributes, scope *html.Node) []match {
	c.candidates(x, n, own, scope, func(r *rule) bool {
		if c.matcher.Matches(&r.selector, n, css.Ever) {
			m := match{r, r.media}
			if !c.matcher.Matches(&r.selector, n, css.Always) {
				m.Surely = 0
			}
			matches = append(matches, m)
			c.matcher.Steps -= 32
		}
		return false
	})
	slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(a.rank, b.rank) })
	return matches
}

// style returns n's style. A hiding effect is on only if it holds on every
// screen and in every state.
func (p *pruner) style(n *html.Node, own attributes, scope *html.Node) css.Style {
	c := &p.cascade
	c.matches = c.matches[:0]
	if own.closed {
		// Most sheets repeat the browser's rule for [hidden], so it has that rank.
		closed := css.Style{Set: css.NoDisplay, On: css.NoDisplay}
		everywhere := css.Media{Surely: css.AllScreens, Maybe: css.AllScreens}
		c.matches = append(c.matches, match{&rule{normal: closed, rank: rankOf(css.ClassSpecificity, false)}, everywhere})
	}
	c.matches = c.appendMatches(c.matches, &c.all, n, &own, scope)
	p.substitute(n, &own, scope)

	style := c.styleOn(1, &own)
	for screen := css.Screens(2); screen&css.AllScreens != 0 && len(c.matches) > 0; screen <<= 1 {
		other := c.styleOn(screen, &own)
		style.Set |= other.Set
		style.On = style.On&other.On&css.Hiding | (style.On|other.On)&^css.Hiding
		if style.Ink != other.Ink || style.Paper != other.Paper {
			style.Ink, style.Paper = css.Unknown, css.Unknown
		}
	}
	return style
}

func (c *cascade) styleOn(screen css.Screens, own *attributes) css.Style {
	style := own.presented
	apply := func(m match, declared css.Style) {
		if m.Surely&screen != 0 {
			style.Apply(declared, declared.Set)
		} else if m.Maybe&screen != 0 { // only what shows
			style.Apply(declared, ^(declared.On & (css.Hiding | css.OverflowCut)))
			if declared.Set&(css.Ink|css.Paper) != 0 {
				style.Apply(css.Style{Set: css.Ink | css.Paper}, declared.Set)
			}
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
