package site

import (
	"context"

	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

func htmlPage(ctx context.Context, target policy.Target, body []byte) (*Page, error) {
	converted, err := page.Convert(ctx, body, page.Options{URL: target.String(), Links: true, Whole: true})
	if err != nil {
		return nil, err
	}
	return NewPage(ctx, target, converted.Document, body), nil
}
