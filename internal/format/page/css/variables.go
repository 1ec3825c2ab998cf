package css

import (
	"cmp"
	"iter"
	"math"
	"strings"

	"github.com/safefetch/safefetch/internal/hiding"
)

// Variables gives the value of a custom property, or "" if it surely has none.
type Variables func(name string) string

// Uncertain is the value of a custom property that is not known. It hides nothing.
const Uncertain = "?"

// maxReferences bounds the var() references that one value may lead to, cycles included.
const maxReferences = 12

// Substitute replaces each var() in value. Without fallbacks, a property that has no value is Uncertain.
func (v Variables) Substitute(value string, fallbacks bool) string {
	for range maxReferences {
		start := indexReference(value)
		if start < 0 {
			return value
		}
		arguments, after := cutTop(value[start+len("var("):], ')')
		name, fallback := cutTop(arguments, ',')
		name, _ = cutName(skipSpace(name))
		found := v(name)
		if found == "" && fallbacks {
			found = strings.TrimSpace(fallback)
		}
		if found == "" || len(found) > maxValue {
			found = Uncertain
		}
		value = value[:start] + found + after
	}
	return Uncertain
}

// indexReference returns where the first var() in the part of value that is read begins, or -1.
func indexReference(value string) int {
	value = value[:min(len(value), maxValue)]
	for at := 0; ; at++ {
		bracket := strings.IndexByte(value[at:], '(')
		if bracket < 0 {
			return -1
		}
		at += bracket
		if at >= len("var") && strings.EqualFold(value[at-len("var"):at], "var") {
			return at - len("var")
		}
	}
}

// Uses reports whether source refers to a custom property that v has a value for.
func (v Variables) Uses(source string) bool {
	for {
		_, rest, found := strings.Cut(source, "(")
		if !found {
			return false
		}
		var name string
		name, source = cutName(skipSpace(rest))
		if strings.HasPrefix(name, "--") && v(name) != "" {
			return true
		}
	}
}

// Definition is the value that a declaration gives a custom property. It is never "".
type Definition struct {
	Value     string
	Important bool
}

// Overrides reports whether d wins over a definition that comes earlier in the cascade.
func (d Definition) Overrides(earlier Definition) bool { return d.Important || !earlier.Important }

// Definitions yields the custom properties among some declarations, by name.
func Definitions(source string) iter.Seq2[string, Definition] {
	return func(yield func(string, Definition) bool) {
		for d := range declarations(source) {
			if strings.HasPrefix(d.name, "--") && !yield(d.name, Definition{cmp.Or(strings.TrimSpace(d.value), Uncertain), d.important}) {
				return
			}
		}
	}
}

// TendsToHide reports whether a custom property's value might hide text in some property: "0", "-9999px" or "none".
func TendsToHide(value string) bool {
	value = clean(value)
	if length, ok := pixels(value); ok {
		return math.Abs(length) <= hiding.TinyFont || math.Abs(length) >= hiding.OffScreen
	}
	switch name, _ := cutName(value); name {
	case "none", "hidden", "collapse", "transparent", "var", "calc", "rect", "inset", "circle":
		return true
	default:
		return strings.HasPrefix(name, "scale") || strings.HasPrefix(name, "translate")
	}
}
