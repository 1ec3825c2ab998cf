package cli

import (
	"bytes"
	"fmt"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

const headersExample = `{"api.example.com": {"Authorization": "Bearer TOKEN"}}`

// readHeaders reads the credentials file: JSON, in which comments and trailing
// commas are allowed. No error quotes the file, since any part may be a secret.
func readHeaders(path string) (map[string]map[string]string, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	if bytes.ContainsRune(text, utf8.RuneError) || bytes.IndexByte(text, 0) >= 0 {
		return nil, fmt.Errorf("%s is not UTF-8; save it as UTF-8", path)
	}
	text = append(bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), '\n')
	lineOf := func(offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	root, err := hujson.Parse(text)
	if err != nil {
		place := regexp.MustCompile(`line \d+, column \d+`).FindString(err.Error())
		return nil, fmt.Errorf("%s is not JSON at %s; it should look like %s", path, place, headersExample)
	}
	byHost, wrong := members(root, func(headers hujson.Value) (map[string]string, *hujson.Value) {
		return members(headers, func(value hujson.Value) (string, *hujson.Value) {
			if kind := value.Value.Kind(); kind != '"' && kind != '0' {
				return "", &value
			}
			return value.Value.(hujson.Literal).String(), nil
		})
	})
	if wrong != nil {
		return nil, fmt.Errorf("%s repeats a name or has the wrong kind of value at line %d; it should look like %s",
			path, lineOf(wrong.StartOffset), headersExample)
	}
	// These come with text copied from a page, and the site would only say 401.
	for value := range root.All() {
		if literal, ok := value.Value.(hujson.Literal); ok && bytes.ContainsFunc(literal, isUnseen) {
			return nil, fmt.Errorf("%s has a no-break space or another invisible character at line %d; type that part again",
				path, lineOf(value.StartOffset))
		}
	}
	return byHost, nil
}

func isUnseen(r rune) bool { return r != ' ' && unicode.In(r, unicode.Z, unicode.Cf) }

// members reads an object, or returns the part that is wrong. encoding/json
// would silently keep only the last of two members with one name.
func members[T any](value hujson.Value, read func(hujson.Value) (T, *hujson.Value)) (all map[string]T, wrong *hujson.Value) {
	object, isObject := value.Value.(*hujson.Object)
	if !isObject {
		return nil, &value
	}
	all = map[string]T{}
	for _, member := range object.Members {
		name := member.Name.Value.(hujson.Literal).String()
		if _, repeated := all[name]; repeated {
			return nil, &member.Name
		}
		if all[name], wrong = read(member.Value); wrong != nil {
			return nil, wrong
		}
	}
	return all, nil
}
