package visible

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/css"
	"github.com/safefetch/safefetch/internal/format/page/tree"
)

// variables resolves custom properties, for those few elements whose style is needed.
type variables struct {
	// defining are the rules that set one, and varying those that hide nothing unless one makes them.
	defining index
	varying  []scopedRule
	byRule   map[*rule]map[string]css.Definition
	byNode   map[*html.Node]*definitions
}

type scopedRule struct {
	number int
	scope  *html.Node
}

// definitions are the custom properties that one element sets, or nil.
type definitions struct {
	matches []match
	inline  map[string]css.Definition
	outer   *definitions
}

// resolution is a rule as it was last read. Most elements have the same definitions: the root's.
type resolution struct {
	rule *rule
	by   *definitions
}

// suspectVaryingRules lists as hiding each rule that may hide once its variables
// are known. On a designed page most rules vary, so each is first tried with the
// worst values on the page, and one that hides nothing even then is left unresolved.
func (p *pruner) suspectVaryingRules() {
	var worst css.Variables
	var source string
	hides := true
	for _, varying := range p.variables.varying {
		r := &p.rules[varying.number]
		if p.page.designed && r.source != source { // the selectors of one rule come in a row
			if worst == nil {
				worst = p.worstValues()
			}
			if source, hides = r.source, worst.Uses(r.source); hides {
				normal, important := css.ParseStyle(r.source, worst)
				hides = p.canHide(normal) || p.canHide(important)
			}
		}
		if hides {
			p.hiding.add(r, varying.number, varying.scope)
		} else {
			r.normal.On &^= css.Varies
		}
	}
}

// worstValues gives a value that tends to hide for each custom property that has one anywhere.
func (p *pruner) worstValues() css.Variables {
	worst := map[string]string{}
	read := func(source string) {
		for name, definition := range css.Definitions(source) {
			value, isNew := definition.Value, worst[name] == ""
			if css.TendsToHide(value) && (isNew || !strings.Contains(value, "(")) && p.matcher.Steps >= 0 {
				if isNew {
					p.matcher.Steps -= definitionSteps
				}
				worst[name] = value
			}
		}
	}
	for i, r := range p.rules {
		if r.normal.On&css.Defines != 0 && (i == 0 || r.source != p.rules[i-1].source) {
			read(r.source)
		}
	}
	for _, style := range p.page.names.defining() {
		read(style)
	}
	return func(name string) string { return worst[name] }
}

// substitute reads again, with n's custom properties, those of its styles that use any.
func (p *pruner) substitute(n *html.Node, own *attributes, scope *html.Node) {
	varies := func(m match) bool { return m.normal.On&css.Varies != 0 }
	if scope != nil || own.inline.On&css.Varies == 0 && !slices.ContainsFunc(p.matches, varies) {
		return // what a shadow root inherits from its host is not followed
	}
	d := p.definitionsAt(n)
	lookup := func(name string) string { return p.valueOf(name, d, 0) }
	for i, m := range p.matches {
		if !varies(m) {
			continue
		}
		if last := &m.resolved; last.rule == nil || last.by != d {
			p.matcher.Steps -= len(m.source)
			resolved := *m.rule
			resolved.normal, resolved.important = css.ParseStyle(m.source, lookup)
			resolved.resolved = resolution{}
			*last = resolution{&resolved, d}
		}
		p.matches[i].rule = m.resolved.rule
	}
	if own.inline.On&css.Varies != 0 {
		own.inline, own.important = css.ParseStyle(own.style, lookup)
	}
}

// maxIndirection is how far custom properties that refer to others are followed.
const maxIndirection = 4

// valueOf returns a custom property's value, with its own references resolved where it is defined.
func (p *pruner) valueOf(name string, d *definitions, depth int) string {
	for ; d != nil && p.matcher.Steps >= 0 && depth < maxIndirection; d = d.outer {
		if value := p.winner(name, d); value != "" {
			return css.Variables(func(name string) string { return p.valueOf(name, d, depth+1) }).Substitute(value, false)
		}
	}
	if d != nil || p.page.designed || p.page.hasScript {
		return css.Uncertain // a linked sheet or a script may set it
	}
	return ""
}

// winner returns the value that the cascade gives a custom property on d's own element, or "".
func (p *pruner) winner(name string, d *definitions) string {
	p.matcher.Steps -= 4 + len(d.matches)
	var best css.Definition
	offer := func(later css.Definition, sure bool) {
		if later.Value != "" && later.Overrides(best) {
			if best = later; !sure {
				best.Value = css.Uncertain
			}
		}
	}
	for _, m := range d.matches {
		offer(p.definedBy(m.rule)[name], m.Surely == css.AllScreens)
	}
	offer(d.inline[name], true)
	return best.Value
}

func (p *pruner) definedBy(r *rule) map[string]css.Definition {
	values, known := p.variables.byRule[r]
	if !known {
		if p.variables.byRule == nil {
			p.variables.byRule = map[*rule]map[string]css.Definition{}
		}
		values = p.collect(r.source)
		p.variables.byRule[r] = values
	}
	return values
}

// definitionSteps is charged for each custom property that is remembered, which bounds their memory.
const definitionSteps = 256

func (p *pruner) collect(source string) map[string]css.Definition {
	values := map[string]css.Definition{}
	p.matcher.Steps -= len(source) / 4
	for name, value := range css.Definitions(source) {
		if p.matcher.Steps -= definitionSteps; p.matcher.Steps < 0 {
			break
		}
		if value.Overrides(values[name]) {
			values[name] = value
		}
	}
	return values
}

// definitionsAt returns those of n, or of its nearest ancestor that has any.
func (p *pruner) definitionsAt(n *html.Node) *definitions {
	if n == nil || n.Type != html.ElementNode {
		return nil
	}
	d, known := p.variables.byNode[n]
	if known {
		return d
	}
	d = p.definitionsAt(n.Parent)
	own := attributes{id: tree.Attr(n, "id"), class: tree.Attr(n, "class")}
	matches := p.appendMatches(nil, &p.variables.defining, n, &own, nil)
	if style := tree.Attr(n, "style"); len(matches) > 0 || strings.Contains(style, "--") {
		d = &definitions{matches, p.collect(style), d}
	}
	remember(&p.variables.byNode, n, d)
	return d
}
