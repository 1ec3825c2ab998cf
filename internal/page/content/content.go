// Package content finds the main content of a page.
package content

import (
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// About is what a page says of itself outside its body.
type About struct {
	Title, Description string
	// SchemaTypes are the schema.org types in the page's JSON-LD, such as "NewsArticle".
	SchemaTypes []string
	// OGType is the value of og:type.
	OGType string
}

// Choose prunes the visible tree under body, in place, to the page's main
// content. It returns the number of code points of text that it removed.
func Choose(body *html.Node, _ About) (omittedChars int) {
	var chrome []*html.Node
	for n := range body.Descendants() {
		if n.Parent == body && (n.DataAtom == atom.Nav || n.DataAtom == atom.Footer) {
			chrome = append(chrome, n)
		}
	}
	for _, n := range chrome {
		for d := range n.Descendants() {
			if d.Type == html.TextNode {
				for _, r := range d.Data {
					if !unicode.IsSpace(r) {
						omittedChars++
					}
				}
			}
		}
		body.RemoveChild(n)
	}
	return omittedChars
}
