package svg

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/fault"
)

func picture(content string) []byte {
	return []byte(`<?xml version="1.0"?><!-- <b> --><!DOCTYPE svg [<!ENTITY ns "urn:x">]><svg viewBox="0 0 100 100">` + content +
		"</svg>\n")
}

func samples() map[string]string {
	return map[string]string{
		`<title>Depths</title><g><text>New York</text><text>12 &lt;m&gt;</text></g>` +
			`<script>alert(1)</script>`: "# Depths\n\nNew York\n\n12 \\<m>",
		`<text><tspan x="0" dy="9">High</tspan><tspan x="0" dy="9">wat</tspan><tspan>er</tspan></text>`:     "High water",
		`<switch><foreignObject><div>Step <b>one</b></div></foreignObject><text>Step o...</text></switch>`:  "Step **one**",
		`<rect fill="navy"/><text fill="white">On navy</text><text fill="none" stroke="red">Outline</text>`: "On navy\n\nOutline",
		`<g transform="translate(-900)"><text x="950">Moved</text></g><text><![CDATA[a < b]]></text>`:       "Moved\n\na < b",

		`<style>.a { display: none }</style><text class="a">SECRET</text>`:             "",
		`<g opacity="0"><text>SECRET</text></g><text font-size="0">SECRET</text>`:      "",
		`<g fill="none"><text>SECRET</text></g><text fill="#fff">SECRET</text>`:        "",
		`<text style="fill-opacity: 0">SECRET</text><text x="-9999">SECRET</text>`:     "",
		`<text fill-opacity="0.05">SECRET</text><text fill-opacity="0.1">Faint</text>`: "Faint",
		`<text visibility="hidden">SECRET</text><defs><text>unused</text></defs><g/>`:  "",
	}
}

func TestText(t *testing.T) {
	for content, want := range samples() {
		doc, err := Convert(t.Context(), picture(content), Options{})
		if err != nil || !Is(picture(content)) {
			t.Fatalf("%s: %v", content, err)
		}
		if doc.Markdown != want || doc.HiddenChars != len("SECRET")*strings.Count(content, "SECRET") || (doc.Notice != "") != (want == "") {
			t.Errorf("%s: got %q with %d hidden and the notice %q, want %q", content, doc.Markdown, doc.HiddenChars, doc.Notice, want)
		}
	}
}

func TestPageWithAnIconIsNoPicture(t *testing.T) {
	for _, src := range []string{"<svg></svg><p>text</p>", "<svg></svg><p>text<br/>", "<!DOCTYPE html><svg></svg>", "<p><svg></svg>",
		"<svgx/>", "<!--", ""} {
		if Is([]byte(src)) {
			t.Errorf("%s is taken for a picture", src)
		}
	}
}

func TestEntityBombIsRefused(t *testing.T) {
	src := []byte(`<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><svg><text>&b;</text></svg>`)
	if _, err := Convert(t.Context(), src, Options{}); !Is(src) || !fault.Is(err, fault.TooComplex) {
		t.Errorf("got %v", err)
	}
}

func FuzzConvert(f *testing.F) {
	for content := range samples() {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if src := picture(content); utf8.Valid(src) && Is(src) {
			if doc, err := Convert(t.Context(), src, Options{Links: true}); err == nil && !utf8.ValidString(doc.Markdown) {
				t.Fatalf("got %q", doc.Markdown)
			}
		}
	})
}
