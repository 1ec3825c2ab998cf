package pdfium

import (
	"math"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

const (
	// These bound what is read of one page.
	mostShapes, mostPageSegments = 20_000, 200_000
	// A path with more than mostSegments is a drawing.
	mostSegments = 2_000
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

// addPath adds the rules, shades and curves that a path draws, and reports whether it is one box.
func (s *scene) addPath(p path) (isBox bool) {
	ink := p.fill.rgb
	if !p.filled {
		ink = s.colorOf("FPDFPageObj_GetStrokeColor", p.object).rgb
	}
	if isThin(p.box) {
		if isDot := max(p.box.Width(), p.box.Height()) <= 2*min(p.box.Width(), p.box.Height()); !isDot {
			s.add(p.object, layout.Shape{Kind: layout.Rule, Box: p.box, Color: ink})
		}
		return false
	}
	segments := s.count("FPDFPath_CountSegments", p.object)
	isGlyph := segments > sidesOfBox && max(p.box.Width(), p.box.Height()) < largestGlyph
	if isGlyph || segments > mostSegments || s.segments > mostPageSegments {
		s.add(p.object, layout.Shape{Kind: layout.Curve, Box: p.box})
		return false
	}
	s.segments += segments
	if p.filled && p.stroked {
		ink = s.colorOf("FPDFPageObj_GetStrokeColor", p.object).rgb
	}
	parts := s.outlines(p, segments)
	for _, part := range parts {
		s.addOutline(p, part, ink)
	}
	return len(parts) == 1 && !parts[0].isCurved()
}

func isThin(box layout.Rect) bool { return min(box.Width(), box.Height()) <= thickestRule }

// isCurved is false for a box with rounded corners.
func (o outline) isCurved() bool {
	const mostBent = 1.0 / 3 // of the straight length
	var straight float32
	for _, side := range o.straight {
		straight += side.Width() + side.Height()
	}
	return o.bent > mostBent*straight
}

func (s *scene) addOutline(p path, part outline, ink layout.Color) {
	switch {
	case isThin(part.box):
		s.add(p.object, layout.Shape{Kind: layout.Rule, Box: part.box, Color: ink})
	case part.isCurved():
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
		at := onPage(s.pointOf(segment), matrices)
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
