package page

import (
	"context"

	"golang.org/x/net/html"

	"github.com/safefetch/safefetch/internal/format/page/content"
	"github.com/safefetch/safefetch/internal/format/page/markup"
	"github.com/safefetch/safefetch/internal/format/page/meta"
	"github.com/safefetch/safefetch/internal/format/page/tree"
	"github.com/safefetch/safefetch/internal/format/page/verdict"
	"github.com/safefetch/safefetch/internal/format/page/visible"
)

// Prepared is a page as the main-content choice gets it.
type Prepared struct {
	// Body holds what a visitor can see.
	Body  *html.Node
	About content.About
	// Records are the posts and the like that were found in Body.
	Records content.Records

	tree   *tree.Tree
	meta   *meta.Meta
	counts visible.Counts
	state  verdict.State
	// notice says what the page is known to lack, or is "".
	notice string
	// selected are the elements that matched the selector before anything was removed.
	selected []*html.Node
}

// Release ends the life of Body, About and their strings.
func (p *Prepared) Release() { p.tree.Release() }

// Prepare does all that Convert does before it chooses the main content, so that
// the model is trained on the very trees that it will judge.
func Prepare(ctx context.Context, src []byte) (*Prepared, error) {
	p, err := prepare(ctx, src, nil, false)
	if err != nil {
		return nil, err
	}
	err = p.useStandIns(ctx, false)
	if err == nil {
		err = p.findRecords(ctx)
	}
	if err != nil {
		p.Release()
		return nil, err
	}
	return p, nil
}

func prepare(ctx context.Context, src []byte, wanted selection, rendered bool) (_ *Prepared, err error) {
	t, err := tree.ParseWithin(ctx, new(tree.Budget), src)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			t.Release()
		}
	}()
	p := &Prepared{Body: t.Body, tree: t}
	visible.Reassemble(t)
	p.About.Offer = meta.FindOffer(t)
	// Callers write selectors for the source, where hidden siblings count too.
	if p.selected, err = wanted.find(ctx, t.Root); err != nil {
		return nil, err
	}
	if p.counts, err = clean(ctx, t, t.Body, rendered); err != nil {
		return nil, err
	}
	p.describe()
	p.state = verdict.Weigh(t, p.counts.Withheld, rendered)
	return p, ctx.Err()
}

func (p *Prepared) describe() {
	m := meta.Read(p.tree)
	p.meta, p.About = m, content.About{
		Title: m.Title, Description: m.Description, SchemaTypes: m.SchemaTypes, OGType: m.OGType, Recipe: m.Recipe(), Offer: p.About.Offer,
	}
}

// clean leaves under root what a reader is to get.
func clean(ctx context.Context, t *tree.Tree, root *html.Node, rendered bool) (visible.Counts, error) {
	if err := markup.Normalize(ctx, root); err != nil {
		return visible.Counts{}, err
	}
	return visible.Prune(ctx, t, root, rendered)
}

func (p *Prepared) isWall(refused bool) bool {
	return p.counts.Shown <= verdict.MaxWallChars && verdict.IsWall(p.tree, p.meta.WindowTitle, refused)
}
