package pdfium

import "github.com/safefetch/safefetch/internal/format/pdf/layout"

// A translation may lie in a layer that is switched off: section 8.11 of ISO 32000-1. PDFium
// does not say which layers are, but it leaves them out of what it draws.

// mostLayers bounds the layers that are tried on a page.
const mostLayers = 32

// layerPath has the numbers of the layers that an object lies in, the innermost first. It shows only if all are on.
type layerPath [8]uint32

// layersOf adds the layers that an object is marked with to those of its forms.
func (s *scene) layersOf(object uint32, path layerPath) layerPath {
	const mostMarks = 8
	for i := range min(s.count("FPDFPageObj_CountMarks", object), mostMarks) {
		mark := s.call("FPDFPageObj_GetMark", object, i)
		if s.markText("FPDFPageObjMark_GetName", mark) == "OC" {
			copy(path[1:], path[:])
			path[0] = s.layerNumber(object, mark)
		}
	}
	return path
}

// layerNumber tells layers apart, which their names do not. It is kept in the layer's dictionary, in the sandbox's copy of the file.
func (s *scene) layerNumber(object, mark uint32) uint32 {
	const key = "SafeFetchNumber"
	if s.call("FPDFPageObjMark_GetParamIntValue", mark, s.key(key), s.scratch+afterKey) != 0 {
		return s.results().uint(afterKey)
	}
	s.layerCount++
	s.call("FPDFPageObjMark_SetIntParam", s.document, object, mark, s.key(key), s.layerCount)
	return s.layerCount
}

// layerDoubt returns the doubt of the layers that a text object lies in, or nil if there is none to settle.
func (r *pageReader) layerDoubt(object uint32, ofForms layerPath) *doubt {
	path := r.scene.layersOf(object, ofForms)
	// A layer over a scan is what OCR read in it.
	if path == (layerPath{}) || r.shownLayers[path] || r.scene.hasImage(scanShare) {
		return nil
	}
	if r.layers[path] == nil && len(r.layers) < mostLayers {
		r.layers[path] = &doubt{}
	}
	return r.layers[path]
}

// glyphsInOffLayers draws the page's text, with no graphics, with and without each layer's.
func (r *pageReader) glyphsInOffLayers() (glyphs []int) {
	for path, layer := range r.layers {
		if len(layer.glyphs) == 0 {
			continue
		}
		ink := r.sheet.Glyphs[layer.glyphs[0]].Color
		if isUndrawable := !ink.IsPale() && !r.scene.leavesInk(layer.objects[0]); isUndrawable {
			continue
		}
		if r.scene.changeBy(layer, r.scene.graphics, paperFor(ink)).showsIn(layer.area) {
			r.shownLayers[path] = true
		} else {
			glyphs = append(glyphs, layer.glyphs...)
		}
	}
	return glyphs
}

// paperFor returns a color that ink shows on.
func paperFor(ink layout.Color) layout.Color {
	const grey = 128
	if ink.IsPale() {
		return layout.Color{grey, grey, grey}
	}
	return white()
}
