package download

import (
	"slices"
	"strings"
)

// NextLink returns the target of the Link header whose relation is "next", as it is written, or "".
// By RFC 8288, commas and semicolons may stand inside a target and inside quotes.
func (r *Response) NextLink() string {
	rest := strings.Join(r.Header.Values("Link"), ",")
	for {
		_, opened, _ := strings.Cut(rest, "<")
		target, parameters, found := strings.Cut(opened, ">")
		if !found {
			return ""
		}
		parameters, rest = cutOutsideQuotes(parameters, ',')
		for parameters != "" {
			var parameter string
			parameter, parameters = cutOutsideQuotes(parameters, ';')
			name, value, _ := strings.Cut(strings.ToLower(parameter), "=")
			if strings.TrimSpace(name) == "rel" && slices.Contains(strings.Fields(strings.Trim(value, ` "'`)), "next") {
				return target
			}
		}
	}
}

func cutOutsideQuotes(text string, separator byte) (before, after string) {
	isQuoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && isQuoted:
			i++
		case c == '"':
			isQuoted = !isQuoted
		case c == separator && !isQuoted:
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}
