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
	"context"
	"slices"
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

// Records are elements that another stage has recognised, such as the posts of a thread or the operations of an API.
type Records struct {
	// Main are kept whole, whatever the model says.
	Main []*html.Node
	// Comments are kept whole too, unless the page is an article or a product that they merely follow.
	Comments []*html.Node
}

// Choose prunes the visible tree under body, in place, to the page's main
// content. It returns the number of code points of text that it removed.
func Choose(body *html.Node, about About) (omittedChars int) {
	return shipped().Choose(body, about)
}

// Choose is the package's Choose, by this model.
func (m *Model) Choose(body *html.Node, about About) (omittedChars int) {
	choice, _ := m.Decide(context.Background(), body, about, Records{})
	choice.Prune()
	return choice.OmittedChars
}

// Decide chooses the main content of the visible tree under body, which it does not change. It fails only with the context's error.
func Decide(ctx context.Context, body *html.Node, about About, records Records) (*Choice, error) {
	return shipped().Decide(ctx, body, about, records)
}

var pages = sync.Pool{New: func() any { return new(Page) }}

// Decide is the package's Decide, by this model. A nil model is the shipped one.
func (m *Model) Decide(ctx context.Context, body *html.Node, about About, records Records) (*Choice, error) {
	if m == nil {
		m = shipped()
	}
	p := pages.Get().(*Page)
	defer func() {
		p.reset()
		pages.Put(p)
	}()
	if !p.Read(body, about) {
		return dropLandmarks(body), ctx.Err()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.Describe(&m.Lexicon)
	m.First.Score(p.Scores, p.Rows, p.Open)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.Reconsider()
	// The mean of the two opinions is steadier than either.
	p.second = zeroed(p.second, len(p.Scores))
	m.Second.Score(p.second, p.Rows, p.Open)
	for _, i := range p.Open {
		p.Scores[i] = (p.Scores[i] + p.second[i]) / 2
	}
	p.decide(m.Without)
	p.keepRecords(records)
	return p.choice(), ctx.Err()
}

// keepRecords keeps each record whole.
func (p *Page) keepRecords(records Records) {
	if len(records.Main)+len(records.Comments) == 0 {
		return
	}
	wanted := map[*html.Node]bool{}
	for _, n := range records.Main {
		wanted[n] = true
	}
	if max(p.kinds[Article], p.kinds[Product]) < slices.Max(p.kinds[:]) {
		for _, n := range records.Comments {
			wanted[n] = true
		}
	}
	for i := range p.elements {
		if e := &p.elements[i]; wanted[e.node] {
			p.set(e.blocks, true)
		}
	}
}
