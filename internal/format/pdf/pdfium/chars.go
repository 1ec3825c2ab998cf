package pdfium

import "github.com/safefetch/safefetch/internal/format/pdf/layout"

// PDFium's API takes five calls to describe one character, which is a quarter of the time for a
// page of text. So we read its records of them in place. The offsets are those that FPDFText_GetUnicode
// and its siblings use in this build, as wasm2wat shows. If a new build moves one, the tests that read text fail.

// charRecord is one CPDF_TextPage::CharInfo.
type charRecord view

const charRecordSize = 80

// The values of CPDF_TextPage::CharType that we tell apart.
const (
	// charGenerated is a space or a line's end that PDFium infers.
	charGenerated = 1
	charUnmapped  = 2
	// charHyphen ends a line.
	charHyphen = 3
)

// charRecords returns the first count records of a text page.
func (f *File) charRecords(text, count uint32) view {
	const atRecords, pointerSize = 16, 4
	return f.view(f.view(text+atRecords, pointerSize).uint(0), count*charRecordSize)
}

func (c charRecord) kind() byte             { return c[0] }
func (c charRecord) char() rune             { return rune(view(c).uint(4)) }
func (c charRecord) origin() (x, y float32) { return view(c).float(12), view(c).float(16) }
func (c charRecord) looseBox() layout.Rect  { return view(c).rect(36) }
func (c charRecord) matrix() matrix         { return view(c)[52:].matrix() }
func (c charRecord) textObject() uint32     { return view(c).uint(76) }
