package jsonedit

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/tailscale/hujson"
)

const comment = `//[^\r\n]*|/\*(?s:.*?)\*/`

var (
	// token matches strings, comments, bare keys and other bare words, in that order.
	token = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\x{feff}|"(?s:[^"\\]|\\.)*"|'(?s:[^'\\]|\\.)*'|` + comment + `|[\pL$_][\pL\pN$_]*\s*:|[\w.+-]+`)
	})
	json5Number = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[+-]?(0[xX][[:xdigit:]]+|((0|[1-9]\d*)\.?\d*|\.\d+)([eE][+-]?\d+)?|Infinity|NaN)$`)
	})
	blank = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\x{feff}?(\s|` + comment + `)*$`) })
)

// Parse reads a file whose top value is an object. A file with no value counts
// as an empty object.
func Parse(text string) (*File, error) {
	// hujson knows comments and trailing commas. The rest of JSON5 is respelt
	// for it, and shifts lead from its offsets back to the real text.
	f := &File{text: text}
	var respelt []byte
	done := 0
	for _, span := range token().FindAllStringIndex(text, -1) {
		word := text[span[0]:span[1]]
		if plain := respell(word); plain != word {
			respelt = append(append(respelt, text[done:span[0]]...), plain...)
			done = span[1]
			f.shifts = append(f.shifts, shift{len(respelt), done - len(respelt)})
		}
	}
	respelt = append(append(respelt, text[done:]...), '\n') // hujson needs a last comment to be ended

	var err error
	if f.root, err = hujson.Parse(respelt); err != nil {
		if _, other := hujson.Parse(append(respelt, "{}"...)); other != nil || !blank().MatchString(text) {
			return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
		}
		if strings.Contains(text, "/") && !strings.HasSuffix(text, "\n") {
			text += f.newline()
		}
		return Parse(text + "{}" + f.newline())
	}
	if f.root.Value.Kind() != '{' {
		return nil, errors.New("it does not hold a JSON object")
	}
	return f, nil
}

// respell returns a token as JSON writes it.
func respell(word string) string {
	switch {
	case word == "\ufeff":
		return ""
	case word[0] == '/' || hujson.Literal(word).IsValid():
		return word
	case strings.HasSuffix(word, ":"):
		name := strings.TrimRight(word, ": \t\r\n\f")
		return `"` + name + `"` + word[len(name):]
	case word[0] == '\'' || word[0] == '"':
		escapes := strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`, `\'`, `'`, "\\\r\n", "", "\\\n", "", "\t", `\t`, `\x`, `\u00`)
		return `"` + escapes.Replace(word[1:len(word)-1]) + `"`
	case json5Number().MatchString(word):
		return "0"
	}
	return word
}

// shift says that from an offset on, the real text is this many bytes further.
type shift struct{ from, by int }

// at turns one of hujson's offsets into an offset in the text.
func (f *File) at(offset int) int {
	by := 0
	for _, s := range f.shifts {
		if s.from <= offset {
			by = s.by
		}
	}
	return offset + by
}
