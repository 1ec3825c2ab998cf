package reuse

import (
	"context"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
)

// Cut returns the part of a held document that is wanted, once there is room for the work.
// The fragment is that of the final URL.
func (d *Documents) Cut(ctx context.Context, held Held, wanted excerpt.Request) (part excerpt.Excerpt, err error) {
	defer fault.Recover(&err)
	doc := held.Source.Document()
	if doc.Image != nil { // its text is a caption, and its offsets are pixels
		return excerpt.Excerpt{Markdown: doc.Markdown, Truncated: held.NextTop > 0, NextOffset: held.NextTop}, nil
	}
	_, wanted.Fragment, _ = strings.Cut(held.FinalURL(), "#")
	isAnchor := func(a document.Anchor) bool { return a.ID == wanted.Fragment }
	if document.IsRoute(wanted.Fragment) && doc.Syntax != document.JSON && !slices.ContainsFunc(doc.Anchors, isAnchor) {
		wanted.Fragment = ""
	}
	lease, err := d.converter.Room.Work(int64(held.Source.Cost(wanted))).Take(ctx)
	if err != nil {
		return part, err
	}
	defer lease.Release()
	return held.Source.Select(ctx, wanted)
}
