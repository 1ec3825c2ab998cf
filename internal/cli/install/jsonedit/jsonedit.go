// Package jsonedit changes one member of a JSON, JSONC or JSON5 file and keeps
// every other byte: comments, order, layout, line ends and byte order mark.
package jsonedit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// File is a parsed text. Its methods take a path of one or more object keys.
type File struct {
	text   string
	root   hujson.Value
	shifts []shift
}

func (f *File) String() string { return f.text }

// Get returns a value as plain JSON, or nil if it is not there. A number that
// only JSON5 can write reads as 0.
func (f *File) Get(path ...string) json.RawMessage {
	value, missing := f.walk(path)
	if len(missing) > 0 {
		return nil
	}
	plain := value.Clone()
	plain.Minimize()
	return plain.Pack()
}

// Set adds or replaces a value, and adds the objects that lead to it.
func (f *File) Set(value json.RawMessage, path ...string) error {
	found, missing := f.walk(path)
	object, isObject := found.Value.(*hujson.Object)
	if len(missing) > 0 && isObject {
		return f.insert(found, object, missing[0], nest(value, missing[1:]))
	}
	if len(missing) > 0 && found.Value.Kind() != 'n' {
		return fmt.Errorf("%q is not an object", strings.Join(path[:len(path)-len(missing)], "."))
	}
	start := f.at(found.StartOffset)
	return f.replace(f.text[:start] + f.layOut(nest(value, missing), f.indentAt(start)) + f.text[f.at(found.EndOffset):])
}

// Delete removes a member, with any earlier duplicates that it was hiding.
func (f *File) Delete(path ...string) error {
	for f.Get(path...) != nil {
		parent, _ := f.walk(path[:len(path)-1])
		members := parent.Value.(*hujson.Object).Members
		i := lastNamed(members, path[len(path)-1])
		before, after := f.text[:f.at(members[i].Name.StartOffset)], f.text[f.at(members[i].Value.EndOffset):]
		// On a last member, hujson sets AfterExtra only if a comma follows.
		if gap := members[i].Value.AfterExtra; i < len(members)-1 || gap != nil {
			after = after[:len(gap)] + after[len(gap)+1:]
		} else if i > 0 {
			comma := f.at(members[i-1].Value.EndOffset) + len(members[i-1].Value.AfterExtra)
			before = before[:comma] + before[comma+1:]
		}
		if line := strings.TrimRight(before, " \t"); strings.HasSuffix(line, "\n") && strings.IndexAny(after, "\r\n") == 0 {
			before = strings.TrimSuffix(line[:len(line)-1], "\r") // the member had its lines to itself
		}
		if err := f.replace(before + after); err != nil {
			return err
		}
	}
	return nil
}

// walk follows a path as far as it exists, and returns the keys that are left.
func (f *File) walk(path []string) (value *hujson.Value, missing []string) {
	value = &f.root
	for depth, key := range path {
		object, isObject := value.Value.(*hujson.Object)
		if !isObject || lastNamed(object.Members, key) < 0 {
			return value, path[depth:]
		}
		value = &object.Members[lastNamed(object.Members, key)].Value
	}
	return value, nil
}

// lastNamed looks from the end because, of two equal keys, JavaScript keeps the last.
func lastNamed(members []hujson.ObjectMember, key string) int {
	for i, member := range slices.Backward(members) {
		if member.Name.Value.(hujson.Literal).String() == key {
			return i
		}
	}
	return -1
}

// insert makes the member the object's first, where it needs no change to another's line.
func (f *File) insert(parent *hujson.Value, object *hujson.Object, key string, value json.RawMessage) error {
	brace := f.at(parent.StartOffset)
	outer := f.indentAt(brace)
	inner := outer + f.indentUnit()
	member, following := f.newline()+inner+string(hujson.String(key))+": "+f.layOut(value, inner), outer
	if len(object.Members) > 0 {
		member, following = member+",", inner
	}
	rest, _, _ := strings.Cut(f.text[brace+1:], "\n")
	rest = strings.TrimSuffix(rest, "\r")
	if first := strings.TrimSpace(rest); first != "" && !strings.HasPrefix(first, "//") {
		member, rest = member+f.newline()+following, ""
	}
	at := brace + 1 + len(rest)
	return f.replace(f.text[:at] + member + f.text[at:])
}

func nest(value json.RawMessage, keys []string) json.RawMessage {
	for _, key := range slices.Backward(keys) {
		value = fmt.Appendf(nil, "{%s:%s}", []byte(hujson.String(key)), value)
	}
	return value
}

func (f *File) layOut(value json.RawMessage, indent string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, f.indentUnit())
	_ = encoder.Encode(value) // a bad value writes nothing, which replace then refuses
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", f.newline())
}

// replace parses the new text first, so that no edit can leave a broken file.
func (f *File) replace(text string) error {
	edited, err := Parse(text)
	if err == nil {
		*f = *edited
	}
	return err
}

func (f *File) newline() string {
	if strings.Contains(f.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func (f *File) indentAt(offset int) string {
	line := f.text[strings.LastIndexByte(f.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (f *File) indentUnit() string {
	unit := ""
	if members := f.root.Value.(*hujson.Object).Members; len(members) > 0 {
		unit = f.indentAt(f.at(members[0].Name.StartOffset))
	}
	return cmp.Or(unit, "  ")
}
