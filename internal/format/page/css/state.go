package css

import (
	"slices"
	"strings"
)

// IsStateName reports whether a class is of the kind that scripts add and
// remove, such as "active", "is-open" or "menuVisible".
func IsStateName(class string) bool {
	start := len(class)
	for start > 0 && 'a' <= class[start-1] && class[start-1] <= 'z' {
		start--
	}
	word := class[start:]
	if start > 0 && 'A' <= class[start-1] && class[start-1] <= 'Z' {
		word = strings.ToLower(class[start-1:])
	}
	switch word {
	case "active", "open", "opened", "show", "shown", "showing", "visible", "expanded", "expand", "collapsed", "closed",
		"selected", "current", "checked", "toggled", "loaded", "loading", "lazyloaded", "ready", "initialized", "hydrated",
		"animate", "animated", "revealed", "inview", "hover", "focus":
		return true
	}
	return class == "in" || class == "on" || class == "js" || class == "no-js" || class == "in-view" || class == "is-in-view"
}

func isStateAttribute(name string) bool {
	switch name {
	case "open", "aria-expanded", "aria-selected", "aria-current", "data-state", "data-open", "data-active", "data-expanded":
		return true
	}
	return false
}

// keepIdentifyingStates keeps a selector from matching everything once its states are
// assumed. In ".tab.active" the class "active" is a state of the tab, but in
// ".active" and ".active p" it is all that tells the element from others.
func (s *Selector) keepIdentifyingStates() {
	naming := func(t test) bool { return t.kind == id || t.kind == class || t.kind == attribute }
	for _, tests := range [...][]test{s.subject(), s.tests} {
		if slices.ContainsFunc(tests, func(t test) bool { return naming(t) && !t.state }) {
			return
		}
		for i := range tests {
			tests[i].state = tests[i].state && !naming(tests[i])
		}
	}
}
