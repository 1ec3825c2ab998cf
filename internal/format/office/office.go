// Package office converts the documents that are zip files of XML: those of Microsoft
// Office and of OpenDocument, and EPUB books. It knows them by their content. Nothing
// in them is run, and no reference to anything outside the file is followed.
//
//	archive   the one zip reader, with the budget for unpacking
//	xmltree   the one XML reader
//	docx, xlsx, pptx (over ooxml), odf, epub
//	numfmt    numbers as a sheet shows them
//	compose   paragraphs, notes and cells to the Markdown writer, with the budget for writing
package office

import (
	"bytes"
	"context"
	"path"
	"slices"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/office/archive"
	"github.com/safefetch/safefetch/internal/format/office/compose"
	"github.com/safefetch/safefetch/internal/format/office/docx"
	"github.com/safefetch/safefetch/internal/format/office/epub"
	"github.com/safefetch/safefetch/internal/format/office/odf"
	"github.com/safefetch/safefetch/internal/format/office/ooxml"
	"github.com/safefetch/safefetch/internal/format/office/pptx"
	"github.com/safefetch/safefetch/internal/format/office/xlsx"
)

// Options say how to convert a file.
type Options = compose.Options

const zipSignature = "PK\x03\x04"

// Admits reports whether a body that starts with head may be an office file. That
// includes the old binary ones, so that [Convert] can say why they are not read.
func Admits(head []byte) bool {
	return bytes.HasPrefix(head, []byte(zipSignature)) || bytes.HasPrefix(head, []byte(compoundSignature))
}

// Cost returns about how many bytes of memory [Convert] needs for data.
func Cost(data []byte, maxUnpacked int64) int64 {
	// perByte is for a byte of XML, its tree, the cells and the Markdown. An entry of the directory counts as entryBytes of XML.
	const perByte, entryBytes, least = 7, 64, 1 << 20
	var unpacked int64
	for name, size := range archive.Sizes(data) {
		unpacked += entryBytes
		if !isNeverRead(name) {
			unpacked += size
		}
		if unpacked >= maxUnpacked {
			break
		}
	}
	return least + perByte*min(unpacked, maxUnpacked)
}

// isNeverRead knows pictures, films and fonts by their names.
func isNeverRead(name []byte) bool {
	extensions := []string{".png", ".jpg", ".jpeg", ".gif", ".emf", ".wmf", ".tif", ".tiff", ".bmp", ".mp4", ".bin", ".ttf", ".otf"}
	return slices.ContainsFunc(extensions, func(extension string) bool {
		return bytes.EqualFold(name[max(len(name)-len(extension), 0):], []byte(extension))
	})
}

// Convert turns an office file into a document. It neither changes nor keeps data. It fails with the
// context's error, fault.MIMENotAllowed if data is no document, or fault.Unreadable, DecompressedSize or TooComplex.
func Convert(ctx context.Context, data []byte, opts Options) (*document.Document, error) {
	if bytes.HasPrefix(data, []byte(compoundSignature)) {
		return nil, compoundFailure(data)
	}
	file, err := archive.Open(ctx, data, opts.MaxUnpacked)
	if err != nil && !startsAsDocument(data) {
		return nil, noDocument()
	} else if err != nil {
		return nil, err
	}
	c := compose.New(file, opts)
	if !write(c, file) {
		file.Fail(noDocument())
	}
	return c.Document()
}

func noDocument() error {
	return fault.Hintf(fault.MIMENotAllowed,
		"The response is a zip archive, and no document that can be read; look for a page that describes it.")
}

// startsAsDocument goes by the name of a zip file's first part, for when its directory cannot be read.
func startsAsDocument(data []byte) bool {
	const nameAt = 30
	names := []string{"mimetype", "[Content_Types].xml", "_rels/", "docProps/", "customXml/", "word/", "xl/", "ppt/"}
	return slices.ContainsFunc(names, func(name string) bool { return bytes.HasPrefix(data[min(nameAt, len(data)):], []byte(name)) })
}

// write reports whether file is a document.
func write(c *compose.Composer, file *archive.Archive) bool {
	switch {
	case odf.Is(file):
		return odf.Write(c, file)
	case epub.Is(file):
		return epub.Write(c, file)
	}
	whole := ooxml.Package(file)
	name := whole.First("officeDocument")
	for _, usual := range [...]string{"word/document.xml", "xl/workbook.xml", "ppt/presentation.xml"} {
		if !file.Has(name) && file.Has(usual) {
			name = usual
		}
	}
	if path.Ext(name) == ".bin" {
		file.Fail(fault.Hintf(fault.Unreadable,
			"The file is a binary Excel workbook (.xlsb), which is not read; look for an XLSX or CSV of it."))
	} else if name != "" && !file.Has(name) {
		file.Fail(archive.NoMainPart())
	}
	switch main := whole.Open(name); main.Root.Name() {
	case "document":
		docx.Write(c, main)
	case "workbook":
		xlsx.Write(c, main)
	case "presentation":
		pptx.Write(c, main)
	default:
		return false
	}
	whole.Describe(c)
	return true
}
