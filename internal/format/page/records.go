package page

import (
	"context"

	"github.com/safefetch/safefetch/internal/format/page/api"
	"github.com/safefetch/safefetch/internal/format/page/content"
	"github.com/safefetch/safefetch/internal/format/page/discussion"
)

// findRecords gives the posts of a discussion and the operations of an API their
// headings, and notes what the main content must keep of them.
func (p *Prepared) findRecords(ctx context.Context) error {
	posts, err := discussion.Rewrite(ctx, p.Body, p.meta)
	if err != nil {
		return err
	}
	p.Records = content.Records{Comments: posts.Kept, Furniture: posts.Furniture}
	if posts.IsThread {
		p.Records.Main, p.Records.Comments = posts.Kept, nil
		p.meta.CreditFirstPost(posts.Author, posts.Published)
		return nil
	}
	reference, err := api.Rewrite(ctx, p.Body)
	p.Records.Main, p.Records.Furniture = reference.Kept, append(p.Records.Furniture, reference.Furniture...)
	if reference.IsPartial {
		p.notice = "This page draws only its first operations; the API definition that is linked under its title lists them all."
	}
	return err
}
