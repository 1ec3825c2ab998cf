package syntax

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestWithoutTargets(t *testing.T) {
	for src, want := range map[string]string{
		`[a](b "c") and [![d](e)](f_(g))`: "a and d",
		"`f[0](x)` or [`g[1]`](h)":        "`f[0](x)` or `g[1]`",
		`\[a](b) [c] (d) [e](f`:           `\[a](b) [c] (d) [e](f`,
	} {
		if got := WithoutTargets(src); got != want {
			t.Errorf("%s: got %q", src, got)
		}
	}
}

func TestBareKeys(t *testing.T) {
	terms, _ := JSON(`{docnames:["a"],terms:{tide:[0,1],"a:b":2}}`).Member("terms")
	if tide, _ := terms.Member("tide"); tide.Text() != "[0,1]" {
		t.Errorf("got %q", tide.Text())
	}
}

// decoded builds what encoding/json would, from the members.
func decoded(v Value) (value any) {
	switch {
	case v.IsObject():
		object := map[string]any{}
		for _, member := range v.Members() {
			object[member.Key()] = decoded(member)
		}
		return object
	case v.IsContainer():
		array := []any{}
		for _, member := range v.Members() {
			array = append(array, decoded(member))
		}
		return array
	case v.opensWith('"'):
		return v.Text()
	}
	_ = json.Unmarshal([]byte(v.Text()), &value) // malformed text gives nil
	return value
}

func FuzzSyntax(f *testing.F) {
	f.Add("{\"a\\u00e9\\\"\"\n:\n [1 , {\"\": null}, \"],\"], \"b\": {}\n}")
	f.Add("[![a](b)](c) `[d](e)` {a:\"")
	f.Fuzz(func(t *testing.T, src string) {
		src = src[:min(len(src), 2000)]
		got := decoded(JSON(src))
		var want any
		if utf8.ValidString(src) && json.Unmarshal([]byte(src), &want) == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v, want %#v", got, want)
		}
		if plain := WithoutTargets(src); len(plain) > len(src) || !strings.Contains(src, "](") && plain != src {
			t.Fatalf("got %q", plain)
		}
	})
}
