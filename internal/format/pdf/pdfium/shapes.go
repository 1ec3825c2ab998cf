package pdfium

import (
	"math"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

const (
	// mostShapes and mostSegments bound what is read of one page and of one path.
	// A path with more is a drawing.
	mostShapes, mostSegments = 20_000, 2_000
	// thickestRule is in points. A wider line is a shade.
	thickestRule = 3
	// A path within largestGlyph points, with more segments than a box, is an icon or a letter drawn in outline.
	largestGlyph, sidesOfBox = 24, 6
)

// The types of a path's segments.
const segmentBezier, segmentMove = 1, 2

type point struct{ x, y float32 }

// outline is one connected part of a path, on the page.
type outline struct {
	box layout.Rect
	// straight are its sides that run across or down, and bent is the length of the rest.
	straight []layout.Rect
	bent     float32
}

// path is a path object that is painted.
type path struct {
	object          uint32
	forms           []matrix
	box             layout.Rect
	filled, stroked bool
	fill            color
}

// addPath adds the rules, shades and curves that a path draws.
func (s *scene) addPath(p path) {
	ink := p.fill.rgb
	if !p.filled {
		ink = s.colorOf("FPDFPageObj_GetStrokeColor", p.object).rgb
	}
	if isThin(p.box) {
		if max(p.box.Width(), p.box.Height()) > 2*min(p.box.Width(), p.box.Height()) {
			s.add(p.object, layout.Shape{Kind: layout.Rule, Box: p.box, Color: ink})
		}
		return
	}
	segments := s.count("FPDFPath_CountSegments", p.object)
	isGlyph := segments > sidesOfBox && max(p.box.Width(), p.box.Height()) < largestGlyph
	if isGlyph || segments > mostSegments || s.segments > 10*mostShapes {
		s.add(p.object, layout.Shape{Kind: layout.Curve, Box: p.box})
		return
	}
	s.segments += segments
	if p.filled && p.stroked {
		ink = s.colorOf("FPDFPageObj_GetStrokeColor", p.object).rgb
	}
	for _, part := range s.outlines(p, segments) {
		s.addOutline(p, part, ink)
	}
}

func isThin(box layout.Rect) bool { return min(box.Width(), box.Height()) <= thickestRule }

func (s *scene) addOutline(p path, part outline, ink layout.Color) {
	var straight float32
	for _, side := range part.straight {
		straight += side.Width() + side.Height()
	}
	// A box with rounded corners is still a box.
	switch isCurved := part.bent > straight/3; {
	case isThin(part.box):
		s.add(p.object, layout.Shape{Kind: layout.Rule, Box: part.box, Color: ink})
	case isCurved:
		if p.stroked || !p.fill.rgb.IsWhite() {
			s.add(p.object, layout.Shape{Kind: layout.Curve, Box: part.box})
		}
	default:
		if p.filled {
			s.add(p.object, layout.Shape{Kind: layout.Shade, Box: part.box, Color: p.fill.rgb})
		}
		for i := 0; p.stroked && i < len(part.straight); i++ {
			s.add(p.object, layout.Shape{Kind: layout.Rule, Box: part.straight[i], Color: ink})
		}
	}
}

func (s *scene) outlines(p path, segments uint32) (parts []outline) {
	const askew = 0.6 // points that a straight side may stray
	s.call("FPDFPageObj_GetMatrix", p.object, s.scratch)
	matrices := append(p.forms[:len(p.forms):len(p.forms)], s.results().matrix())
	var from point
	for i := range segments {
		segment := s.call("FPDFPath_GetPathSegment", p.object, i)
		kind := s.call("FPDFPathSegment_GetType", segment)
		s.call("FPDFPathSegment_GetPoint", segment, s.scratch, s.scratch+4)
		x, y := s.results().float(0), s.results().float(4)
		at := onPage(layout.Rect{Left: x, Bottom: y, Right: x, Top: y}, matrices)
		to := point{at.Left, at.Bottom}
		if kind == segmentMove || i == 0 {
			parts, from = append(parts, outline{box: at}), to
			continue
		}
		part := &parts[len(parts)-1]
		side := at.Union(layout.Rect{Left: from.x, Bottom: from.y, Right: from.x, Top: from.y})
		if kind != segmentBezier && min(side.Width(), side.Height()) < askew {
			part.straight = append(part.straight, side)
		} else {
			part.bent += float32(math.Hypot(float64(side.Width()), float64(side.Height())))
		}
		part.box, from = part.box.Union(at), to
	}
	return parts
}

func (s *scene) add(object uint32, shape layout.Shape) {
	if len(s.shapes) == mostShapes {
		return
	}
	if shape.Kind == layout.Image || shape.Kind == layout.Curve {
		shape.Description = s.structure.description(object)
	}
	s.shapes = append(s.shapes, shape)
}
