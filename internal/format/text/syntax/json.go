package syntax

import (
	"encoding/json"
	"iter"
	"strings"
)

// Value is a stretch of a JSON text: one value, with its key if it is a member of an object.
// Values are found by their brackets and commas alone. So nothing is allocated, malformed
// text is no error, and a JavaScript object with bare keys reads alike.
type Value struct {
	text string
	// Start is the byte where the member starts, and At where its value does.
	Start, At, End int
}

// JSON returns the value that text holds. Several values, as in JSON Lines, are the members of one.
func JSON(text string) Value {
	all := Value{text: text, At: -1, End: len(text)}
	only := all
	for i, v := range all.Members() {
		only = v
		if i > 0 {
			return all
		}
	}
	return only
}

// IsObject reports whether the value's members have keys.
func (v Value) IsObject() bool { return v.opensWith('{') }

// IsContainer reports whether the value can have members.
func (v Value) IsContainer() bool { return v.At < 0 || v.opensWith('{') || v.opensWith('[') }

func (v Value) opensWith(c byte) bool { return 0 <= v.At && v.At < v.End && v.text[v.At] == c }

// Key returns the member's name, or "".
func (v Value) Key() string {
	return unquote(strings.TrimSuffix(strings.TrimSpace(v.text[v.Start:max(v.At, v.Start)]), ":"))
}

// Text returns a string without its quotes and escapes, and any other value as it is written.
func (v Value) Text() string { return unquote(v.text[max(v.At, 0):v.End]) }

func unquote(s string) string {
	s = strings.TrimSpace(s)
	if len(s) < 2 || s[0] != '"' {
		return s
	}
	if strings.Contains(s, `\`) {
		var decoded string
		if json.Unmarshal([]byte(s), &decoded) == nil {
			return decoded
		}
	}
	return strings.TrimSuffix(s[1:], `"`)
}

// Member returns the member with a key. If there is none, it is an empty value.
func (v Value) Member(key string) (_ Value, found bool) {
	for _, member := range v.Members() {
		if member.Key() == key {
			return member, true
		}
	}
	return Value{}, false
}

// Members yields those of an object or array, with their places. Each pass over them reads the value's text once.
func (v Value) Members() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if !v.IsContainer() {
			return
		}
		text := v.text[:v.End]
		for i, at := 0, v.At+1; ; i++ {
			for at < len(text) && (isSpace(text[at]) || text[at] == ',' || text[at] == '}' || text[at] == ']') {
				at++
			}
			if at == len(text) {
				return
			}
			member := MemberAt(text, at, v.IsObject())
			at = member.End
			if !yield(i, member) {
				return
			}
		}
	}
}

// MemberAt returns the member that starts at the byte start.
func MemberAt(text string, start int, hasKey bool) Value {
	v := Value{text: text, Start: start, At: start, End: len(text)}
	for i, depth := start, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i = StringEnd(text, i)
		case c == '{', c == '[':
			depth++
		case depth > 0:
			if c != '}' && c != ']' {
				continue
			}
			depth--
			if depth == 0 {
				v.End = i + 1
				return v
			}
		case c == ':' && hasKey:
			for i+1 < len(text) && isSpace(text[i+1]) {
				i++
			}
			v.At, hasKey = i+1, false
		case i > start && (c == ',' || c == '}' || c == ']' || c == '\n' && !hasKey):
			v.End = i
			return v
		}
	}
	return v
}

// StringEnd returns the place of the quote that closes the one at i. An unclosed string ends with its line.
func StringEnd(text string, i int) int {
	for i++; i < len(text) && text[i] != '"' && text[i] != '\n'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
