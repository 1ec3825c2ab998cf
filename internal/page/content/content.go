// Package content finds the main content of a page.
//
// It splits the page into blocks of text, and scores each with a small learned
// model: a lexicon weighs words and class names, a forest of trees judges each
// block by its features, and later forests judge it again in the light of the
// scores around it. Rules then keep structures whole and err towards keeping.
//
// The product needs only Choose. The rest is exported so that tools/train
// learns from the very code that will use its model. All arithmetic is on
// integers, so every machine makes the same choice.
package content

import (
	"sync"

	"golang.org/x/net/html"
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
func Choose(body *html.Node, about About) (omittedChars int) {
	return shipped().Choose(body, about)
}

var pages = sync.Pool{New: func() any { return new(Page) }}

// Choose is the package's Choose, by this model.
func (m *Model) Choose(body *html.Node, about About) (omittedChars int) {
	p := pages.Get().(*Page)
	defer func() {
		p.reset()
		pages.Put(p)
	}()
	if !p.Read(body, about) {
		return pruneLandmarks(body)
	}
	p.Describe(&m.Lexicon)
	for round, forest := range m.Forests {
		if round > 0 {
			p.Reconsider()
		}
		forest.Add(p.Scores, p.Rows, p.Open)
	}
	return p.prune(p.Decide())
}
