package page

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/safefetch/safefetch/internal/format/page/meta"
	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/format/page/verdict"
)

// minStandIn is the size from which a stand-in is the content, not a teaser or a notice.
const minStandIn = 200

// maxFrames is how many frames of a frameset are listed.
const maxFrames = 64

// useStandIns fills a page that shows nothing with what it holds for crawlers:
// its noscript content, or an article in JSON-LD. A page with content of its
// own never gets them, because its visitors do not see them.
func (p *Prepared) useStandIns(ctx context.Context, rendered bool) error {
	if p.substance == verdict.Content {
		return nil
	}
	var best *html.Node
	var bestSize int
	sources := [][]string{articleMarkup(p.meta)}
	if !rendered {
		sources = append(sources, fallbackMarkup(p.tree))
	}
	for _, source := range sources {
		if source == nil {
			continue
		}
		box := &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div"}
		if err := p.tree.ParseInto(ctx, box, source); err != nil {
			return err
		}
		p.Body.AppendChild(box)
		counts, err := clean(ctx, p.tree, box, false)
		if err != nil {
			return err
		}
		p.Body.RemoveChild(box)
		p.counts.Hidden += counts.Hidden
		if counts.Shown > bestSize && (p.substance == verdict.Empty || counts.Shown >= minStandIn && !verdict.IsApology(box)) {
			best, bestSize = box, counts.Shown
		}
	}
	if best != nil {
		verdict.RemoveNotices(p.Body)
		p.Body.AppendChild(best)
		p.substance, p.counts.Shown = verdict.Content, p.counts.Shown+bestSize
	}
	// What the stand-ins declare counts only now, such as a refresh for clients without scripts.
	refresh := p.meta.Refresh
	if p.describe(); bestSize >= minStandIn {
		p.meta.Refresh = refresh
	}
	return nil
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

// articleMarkup returns the article in a page's JSON-LD as HTML. It is meant to
// be plain text, with a paragraph on each line, but some sites put HTML there.
func articleMarkup(m *meta.Meta) []string {
	body := m.ArticleBody()
	if body == "" {
		return nil
	}
	if !slices.ContainsFunc([]string{"</p>", "</div>", "<br"}, func(tag string) bool { return strings.Contains(body, tag) }) {
		body = "<p>" + strings.ReplaceAll(strings.ReplaceAll(body, "<", "&lt;"), "\n", "<p>")
	}
	return []string{"<article><h1>", html.EscapeString(m.Title), "</h1>", body}
}
