// Package compose turns what all office formats have, flat paragraphs, runs, notes
// and grids of cells, into calls of the Markdown writer, within one budget.
package compose

import (
	"cmp"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/office/archive"
	"github.com/safefetch/safefetch/internal/format/office/xmltree"
)

const (
	// A file can say a string or a cell once and show it a million times, so what
	// is written has a budget as large as that for unpacking. A cell takes
	// cellCharge from a second one, and a note noteCharge: about what they cost in memory.
	cellCharge, noteCharge = 16, 128
	// maxNamed is the most hidden sheets that are named.
	maxNamed = 50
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

// Spend counts text that is made from the file, and reports whether it is within the budget.
func (c *Composer) Spend(bytes int) bool { return c.spend(&c.textLeft, bytes) }

func (c *Composer) spend(left *int64, bytes int) bool {
	*left -= int64(bytes)
	if *left < 0 && !c.Stopped() {
		c.file.Fail(fault.Hintf(fault.TooComplex,
			"The file has more cells or repeated text than can be written out safely; look for a smaller version."))
	}
	return *left >= 0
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

// Note marks a footnote here, and has write called for its content at the end of the document.
func (c *Composer) Note(write func()) (label string) {
	if !c.spend(&c.partsLeft, noteCharge) {
		return ""
	}
	c.notes = append(c.notes, write)
	label = strconv.Itoa(len(c.notes))
	c.NoteMark(label)
	return label
}

// NoteMark refers once more to a note.
func (c *Composer) NoteMark(label string) {
	c.startContent()
	if c.line.code != nil {
		c.line.code.WriteString("[^" + label + "]")
	} else {
		c.w.NoteMark(label)
	}
}

// Comment is like Note for a remark in the margin.
func (c *Composer) Comment(author string, write func()) (label string) {
	return c.Note(func() {
		c.line.lead = "Comment:"
		if author != "" {
			c.line.lead = "Comment by " + document.Line(author) + ":"
		}
		write()
	})
}

func (c *Composer) writeNotes() {
	for i := 0; i < len(c.notes) && !c.Stopped(); i++ { // A note may add others.
		if write := c.notes[i]; write != nil {
			c.notes[i] = nil
			c.Flush()
			c.w.StartNote(strconv.Itoa(i + 1))
			c.apart(write)
			c.w.EndNote()
		}
	}
}

// IsNew reports whether a running header or footer with this text has not been met before.
func (c *Composer) IsNew(text string) bool {
	if c.said == nil {
		c.said = map[string]bool{}
	}
	isNew := !c.said[text]
	c.said[text] = true
	return isNew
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
