package pdf

import (
	"context"
	"strconv"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// write makes Markdown of finished pages.
func write(ctx context.Context, pages []layout.Page, damaged bool) (*document.Document, error) {
	w := document.NewWriter()
	if damaged {
		w.Text("[This PDF is damaged: some of its text may be missing or wrong]")
	}
	for i, page := range pages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		number := strconv.Itoa(i + 1)
		w.Paragraph()
		w.Anchor("page=" + number) // the fragment that PDF viewers know, from RFC 8118
		w.Text("[Page " + number + remark(page) + "]")
		writeBlocks(w, page.Blocks)
	}
	return w.Document()
}

// remark says why a page has little or no text.
func remark(page layout.Page) string {
	switch {
	case len(page.Blocks) > 0 && page.Problem == layout.Scanned:
		return ": mostly an image, which is not read"
	case len(page.Blocks) > 0:
		return ""
	case page.Problem == layout.Scanned:
		return ": an image with no text, perhaps scanned"
	case page.Problem == layout.Damaged:
		return ": damaged, and could not be read"
	case page.Problem == layout.Undecodable:
		return ": text in fonts that could not be decoded"
	}
	return ": no text"
}

func writeBlocks(w *document.Writer, blocks []layout.Block) {
	lists := 0
	nest := func(depth int) {
		for ; lists > depth; lists-- {
			w.EndList()
		}
		if lists < depth {
			w.StartList()
			lists++
		}
	}
	defer nest(0)
	for _, block := range blocks {
		if block.Kind == layout.Item {
			nest(block.Level)
		} else {
			nest(0)
		}
		switch {
		case block.Kind == layout.Code:
			w.CodeBlock("", block.Text)
			continue
		case block.Kind == layout.Table:
			writeTable(w, block.Rows)
			continue
		case block.Kind == layout.Heading:
			w.Heading(block.Level)
		case block.Kind == layout.Paragraph:
			w.Paragraph()
		case block.Number > 0:
			w.NumberedItem(block.Number)
		default:
			w.Item()
		}
		w.Text(block.Text)
	}
}

func writeTable(w *document.Writer, rows [][]string) {
	w.StartTable()
	for _, row := range rows {
		w.Row()
		for _, cell := range row {
			w.Cell(1, 1)
			w.Text(cell)
		}
	}
	w.EndTable()
}
