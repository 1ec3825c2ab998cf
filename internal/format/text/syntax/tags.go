package syntax

import (
	"strings"

	"golang.org/x/net/html"
)

// WithoutTags returns the text of a little HTML, such as a title. It knows nothing of blocks, or of what is hidden.
func WithoutTags(source string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			text.Write(tokens.Text())
		}
	}
	return text.String()
}
