package pdf

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/pdf/layout"
	"github.com/safefetch/safefetch/internal/format/pdf/pdfium"
)

// Pages can share their content, so a small file can hold text without end.
const (
	mostPages = 20_000
	// mostWeight bounds the text of all pages, as [weight] counts it.
	mostWeight = 48 << 20
)

// pagesForHelper is how long a document must be to repay a second sandbox.
const pagesForHelper = 24

// conversion is the reading of one file's pages, by one sandbox or several.
type conversion struct {
	pages     []layout.Page
	bookmarks map[int][]layout.Bookmark
	// next is the first page that nobody has taken.
	next, weight, hidden atomic.Int64
}

func newConversion(file *pdfium.File) *conversion {
	c := &conversion{pages: make([]layout.Page, file.PageCount()), bookmarks: map[int][]layout.Bookmark{}}
	for _, bookmark := range file.Bookmarks() {
		c.bookmarks[bookmark.Page] = append(c.bookmarks[bookmark.Page], bookmark)
	}
	return c
}

// convert runs in a slot that the caller holds.
func (r *Reader) convert(ctx context.Context, data []byte) (*document.Document, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	file, err := r.engine.Open(ctx, data)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	count := file.PageCount()
	if count > mostPages {
		return nil, fault.Hintf(fault.TooComplex, "The PDF has more than %d pages; use another source.", mostPages)
	}
	c := newConversion(file)
	title, author, created := file.Info("Title"), file.Info("Author"), file.Info("CreationDate")

	var helpers sync.WaitGroup
	damaged := false
	if !file.IsEncrypted() {
		helpers.Go(func() { damaged = hasDamagedStream(ctx, data) })
	}
	for range min(count/pagesForHelper, cap(r.slots)-1) {
		helpers.Go(func() {
			if err := r.help(ctx, c, data); err != nil {
				stop(err)
			}
		})
	}
	if err := c.read(file, func() bool { return true }); err != nil {
		stop(err)
	}
	helpers.Wait()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	if err := whyNoText(c.pages, damaged); err != nil {
		return nil, err
	}

	layout.Finish(c.pages)
	doc, err := write(c.pages, damaged)
	if err != nil {
		return nil, err
	}
	doc.Title = cmp.Or(document.Line(title), document.Line(firstHeading(c.pages[0])))
	doc.Author, doc.Published = document.Line(author), date(created)
	doc.HiddenChars += int(c.hidden.Load())
	return doc, nil
}

// help reads pages in another sandbox if a slot is free, and gives the slot up as
// soon as another document waits for one.
func (r *Reader) help(ctx context.Context, c *conversion, data []byte) error {
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	default:
		return nil
	}
	file, err := r.engine.Open(ctx, data)
	if errors.Is(err, pdfium.ErrTooLarge) {
		return nil // the system has room for only one sandbox
	} else if err != nil {
		return err
	}
	defer file.Close()
	return c.read(file, func() bool { return r.waiting.Load() == 0 })
}

// read arranges pages until none is left, or it may not go on.
func (c *conversion) read(file *pdfium.File, mayGoOn func() bool) error {
	for file.Err() == nil && mayGoOn() {
		index := int(c.next.Add(1) - 1)
		if index >= len(c.pages) {
			break
		}
		sheet := file.Page(index)
		c.hidden.Add(int64(sheet.Hidden))
		c.pages[index] = layout.Arrange(sheet, c.bookmarks[index])
		if c.weight.Add(weight(c.pages[index])) > mostWeight {
			return fault.Hintf(fault.TooComplex, "The PDF has too much text to convert safely; use another source.")
		}
	}
	return file.Err()
}

// weight is about how many bytes of memory a page holds.
func weight(page layout.Page) int64 {
	const perBlock, perCell = 96, 16
	total := 0
	for _, block := range page.Blocks {
		total += perBlock + len(block.Text)
		for _, row := range block.Rows {
			for _, cell := range row {
				total += perCell + len(cell)
			}
		}
	}
	return int64(total)
}

// whyNoText returns nil if any page has text.
func whyNoText(pages []layout.Page, damaged bool) error {
	if slices.ContainsFunc(pages, func(p layout.Page) bool { return len(p.Blocks) > 0 }) {
		return nil
	}
	lack := layout.Blank
	for _, page := range pages {
		lack = max(lack, page.Lack)
	}
	switch {
	case lack == layout.Undecodable:
		return fault.Hintf(fault.Unreadable, "The PDF's fonts do not say which characters they draw; use another source or OCR.")
	case lack == layout.Scanned:
		return fault.Hintf(fault.Unreadable, "The PDF is scanned: its pages are images with no text; use another source or OCR.")
	case lack == layout.Damaged || damaged || len(pages) == 0:
		return pdfium.ErrDamaged
	}
	return fault.Hintf(fault.Unreadable, "The PDF has no visible text: its pages are blank, drawn or scanned; use another source or OCR.")
}

func firstHeading(page layout.Page) string {
	for _, block := range page.Blocks {
		if block.Kind == layout.Heading {
			return block.Text
		}
	}
	return ""
}

// date returns the day of a PDF date, such as "D:20240131120000Z", or "".
func date(value string) string {
	value = strings.TrimPrefix(strings.TrimSpace(value), "D:")
	for _, form := range []string{"20060102", time.DateOnly} {
		if day, err := time.Parse(form, value[:min(len(value), len(form))]); err == nil {
			return day.Format(time.DateOnly)
		}
	}
	return ""
}
