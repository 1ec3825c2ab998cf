package pdfium

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// Text that is painted may still not show: a white box covers "500" and "900" is printed on it, or a name stands
// in black on a black bar. Where things stand only raises a doubt, since a box may be clipped or masked. The page
// is then drawn with and without the text, to settle it.

const (
	// mostSurfaces bounds what each text object is compared with.
	mostSurfaces = 2000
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

func areAlike(a, b layout.Color) bool {
	difference := func(i int) uint8 { return max(a[i], b[i]) - min(a[i], b[i]) }
	return max(difference(0), difference(1), difference(2)) < faintest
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
	isInArea := slices.ContainsFunc(r.style.doubtful.areas, func(area layout.Rect) bool { return area.HoldsMiddleOf(glyph.Box) })
	switch {
	case r.style.isClear && len(r.style.doubtful.areas) > 0:
		r.transparent.add(index, glyph, r.style.object)
	case isInArea || r.style.doubtful.offImages && !r.scene.touchesImage(glyph.Box):
		r.obscured.add(index, glyph, r.style.object)
	}
	if r.style.layer != nil {
		r.style.layer.add(index, glyph, r.style.object)
	}
}

// settleDoubts removes the glyphs that make no difference to the page.
func (r *pageReader) settleDoubts() {
	unseen := map[int]bool{}
	for _, i := range slices.Concat(r.obscuredGlyphs(), r.clearGlyphs(), r.glyphsInOffLayers()) {
		unseen[i] = true
	}
	r.remove(unseen)
}

// obscuredGlyphs returns those that are covered or in their backdrop's color, each with the space after it.
func (r *pageReader) obscuredGlyphs() (unseen []int) {
	if len(r.obscured.glyphs) == 0 {
		return nil
	}
	change := r.scene.changeBy(&r.obscured, r.scene.imageObjects, white())
	for _, i := range r.obscured.glyphs {
		glyph := &r.sheet.Glyphs[i]
		followsUnseen := len(unseen) > 0 && unseen[len(unseen)-1] == i-1
		if glyph.Char == ' ' && followsUnseen || glyph.Char != ' ' && !change.showsIn(coreOf(glyph.Box)) {
			unseen = append(unseen, i)
		}
	}
	return unseen
}

// clearGlyphs returns the transparent ones that lie over nothing. A browser prints a heading
// with a gradient as a shape cut out of that gradient, and lays its words over it in clear type.
func (r *pageReader) clearGlyphs() (unseen []int) {
	if len(r.transparent.glyphs) == 0 {
		return nil
	}
	s := r.scene
	graphics := s.drawWithout(slices.Concat(s.imageObjects, s.textOrder), r.transparent.area, white())
	isBlank := map[uint32]bool{}
	for _, object := range r.transparent.objects {
		isBlank[object] = graphics.isBlank(s.texts[object].box)
	}
	return slices.DeleteFunc(r.transparent.glyphs, func(i int) bool { return !isBlank[r.objects[i]] })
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
