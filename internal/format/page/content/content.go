// Package content finds the main content of a page, in three steps:
//
//	segment  splits the page into blocks of text
//	score    gives each block its chance of being content, by a small learned model
//	rules    overrule the model, one after another: see rules.go
//
// A rule sees only the blocks, their scores and their roles, which package role finds.
// The result is a Choice, which can prune the tree.
package content

import (
	"context"
	"sync"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/content/score"
	"github.com/safefetch/safefetch/internal/format/page/content/segment"
	"github.com/safefetch/safefetch/internal/format/page/meta"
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
	// Offer is what it declares of its own product.
	Offer meta.Offer
}

// Topic returns the part of About that the model sees.
func (a About) Topic() segment.Topic {
	types := []string{a.OGType}
	if a.Offer.Price != "" {
		types = append(types, "PricedOffer")
	}
	return segment.Topic{Title: a.Title, Description: a.Description, Types: append(types, a.SchemaTypes...)}
}

// Records are elements that another stage has recognised, such as the posts of a thread or the operations of an API.
type Records struct {
	// Main are kept whole, whatever the model says.
	Main []*html.Node
	// Comments are kept whole too, unless the page is an article or a product that they merely follow: then they are left out.
	Comments []*html.Node
	// Furniture is left out even within the others, and is in no Part: signatures, buttons and the like.
	Furniture []*html.Node
}

// Model is a way of choosing, for the trainer to try. The product uses a nil one: the shipped scorer and all the rules.
type Model struct {
	Scorer *score.Model
	// Without names a rule that is not to run.
	Without string
}

// workspace holds buffers that are reused from one page to the next.
type workspace struct {
	page      score.Page
	selection selection
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Decide chooses the main content of the visible tree under body, which it does not change. It fails only with the context's error.
func (m *Model) Decide(ctx context.Context, body *html.Node, about About, records Records) (*Choice, error) {
	if m == nil {
		m = &Model{Scorer: score.Shipped()}
	}
	w := workspaces.Get().(*workspace)
	defer func() {
		w.page.Reset()
		w.selection.reset()
		workspaces.Put(w)
	}()
	// Each step is bounded by the limits on a page's blocks and nodes, so the context is asked only between them.
	if !w.page.Read(body, about.Topic()) {
		return dropLandmarks(body), ctx.Err()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	scores := m.Scorer.Score(&w.page)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	w.selection.start(&w.page.Page, scores, about, records)
	w.selection.applyRules(m.Without)
	return w.selection.choice(), ctx.Err()
}
