package format

import (
	"bytes"
	"context"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/notebook"
	"github.com/safefetch/safefetch/internal/format/office"
	"github.com/safefetch/safefetch/internal/format/picture"
	"github.com/safefetch/safefetch/internal/format/svg"
)

// row is one format. A file has admits, and a text has matches.
type row struct {
	// admits knows a file by its first bytes, before the rest is downloaded.
	admits func(contentType string, head []byte) bool
	// matches picks among texts, by the whole body and what is asked of it. It runs before there is room, so it copies nothing.
	matches func(input) bool
	// confirms, unless nil, has the last word once there is room and the text is decoded.
	// The row that then takes the text in its place must cost no more.
	confirms func(text []byte) bool
	cost     func(input) capacity.Claim
	convert  func(context.Context, input) (Reading, error)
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
		{matches: hasContent(notebook.MayBe), confirms: notebook.Is, cost: treeCost, convert: convertNotebook},
		{matches: hasContent(svg.MayBe), confirms: svg.Is, cost: treeCost, convert: convertSVG},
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
func hasContent(mayBe func(src []byte) bool) func(input) bool {
	return func(in input) bool {
		if in.Selector != "" || in.IsRendered {
			return false
		}
		// UTF-16 cannot be searched until it is decoded, so any that starts as JSON or XML does may be one.
		if isUTF16 := bytes.IndexByte(in.Data[:min(len(in.Data), 4)], 0) >= 0; isUTF16 {
			start := bytes.TrimSpace(media.Decode(in.Data[:min(len(in.Data), media.SniffBytes)], in.ContentType, in.kind))
			return len(start) == 0 || start[0] == '{' || start[0] == '<'
		}
		return mayBe(bytes.TrimPrefix(in.Data, []byte("\ufeff")))
	}
}

func isKind(kind media.Kind) func(input) bool { return func(in input) bool { return in.kind == kind } }

// isPDF trusts the label too, since readers accept junk before the header.
func isPDF(contentType string, head []byte) bool {
	essence := media.Essence(contentType)
	isLabelled := essence == "application/pdf" || essence == "application/x-pdf"
	return bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte("%PDF-")) || isLabelled && bytes.Contains(head, []byte("%PDF-"))
}
