// Package page converts HTML to a document.
package page

import (
	"context"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/page/content"
	"github.com/safefetch/safefetch/internal/page/tree"
	"github.com/safefetch/safefetch/internal/page/visible"
)

// Options say what to convert.
type Options struct {
	URL                   string
	Selector              string
	Full, Links, Rendered bool
}

// Page is a converted page.
type Page struct {
	Document *document.Document
	Shell    bool
	Refresh  string
}

// Prepared is a page as the main-content choice gets it.
type Prepared struct {
	Body  *html.Node
	About content.About
	tree  *tree.Tree
}

// Release ends the life of Body, About and their strings.
func (p *Prepared) Release() { p.tree.Release() }

// Prepare parses src and leaves what a visitor can see.
func Prepare(src []byte) (*Prepared, error) {
	t, err := tree.Parse(src)
	if err != nil {
		return nil, err
	}
	p := &Prepared{Body: t.Body, tree: t}
	for _, n := range t.Notes {
		switch {
		case n.DataAtom == atom.Title && p.About.Title == "":
			p.About.Title = tree.Text(n, 400)
		case tree.Attr(n, "name") == "description":
			p.About.Description = tree.Attr(n, "content")
		case tree.Attr(n, "property") == "og:type":
			p.About.OGType = tree.Attr(n, "content")
		}
	}
	visible.Prune(t, false)
	return p, nil
}

// Convert turns src into a document.
func Convert(_ context.Context, src []byte, opts Options) (Page, error) {
	p, err := Prepare(src)
	if err != nil {
		return Page{}, err
	}
	defer p.Release()
	doc := &document.Document{Title: p.About.Title, Blocks: []document.Block{{}}}
	if !opts.Full {
		doc.OmittedChars = content.Choose(p.Body, p.About)
	}
	doc.Markdown = tree.Text(p.Body, len(src))
	return Page{Document: doc}, nil
}

// CheckSelector refuses a selector that Convert would refuse.
func CheckSelector(selector string) error {
	if _, err := cascadia.ParseGroup(selector); err != nil {
		return fault.Hintf(fault.InvalidArgument, "selector is not a valid CSS selector.")
	}
	return nil
}

// IsWall reports whether the body of a refusal is a bot check.
func IsWall(_ []byte) bool { return false }
