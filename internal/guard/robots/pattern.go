package robots

import (
	"strconv"
	"strings"
)

// pattern is a rule's path in normal form. In it "*" stands for any text and a
// final "$" for the end of the URL.
type pattern struct {
	text     string
	hasQuery bool
}

func newPattern(value string) pattern {
	value, anchored := strings.CutSuffix(value, "$")
	text := normalise(value, spelling{wildcards: true, foldQuery: true})
	if anchored {
		text += "$"
	}
	return pattern{text, strings.Contains(text, "?")}
}

// target is a URL's path and query in normal form. It is kept both ways because
// a pattern such as "/*%2F" does not say which part of the URL it means.
type target struct{ exact, folded string }

func newTarget(pathAndQuery string) target {
	return target{normalise(pathAndQuery, spelling{}), normalise(pathAndQuery, spelling{foldQuery: true})}
}

// matches takes the leftmost place for each piece between wildcards. That leaves
// the most room for the rest, so it never has to go back.
func (p pattern) matches(t target) bool {
	path := t.exact
	if p.hasQuery {
		path = t.folded
	}
	text, anchored := strings.CutSuffix(p.text, "$")
	piece, text, more := strings.Cut(text, "*")
	path, found := strings.CutPrefix(path, piece)
	for found && more {
		piece, text, more = strings.Cut(text, "*")
		if anchored && !more {
			return strings.HasSuffix(path, piece)
		}
		_, path, found = strings.Cut(path, piece)
	}
	return found && (!anchored || path == "")
}

type spelling struct {
	// wildcards keeps a bare "*". Without it "*" is escaped, as "$" always is.
	wildcards bool
	// foldQuery unescapes the characters that delimit nothing inside a query, so
	// that "?u=https://a" equals "?u=https%3A%2F%2Fa" (section 2.2.2).
	foldQuery bool
}

// normalise gives equivalent paths one spelling: unreserved characters bare,
// delimiters as they were written, and everything else escaped in upper case.
func normalise(path string, how spelling) string {
	const digits = "0123456789ABCDEF"
	var out strings.Builder
	out.Grow(len(path))
	inQuery := false
	for i := 0; i < len(path); i++ {
		c, escaped := path[i], false
		if c == '%' && i+2 < len(path) {
			if value, err := strconv.ParseUint(path[i+1:i+3], 16, 8); err == nil {
				c, escaped, i = byte(value), true, i+2
			}
		}
		switch {
		case isUnreserved(c),
			how.foldQuery && inQuery && strings.IndexByte(":/?@", c) >= 0,
			!escaped && (strings.IndexByte(":/?@[]!&()+,;=", c) >= 0 || how.wildcards && c == '*'):
			out.WriteByte(c)
			inQuery = inQuery || c == '?'
		default:
			out.Write([]byte{'%', digits[c>>4], digits[c&15]})
		}
	}
	return out.String()
}

func isUnreserved(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("-._~", c) >= 0
}
