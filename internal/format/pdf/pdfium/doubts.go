package pdfium

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// Text that is painted may still not show: a white box covers "500" and "900" is printed on it, or a name stands
// in black on a black bar. Where things stand only raises a doubt, since a box may be clipped or masked. The page
// is then drawn with and without the text, to settle it: see unseen.go.

// mostSurfaces bounds what each text object is compared with.
const mostSurfaces = 2000

// surface is something that text may lie on or under.
type surface struct {
	box   layout.Rect
	color layout.Color
	// isPlain marks an opaque box of one color.
	isPlain, isImage bool
}

// placedText is a text object on its page.
type placedText struct {
	// Nothing of it shows outside clip.
	box, clip layout.Rect
	// above counts the surfaces that were drawn before it.
	above int
	// layers are those of the forms that it lies in.
	layers layerPath
	// isClipped says that all of it is clipped away, and isFaint that it lies in an almost transparent form.
	isClipped, isFaint bool
	// lacksGlyphs says that the sandbox has no font to draw it with, so that drawing the page without it proves nothing.
	lacksGlyphs bool
	// isRepeated says that what may be the same text is drawn over it.
	isRepeated bool
}

func (s *scene) addSurface(added surface) {
	if !isThin(added.box) && len(s.surfaces) < mostSurfaces {
		s.surfaces = append(s.surfaces, added)
	}
}

func (s *scene) noteText(object uint32, within nesting) {
	const bleed = 1 // points, for glyphs that have no size of their own
	box := s.boundsOf(object)
	text := placedText{box: onPage(box, within.forms), above: len(s.surfaces), layers: within.layers, isFaint: within.isFaint}
	text.lacksGlyphs = s.widenMissingGlyphs(object, box)
	text.clip = s.clipOf(object, within)
	text.isClipped = !text.box.Grown(bleed).Overlaps(text.clip)
	const repeatReach = 6 // objects, within which PDFium looks for a repeat
	for _, earlier := range s.textOrder[max(len(s.textOrder)-repeatReach, 0):] {
		first := s.texts[earlier]
		if isRepeat(first.box, text.box) {
			first.isRepeated = true
			s.texts[earlier] = first
		}
	}
	s.texts[object], s.textOrder = text, append(s.textOrder, object)
}

func isRepeat(a, b layout.Rect) bool {
	const tolerance = 0.02 // points
	differs := func(x, y float32) bool { return max(x-y, y-x) > tolerance }
	return a.Overlaps(b) && !differs(a.Width(), b.Width()) && !differs(a.Height(), b.Height())
}

// doubtful is where a text object may not show.
type doubtful struct {
	areas []layout.Rect
	// offImages adds all that lies on no image, as the end of a white caption that runs off its photo.
	offImages bool
}

// doubtsAbout finds where text of a color may not show. Under an image it is what OCR read there, and is never in doubt.
func (s *scene) doubtsAbout(text placedText, ink color) (d doubtful) {
	// Doubts are settled without drawing images, so none is raised where one may show through.
	if isListCut := len(s.surfaces) == mostSurfaces; (isListCut || ink.isClear) && s.touchesImage(text.box) {
		return doubtful{}
	}
	for _, over := range s.surfaces[text.above:] {
		switch {
		case !over.box.Overlaps(text.box):
		case over.isImage:
			return doubtful{}
		case text.isRepeated && !over.box.Contains(text.box):
			// A line is drawn, a box over one word, and the line again. PDFium reads only the first, so it must stay whole.
		case over.isPlain:
			d.areas = append(d.areas, over.box)
		}
	}
	if text.isFaint || ink.isClear {
		return doubtful{areas: []layout.Rect{text.box}}
	}
	for _, under := range slices.Backward(s.surfaces[:text.above]) {
		if !under.box.Overlaps(text.box) {
			continue
		}
		if !under.isPlain {
			d.offImages = (under.isImage || under.color.IsWhite()) && areAlike(white(), ink.rgb)
			return d
		}
		if areAlike(under.color, ink.rgb) {
			d.areas = append(d.areas, under.box)
		}
		if under.box.HoldsMiddleOf(text.box) {
			return d
		}
	}
	d.offImages = areAlike(white(), ink.rgb)
	return d
}
