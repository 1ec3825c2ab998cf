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
	// defining are the rules that set one.
	defining index
	byRule   map[*rule]map[string]css.Definition
	byNode   map[*html.Node]*definitions

	// worst is worstValues. lastSource is the declarations last tried with them, and lastHides the answer.
	worst      css.Variables
	lastSource string
	lastHides  bool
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

// variablesCanHide reports whether a rule such as ".note{opacity:var(--o)}" may hide once its variables are
// known. In a site's whole design most rules use some, so each is tried with the worst values on the page.
func (p *pruner) variablesCanHide(r *rule) bool {
	v := &p.variables
	if !p.page.hasUnknownStyles {
		return true
	}
	if v.worst == nil {
		v.worst = p.worstValues()
	}
	if r.source != v.lastSource { // the selectors of one rule come in a row
		p.matcher.Spend(len(r.source) / 4)
		v.lastSource, v.lastHides = r.source, v.worst.Uses(r.source)
		if v.lastHides {
			normal, important := css.ParseStyle(r.source, v.worst)
			v.lastHides = p.canHide(normal) || p.canHide(important)
		}
	}
	return v.lastHides
}

// worstValues gives a value that tends to hide for each custom property that has one anywhere.
func (p *pruner) worstValues() css.Variables {
	worst := map[string]string{}
	read := func(source string) {
		if !p.matcher.Spend(len(source) / 4) {
			return
		}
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
	for i := range p.rules {
		if r := &p.rules[i]; r.normal.Has(css.DefinesVariable) && (i == 0 || r.source != p.rules[i-1].source) {
			read(r.source)
		}
	}
	for _, style := range p.page.names.stylesWithVariables() {
		read(style)
	}
	return func(name string) string { return worst[name] }
}

// resolveVariables reads again, with n's custom properties, those of its styles that use any.
func (p *pruner) resolveVariables(n *html.Node, own *attributes, in scope) {
	usesVariable := func(m match) bool { return m.normal.Has(css.UsesVariable) }
	if in != documentScope || !own.inline.Has(css.UsesVariable) && !slices.ContainsFunc(p.matches, usesVariable) {
		return // what a shadow root inherits from its host is not followed
	}
	d := p.definitionsAt(n)
	lookup := func(name string) string { return p.valueOf(name, d, 0) }
	for i, m := range p.matches {
		if !usesVariable(m) {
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
	if own.inline.Has(css.UsesVariable) {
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
	if d != nil || p.page.hasUnknownStyles || p.page.hasScript {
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
			best = later
			if !sure {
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
		p.matcher.Steps -= definitionSteps
		if p.matcher.Steps < 0 {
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
	matches := p.appendMatches(nil, &p.variables.defining, n, &own, documentScope)
	if style := tree.Attr(n, "style"); len(matches) > 0 || strings.Contains(style, "--") {
		d = &definitions{matches, p.collect(style), d}
	}
	remember(&p.variables.byNode, n, d)
	return d
}
