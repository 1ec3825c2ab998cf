package format

import (
	"context"
	"fmt"

	"github.com/safefetch/safefetch/internal/format/picture"
	"github.com/safefetch/safefetch/internal/format/text"
)

// drawPDFPage returns a picture of one page, with a caption as its text.
func drawPDFPage(ctx context.Context, in input) (Reading, error) {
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
