package pdfium

import (
	"math"
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// The types of a page's objects.
const typeText, typePath, typeImage, typeForm = 1, 2, 3, 5

// Text rendering modes, from table 106 of ISO 32000-1.
const modeFill, modeStroke, modeFillAndStroke, modeInvisible = 0, 1, 2, 3

// widenMissingGlyphs keeps PDFium from dropping text in a font that the file does not
// embed, as is common in Chinese, Japanese and Korean. The sandbox has no such font
// to draw with, so a lone glyph or a vertical line has no width, and PDFium skips it
// as empty. Bounds that are measured while the text is outlined do have a width.
func (f *File) widenMissingGlyphs(object uint32, bounds layout.Rect) (areMissing bool) {
	const thinnest = 0.01 // points
	hasInk := min(bounds.Width(), bounds.Height()) > thinnest
	if hasInk || f.call("FPDFFont_GetIsEmbedded", f.call("FPDFTextObj_GetFont", object)) == 1 {
		return false
	}
	mode := f.call("FPDFTextObj_GetTextRenderMode", object)
	f.call("FPDFTextObj_SetTextRenderMode", object, modeStroke)
	f.call("FPDFPageObj_SetStrokeWidth", object, math.Float32bits(1))
	f.call("FPDFPageObj_GetMatrix", object, f.scratch)
	f.call("FPDFPageObj_SetMatrix", object, f.scratch) // measures it again
	f.call("FPDFTextObj_SetTextRenderMode", object, mode)
	return true
}

func (f *File) boundsOf(object uint32) layout.Rect {
	at := f.scratch
	f.call("FPDFPageObj_GetBounds", object, at, at+12, at+8, at+4) // left, bottom, right, top
	return f.results().rect(0)
}

// matrix is a to f of a PDF transformation.
type matrix [6]float32

func (m matrix) apply(r layout.Rect) layout.Rect {
	x0, x1, x2, x3 := m[0]*r.Left, m[0]*r.Right, m[2]*r.Bottom, m[2]*r.Top
	y0, y1, y2, y3 := m[1]*r.Left, m[1]*r.Right, m[3]*r.Bottom, m[3]*r.Top
	return layout.Rect{
		Left: min(x0, x1) + min(x2, x3) + m[4], Right: max(x0, x1) + max(x2, x3) + m[4],
		Bottom: min(y0, y1) + min(y2, y3) + m[5], Top: max(y0, y1) + max(y2, y3) + m[5],
	}
}

// onPage returns where an area inside some matrices, outermost first, lies on the page.
func onPage(area layout.Rect, matrices []matrix) layout.Rect {
	for _, m := range slices.Backward(matrices) {
		area = m.apply(area)
	}
	return area
}
