package pdfium

import (
	"math"
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// This file judges a glyph by its place, size and ink. In doubt it counts as visible.

// ink is how text would show on blank paper.
type ink uint8

const (
	darkInk  ink = iota
	whiteInk     // or clear, as browsers print text that is cut out of a backdrop
	noInk
)

func inkOf(mode uint32, fill color) ink {
	switch {
	case mode == modeInvisible:
		return noInk
	case mode == modeFill && (fill.rgb.IsWhite() || fill.isClear):
		return whiteInk
	}
	return darkInk
}

// smallestType is the least size that can be read, in points.
const smallestType = 1

func (s *scene) isVisible(glyph *layout.Glyph, style *style) bool {
	box := glyph.Box
	// A Type 3 font has a scale of its own, so its size alone proves nothing.
	isTooSmall := !(glyph.Size > 0) || glyph.Size < smallestType && s.isSpeck(glyph)
	if !box.Overlaps(s.bounds) || style.isClipped || isTooSmall {
		return false
	}
	switch style.ink {
	case noInk:
		// Over a picture, this is what OCR read in it.
		return s.touchesImage(box)
	case whiteInk:
		return s.touchesImage(box) || slices.ContainsFunc(s.paint, box.Overlaps) || s.leavesInk(style.object)
	}
	return true
}

// isSpeck reports whether a glyph is drawn about as small as its size says.
func (s *scene) isSpeck(glyph *layout.Glyph) bool {
	const largestSpeck = 0.3 // points
	return glyph.Font.Name != "" || max(glyph.Box.Width(), glyph.Box.Height()) < largestSpeck
}

// leavesInk draws a text object alone, to see whether it is really white: PDFium
// also reports white for text that is filled with a gradient.
func (s *scene) leavesInk(object uint32) bool {
	inked, known := s.inked[object]
	if known {
		return inked
	}
	const mostPixels, scale = 1 << 20, 0.5
	const palest = 232 // of a color's channels
	if s.boundsOf(object).Area() < mostPixels {
		bitmap := s.call("FPDFTextObj_GetRenderedBitmap", s.document, s.page, object, math.Float32bits(scale))
		size := min(s.count("FPDFBitmap_GetStride", bitmap)*s.count("FPDFBitmap_GetHeight", bitmap), bytesPerPixel*mostPixels)
		pixel := s.view(s.call("FPDFBitmap_GetBuffer", bitmap), size)
		for ; len(pixel) >= bytesPerPixel && !inked; pixel = pixel[bytesPerPixel:] {
			blue, green, red, alpha := pixel[0], pixel[1], pixel[2], pixel[3]
			inked = alpha > faintest && min(blue, green, red) < palest
		}
		s.call("FPDFBitmap_Destroy", bitmap)
	}
	s.inked[object] = inked
	return inked
}
