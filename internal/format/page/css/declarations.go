package css

import (
	"iter"
	"strings"
)

// maxValue is how much of a value is read. Only the start of a long one, such as an image's data, says anything.
const maxValue = 200

type declaration struct {
	name, value string
	important   bool
}

// declarations yields those of a rule or a style attribute, without the rules nested among them.
func declarations(source string) iter.Seq[declaration] {
	return func(yield func(declaration) bool) {
		for s := skipSpace(source); s != ""; s = skipSpace(s) {
			end := indexTop(s, ';', '{')
			if end < len(s) && s[end] == '{' {
				_, s = cutTop(s[end+1:], '}')
				continue
			}
			name, value := cutName(s[:end])
			s = s[min(end+1, len(s)):]
			value = skipSpace(value)
			if value == "" || value[0] != ':' {
				continue
			}
			d := declaration{name: name, value: skipSpace(value[1:])}
			if bang := strings.LastIndexByte(d.value, '!'); bang >= 0 && clean(d.value[bang+1:]) == "important" {
				d.important, d.value = true, d.value[:bang]
			}
			if !yield(d) {
				return
			}
		}
	}
}

// ParseStyle reads a rule's declarations or a style attribute. If variables is
// nil, a value with var() in it hides nothing.
func ParseStyle(source string, variables Variables) (normal, important Style) {
	for d := range declarations(source) {
		if strings.HasPrefix(d.name, "--") {
			normal.put(DefinesVariable, true)
			continue
		}
		style := &normal
		if d.important {
			style = &important
		}
		if name := strings.ToLower(d.name); style.declare(name, d.value) && indexReference(d.value) >= 0 && !isDecoration(name) {
			normal.put(UsesVariable, true)
			if variables != nil {
				// Text that is quoted from another page names that page's theme, and falls back on any colour.
				isColour := strings.HasSuffix(name, "color") || name == "background"
				style.declare(name, variables.Substitute(d.value, !isColour))
			}
		}
	}
	return normal, important
}

// isDecoration reports whether a property only draws lines on text, so that its variables are not worth resolving.
func isDecoration(name string) bool { return strings.HasPrefix(name, "text-decoration") }

// clean returns a value in lower case, without comments, escapes or outer space, and with its arithmetic done.
func clean(value string) string {
	value = skipSpace(value)
	if comment := strings.Index(value, "/*"); comment >= 0 && skipSpace(value[comment:]) == "" {
		value = value[:comment]
	}
	if strings.IndexByte(value, '\\') >= 0 {
		name, rest := cutName(value)
		value = name + rest
	}
	value = strings.ToLower(strings.TrimSpace(value[:min(len(value), maxValue)]))
	if strings.IndexByte(value, '(') >= 0 {
		return fold(value)
	}
	return value
}
