package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/pdf/layout"
	"github.com/safefetch/safefetch/internal/format/pdf/pdfium"
)

// Pages can share their content, so a small file can hold text without end.
const (
	mostPages = 20_000
	// mostWeight bounds the text of all pages, as [weight] counts it.
	mostWeight = 64 << 20
)

// A document repays one more sandbox for each pagesForHelper of its pages.
const pagesForHelper, mostHelpers = 8, 3

const seeAsImage = "use view=image with #page=N on the URL to see page N"

// conversion is the reading of one file's pages, by one sandbox or several.
type conversion struct {
	pages     []layout.Page
	bookmarks map[int][]layout.Bookmark
	// next is the first page that nobody has taken.
	next, weight, hidden atomic.Int64
	damaged              atomic.Bool
}

func newConversion(file *pdfium.File) *conversion {
	c := &conversion{pages: make([]layout.Page, file.PageCount()), bookmarks: map[int][]layout.Bookmark{}}
	for _, bookmark := range file.Bookmarks() {
		c.bookmarks[bookmark.Page] = append(c.bookmarks[bookmark.Page], bookmark)
	}
	return c
}

// convert reads file, which is data in a sandbox.
func (r *Reader) convert(ctx context.Context, file *pdfium.File, data []byte, withLinks bool) (*document.Document, error) {
	count := file.PageCount()
	if count > mostPages {
		return nil, fault.Hintf(fault.TooComplex, "The PDF has more than %d pages; use another source.", mostPages)
	}
	c := newConversion(file)
	title, author, created := file.Info("Title"), file.Info("Author"), file.Info("CreationDate")

	tasks := []task{func(ctx context.Context) error { return c.read(ctx, file, nil) }}
	for range min(count/pagesForHelper, mostHelpers) {
		tasks = append(tasks, func(ctx context.Context) error { return r.help(ctx, c, data) })
	}
	if err := together(ctx, tasks); err != nil {
		return nil, err
	}
	damaged := c.damaged.Load()
	if err := whyNoText(c.pages, damaged); err != nil {
		return nil, err
	}

	if err := layout.Finish(ctx, c.pages); err != nil {
		return nil, err
	}
	doc, err := write(ctx, c.pages, damaged, withLinks)
	if err != nil {
		return nil, err
	}
	doc.Title = cmp.Or(document.Line(title), document.Line(firstHeading(c.pages[0])))
	doc.Author, doc.Published = document.Line(author), date(created)
	doc.Notice = notice(file, c.pages)
	doc.HiddenChars += int(c.hidden.Load())
	return doc, nil
}

type task func(context.Context) error

// together runs tasks at once, and waits for them all. The first error or panic stops the others.
func together(ctx context.Context, tasks []task) error {
	if len(tasks) == 1 {
		return cmp.Or(tasks[0](ctx), ctx.Err())
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for _, run := range tasks {
		group.Go(func() (err error) {
			defer fault.Recover(&err)
			return run(groupCtx)
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// help reads pages in another sandbox if a slot is idle, and gives the slot up as
// soon as another call waits for one.
func (r *Reader) help(ctx context.Context, c *conversion, data []byte) error {
	if r.options.Spare == nil {
		return nil
	}
	release, ok := r.options.Spare()
	if !ok {
		return nil
	}
	defer release()
	file, err := r.engine.Open(ctx, data)
	if errors.Is(err, pdfium.ErrTooLarge) {
		return nil // the system has room for only one sandbox
	} else if err != nil {
		return err
	}
	defer file.Close()
	return c.read(ctx, file, r.options.Wanted)
}

// read arranges pages until none is left, or mustYield, which may be nil, says so.
func (c *conversion) read(ctx context.Context, file *pdfium.File, mustYield func() bool) (err error) {
	for file.Err() == nil && (mustYield == nil || !mustYield()) {
		index := int(c.next.Add(1) - 1)
		if index >= len(c.pages) {
			break
		}
		sheet := file.Page(index)
		c.hidden.Add(int64(sheet.Hidden))
		c.pages[index], err = layout.Arrange(ctx, sheet, c.bookmarks[index])
		if err != nil {
			return err
		}
		if c.weight.Add(weight(c.pages[index])) > mostWeight {
			return fault.Hintf(fault.TooComplex, "The PDF has too much text to convert safely; use another source.")
		}
	}
	if file.MetDamage() {
		c.damaged.Store(true)
	}
	return file.Err()
}

// weight is about how many bytes of memory a page holds.
func weight(page layout.Page) int64 {
	const perBlock, perCell, perLink = 200, 80, 48
	total := 0
	add := func(text string, links []layout.Link) {
		total += len(text)
		for _, link := range links {
			total += perLink + len(link.Text) + len(link.Target)
		}
	}
	for _, comment := range page.Comments {
		total += perBlock + len(comment.Author) + len(comment.Text) + len(comment.Quote)
	}
	for _, block := range page.Blocks {
		total += perBlock
		add(block.Text, block.Links)
		for _, row := range block.Rows {
			for _, cell := range row {
				total += perCell
				add(cell.Text, cell.Links)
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
	problem := layout.Blank
	for _, page := range pages {
		problem = max(problem, page.Problem)
	}
	switch {
	case problem == layout.Undecodable:
		return fault.Hintf(fault.Unreadable, "The PDF's fonts do not say which characters they draw; %s.", seeAsImage)
	case problem == layout.Scanned:
		return fault.Hintf(fault.Unreadable, "The PDF is scanned: its pages are images with no text; %s.", seeAsImage)
	case problem == layout.Damaged || damaged || len(pages) == 0:
		return pdfium.ErrDamaged
	}
	return fault.Hintf(fault.Unreadable, "The PDF has no visible text: its pages are blank, drawn or scanned; %s.", seeAsImage)
}

// notice says the most important thing that could not be read, or "".
func notice(file *pdfium.File, pages []layout.Page) string {
	if file.IsXFA() {
		return "The PDF is an XFA form, whose fields are not read; look for another version."
	}
	scans, attached := scanNotice(pages), file.AttachmentCount()
	if scans == "" && attached > 0 {
		return fmt.Sprintf("The PDF has files attached (%d), which are not read.", attached)
	}
	return scans
}

// scanNotice says which pages can be read only as pictures, or "" if none.
func scanNotice(pages []layout.Page) string {
	first, count := 0, 0
	for i, page := range slices.Backward(pages) {
		if page.Problem == layout.Scanned || page.Problem == layout.Undecodable {
			first, count = i+1, count+1
		}
	}
	switch count {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("Page %d could not be read as text; use view=image with #page=%[1]d on the URL to see it.", first)
	}
	return fmt.Sprintf("%d of %d pages, the first being page %d, could not be read as text; %s.", count, len(pages), first, seeAsImage)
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
