package pdfium

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// mostGlyphs bounds what one page costs outside the sandbox. A dense page of a
// newspaper has a fifth as many.
const mostGlyphs = 200_000

// Page reads the page at index, counted from 0. Its glyphs are valid until the
// next call.
func (f *File) Page(index int) layout.Sheet {
	page := f.call("FPDF_LoadPage", f.document, uint32(index))
	if page == 0 {
		return layout.Sheet{Damaged: true}
	}
	f.annotationChars = 0
	links, annotations := f.links(page), f.readAnnotations(page)
	// Flattening draws the annotations into the page and deletes them. The page must then be loaded again.
	const forDisplay, flattened = 0, 1
	if annotations.needFlattening && f.call("FPDFPage_Flatten", page, forDisplay) == flattened {
		f.call("FPDF_ClosePage", page)
		page = f.call("FPDF_LoadPage", f.document, uint32(index))
	}
	defer f.call("FPDF_ClosePage", page)
	sheet := f.content(page)
	sheet.Links, sheet.Fields, sheet.Comments = append(annotations.struck, links...), annotations.fields, annotations.comments
	sheet.Hidden += annotations.hidden
	return sheet
}

// content reads what a page draws.
func (f *File) content(page uint32) layout.Sheet {
	if page == 0 {
		return layout.Sheet{Damaged: true}
	}
	r := f.readText(f.survey(page))
	// PDFium leaves out a character that repeats one at the same place, so hidden text
	// can take with it what is printed over it. It is read again without that text.
	if hidden := r.hiddenObjects(); len(hidden) > 0 {
		r.scene.setActive(hidden, false)
		all := r.sheet.Hidden + countVisible(r.sheet.Glyphs)
		r = f.readText(r.scene)
		r.sheet.Hidden = max(all-countVisible(r.sheet.Glyphs), 0)
	}
	r.squeezeIntoClips()
	// A scan may carry a line of real text, such as a library's stamp.
	const longestStamp = 100 // glyphs
	switch {
	case countVisible(f.glyphs) == 0:
		r.sheet.Pictured = r.scene.hasImage(0)
	case len(f.glyphs) < longestStamp && !f.glyphs[0].Recognized:
		r.sheet.Pictured = r.scene.hasImage(scanShare)
	}
	return r.sheet
}

func countVisible(glyphs []layout.Glyph) (count int) {
	for i := range glyphs {
		if glyphs[i].Char != ' ' {
			count++
		}
	}
	return count
}

func (f *File) readText(scene *scene) *pageReader {
	r := &pageReader{File: f, scene: scene, fonts: map[uint32]*layout.Font{}, layers: map[layerPath]*doubt{}}
	text := f.call("FPDFText_LoadPage", scene.page)
	defer f.call("FPDFText_ClosePage", text)
	count := f.count("FPDFText_CountChars", text)
	if count > mostGlyphs {
		f.err = ErrTooLarge
		count = 0
	}
	r.sheet = layout.Sheet{Bounds: scene.bounds, Glyphs: slices.Grow(f.glyphs[:0], int(count)), Shapes: scene.shapes, Damaged: text == 0}
	r.objects = make([]uint32, 0, count)
	for record := range slices.Chunk(f.charRecords(text, count), charRecordSize) {
		r.add(charRecord(record))
	}
	r.settleDoubts()
	f.glyphs = r.sheet.Glyphs
	return r
}

func (f *File) pageBounds(page uint32) layout.Rect {
	f.call("FPDF_GetPageBoundingBox", page, f.scratch)
	return f.results().rect(0)
}
