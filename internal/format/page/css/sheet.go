package css

import (
	"iter"
	"strings"
)

// Rule is a style rule whose parts are not parsed yet.
type Rule struct {
	Selectors, Declarations string
	Media                   Media
	// Layered is set inside @layer, whose rules yield to all others.
	Layered bool
}

// maxNesting bounds how deep at-rules and selectors' arguments are read.
const maxNesting = 8

// Rules yields the style rules of a sheet that applies to media, in order.
func Rules(sheet string, media Media) iter.Seq[Rule] {
	return func(yield func(Rule) bool) { readRules(sheet, Rule{Media: media}, 0, yield) }
}

// readRules reads to the end of the block that s is in, and returns what follows it.
func readRules(s string, outer Rule, depth int, yield func(Rule) bool) (rest string, more bool) {
	for more = true; more; {
		s = skipSpace(s)
		for _, wrapper := range [...]string{"<!--", "-->", "<![CDATA[", "]]>", ";"} {
			if s != "" && s[0] == wrapper[0] {
				s = skipSpace(strings.TrimPrefix(s, wrapper))
			}
		}
		if s == "" || s[0] == '}' {
			if s == "" || depth > 0 {
				return s[min(1, len(s)):], true
			}
			s = s[1:]
			continue
		}
		other := byte('}')
		if s[0] == '@' {
			other = ';'
		}
		end := indexTop(s, '{', other)
		if end == len(s) || s[end] != '{' {
			s = s[end:]
			continue
		}
		rule, prelude := outer, s[:end]
		s = s[end+1:]
		if other == ';' && depth < maxNesting && rule.enter(prelude) {
			s, more = readRules(s, rule, depth+1, yield)
			continue
		}
		rule.Selectors = prelude
		rule.Declarations, s = cutTop(s, '}')
		if other != ';' {
			more = rule.yieldWithNested(depth, yield)
		}
	}
	return "", false
}

// yieldWithNested yields r, in parts if there are rules among its declarations,
// and each of those as if it stood alone.
func (r Rule) yieldWithNested(depth int, yield func(Rule) bool) bool {
	if strings.IndexByte(r.Declarations, '{') < 0 || depth >= maxNesting || len(r.Selectors) > maxNested {
		return yield(r)
	}
	for s := r.Declarations; s != ""; {
		end := indexTop(s, ';', '{')
		if end == len(s) || s[end] == ';' {
			s = s[min(end+1, len(s)):]
			continue
		}
		before, nested, prelude := r, r, skipSpace(s[:end])
		before.Declarations = r.Declarations[:len(r.Declarations)-len(s)]
		nested.Declarations, s = cutTop(s[end+1:], '}')
		r.Declarations = s
		// Even an empty part is yielded, since callers count the selectors that they are given as their cost.
		if !yield(before) {
			return false
		}
		if !strings.HasPrefix(prelude, "@") {
			nested.Selectors = nest(r.Selectors, prelude)
		} else if !nested.enter(prelude) {
			continue
		}
		if !nested.yieldWithNested(depth+1, yield) {
			return false
		}
	}
	return yield(r)
}

// maxNested bounds the selectors of a nested rule, which repeat those of its parent.
const maxNested = 16 << 10

// nest writes out a nested rule's selectors, once for each of its parent's.
func nest(parents, selectors string) string {
	var whole []string
	size := 0
	for selector := range Split(selectors) {
		if _, after, found := strings.Cut(selector, "&"); !found {
			selector = "& " + selector
		} else if after != "" && isNameByte(after[0]) {
			return "" // Sass's "&__part" is not CSS
		}
		for parent := range Split(parents) {
			size += 1 + len(selector) + len(parent)*strings.Count(selector, "&")
			if size > maxNested {
				return strings.Join(whole, ",")
			}
			whole = append(whole, strings.ReplaceAll(selector, "&", strings.TrimSpace(parent)))
		}
	}
	return strings.Join(whole, ",")
}

// enter narrows r by an at-rule, and reports whether that holds rules for a screen.
func (r *Rule) enter(prelude string) bool {
	name, condition := cutName(prelude[1:])
	switch strings.ToLower(name) {
	case "media":
		inner := ParseMedia(condition)
		r.Media = Media{r.Media.Surely & inner.Surely, r.Media.Maybe & inner.Maybe}
	case "layer":
		r.Layered = true
	case "supports":
		if strings.Contains(condition, "not") || strings.Contains(condition, "(-") {
			r.Media.Surely = 0
		}
	case "container", "scope":
		r.Media.Surely = 0
	default:
		return false
	}
	return r.Media.Maybe != 0
}

// Split yields each selector in a comma-separated list.
func Split(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			end := indexTop(list, ',', ',')
			if !yield(list[:end]) || end == len(list) {
				return
			}
			list = list[end+1:]
		}
	}
}
