package format

import (
	"bytes"
	"context"
	"fmt"

	"github.com/safefetch/safefetch/internal/capacity"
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

// row is one format. A file has admits, and a text has matches.
type row struct {
	// admits knows a file by its first bytes, before the rest is downloaded.
	admits func(contentType string, head []byte) bool
	// matches picks among texts, by the whole body and what is asked of it.
	matches func(input) bool
	cost    func(input) capacity.Claim
	convert func(context.Context, input) (Reading, error)
}

// files lists the formats that are not text.
func files() []row {
	return []row{
		{admits: isPDF, cost: sandboxCost, convert: convertPDF},
		{admits: startsAs(picture.Is), cost: pictureCost, convert: convertPicture},
		{admits: startsAs(office.Admits), cost: officeCost, convert: convertOffice},
	}
}

// texts lists the formats of text. The first that matches reads it.
func texts() []row {
	return []row{
		{matches: func(in input) bool { return in.View == Raw }, cost: textCost, convert: convertRaw},
		{matches: hasContent(notebook.Is), cost: treeCost, convert: convertNotebook},
		{matches: hasContent(svg.Is), cost: treeCost, convert: convertSVG},
		{matches: isKind(media.HTML), cost: treeCost, convert: convertPage},
		{matches: isKind(media.XML), cost: treeCost, convert: convertXML},
		{matches: isKind(media.Markdown), cost: textCost, convert: convertMarkdown},
		{matches: func(input) bool { return true }, cost: textCost, convert: convertText},
	}
}

func startsAs(is func(head []byte) bool) func(string, []byte) bool {
	return func(_ string, head []byte) bool { return is(head) }
}

// hasContent knows a text by what it holds, under any label. A selector asks for a page.
func hasContent(is func(src []byte) bool) func(input) bool {
	return func(in input) bool {
		if in.Selector != "" || in.IsRendered {
			return false
		}
		if isUTF16 := bytes.IndexByte(in.Data[:min(len(in.Data), 4)], 0) >= 0; isUTF16 {
			return is(media.Decode(in.Data, in.ContentType, in.kind))
		}
		return is(bytes.TrimPrefix(in.Data, []byte("\ufeff")))
	}
}

func isKind(kind media.Kind) func(input) bool { return func(in input) bool { return in.kind == kind } }

// isPDF trusts the label too, since readers accept junk before the header.
func isPDF(contentType string, head []byte) bool {
	essence := media.Essence(contentType)
	isLabelled := essence == "application/pdf" || essence == "application/x-pdf"
	return bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte("%PDF-")) || isLabelled && bytes.Contains(head, []byte("%PDF-"))
}

// The bytes of memory that a conversion usually takes, for each of its source.
const (
	treeBytes = 32
	textBytes = 4
)

func treeCost(in input) capacity.Claim {
	return in.converter.Room.Work(treeBytes * int64(len(in.Data)))
}

func textCost(in input) capacity.Claim {
	return in.converter.Room.Work(textBytes * int64(len(in.Data)))
}

func pictureCost(in input) capacity.Claim { return in.converter.Room.Work(picture.Cost(in.Data)) }

func officeCost(in input) capacity.Claim {
	return in.converter.Room.Work(office.Cost(in.Data, in.converter.MaxUnpacked))
}

func sandboxCost(in input) capacity.Claim {
	return capacity.Claim{Queue: in.converter.Room.Sandboxes, Weight: 1}
}

func plainly(doc *document.Document, err error) (Reading, error) { return Reading{Document: doc}, err }

func convertPDF(ctx context.Context, in input) (Reading, error) {
	if in.View != Image && !in.Links {
		return plainly(in.converter.PDF.ConvertWithoutLinks(ctx, in.Data))
	}
	if in.View != Image {
		return plainly(in.converter.PDF.Convert(ctx, in.Data))
	}
	number := max(in.Page, 1)
	drawn, pages, err := in.converter.PDF.Picture(ctx, in.Data, number)
	if err != nil {
		return Reading{}, err
	}
	encoded, size, err := picture.Encode(ctx, drawn)
	if err != nil {
		return Reading{}, err
	}
	doc, err := text.Raw(ctx,
		fmt.Sprintf("Page %d of %d of a PDF, shown at %dx%d pixels; #page=N shows another.", number, pages, size.X, size.Y))
	if err == nil {
		doc.Image = encoded
	}
	return plainly(doc, err)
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
