package load

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/resource"
)

// errorDetail returns what an error response in JSON or plain text says, as one clean line.
func errorDetail(body resource.Resource, redact func(string) string) string {
	if !media.IsText(body.Data, body.ContentType) {
		return ""
	}
	kind := media.Identify(body.ContentType, "", body.Data)
	text := media.Decode(body.Data, body.ContentType, kind)
	isPlain := kind == media.Plain && media.Essence(body.ContentType) != "text/html"
	if kind != media.JSON && !isPlain {
		return ""
	}
	said := string(text)
	if members := flatten(text); len(members) > 0 {
		said = strings.Join(members, "; ")
	}
	// A credential is masked before the line is cut, and again once invisible characters are gone.
	said, _ = document.Visible(redact(said))
	return document.Line(redact(said))
}

// flatten lists the values in JSON as "key: value", messages first, so that a
// stack trace cannot push them out. It returns nil for what is no JSON object or array.
func flatten(text []byte) []string {
	var messages, others []string
	var isObject []bool
	key, expectsKey := "", false
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	for token, err := tokens.Token(); err == nil; token, err = tokens.Token() {
		switch delimiter, _ := token.(json.Delim); {
		case delimiter == '{', delimiter == '[':
			isObject = append(isObject, delimiter == '{')
		case delimiter != 0:
			isObject = isObject[:len(isObject)-1]
		case len(isObject) == 0:
			return nil
		case expectsKey:
			key, expectsKey = fmt.Sprint(token), false
			continue
		case token == nil || token == "":
		case slices.Contains([]string{"message", "msg", "error", "errors", "error_description", "detail", "title", "reason"},
			strings.ToLower(key)):
			messages = append(messages, fmt.Sprint(token))
		default:
			others = append(others, strings.TrimPrefix(fmt.Sprint(key, ": ", token), ": "))
		}
		expectsKey = len(isObject) > 0 && isObject[len(isObject)-1]
	}
	return append(messages, others...)
}
