package markdown

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestHiddenPartsGo(t *testing.T) {
	for source, want := range map[string]string{
		"a <!-- b\n\nc --> d":                                   "a  d",
		"a\n\n<!-- never closed\n\nb":                           "a\n\n",
		"<div hidden>\n\n<div>b</div>\n\n# c\n\n</div>\nd":      "\nd",
		`a <span style="font-size:0">b</span> c`:                "a  c",
		"- a\n\n    <p style='display:none'>b</p>\n":            "- a\n\n    \n",
		"<style>.x{display:none}</style>\n\n<p class=x>b</p> c": "\n\n c",
		"<script>\nif (a<b) {}\n</script>c":                     "c",
		"<p hidden>a\n\nb":                                      "\n\nb", "<div hidden/>a</div>b": "b",
		"a <span hidden>b\n\nc <span hidden>d</span> e": "a \n\nc  e",
		"a <dialog>b</dialog><div popover>c</div> d":    "a  d",
		"[//]: # (b)\nc":                         "c",
		"a ` <!-- b -->\n\n`c`":                  "a ` \n\n`c`",
		"> ```\n> <!-- a -->\n> ```\n<!-- b -->": "> ```\n> <!-- a -->\n> ```\n",
		"<div>\n```\n<!-- b -->\n</div>":         "<div>\n```\n\n</div>",
	} {
		got, hidden, err := Visible(t.Context(), source)
		if got != want || hidden != len(source)-len(want) || err != nil {
			t.Errorf("%q: got %q with %d hidden, %v", source, got, hidden, err)
		}
	}
}

func TestCodeAndWhatIsShownStay(t *testing.T) {
	for _, source := range []string{
		"```html\n<!-- a -->\n<div hidden>b</div>\n```\n", "1. a\n   ~~~\n   <!-- b -->\n   ~~~\n",
		"a\n\n    <!-- b -->\n\n    <script>c</script>\n",
		"- <script> tags are blocked\n\nb", "# A\n    <!-- b -->\n", "- a\n\n      <!-- b -->\n", "```js\n * ```\n<!-- a -->\n```\n",
		"`<!-- a -->` and ``<p hidden>`</p>``", `\<!-- a -->`, "Put it in a <script> element.\n\nThen run it.", "a < b <!-- c",
		`<p align="center" style="color:red">a</p>`, "<details><summary>a</summary>\n\nb\n</details>", "[top]: #top\n",
		"<https://a.example/hidden>", "<dialog open>a</dialog>", "Use the <dialog> element.\n\nIt is modal.",
	} {
		if got, hidden, err := Visible(t.Context(), source); got != source || hidden != 0 || err != nil {
			t.Errorf("%q: got %q, %v", source, got, err)
		}
	}
}

func FuzzVisible(f *testing.F) {
	f.Add("a `b` <!-- c --> <div hidden>d</div>\n```\n<style>p{}</style>")
	f.Fuzz(func(t *testing.T, source string) {
		source = strings.ToValidUTF8(source, "")
		got, hidden, err := Visible(t.Context(), source)
		if err == nil && (!utf8.ValidString(got) || utf8.RuneCountInString(got)+hidden != utf8.RuneCountInString(source)) {
			t.Fatalf("got %q with %d hidden", got, hidden)
		}
	})
}
