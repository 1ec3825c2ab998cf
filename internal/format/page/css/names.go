package css

import (
	"iter"
	"strings"
)

// Names yields the classes and ids that a selector plainly asks for, up to its
// first bracket: "a" and "b" for "#a p.b:not(.c)". It is far cheaper than parsing.
func Names(selector string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s := selector; s != "" && s[0] != '(' && s[0] != '[' && s[0] != '/'; {
			c := s[0]
			s = s[1:]
			if c == '.' || c == '#' {
				var name string
				name, s = cutName(s)
				if !yield(name) {
					return
				}
			}
		}
	}
}

// Key returns a name that every element that a selector matches has as its id, a
// class, an attribute or its tag, whatever its state: "b" for "#a p.b.open". It is ""
// when there is none. It too needs no parsing, which most rules are then spared.
func Key(selector string) (name string, isAttribute bool) {
	// A state names the subject only if nothing else does, as in keepIdentifyingStates.
	const none, stateAttribute, stateClass, byAttribute, byTag, byClass, byID = 0, 1, 2, 3, 4, 5, 6
	best := none
	for s := skipSpace(selector); s != ""; {
		var found string
		kind := none
		switch c := s[0]; c {
		case '#':
			found, s = cutName(s[1:])
			kind = byID
		case '.':
			found, s = cutName(s[1:])
			if IsStateName(found) {
				kind = stateClass
			} else {
				kind = byClass
			}
		case '[':
			found, _ = cutName(skipSpace(s[1:]))
			found, kind = strings.ToLower(found), byAttribute
			if isStateAttribute(found) {
				kind = stateAttribute
			}
			_, s = cutTop(s[1:], ']')
		case ':':
			_, s = cutName(s[1:])
		case '(':
			_, s = cutTop(s[1:], ')')
		default:
			found, s = cutName(s)
			if found != "" {
				found, kind = strings.ToLower(found), byTag
			} else if rest := skipSpace(s); rest == "" {
				s = ""
			} else { // another compound begins
				name, best, s = "", none, s[max(1, len(s)-len(rest)):]
			}
		}
		if kind > best {
			name, best = found, kind
		}
	}
	return name, best == byAttribute || best == stateAttribute
}
