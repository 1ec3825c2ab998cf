package pdfium

import (
	"math"

	"github.com/safefetch/safefetch/internal/pdf/layout"
)

// ink is how text would show on blank paper.
type ink uint8

const (
	darkInk  ink = iota
	whiteInk     // or clear, as browsers print text that is cut out of a backdrop
	noInk
)

// sight judges which of a page's glyphs a reader can see. In doubt it says yes.
type sight struct {
	*File
	page   uint32
	bounds layout.Rect
	// images and paint are what lies on the page besides text. They are surveyed
	// only when a glyph's fate depends on them, which on most pages none does.
	images, paint []layout.Rect
	surveyed      bool
	// inked remembers, by text object, what leavesInk found.
	inked map[uint32]bool
}

func (f *File) newSight(page uint32) *sight {
	f.call("FPDF_GetPageBoundingBox", page, f.scratch)
	return &sight{File: f, page: page, bounds: f.results().rect(0), inked: map[uint32]bool{}}
}

func (s *sight) inkOf(object uint32) ink {
	// Text rendering modes, from table 106 of ISO 32000-1.
	const modeFill, modeInvisible = 0, 3
	mode := s.call("FPDFTextObj_GetTextRenderMode", object)
	color := s.fillOf(object)
	switch {
	case mode == modeInvisible:
		return noInk
	case mode == modeFill && (color.isWhite() || color.alpha == 0):
		return whiteInk
	}
	return darkInk
}

func (s *sight) sees(glyph *layout.Glyph, style *style) bool {
	const smallest = 1 // points
	box := glyph.Box
	// A Type 3 font has a scale of its own, so its size alone proves nothing.
	if !box.Overlaps(s.bounds) || !(glyph.Size > 0) || glyph.Size < smallest && s.isSpeck(glyph) {
		return false
	}
	switch style.ink {
	case noInk:
		// Over a picture, this is what OCR read in it.
		s.survey()
		return overlapsAny(box, s.images)
	case whiteInk:
		s.survey()
		return overlapsAny(box, s.images) || overlapsAny(box, s.paint) || s.leavesInk(style.object)
	}
	return true
}

// isSpeck reports whether a glyph is drawn about as small as its size says.
func (s *sight) isSpeck(glyph *layout.Glyph) bool {
	return glyph.Font.Name != "" || max(glyph.Box.Right-glyph.Box.Left, glyph.Box.Top-glyph.Box.Bottom) < 0.3
}

func (s *sight) hasImage() bool {
	s.survey()
	return len(s.images) > 0
}

// palest is the darkest value of a color channel that still passes for white.
const palest = 248

type color struct{ red, green, blue, alpha uint32 }

func (c color) isWhite() bool { return min(c.red, c.green, c.blue) >= palest }

// fillOf returns an object's fill color, which is black unless it sets one.
func (s *sight) fillOf(object uint32) color {
	at, results := s.scratch, s.results()
	if s.call("FPDFPageObj_GetFillColor", object, at, at+4, at+8, at+12) == 0 {
		return color{alpha: 255}
	}
	return color{results.uint(0), results.uint(4), results.uint(8), results.uint(12)}
}

func overlapsAny(box layout.Rect, areas []layout.Rect) bool {
	for _, area := range areas {
		if box.Overlaps(area) {
			return true
		}
	}
	return false
}

// leavesInk draws a text object alone, to see whether it is really white: PDFium
// also reports white for text that is filled with a gradient.
func (s *sight) leavesInk(object uint32) bool {
	inked, known := s.inked[object]
	if known {
		return inked
	}
	const mostPixels, scale = 1 << 20, 0.5
	if area := s.boundsOf(object); (area.Right-area.Left)*(area.Top-area.Bottom) < mostPixels {
		bitmap := s.call("FPDFTextObj_GetRenderedBitmap", s.document, s.page, object, math.Float32bits(scale))
		size := min(s.count("FPDFBitmap_GetStride", bitmap)*s.count("FPDFBitmap_GetHeight", bitmap), 4*mostPixels)
		// Blue, green, red and alpha.
		for pixel := s.view(s.call("FPDFBitmap_GetBuffer", bitmap), size); len(pixel) >= 4 && !inked; pixel = pixel[4:] {
			inked = pixel[3] > 16 && min(pixel[0], pixel[1], pixel[2]) < palest-16
		}
		s.call("FPDFBitmap_Destroy", bitmap)
	}
	s.inked[object] = inked
	return inked
}

// matrix is a to f of a PDF transformation.
type matrix [6]float32

func (v view) matrix() (m matrix) {
	for i := range m {
		m[i] = v.float(4 * i)
	}
	return m
}

func (m matrix) apply(r layout.Rect) layout.Rect {
	x0, x1, x2, x3 := m[0]*r.Left, m[0]*r.Right, m[2]*r.Bottom, m[2]*r.Top
	y0, y1, y2, y3 := m[1]*r.Left, m[1]*r.Right, m[3]*r.Bottom, m[3]*r.Top
	return layout.Rect{
		Left: min(x0, x1) + min(x2, x3) + m[4], Right: max(x0, x1) + max(x2, x3) + m[4],
		Bottom: min(y0, y1) + min(y2, y3) + m[5], Top: max(y0, y1) + max(y2, y3) + m[5],
	}
}

func (s *sight) survey() {
	if s.surveyed {
		return
	}
	s.surveyed = true
	for i := range s.count("FPDFPage_CountObjects", s.page) {
		s.note(s.call("FPDFPage_GetObject", s.page, i), nil)
	}
}

// note records an object that lies within forms with these matrices, outermost first.
func (s *sight) note(object uint32, forms []matrix) {
	const typePath, typeImage, typeShading, typeForm = 2, 3, 4, 5
	const deepestForm, mostAreas = 16, 500
	areas := &s.paint
	switch s.call("FPDFPageObj_GetType", object) {
	case typeImage:
		areas = &s.images
	case typeShading:
	case typePath:
		if !s.darkens(object) {
			return
		}
	case typeForm:
		if len(forms) < deepestForm {
			s.noteForm(object, forms)
			return
		}
	default:
		return
	}
	area := s.boundsOf(object)
	for i := range forms {
		area = forms[len(forms)-1-i].apply(area)
	}
	if len(*areas) < mostAreas {
		*areas = append(*areas, area)
	} else { // so that judging a glyph takes bounded time
		(*areas)[0] = (*areas)[0].Union(area)
	}
}

func (s *sight) noteForm(form uint32, forms []matrix) {
	s.call("FPDFPageObj_GetMatrix", form, s.scratch)
	forms = append(forms, s.results().matrix())
	for i := range s.count("FPDFFormObj_CountObjects", form) {
		s.note(s.call("FPDFFormObj_GetObject", form, i), forms)
	}
}

// darkens reports whether white text could show against a path.
func (s *sight) darkens(path uint32) bool {
	const thickLine = 4 // points
	at := s.scratch
	s.call("FPDFPath_GetDrawMode", path, at, at+4)
	filled, stroked := s.results().uint(0) != 0, s.results().uint(4) != 0
	if stroked && s.call("FPDFPageObj_GetStrokeWidth", path, at) != 0 && s.results().float(0) >= thickLine {
		return true
	}
	return filled && !s.fillOf(path).isWhite()
}

func (s *sight) boundsOf(object uint32) layout.Rect {
	at := s.scratch
	s.call("FPDFPageObj_GetBounds", object, at, at+12, at+8, at+4) // left, bottom, right, top
	return s.results().rect(0)
}
