package excerpt

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/format/media"
)

// gates returns an API's description, in which gate 30 alone is rusted.
func gates(count int) string {
	var paths []string
	for n := range count {
		state := map[bool]string{true: "rusted", false: "sound"}[n == 30]
		paths = append(paths, fmt.Sprintf(`"/gates/%d":{"get":{"about":[%s"end"],"state":%q}}`, n, strings.Repeat(`"`+filler+`",`,
			4), state))
	}
	return `{"paths":{` + strings.Join(paths, ",") + `},"definitions":{"Gate":{"width":47},"a~b c%\n":[1,[2,"heron"]],"":0}}`
}

func TestJSONHitHasItsPointer(t *testing.T) {
	records := strings.Repeat(`{"name":"quay","depth":1},`, 40)
	for _, c := range []struct{ src, query, want string }{
		{gates(60), "rusted", "#/paths/~1gates~130/get/state (offset="},
		{gates(60), "gate 41 state", "#/paths/~1gates~141/get/state (offset="},
		{`{"items":[` + records + `{"name":"weir"},` + records + `1]}`, "weir", "#/items/40 (offset="},
		{strings.ReplaceAll(records, "},", "}\n") + `{"name":"weir"}`, "weir", "#/40 (offset="},
		{`{"a b":{"id":1,"text":"` + strings.Repeat(filler, 9) + `weir"}}`, "weir", "#/a%20b/text (offset="},
		{`{"a":{"id":1,"name":"weir","more":[` + records + `1]}}`, "weir", "#/a (offset="},
	} {
		var indented strings.Builder
		if raw, err := json.MarshalIndent(json.RawMessage(c.src), "", " "); err == nil {
			indented.Write(raw)
		} else {
			indented.WriteString(c.src)
		}
		for _, src := range []string{c.src, indented.String()} {
			s := NewSource(converted(src, media.JSON))
			got := s.choose(Request{Query: c.query, MaxTokens: 300}).Markdown
			contains(t, got, c.want)
			checkOffsets(t, s, got)
		}
	}
}

func TestJSONPointerAsFragment(t *testing.T) {
	s := NewSource(converted(gates(60), media.JSON))
	for fragment, want := range map[string]string{
		"/definitions/Gate": `"Gate":{"width":47}`, "%2Fpaths/~1gates~17": `"/gates/7"`, "/definitions/a~0b%20c%25%0A/1/1": `"heron"`,
		"/definitions/": `"":0`, "/definitions/gate": "", "/paths/0": "", "/definitions/Gate/width/0": "",
	} {
		e := s.choose(Request{Fragment: fragment, MaxTokens: 50})
		if !strings.HasPrefix(e.Markdown, want) || strings.Contains(e.Hint, "names nothing") != (want == "") {
			t.Errorf("#%s: got %+v", fragment, e)
		}
	}
}

func TestJSONOutline(t *testing.T) {
	s := NewSource(converted(gates(60), media.JSON))
	at := func(text string) int { return strings.Index(s.doc.Markdown, text) }
	want := fmt.Sprintf("#/paths (keys=60, offset=1)\n#/definitions (keys=3, offset=%d)\n", at(`"definitions"`))
	if got := s.choose(Request{Outline: true, MaxTokens: 100}).Markdown; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	contains(t, s.choose(Request{Outline: true}).Markdown, "#/paths/~1gates~159/get/about (items=5, ",
		"#/definitions/a~0b%20c%25%0A/0 (offset=")
	var all string
	for r := (Request{Outline: true, Fragment: "/paths", MaxTokens: 100}); ; {
		e := s.choose(r)
		all, r.Offset = all+e.Markdown, e.NextOffset
		if !e.Truncated {
			break
		}
	}
	if got := strings.Count(all, " (keys=1, "); got != 60 || strings.Contains(all, "definitions") {
		t.Errorf("the pages list %d paths: %q", got, all)
	}
}
