package pdfium

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// This file settles the doubts that doubts.go raises, and removes the glyphs that prove not to show.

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
			r.obscuredObjects = append(r.obscuredObjects, r.objects[i])
		}
	}
	r.sheet.Glyphs, r.objects = glyphs, objects
}

// hiddenObjects returns the text objects that have lost all their glyphs as covered or clipped.
func (r *pageReader) hiddenObjects() []uint32 {
	if len(r.obscuredObjects) == 0 {
		return nil
	}
	isShown := map[uint32]bool{}
	for i, object := range r.objects {
		isShown[object] = isShown[object] || r.sheet.Glyphs[i].Char != ' '
	}
	return slices.DeleteFunc(slices.Compact(r.obscuredObjects), func(object uint32) bool { return isShown[object] })
}
