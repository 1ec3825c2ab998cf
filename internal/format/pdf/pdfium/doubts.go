package pdfium

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// Text that is painted may still not show: a white box covers "500" and "900" is printed on it, a name stands
// in black on a black bar, or a translation lies in a layer that is switched off. Where things stand only raises a
// doubt, since a box may be clipped or masked. The page is then drawn with and without the text, to settle it.

const (
	// mostSurfaces bounds what each text object is compared with, and mostLayers the layers that are tried on a page.
	mostSurfaces, mostLayers = 2000, 8
	// faintest is the least difference in one of a color's channels, of 255, that a reader notices.
	faintest = 14
)

// surface is something that text may lie on or under.
type surface struct {
	box   layout.Rect
	color layout.Color
	// isPlain marks an opaque box of one color.
	isPlain, isImage bool
}

// placedText is a text object on its page.
type placedText struct {
	box layout.Rect
	// above counts the surfaces that were drawn before it.
	above int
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
	text := placedText{box: onPage(box, within.forms), above: len(s.surfaces), isFaint: within.isFaint}
	text.lacksGlyphs = s.widenMissingGlyphs(object, box)
	text.isClipped = !text.box.Grown(bleed).Overlaps(s.clipOf(object, within))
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

// doubtfulAreas returns where text of a color may not show. Under an image it is what OCR read there, and is never in doubt.
func (s *scene) doubtfulAreas(text placedText, ink layout.Color) (areas []layout.Rect) {
	for _, over := range s.surfaces[text.above:] {
		switch {
		case !over.box.Overlaps(text.box):
		case over.isImage:
			return nil
		case text.isRepeated && !over.box.Contains(text.box):
			// A line is drawn, a box over one word, and the line again. PDFium reads only the first, so it must stay whole.
		case over.isPlain:
			areas = append(areas, over.box)
		}
	}
	if text.isFaint {
		return append(areas, text.box)
	}
	for _, under := range slices.Backward(s.surfaces[:text.above]) {
		if !under.box.Overlaps(text.box) {
			continue
		}
		if under.isPlain && areAlike(under.color, ink) {
			areas = append(areas, under.box)
		}
		if !under.isPlain || under.box.HoldsMiddleOf(text.box) {
			return areas
		}
	}
	if paper := (layout.Color{255, 255, 255}); areAlike(paper, ink) && !slices.ContainsFunc(s.images, text.box.Overlaps) {
		areas = append(areas, text.box)
	}
	return areas
}

func areAlike(a, b layout.Color) bool {
	difference := func(i int) uint8 { return max(a[i], b[i]) - min(a[i], b[i]) }
	return max(difference(0), difference(1), difference(2)) < faintest
}

// layerOf returns the name of the innermost layer that an object lies in: section 8.11 of ISO 32000-1.
func (s *scene) layerOf(object uint32) (name string, found bool) {
	const mostMarks = 8
	for i := min(s.count("FPDFPageObj_CountMarks", object), mostMarks); i > 0; i-- {
		mark := s.call("FPDFPageObj_GetMark", object, i-1)
		if s.markText("FPDFPageObjMark_GetName", mark) == "OC" {
			return s.markText("FPDFPageObjMark_GetParamStringValue", mark, s.key("Name")), true
		}
	}
	return "", false
}

// doubt is some glyphs that may not show.
type doubt struct {
	// glyphs are indexes into the sheet's, and objects the text objects that draw them.
	glyphs  []int
	objects []uint32
	area    layout.Rect
}

func (d *doubt) add(index int, glyph *layout.Glyph, object uint32) {
	if len(d.glyphs) == 0 {
		d.area = glyph.Box
	}
	d.glyphs, d.area = append(d.glyphs, index), d.area.Union(glyph.Box)
	if len(d.objects) == 0 || d.objects[len(d.objects)-1] != object {
		d.objects = append(d.objects, object)
	}
}

// noteDoubts records why the glyph that was just added may not show.
func (r *pageReader) noteDoubts() {
	index := len(r.sheet.Glyphs) - 1
	glyph := &r.sheet.Glyphs[index]
	if slices.ContainsFunc(r.style.doubtful, func(area layout.Rect) bool { return area.HoldsMiddleOf(glyph.Box) }) {
		r.obscured.add(index, glyph, r.style.object)
	}
	if r.style.layer != nil {
		r.style.layer.add(index, glyph, r.style.object)
	}
}

// layerDoubt returns the doubt of the layer that a text object lies in, or nil if there is none to settle.
func (r *pageReader) layerDoubt(object uint32) *doubt {
	name, found := r.scene.layerOf(object)
	// A layer over a scan is what OCR read in it.
	if !found || r.shownLayers[name] || r.scene.hasImage(scanShare) {
		return nil
	}
	if r.layers[name] == nil && len(r.layers) < mostLayers {
		r.layers[name] = &doubt{}
	}
	return r.layers[name]
}

// settleDoubts removes the glyphs that make no difference to the page.
func (r *pageReader) settleDoubts() {
	glyphs, unseen := r.sheet.Glyphs, map[int]bool{}
	if len(r.obscured.glyphs) > 0 {
		change := r.scene.changeBy(&r.obscured, r.scene.imageObjects)
		for _, i := range r.obscured.glyphs {
			if glyphs[i].Char == ' ' && unseen[i-1] || glyphs[i].Char != ' ' && !change.showsIn(coreOf(glyphs[i].Box)) {
				unseen[i] = true
			}
		}
	}
	for name, layer := range r.layers {
		// White text changes nothing either, since what it stands on is not drawn.
		if len(layer.glyphs) == 0 || !r.scene.leavesInk(layer.objects[0]) {
			continue
		}
		if r.scene.changeBy(layer, r.scene.graphics).showsIn(layer.area) {
			r.shownLayers[name] = name != "" // Layers with no name cannot be told apart.
			continue
		}
		for _, i := range layer.glyphs {
			unseen[i] = true
		}
	}
	r.remove(unseen)
}

// coreOf leaves out the sides of a glyph's box, which its neighbours may reach into.
func coreOf(box layout.Rect) layout.Rect {
	const sideShare = 0.15
	side := sideShare * box.Width()
	box.Left, box.Right = box.Left+side, box.Right-side
	return box
}

func (r *pageReader) remove(unseen map[int]bool) {
	if len(unseen) == 0 {
		return
	}
	glyphs, objects := r.sheet.Glyphs[:0], r.objects[:0]
	for i, glyph := range r.sheet.Glyphs {
		switch {
		case !unseen[i]:
			glyph.Spaced = glyph.Spaced || unseen[i-1]
			glyphs, objects = append(glyphs, glyph), append(objects, r.objects[i])
		case glyph.Char != ' ':
			r.sheet.Hidden++
			r.thinned = append(r.thinned, r.objects[i])
		}
	}
	r.sheet.Glyphs, r.objects = glyphs, objects
}

// hiddenObjects returns the text objects that have lost all their glyphs so.
func (r *pageReader) hiddenObjects() []uint32 {
	if len(r.thinned) == 0 {
		return nil
	}
	isShown := map[uint32]bool{}
	for i, object := range r.objects {
		isShown[object] = isShown[object] || r.sheet.Glyphs[i].Char != ' '
	}
	return slices.DeleteFunc(slices.Compact(r.thinned), func(object uint32) bool { return isShown[object] })
}
