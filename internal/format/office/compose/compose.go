// Package compose turns what all office formats have, flat paragraphs, runs, notes
// and grids of cells, into calls of the Markdown writer, within one budget.
package compose

import (
	"cmp"
	"iter"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/format/office/archive"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

// Options say how to write a document.
type Options struct {
	// URL is the file's own, against which links are resolved.
	URL string
	// Links keeps the targets of links.
	Links bool
	// MaxUnpacked is the most bytes that are unpacked from the file, and the most text that is written.
	MaxUnpacked int64
}

// Composer writes one document. Its failures stick to the archive that is being read.
type Composer struct {
	// Title, Author and Published are the file's own properties, as it gives them.
	Title, Author, Published string
	// Notice becomes the document's.
	Notice string

	w    *document.Writer
	file *archive.Archive
	opts Options
	// textLeft and partsLeft are the two budgets.
	textLeft, partsLeft int64

	nesting nesting
	line    line
	// after holds what is to follow the open paragraph.
	after        []func()
	notes        []func()
	firstHeading strings.Builder
	hiddenSheets []string
	// said holds the text of each header and footer that has been written.
	said                 map[string]bool
	hasPictures, hasText bool
	// tabSteps has how many columns each tab moves on, in the rest of a row that TabbedLines is writing.
	tabSteps []int
}

// New returns a Composer for the document in file.
func New(file *archive.Archive, opts Options) *Composer {
	c := &Composer{w: document.NewWriter(), file: file, opts: opts, textLeft: opts.MaxUnpacked, partsLeft: opts.MaxUnpacked}
	c.w.SetBase(opts.URL, opts.URL)
	return c
}

// Stopped reports whether there has been a failure, so that reading on is of no use.
func (c *Composer) Stopped() bool { return c.file.Err() != nil }

// Children yields the children of n until there is a failure.
func (c *Composer) Children(n xmltree.Node) iter.Seq[xmltree.Node] {
	return func(yield func(xmltree.Node) bool) {
		for child := range n.Children() {
			if c.Stopped() || !yield(child) {
				return
			}
		}
	}
}

// Hide counts text that a reader of the file would not see.
func (c *Composer) Hide(text string) {
	if c.Spend(len(text)) {
		c.w.CountHidden(utf8.RuneCountInString(text))
	}
}

// Anchor names the block that holds the next content.
func (c *Composer) Anchor(id string) {
	if c.spend(&c.partsLeft, cellCharge+len(id)) {
		c.w.Anchor(id)
	}
}

// Missing records that a part which the file refers to is not in it.
func (c *Composer) Missing() {
	c.Notice = "A part of the file is missing or in a format that is not read, so some content may be lacking."
}

// Aside quotes what write writes, such as a speaker's notes, after a label of ours.
func (c *Composer) Aside(label string, write func()) {
	c.Flush()
	c.w.StartQuote()
	c.line.lead = label + ":"
	c.apart(write)
	c.w.EndQuote()
}

// Foreign lets another converter write blocks.
func (c *Composer) Foreign(write func(w *document.Writer) error) {
	c.Flush()
	c.hasText = true
	c.file.Fail(write(c.w))
}

// Options returns those that the Composer was made with.
func (c *Composer) Options() Options { return c.opts }

// Document ends the document. The Composer must not be used afterwards.
func (c *Composer) Document() (*document.Document, error) {
	if len(c.hiddenSheets) > 0 {
		c.Line(Paragraph{}, "Hidden sheets, left out: "+strings.Join(c.hiddenSheets, ", "))
	}
	c.writeNotes()
	c.Flush()
	if err := c.file.Err(); err != nil {
		return nil, err
	}
	doc, err := c.w.Document()
	if err != nil {
		return nil, err
	}
	doc.Title = cmp.Or(document.Line(c.Title), document.Line(c.firstHeading.String()))
	doc.Author, doc.Published, doc.Notice = document.Line(c.Author), date(c.Published), c.Notice
	if c.hasPictures && !c.hasText {
		doc.Notice = "The file has pictures but no text; look for a PDF of it, whose pages view=image shows."
	}
	return doc, nil
}

// date returns the day of an ISO 8601 time, or "".
func date(stamp string) string {
	stamp = strings.TrimSpace(stamp)
	day, err := time.Parse(time.DateOnly, stamp[:min(len(stamp), len(time.DateOnly))])
	if err != nil || day.Year() < 1000 { // Calibre writes the year 101 for "unknown".
		return ""
	}
	return day.Format(time.DateOnly)
}
