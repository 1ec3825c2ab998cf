package pdfium

import (
	"bytes"
	"math"
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/safefetch/safefetch/internal/pdf/layout"
)

// mostGlyphs bounds what one page costs outside the sandbox. A dense page of a
// newspaper has a tenth as many.
const mostGlyphs = 500_000

// Page reads the page at index, counted from 0. Its glyphs are valid until the
// next call.
func (f *File) Page(index int) layout.Sheet {
	page := f.loadPage(uint32(index))
	if page == 0 {
		return layout.Sheet{Damaged: true}
	}
	defer f.call("FPDF_ClosePage", page)
	text := f.call("FPDFText_LoadPage", page)
	if text == 0 {
		return layout.Sheet{Damaged: true}
	}
	defer f.call("FPDFText_ClosePage", text)

	count := f.count("FPDFText_CountChars", text)
	if count > mostGlyphs {
		f.err = ErrTooLarge
		return layout.Sheet{}
	}
	r := pageReader{File: f, sight: f.newSight(page), fonts: map[uint32]*layout.Font{}}
	r.sheet.Glyphs = f.glyphs[:0]
	// Describing a font or a backdrop uses the scratch buffer too, hence the copy.
	records := make(view, min(count, batchSize)*recordSize)
	for start := uint32(0); start < count && f.err == nil; start += batchSize {
		end := min(start+batchSize, count)
		f.call(gatherName, text, start, end, f.scratch)
		copy(records, f.results())
		for i := range end - start {
			r.add(records[i*recordSize:][:recordSize])
		}
	}
	f.glyphs = r.sheet.Glyphs
	if !slices.ContainsFunc(f.glyphs, func(g layout.Glyph) bool { return g.Char != ' ' }) {
		r.sheet.Pictured = r.sight.hasImage()
	}
	return r.sheet
}

func (f *File) loadPage(index uint32) uint32 {
	const forDisplay, flattened = 0, 1
	page := f.call("FPDF_LoadPage", f.document, index)
	// What is typed into a form is not the page's text until it is flattened into
	// the page, which must then be loaded again.
	if page != 0 && f.hasForm && f.call("FPDFPage_Flatten", page, forDisplay) == flattened {
		f.call("FPDF_ClosePage", page)
		page = f.call("FPDF_LoadPage", f.document, index)
	}
	return page
}

// pageReader turns the records of one page into glyphs.
type pageReader struct {
	*File
	sight *sight
	// fonts lasts for one page, because PDFium may then reuse a font's address.
	fonts map[uint32]*layout.Font
	sheet layout.Sheet
	// spaced and surrogate, the first half of a pair, belong to the next glyph.
	spaced    bool
	surrogate rune
}

func (r *pageReader) add(record view) {
	char := rune(record.uint(atUnicode))
	unmapped := record.uint(atUnmapped) == 1
	switch {
	case record.uint(atHyphen) == 1:
		char = '-' // PDFium puts U+0002 in place of a hyphen that ends a line
	case record.uint(atGenerated) == 1:
		r.spaced = r.spaced || char == ' '
		return
	case !unmapped && unicode.IsSpace(char):
		char = ' '
	case utf16.IsSurrogate(char):
		if r.surrogate == 0 {
			r.surrogate = char
			return
		}
		char = utf16.DecodeRune(r.surrogate, char)
	}
	r.surrogate = 0

	a, b, c, d := float64(record.float(atMatrix)), float64(record.float(atMatrix+4)), float64(record.float(atMatrix+8)), float64(record.float(atMatrix+12))
	size := float64(record.float(atFontSize))
	if size < 0 { // turns the text half round
		a, b, c, d, size = -a, -b, -c, -d, -size
	}
	glyph := layout.Glyph{
		Char: char, Unmapped: unmapped, Spaced: r.spaced, Font: r.font(record.uint(atFont)),
		X: record.double(atOriginX), Y: record.double(atOriginY),
		Box:   record.rect(atBox),
		Angle: float32(math.Atan2(b, a)),
		// The height across the baseline, which slanting and squeezing leave alone.
		Size: float32(size * math.Abs(a*d-b*c) / math.Hypot(a, b)),
	}
	if !r.sight.sees(&glyph, record) {
		r.spaced = true
		if char != ' ' {
			r.sheet.Hidden++
		}
		return
	}
	glyph.Recognized = record.uint(atRenderMode) == modeInvisible
	r.sheet.Glyphs = append(r.sheet.Glyphs, glyph)
	r.spaced = false
}

// rect reads an FS_RECTF.
func (v view) rect(at int) layout.Rect {
	left, top, right, bottom := v.float(at), v.float(at+4), v.float(at+8), v.float(at+12)
	return layout.Rect{Left: min(left, right), Bottom: min(top, bottom), Right: max(left, right), Top: max(top, bottom)}
}

func (r *pageReader) font(handle uint32) *layout.Font {
	const longestName, flagFixedPitch = 256, 1
	font := r.fonts[handle]
	if font == nil {
		font = &layout.Font{FixedPitch: r.count("FPDFFont_GetFlags", handle)&flagFixedPitch != 0}
		if size := r.call("FPDFFont_GetBaseFontName", handle, r.scratch, longestName); size <= longestName {
			font.Name = string(bytes.TrimRight(r.results()[:size], "\x00"))
		}
		r.fonts[handle] = font
	}
	return font
}
