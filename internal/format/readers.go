package format

import (
	"context"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/feed"
	"github.com/safefetch/safefetch/internal/format/markdown"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/notebook"
	"github.com/safefetch/safefetch/internal/format/office"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/picture"
	"github.com/safefetch/safefetch/internal/format/svg"
	"github.com/safefetch/safefetch/internal/format/text"
)

func plainly(doc *document.Document, err error) (Reading, error) { return Reading{Document: doc}, err }

func convertPDF(ctx context.Context, in input) (Reading, error) {
	switch {
	case in.View == Image:
		return drawPDFPage(ctx, in)
	case in.Links:
		return plainly(in.converter.PDF.Convert(ctx, in.Data))
	}
	return plainly(in.converter.PDF.ConvertWithoutLinks(ctx, in.Data))
}

func convertPicture(ctx context.Context, in input) (Reading, error) {
	return plainly(picture.Convert(ctx, in.Data))
}

func convertOffice(ctx context.Context, in input) (Reading, error) {
	return plainly(office.Convert(ctx, in.Data, office.Options{URL: in.URL, Links: in.Links, MaxUnpacked: in.converter.MaxUnpacked}))
}

func convertNotebook(ctx context.Context, in input) (Reading, error) {
	return plainly(notebook.Convert(ctx, in.text, notebook.Options{URL: in.URL, Links: in.Links}))
}

func convertSVG(ctx context.Context, in input) (Reading, error) {
	return plainly(svg.Convert(ctx, in.text, svg.Options{URL: in.URL, Links: in.Links}))
}

func convertRaw(ctx context.Context, in input) (Reading, error) {
	return plainly(text.Raw(ctx, string(in.text)))
}

func convertText(ctx context.Context, in input) (Reading, error) {
	return plainly(text.Convert(ctx, string(in.text), in.kind))
}

func convertMarkdown(ctx context.Context, in input) (Reading, error) {
	visible, hiddenChars, err := markdown.Visible(ctx, string(in.text))
	if err != nil {
		return Reading{}, err
	}
	doc, err := text.Convert(ctx, visible, media.Markdown)
	if err == nil {
		doc.HiddenChars += hiddenChars
	}
	return plainly(doc, err)
}

func convertPage(ctx context.Context, in input) (Reading, error) {
	converted, err := page.Convert(ctx, in.text, page.Options{
		URL: in.URL, Refresh: in.Refresh, Rendered: in.IsRendered,
		Full: in.View == Full, Selector: in.Selector, Links: in.Links, Whole: in.Whole,
	})
	reading := Reading{Document: converted.Document, Refresh: converted.Refresh, Miss: converted.Miss}
	reading.IsShell, reading.IsPartial = converted.Shell, converted.Partial
	return reading, err
}

// convertXML shows what is no feed, or too damaged a one, as it is.
func convertXML(ctx context.Context, in input) (Reading, error) {
	entries := &page.Fragments{Links: in.Links}
	doc, isFeed, err := feed.Convert(ctx, in.text, feed.Options{URL: in.URL, Links: in.Links, HTML: entries.Write})
	if isFeed || err != nil {
		return plainly(doc, err)
	}
	return convertText(ctx, in)
}
