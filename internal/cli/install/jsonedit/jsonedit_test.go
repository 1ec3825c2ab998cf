package jsonedit

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) *File {
	t.Helper()
	f, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return f
}

func TestSet(t *testing.T) {
	for _, c := range []struct{ name, before, after string }{
		{"empty file", "", "{\n  \"s\": {\n    \"us\": 1\n  }\n}\n"},
		{"only a comment", "// none", "// none\n{\n  \"s\": {\n    \"us\": 1\n  }\n}\n"},
		{"one line", `{"s":{"a":2}}`, "{\"s\":{\n  \"us\": 1,\n  \"a\":2}}"},
		{"null", "{\n\t\"s\": null\n}", "{\n\t\"s\": {\n\t\t\"us\": 1\n\t}\n}"},
		{"replace", `{"s": {/*a*/ "us": /*b*/ [2] /*c*/}}`, `{"s": {/*a*/ "us": /*b*/ 1 /*c*/}}`},
		{"the last duplicate counts", `{"s": {"us": 2}, "s": {"us": 3}}`, `{"s": {"us": 2}, "s": {"us": 1}}`},
		{"JSON5", `{a: 'it\'s "x" //', b: [0xF, +.5], s: {'us': -Infinity,},}`, `{a: 'it\'s "x" //', b: [0xF, +.5], s: {'us': 1,},}`},
	} {
		f := mustParse(t, c.before)
		if err := f.Set([]byte("1"), "s", "us"); err != nil || f.String() != c.after {
			t.Errorf("%s: got %q, %v", c.name, f, err)
		}
	}
}

func TestDelete(t *testing.T) {
	for before, after := range map[string]string{
		`{"us": 1}`:                            `{}`,
		`{"us": 1,}`:                           `{}`,
		`{"a": 1 /*,*/, "us": 2}`:              `{"a": 1 /*,*/ }`,
		`{us: 1 /*,*/, a: 2, us: 3}`:           `{ /*,*/ a: 2 }`,
		"{\n \"a\": 1, // a\n \"us\": 2\n}":    "{\n \"a\": 1 // a\n}",
		"{ // note\n \"us\": 1, \"a\": 2\n}":   "{ // note\n  \"a\": 2\n}",
		"{\n \"us\": 1, // why\n \"a\": 2,\n}": "{\n  // why\n \"a\": 2,\n}",
		`{"a": {"us": 1}}`:                     `{"a": {"us": 1}}`,
	} {
		f := mustParse(t, before)
		if err := f.Delete("us"); err != nil || f.String() != after {
			t.Errorf("%q: got %q, %v", before, f, err)
		}
	}
}

func TestDeleteUndoesSet(t *testing.T) {
	for _, text := range []string{
		"{\n    \"s\": { // mine\n        \"a\": 1e3 // last\n    }\n} // end",
		"\ufeff{\r\n\t\"s\": {\r\n\t\t/* 注 */ \"a\": \"\\u00e9\",\r\n\t},\r\n}\r\n",
		"{\n  名: 'x',\n  s: {\n  },\n}\n",
	} {
		f := mustParse(t, text)
		if err := f.Set([]byte(`{"args":["a"]}`), "s", "us"); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(text, "\r\n") && strings.Count(f.String(), "\n") != strings.Count(f.String(), "\r\n") {
			t.Errorf("mixed line ends: %q", f)
		}
		if err := f.Delete("s", "us"); err != nil || f.String() != text {
			t.Errorf("%q became %q, %v", text, f, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, text := range []string{`{"a": 1`, `{"a": 1 "b": 2}`, `{a: oops}`, `[]`, `{} {}`, "/* open", "\xff\xfe{\x00}\x00",
		`{"a": "C:\Users"}`, `/**/ x /**/`} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was parsed", text)
		}
	}
	f := mustParse(t, `{"s": [1]}`)
	if err := f.Set([]byte("1"), "s", "us"); err == nil || f.String() != `{"s": [1]}` {
		t.Errorf("got %q, %v", f, err)
	}
}

// FuzzEdit holds that an edit changes the one member, and keeps every comment outside it.
func FuzzEdit(f *testing.F) {
	f.Add(`{"s": {"a": 1, "us": [2]}, "b": null}`)
	f.Add("\ufeff{ // keep\r\n s: {/* keep */ 'a': .5,},\r\n}")
	f.Add("// keep")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse(text)
		if err != nil {
			return
		}
		if s := file.Get("s"); s != nil && s[0] != '{' {
			return
		}
		wasThere, wasJSON, want := file.Get("s", "us") != nil, json.Valid([]byte(text)), others(t, file)
		check := func(err error, value string) {
			if err != nil || string(file.Get("s", "us")) != value || !reflect.DeepEqual(others(t, file), want) {
				t.Fatalf("got %q, %v", file, err)
			}
			if wasJSON && !json.Valid([]byte(file.String())) || !wasThere &&
				strings.Count(file.String(), "keep") != strings.Count(text, "keep") {
				t.Fatalf("got %q", file)
			}
		}
		check(file.Set([]byte(`["x"]`), "s", "us"), `["x"]`)
		check(file.Delete("s", "us"), "")
	})
}

// others returns the top-level members and those of "s", without the edited one.
func others(t *testing.T, f *File) (members [2]map[string]json.RawMessage) {
	members[1] = map[string]json.RawMessage{}
	if err := json.Unmarshal(f.Get(), &members[0]); err != nil {
		t.Fatal(err)
	}
	_ = json.Unmarshal(members[0]["s"], &members[1]) // it may be absent
	delete(members[0], "s")
	delete(members[1], "us")
	return members
}
