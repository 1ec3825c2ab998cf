package pdfium

import (
	"math"
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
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
		return slices.ContainsFunc(s.images, box.Overlaps)
	case whiteInk:
		s.survey()
		return slices.ContainsFunc(s.images, box.Overlaps) || slices.ContainsFunc(s.paint, box.Overlaps) || s.leavesInk(style.object)
	}
	return true
}

// isSpeck reports whether a glyph is drawn about as small as its size says.
func (s *sight) isSpeck(glyph *layout.Glyph) bool {
	return glyph.Font.Name != "" || max(glyph.Box.Right-glyph.Box.Left, glyph.Box.Top-glyph.Box.Bottom) < 0.3
}

// hasImage reports whether an image covers a share of the page.
func (s *sight) hasImage(share float32) bool {
	s.survey()
	return slices.ContainsFunc(s.images, func(image layout.Rect) bool { return image.Area() >= share*s.bounds.Area() })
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

// leavesInk draws a text object alone, to see whether it is really white: PDFium
// also reports white for text that is filled with a gradient.
func (s *sight) leavesInk(object uint32) bool {
	inked, known := s.inked[object]
	if known {
		return inked
	}
	const mostPixels, scale = 1 << 20, 0.5
	if s.boundsOf(object).Area() < mostPixels {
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

func (s *sight) survey() {
	if !s.surveyed {
		s.surveyed = true
		s.walk(s.page, s.note)
	}
}

func (s *sight) note(object, kind uint32, forms []matrix) {
	const mostAreas = 500
	areas := &s.paint
	switch {
	case kind == typeImage:
		areas = &s.images
	case kind == typeText, kind == typePath && !s.darkens(object):
		return
	}
	area := s.boundsOf(object)
	for _, form := range slices.Backward(forms) {
		area = form.apply(area)
	}
	if len(*areas) < mostAreas {
		*areas = append(*areas, area)
	} else { // so that judging a glyph takes bounded time
		(*areas)[0] = (*areas)[0].Union(area)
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
