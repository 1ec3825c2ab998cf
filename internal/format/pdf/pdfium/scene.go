package pdfium

import (
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// scene is what a page draws besides text.
type scene struct {
	*File
	page      uint32
	bounds    layout.Rect
	structure *structure
	shapes    []layout.Shape
	// segments counts those of paths that were read.
	segments uint32
	// images and paint are what white text could show against.
	images, paint []layout.Rect
	// inked remembers, by text object, what leavesInk found.
	inked map[uint32]bool
	// surfaces and textOrder are in the order of drawing.
	surfaces  []surface
	textOrder []uint32
	// graphics are all objects but text and forms, and imageObjects those of them that are images.
	graphics, imageObjects []uint32
	texts                  map[uint32]placedText
	clipBoxes              map[uint32]layout.Rect
}

// scanShare is how much of its page an image covers if it is a scan.
const scanShare = 0.8

// survey reads a page's objects. It must come before the page's text is loaded.
func (f *File) survey(page uint32) *scene {
	s := &scene{File: f, page: page, bounds: f.pageBounds(page)}
	s.inked, s.texts, s.clipBoxes = map[uint32]bool{}, map[uint32]placedText{}, map[uint32]layout.Rect{}
	s.structure = f.readStructure(page)
	for i := range f.count("FPDFPage_CountObjects", page) {
		s.note(f.call("FPDFPage_GetObject", page, i), nesting{clip: everywhere()})
	}
	return s
}

func (s *scene) touchesImage(box layout.Rect) bool {
	return slices.ContainsFunc(s.images, box.Overlaps)
}

// hasImage reports whether an image covers a share of the page.
func (s *scene) hasImage(share float32) bool {
	return slices.ContainsFunc(s.images, func(image layout.Rect) bool { return image.Area() >= share*s.bounds.Area() })
}

// nesting is what an object takes from the forms that it lies in.
type nesting struct {
	// forms holds their matrices, outermost first.
	forms   []matrix
	clip    layout.Rect
	layers  layerPath
	isFaint bool
}

func (s *scene) note(object uint32, within nesting) {
	const deepestForm = 64 // PDFium reads no deeper
	switch kind := s.call("FPDFPageObj_GetType", object); {
	case kind == typeText:
		s.noteText(object, within)
	case kind == typeForm && len(within.forms) < deepestForm:
		s.noteForm(object, within)
	default:
		s.noteGraphic(object, kind, within.forms)
	}
}

func (s *scene) noteForm(form uint32, within nesting) {
	within.clip, within.layers = s.clipOf(form, within), s.layersOf(form, within.layers)
	within.isFaint = within.isFaint || s.colorOf("FPDFPageObj_GetFillColor", form).isClear
	s.call("FPDFPageObj_GetMatrix", form, s.scratch)
	within.forms = append(within.forms, s.results().matrix())
	for i := range s.count("FPDFFormObj_CountObjects", form) {
		s.note(s.call("FPDFFormObj_GetObject", form, i), within)
	}
}

func (s *scene) noteGraphic(object, kind uint32, forms []matrix) {
	area := onPage(s.boundsOf(object), forms)
	s.graphics = append(s.graphics, object)
	switch kind {
	case typeImage:
		s.images, s.imageObjects = withArea(s.images, area), append(s.imageObjects, object)
		s.addSurface(surface{box: area, isImage: true})
		if isThin(area) { // as dvips draws its rules
			s.add(object, layout.Shape{Kind: layout.Rule, Box: area})
		} else {
			s.add(object, layout.Shape{Kind: layout.Image, Box: area})
		}
	case typePath:
		s.notePath(path{object: object, forms: forms, box: area})
	default:
		s.paint = withArea(s.paint, area)
		s.addSurface(surface{box: area})
	}
}

func (s *scene) notePath(p path) {
	const thickLine = 4 // points
	at := s.scratch
	s.call("FPDFPath_GetDrawMode", p.object, at, at+4)
	p.filled, p.stroked = s.results().uint(0) != 0, s.results().uint(4) != 0
	if p.filled {
		p.fill = s.colorOf("FPDFPageObj_GetFillColor", p.object)
	}
	isThick := p.stroked && s.call("FPDFPageObj_GetStrokeWidth", p.object, at) != 0 && s.results().float(0) >= thickLine
	if isThick || p.filled { // even in white, which PDFium also reports for a gradient
		s.paint = withArea(s.paint, p.box)
	}
	p.filled = p.filled && !p.fill.isClear
	if (p.filled || p.stroked) && len(s.shapes) < mostShapes {
		isBox := s.addPath(p)
		if p.filled || isThick {
			isPlain := isBox && p.filled && s.call("FPDFPageObj_HasTransparency", p.object) == 0
			s.addSurface(surface{box: p.box, color: p.fill.rgb, isPlain: isPlain})
		}
	}
}

// withArea adds an area to a list of bounded length, so that judging a glyph takes bounded time.
func withArea(areas []layout.Rect, area layout.Rect) []layout.Rect {
	const mostAreas = 500
	if len(areas) < mostAreas {
		return append(areas, area)
	}
	areas[0] = areas[0].Union(area)
	return areas
}
