package xlsx

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// richText returns the text of a string, less its phonetic readings. A run with a font of its own is one of the stretches.
func richText(item xmltree.Node) (string, []compose.Stretch) {
	if plain := item.First(); plain.Name() == "t" && !item.Child("r").Exists() {
		return unescape(plain.Text()), nil
	}
	var text strings.Builder
	var stretches []compose.Stretch
	for n := range item.Children() {
		switch n.Name() {
		case "t":
			text.WriteString(unescape(n.Text()))
		case "r":
			run := unescape(n.Child("t").Text())
			// A note's mark after a figure must not become one more digit.
			if position := n.Child("rPr", "vertAlign").Attr("val"); run != "" && (position == "superscript" || position == "subscript") {
				before, _ := utf8.DecodeLastRuneInString(text.String())
				run = document.Script(position == "superscript", run, before, 0)
			}
			if font := n.Child("rPr"); font.Exists() && run != "" {
				stretches = append(stretches, compose.Stretch{Start: text.Len(), End: text.Len() + len(run), IsStruck: isStruck(font)})
			}
			text.WriteString(run)
		}
	}
	return text.String(), stretches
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
