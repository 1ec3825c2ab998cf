package xlsx

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// richText returns the text of a string, less its phonetic readings.
func richText(item xmltree.Node) string {
	if plain := item.First(); plain.Name() == "t" && !item.Child("r").Exists() {
		return unescape(plain.Text())
	}
	var text strings.Builder
	for n := range item.Children() {
		switch n.Name() {
		case "t":
			text.WriteString(n.Text())
		case "r":
			run := n.Child("t").Text()
			// A note's mark after a figure must not become one more digit.
			if position := n.Child("rPr", "vertAlign").Attr("val"); run != "" && (position == "superscript" || position == "subscript") {
				before, _ := utf8.DecodeLastRuneInString(text.String())
				run = document.Script(position == "superscript", run, before, 0)
			}
			text.WriteString(run)
		}
	}
	return unescape(text.String())
}

// unescape reads the characters that XML cannot hold, which Excel writes as _x000D_.
func unescape(text string) string {
	const length = len("_x000D_")
	var out []byte
	for {
		at := strings.Index(text, "_x")
		if at < 0 || at+length > len(text) {
			break
		}
		if code, err := strconv.ParseUint(text[at+2:at+length-1], 16, 16); err == nil && text[at+length-1] == '_' {
			out, text = utf8.AppendRune(append(out, text[:at]...), rune(code)), text[at+length:]
		} else {
			out, text = append(out, text[:at+2]...), text[at+2:]
		}
	}
	if out == nil {
		return text
	}
	return string(out) + text
}
