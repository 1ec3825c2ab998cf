// Package content finds the main content of a page.
//
// It splits the page into blocks of text, and scores each with a small learned
// model: a lexicon weighs words and class names, a network judges each block
// by its features, and a second network judges it again in the light of the
// scores around it. Rules then keep structures whole and err towards keeping.
//
// The product needs only Choose. The rest is exported so that tools/train
// learns from the very code that will use its model. The arithmetic is on
// integers, but for one square root, so every machine makes the same choice.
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
	// Recipe has the ingredients and steps in the page's JSON-LD.
	Recipe []string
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
	m.First.Score(p.Scores, p.Rows, p.Open)
	p.Reconsider()
	// The mean of the two opinions is steadier than either.
	p.second = zeroed(p.second, len(p.Scores))
	m.Second.Score(p.second, p.Rows, p.Open)
	for _, i := range p.Open {
		p.Scores[i] = (p.Scores[i] + p.second[i]) / 2
	}
	p.decide()
	return p.prune()
}
