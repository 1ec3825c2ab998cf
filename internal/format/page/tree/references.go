package tree

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/ascii"
)

// references decodes character references in place. The library allocates for
// each string that it decodes, so it is asked once about each reference.
type references struct {
	known map[string]string
}

const (
	maxKnownReferences = 4096
	longestReference   = len("&CounterClockwiseContourIntegral;")
)

func (r *references) decode(text []byte, inAttribute bool) []byte {
	first := bytes.IndexByte(text, '&')
	if first < 0 {
		return text
	}
	out, rest, inPlace := text[:first:len(text)], text[first:], true
	for len(rest) > 0 {
		reference := rest[:referenceLength(rest)]
		rest = rest[len(reference):]
		meaning := view(reference)
		// In a URL, "&copy=1" and "&notify" are parameters.
		named := inAttribute && len(reference) > 1 && reference[1] != '#'
		last := reference[len(reference)-1]
		if !named || last == ';' || len(rest) == 0 || rest[0] != '=' {
			decoded := r.lookUp(reference)
			if partly := decoded[len(decoded)-1] == last && utf8.RuneCountInString(decoded) > 1; !named || !partly {
				meaning = decoded
			}
		}
		if inPlace && len(meaning) > len(reference) { // "&nGt;" grows
			out, inPlace = bytes.Clone(out), false
		}
		plain := bytes.IndexByte(rest, '&')
		if plain < 0 {
			plain = len(rest)
		}
		out = append(append(out, meaning...), rest[:plain]...)
		rest = rest[plain:]
	}
	return out
}

// referenceLength measures what could be a reference at the start of text.
func referenceLength(text []byte) int {
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == ';':
			return i + 1
		case !ascii.IsAlphanumeric(c) && (c != '#' || i > 1):
			return i
		}
	}
	return len(text)
}

func (r *references) lookUp(reference []byte) string {
	switch string(reference) { // JSON in an attribute has thousands of these
	case "&quot;":
		return `"`
	case "&amp;":
		return "&"
	}
	if meaning, ok := r.known[string(reference)]; ok {
		return meaning
	}
	name := strings.Clone(view(reference))
	meaning := html.UnescapeString(name)
	if len(name) <= longestReference {
		if r.known == nil || len(r.known) == maxKnownReferences {
			r.known = map[string]string{}
		}
		r.known[name] = meaning
	}
	return meaning
}
