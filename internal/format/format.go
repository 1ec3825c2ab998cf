// Package format turns a resource into a document. Each format is a package
// under this one, and a row of the table in table.go.
package format

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/format/pdf"
	"github.com/safefetch/safefetch/internal/resource"
)

// Reading is a converted resource.
type Reading struct {
	Document *document.Document
	resource.Caveats
	// Refresh is where the page sends its visitor at once, or "".
	Refresh string
	// Miss is the failure of a selector, unless a refresh or the browser brings what it asks for.
	Miss error
}

// Converter is safe for concurrent use.
type Converter struct {
	Room *capacity.Room
	PDF  *pdf.Reader
	// MaxUnpacked is the most bytes that a file may unpack to.
	MaxUnpacked int64
	// Redact masks the operator's credentials in a text, and keeps its length.
	Redact func(string) string
}

// Convert reads a resource of any format, once there is room for the work.
func (c *Converter) Convert(ctx context.Context, r resource.Resource, options Options) (reading Reading, err error) {
	defer fault.Recover(&err)
	if !r.IsRendered {
		r.ContentType = media.WithCharset(r.ContentType, options.Charset)
	}
	in := identify(r)
	in.Options, in.converter = options, c
	row, err := in.row()
	if err != nil {
		return Reading{}, err
	}
	lease, err := row.cost(in).Take(ctx)
	if err != nil {
		return Reading{}, err
	}
	defer lease.Release()
	if in.isText {
		in.text = media.Decode(in.Data, in.ContentType, in.kind)
		row = in.confirmedRow()
	}
	if reading, err = row.convert(ctx, in); err != nil {
		return Reading{}, err
	}
	if r.Caption != "" {
		reading.Document.Markdown = r.Caption
	}
	if in.isText {
		const replacement = "\ufffd"
		reading.IsGarbled = strings.Contains(reading.Document.Markdown, replacement) &&
			bytes.Count(in.text, []byte(replacement)) > bytes.Count(in.Data, []byte(replacement))
		if options.Charset == "" {
			reading.OtherCharset = media.OtherCharset(in.Data, in.ContentType, in.kind)
		}
	}
	c.redact(reading.Document)
	return reading, ctx.Err()
}

// redact is needed again because an echoed credential may show only now that its escapes are decoded.
func (c *Converter) redact(doc *document.Document) {
	for ; doc != nil; doc = doc.Whole {
		doc.Markdown, doc.NextURL = c.Redact(doc.Markdown), c.Redact(doc.NextURL)
		doc.Title, doc.Author = c.Redact(doc.Title), c.Redact(doc.Author)
		for i := range doc.OmittedParts {
			doc.OmittedParts[i].Name = c.Redact(doc.OmittedParts[i].Name)
		}
		for i, link := range doc.Links {
			doc.Links[i].Text, doc.Links[i].Target = c.Redact(link.Text), c.Redact(link.Target)
		}
	}
}

// input is what a row gets.
type input struct {
	resource.Resource
	Options
	converter *Converter

	// file is the row that knows the first bytes. Without one, isText says
	// whether kind holds, and text is Data in UTF-8 once the work has begun.
	file   *row
	isText bool
	kind   media.Kind
	text   []byte
}

func identify(r resource.Resource) input {
	in := input{Resource: r, file: fileRow(r.ContentType, r.Data)}
	in.isText = in.file == nil && media.IsText(r.Data, r.ContentType)
	if r.IsRendered {
		in.kind = media.HTML
	} else if in.isText {
		in.kind = media.Identify(r.ContentType, r.Name, r.Data)
	}
	return in
}

func fileRow(contentType string, head []byte) *row {
	rows := files()
	if i := slices.IndexFunc(rows, func(r row) bool { return r.admits(contentType, head[:min(len(head), media.SniffBytes)]) }); i >= 0 {
		return &rows[i]
	}
	return nil
}

func (in input) isPage() bool { return in.isText && in.kind == media.HTML }

// row returns the first row that may read the input, whose cost is to be reserved.
func (in input) row() (row, error) {
	switch {
	case in.file == nil && !in.isText:
		return row{}, fault.New(fault.MIMENotAllowed)
	case in.Selector != "" && !in.isPage():
		return row{}, fault.Hintf(fault.SelectorNotFound, "The document is not HTML, so selector does not apply; drop it, or use query.")
	case in.file != nil:
		return *in.file, nil
	case in.View == Image && in.isPage():
		return row{}, fault.Hintf(fault.InvalidArgument, "view=image needs the browser to show a page; fetch its URL instead.")
	}
	rows := texts()
	return rows[slices.IndexFunc(rows, func(r row) bool { return r.matches(in) })], nil
}

// confirmedRow returns the row of a text that has been decoded.
func (in input) confirmedRow() row {
	rows := texts()
	return rows[slices.IndexFunc(rows, func(r row) bool { return r.matches(in) && (r.confirms == nil || r.confirms(in.text)) })]
}

// Admit refuses a body that starts with head, unless some format may read it. Of
// one that is too large to start on, head is nil.
func Admit(contentType string, head []byte) error {
	family, _, _ := strings.Cut(media.Essence(contentType), "/")
	isRecording := head == nil && (family == "video" || family == "audio")
	if isRecording || fileRow(contentType, head) == nil && !media.IsText(head, contentType) {
		return fault.New(fault.MIMENotAllowed)
	}
	return nil
}

// IsPage reports whether r is HTML.
func IsPage(r resource.Resource) bool { return identify(r).isPage() }

// IsFile reports whether r is no text, and so costly to convert whatever its size.
func IsFile(r resource.Resource) bool { return fileRow(r.ContentType, r.Data) != nil }

// IsWall reports whether r, the body of a refusal, is a bot check or a block page.
func (c *Converter) IsWall(ctx context.Context, r resource.Resource) bool {
	in := identify(r)
	in.converter = c
	if !in.isPage() {
		return false
	}
	lease, err := treeCost(in).Take(ctx)
	defer lease.Release()
	return err == nil && page.IsWall(ctx, media.Decode(r.Data, r.ContentType, media.HTML))
}
