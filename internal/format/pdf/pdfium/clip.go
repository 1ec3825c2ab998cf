package pdfium

import (
	"math"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

func everywhere() layout.Rect {
	return layout.Rect{Left: -math.MaxFloat32, Bottom: -math.MaxFloat32, Right: math.MaxFloat32, Top: math.MaxFloat32}
}

// clipOf returns an area of the page outside which nothing of an object shows. It errs on the large side.
func (s *scene) clipOf(object uint32, within nesting) layout.Rect {
	const mostPaths = 8
	area, clip := within.clip, s.call("FPDFPageObj_GetClipPath", object)
	for i := range min(s.count("FPDFClipPath_CountPaths", clip), mostPaths) {
		// Objects share their clipping paths, so the address of a path's first segment names it.
		first := s.call("FPDFClipPath_GetPathSegment", clip, i, 0)
		if first == 0 {
			continue
		}
		box, isKnown := s.clipBoxes[first]
		if !isKnown {
			box = s.clipBox(clip, i)
			s.clipBoxes[first] = box
		}
		area = area.Intersection(onPage(box, within.forms))
	}
	return area
}

func (s *scene) clipBox(clip, path uint32) layout.Rect {
	box := s.pointOf(s.call("FPDFClipPath_GetPathSegment", clip, path, 0))
	for i := range s.count("FPDFClipPath_CountPathSegments", clip, path) {
		box = box.Union(s.pointOf(s.call("FPDFClipPath_GetPathSegment", clip, path, i)))
	}
	return box
}

// pointOf returns where a path's segment ends, as an area of no size.
func (f *File) pointOf(segment uint32) layout.Rect {
	f.call("FPDFPathSegment_GetPoint", segment, f.scratch, f.scratch+4)
	x, y := f.results().float(0), f.results().float(4)
	return layout.Rect{Left: x, Bottom: y, Right: x, Top: y}
}

// squeezeIntoClips narrows each line that is cut off at its side to the room that it has. A spreadsheet prints a
// long name so, and the name would otherwise seem to reach into the next column.
func (r *pageReader) squeezeIntoClips() {
	const leastCut = 1 // points
	for start, end := 0, 0; start < len(r.objects); start = end {
		for end < len(r.objects) && r.objects[end] == r.objects[start] {
			end++
		}
		text, glyphs := r.scene.texts[r.objects[start]], r.sheet.Glyphs[start:end]
		shown := text.box.Intersection(text.clip)
		if isCut := shown.Width() > 0 && shown.Width() < text.box.Width()-leastCut; !isCut || glyphs[0].Angle != 0 {
			continue
		}
		// The advances of its glyphs reach a little farther than their ink.
		whole := text.box.Union(glyphs[0].Box).Union(glyphs[len(glyphs)-1].Box)
		room := whole.Intersection(text.clip)
		move := func(x float32) float32 { return room.Left + (x-whole.Left)*room.Width()/whole.Width() }
		for i := range glyphs {
			g := &glyphs[i]
			g.X, g.Box.Left, g.Box.Right = move(g.X), move(g.Box.Left), move(g.Box.Right)
			g.Spaced = g.Spaced || i > 0 && glyphs[i-1].Char == ' ' // however narrow that space now is
		}
	}
}
