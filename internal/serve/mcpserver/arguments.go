package mcpserver

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/site"
)

// arguments are a call's, with the ones that a Request spells otherwise beside it.
type arguments struct {
	safefetch.Request
	urls                                 []string
	view                                 string
	maxPages                             int
	links, usePlaywright, enableFallback bool
}

func defaultArguments() arguments {
	return arguments{
		Request: safefetch.Request{MaxTokens: DefaultMaxTokens},
		view:    string(safefetch.ViewMain), maxPages: site.DefaultPages, links: true, enableFallback: true,
	}
}

func (a arguments) request() safefetch.Request {
	request := a.Request
	request.View, request.NoLinks = safefetch.View(a.view), !a.links
	request.Render = RenderFor(a.usePlaywright, a.enableFallback)
	return request
}

// RenderFor returns what the arguments use_playwright and enable_fallback ask for.
func RenderFor(usePlaywright, enableFallback bool) safefetch.Render {
	switch {
	case usePlaywright:
		return safefetch.RenderAlways
	case enableFallback:
		return safefetch.RenderShells
	}
	return safefetch.RenderNever
}

// decode reads arguments as they are meant: clients and models send numbers and
// booleans as strings, null for "not given", and camelCase names. The hint
// is empty unless something is wrong.
func (t tool) decode(raw json.RawMessage) (args arguments, hint string) {
	args = defaultArguments()
	var given map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return args, "The arguments must be a JSON object."
	}
	seen := make([]bool, len(t.parameters))
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(t.parameters, func(p parameter) bool { return fold(p.name) == fold(name) })
		switch {
		case string(given[name]) == "null", string(given[name]) == `"null"` && fold(name) != "query":
			continue
		case i < 0:
			return args, fmt.Sprintf("%s has no argument %.60q; it takes %s.", t.name, name, t.names())
		case seen[i]:
			return args, fmt.Sprintf("%s is given twice, in two spellings.", t.parameters[i].name)
		}
		seen[i] = true
		if wanted := set(t.parameters[i].field(&args), given[name]); wanted != "" {
			return args, fmt.Sprintf("%s must be %s.", t.parameters[i].name, wanted)
		}
	}
	if !seen[0] {
		return args, fmt.Sprintf("%s is required.", t.parameters[0].name)
	}
	return args, ""
}

func (t tool) names() string {
	var names []string
	for _, p := range t.parameters {
		names = append(names, p.name)
	}
	return strings.Join(names, ", ")
}

func fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// set stores value in field. If it cannot, it returns what was wanted.
func set(field any, value json.RawMessage) (wanted string) {
	text := string(value)
	isScalar := json.Unmarshal(value, &text) == nil || !strings.ContainsAny(text[:1], "[{")
	word := strings.ToLower(strings.TrimSpace(text))
	notGiven := word == "" || word == "null" || word == "none"

	switch field := field.(type) {
	case *string:
		if !isScalar {
			return "a string"
		}
		*field = text
	case *int:
		number, err := strconv.ParseFloat(word, 64)
		if err == nil && number == math.Trunc(number) && number >= 0 && !math.IsInf(number, 0) {
			*field = int(min(number, math.MaxInt32))
		} else if !notGiven {
			return "a whole number, 0 or more"
		}
	case *bool:
		if truth, ok := ParseBool(word); ok {
			*field = truth
		} else if !notGiven {
			return "true or false"
		}
	case *[]string:
		if isScalar && !strings.HasPrefix(word, "[") { // one URL, or several on lines of their own
			*field = strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
		} else if json.Unmarshal([]byte(text), field) != nil {
			*field = nil
		}
		if len(*field) == 0 || len(*field) > maxURLs {
			return fmt.Sprintf("a list of 1 to %d strings", maxURLs)
		}
	}
	return ""
}

// ParseBool reads the ways in which people and models write yes and no.
func ParseBool(word string) (truth, ok bool) {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "true", "1", "yes", "on":
		return true, true
	case "false", "0", "no", "off":
		return false, true
	}
	return false, false
}
