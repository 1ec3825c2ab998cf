package page

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/format/page/verdict"
)

// maxFrames is how many frames of a frameset are listed.
const maxFrames = 64

// useStandIns completes a page that lacks its content with what its source holds for
// crawlers or for its scripts: an article in JSON, or its noscript content. A page with
// content of its own never gets them, because its visitors do not see them.
func (p *Prepared) useStandIns(ctx context.Context, rendered bool) error {
	if p.state.Substance == verdict.Content {
		return nil
	}
	sources := [][]string{p.articleMarkup(p.meta.ArticleBody())}
	if !rendered {
		sources = append(sources, fallbackMarkup(p.tree), p.articleMarkup(verdict.EmbeddedArticle(p.tree, p.meta.Title)))
	}
	var best *html.Node
	var bestSize int
	for _, source := range sources {
		if source == nil {
			continue
		}
		box, size, err := p.parseStandIn(ctx, source)
		if err != nil {
			return err
		}
		if size > bestSize && p.state.Accepts(box, size) {
			best, bestSize = box, size
		}
	}
	if best != nil {
		verdict.RemoveNotices(p.Body)
		cmp.Or(p.state.BodyGap, p.Body).AppendChild(best)
		p.state, p.counts.Shown = verdict.State{Substance: verdict.Content}, p.counts.Shown+bestSize
	}
	// What the stand-ins declare counts only now, such as a refresh for clients without scripts.
	refresh := p.meta.Refresh
	p.describe()
	if bestSize >= verdict.MinStandIn {
		p.meta.Refresh = refresh
	}
	return nil
}

// parseStandIn returns what is visible in some markup, under the page's styles, and the length of its text.
func (p *Prepared) parseStandIn(ctx context.Context, source []string) (box *html.Node, size int, err error) {
	box = &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div"}
	if err := p.tree.ParseInto(ctx, box, source); err != nil {
		return nil, 0, err
	}
	p.Body.AppendChild(box)
	defer p.Body.RemoveChild(box)
	counts, err := clean(ctx, p.tree, box, false)
	p.counts.Hidden += counts.Hidden
	return box, counts.Shown, err
}

// fallbackMarkup returns what the page offers to browsers without scripts or frames.
func fallbackMarkup(t *tree.Tree) (pieces []string) {
	for n := range t.Body.Descendants() {
		if n.DataAtom == atom.Frame && tree.Attr(n, "src") != "" && len(pieces) < maxFrames {
			source := html.EscapeString(tree.Attr(n, "src"))
			pieces = append(pieces, `<p>Frame: <a href="`+source+`">`+source+"</a></p>")
		}
	}
	for _, n := range t.Notes {
		if n.DataAtom == atom.Noscript || n.DataAtom == atom.Noframes {
			pieces = append(pieces, "<div>", tree.RawText(n), "</div>")
		}
	}
	return pieces
}

// articleMarkup makes an article of a body from JSON, which is HTML or else plain text with a paragraph on each line.
func (p *Prepared) articleMarkup(body string) []string {
	if body == "" {
		return nil
	}
	if !slices.ContainsFunc([]string{"</p>", "</div>", "<br"}, func(tag string) bool { return strings.Contains(body, tag) }) {
		body = "<p>" + strings.ReplaceAll(strings.ReplaceAll(body, "<", "&lt;"), "\n", "<p>")
	}
	if p.state.Substance == verdict.Partial { // the page shows its headline
		return []string{"<article>", body}
	}
	return []string{"<article><h1>", html.EscapeString(p.meta.Title), "</h1>", body}
}
