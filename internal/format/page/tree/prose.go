package tree

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// MinProseBytes is about four words.
const MinProseBytes = 24

// IsProse reports whether text is some words of a natural language, and not code, an address or encoded data.
func IsProse(text string) bool {
	const longestMeanWord = 12
	text = strings.TrimSpace(text)
	if len(text) < MinProseBytes || strings.ContainsAny(text, "{}=") {
		return false
	}
	isUnspacedScript := len(text) > 2*utf8.RuneCountInString(text)
	return isUnspacedScript || longestMeanWord*strings.Count(text, " ") >= utf8.RuneCountInString(text)
}

// ProseChars counts the text under root that is in sentences, and not in links or labels.
func ProseChars(root *html.Node) (chars int) {
	for n := root; n != nil; {
		isCode := n.DataAtom == atom.Script || n.DataAtom == atom.Style
		if isCode || n.DataAtom == atom.A || n.DataAtom == atom.Form || IsFurnitureLandmark(n) {
			n = After(n, root)
			continue
		}
		if n.Type == html.TextNode && IsProse(n.Data) {
			chars += Chars(n.Data)
		}
		n = Next(n, root)
	}
	return chars
}
