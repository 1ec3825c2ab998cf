package office

import (
	"bytes"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/office/archive"
)

// compoundSignature starts a compound file (MS-CFB), the container of Office 97 to 2003, and of encrypted files since.
const compoundSignature = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

// compoundFailure says why a compound file is not read, by the streams that it names.
func compoundFailure(data []byte) error {
	old := func(kind, newer string) error {
		return fault.Hintf(fault.Unreadable, "The file is in the old binary %s, which is not read; look for %s of it.", kind, newer)
	}
	switch {
	case hasStream(data, "EncryptedPackage"):
		return archive.Encrypted()
	case hasStream(data, "PowerPoint Document"):
		return old("PowerPoint format (.ppt)", "a PPTX or PDF")
	case hasStream(data, "WordDocument"):
		return old("Word format (.doc)", "a DOCX or PDF")
	case hasStream(data, "Workbook"), hasStream(data, "Book"):
		return old("Excel format (.xls)", "an XLSX or CSV")
	}
	return old("format of Microsoft Office (OLE)", "a newer copy or a PDF")
}

// hasStream looks for a directory entry. Entries lie at multiples of their size, and start with their name in UTF-16.
func hasStream(data []byte, name string) bool {
	const entrySize = 128
	var wide []byte
	for _, c := range []byte(name + "\x00") {
		wide = append(wide, c, 0)
	}
	for at := 0; at < len(data); at += entrySize {
		if bytes.HasPrefix(data[at:], wide) {
			return true
		}
	}
	return false
}
