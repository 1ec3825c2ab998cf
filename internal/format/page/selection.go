package page

import (
	"context"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

const (
	maxSelectorBytes = 2048
	// maxSelectorSteps is a second or two of matching.
	maxSelectorSteps = 100_000_000
)

// selection is a caller's selector list. It is nil when there is none.
type selection []css.Selector

// CheckSelector refuses a selector that Convert would refuse for its form, so
// that nothing is downloaded in vain.
func CheckSelector(selector string) error {
	_, err := parseSelection(selector)
	return err
}

func parseSelection(selector string) (selection, error) {
	if tree.IsBlank(selector) {
		return nil, nil
	}
	if len(selector) > maxSelectorBytes {
		return nil, fault.Hintf(fault.InvalidArgument, "selector is longer than %d bytes; use a shorter one.", maxSelectorBytes)
	}
	selectors, err := css.ParseSelectors(selector)
	if err != nil {
		return nil, fault.Hintf(fault.InvalidArgument,
			`selector is not a CSS selector of elements; write one such as "main table.prices" or "#install".`)
	}
	return selectors, nil
}

// find returns every element under root that matches, in document order.
func (s selection) find(ctx context.Context, root *html.Node) (found []*html.Node, err error) {
	if s == nil {
		return nil, nil
	}
	matcher := css.Matcher{Steps: maxSelectorSteps, Cancelled: func() bool { return ctx.Err() != nil }}
	for n := root; n != nil; n = tree.Next(n, root) {
		if n.Type == html.ElementNode && matcher.MatchesAny(s, n, css.Now) {
			found = append(found, n)
		}
		if matcher.Steps < 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			return nil, fault.Hintf(fault.TooComplex, "The selector takes too long to match on this page; use a simpler one.")
		}
	}
	return found, nil
}

// roots returns the outermost matches that a visitor can see.
func (p *Prepared) roots(ctx context.Context, wanted selection) ([]*html.Node, error) {
	roots := outermost(p.tree, p.selected)
	if len(roots) == 0 {
		// What matched may have been rebuilt, as a highlighter's table is, or may be in a stand-in.
		again, err := wanted.find(ctx, p.tree.Root)
		if err != nil {
			return nil, err
		}
		roots = outermost(p.tree, again)
	}
	switch {
	case len(roots) > 0:
		return roots, nil
	case len(p.selected) > 0:
		return nil, fault.Hintf(fault.SelectorNotFound,
			"The selector matches nothing that a visitor can see; use view=raw to read the source.")
	}
	return nil, fault.New(fault.SelectorNotFound)
}

func outermost(t *tree.Tree, matches []*html.Node) (roots []*html.Node) {
	matched := make(map[*html.Node]bool, len(matches))
	for _, n := range matches {
		matched[n] = true
	}
	if matched[t.HTML] {
		return []*html.Node{t.Body}
	}
	for n := t.Body; n != nil; {
		if matched[n] {
			roots, n = append(roots, n), tree.After(n, t.Body)
		} else {
			n = tree.Next(n, t.Body)
		}
	}
	return roots
}
