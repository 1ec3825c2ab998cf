package pdf

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// pageWriter writes finished pages as Markdown.
type pageWriter struct {
	*document.Writer
	withLinks bool
	// page is the number of the present page, and notes has the labels of its notes by their numbers.
	page  string
	notes map[int]string
	// usedNotes has the numbers that are labels already.
	usedNotes map[int]bool
}

func write(ctx context.Context, pages []layout.Page, damaged, withLinks bool) (*document.Document, error) {
	w := pageWriter{Writer: document.NewWriter(), withLinks: withLinks, notes: map[int]string{}, usedNotes: map[int]bool{}}
	if damaged {
		w.Text("[This PDF is damaged: some of its text may be missing or wrong]")
	}
	for i, page := range pages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w.page = strconv.Itoa(i + 1)
		w.Paragraph()
		w.Anchor("page=" + w.page) // the fragment that PDF viewers know, from RFC 8118
		w.Text("[Page " + w.page + w.remark(page) + "]")
		w.labelNotes(page.Blocks)
		w.blocks(page.Blocks)
		for _, comment := range page.Comments {
			w.comment(comment)
		}
	}
	return w.Document()
}

// labelNotes labels a note with its number or, where numbering has started again, as "1-p12".
func (w *pageWriter) labelNotes(blocks []layout.Block) {
	clear(w.notes)
	for _, block := range blocks {
		if block.Kind != layout.Note {
			continue
		}
		label := strconv.Itoa(block.Number)
		if w.usedNotes[block.Number] {
			label += "-p" + w.page
		}
		w.notes[block.Number], w.usedNotes[block.Number] = label, true
	}
}

// remark says why a page has little or no text, or what number is printed on it.
func (w *pageWriter) remark(page layout.Page) string {
	switch {
	case len(page.Blocks) > 0 && page.Problem == layout.Scanned:
		return ": mostly an image, which is not read"
	case page.Number != "" && page.Number != w.page:
		return ": numbered " + page.Number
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

func (w *pageWriter) blocks(blocks []layout.Block) {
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
		w.block(block)
	}
}

func (w *pageWriter) block(block layout.Block) {
	switch block.Kind {
	case layout.Code:
		w.CodeBlock("", block.Text)
		return
	case layout.Table:
		w.table(block.Rows)
		return
	case layout.Picture:
		w.Paragraph()
		w.Text("[Picture: " + cmp.Or(unbracketed(document.Line(block.Text)), "view=image with #page="+w.page+" shows it") + "]")
		return
	case layout.Note:
		w.StartNote(w.notes[block.Number])
		defer w.EndNote()
	case layout.Heading:
		w.Heading(block.Level)
	case layout.Paragraph:
		w.Paragraph()
	case layout.Item:
		if block.Number > 0 {
			w.NumberedItem(block.Number)
		} else {
			w.Item()
		}
	}
	w.inline(block.Text, block.Links)
}

func (w *pageWriter) comment(comment layout.Comment) {
	label := "Comment"
	if comment.Author != "" {
		label += " by " + comment.Author
	}
	if comment.Quote != "" {
		label += ` on "` + comment.Quote + `"`
	}
	w.Paragraph()
	w.Text("[" + unbracketed(label+": "+comment.Text) + "]")
}

// unbracketed keeps text from ending the marker that it stands in.
func unbracketed(text string) string { return strings.NewReplacer("[", "(", "]", ")").Replace(text) }

func (w *pageWriter) table(rows [][]layout.Cell) {
	w.StartTable()
	for _, row := range rows {
		w.Row()
		for _, cell := range row {
			w.Cell(cell.Across, cell.Down)
			w.inline(cell.Text, cell.Links)
		}
	}
	w.EndTable()
}
