package pdfium

import (
	"image"
	"math"
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// change is a part of a page, drawn with and without some text.
type change struct {
	scene *scene
	// page is the size in pixels of the whole page, and part what was drawn of it.
	page          image.Point
	part          image.Rectangle
	with, without []byte
}

// changeBy draws the area of a doubt twice, both times without some objects that would only cost time and memory.
func (s *scene) changeBy(d *doubt, leftOut []uint32) change {
	const finestScale, mostPixels, longestSide = 2, 1 << 20, 1 << 15 // pixels for a point, and pixels
	width, height := s.pageSize(s.page)
	area := d.area.Intersection(s.bounds)
	scale := min(finestScale, math.Sqrt(mostPixels/float64(area.Area())), longestSide/max(width, height))
	c := change{scene: s}
	if hasArea := scale > 0 && width > 0 && height > 0; !hasArea {
		return c
	}
	c.page = image.Pt(int(width*scale), int(height*scale))
	c.part = c.pixelsOf(area).Intersect(image.Rectangle{Max: c.page})
	if c.part.Empty() || c.part.Dx()*c.part.Dy() > 2*mostPixels {
		return change{scene: s}
	}
	s.setActive(leftOut, false)
	defer s.setActive(leftOut, true)
	s.render(s.page, c.page, c.part, 0, func(pixels view) { c.with = slices.Clone(pixels) })
	s.setActive(d.objects, false)
	s.render(s.page, c.page, c.part, 0, func(pixels view) { c.without = slices.Clone(pixels) })
	s.setActive(d.objects, true)
	return c
}

// setActive says whether PDFium is to draw and read some objects.
func (f *File) setActive(objects []uint32, isActive bool) {
	var flag uint32
	if isActive {
		flag = 1
	}
	for _, object := range objects {
		f.call("FPDFPageObj_SetIsActive", object, flag)
	}
}

// pixelsOf returns where an area lies in the picture of the page, which may be turned.
func (c change) pixelsOf(area layout.Rect) image.Rectangle {
	f := c.scene.File
	pixel := func(x, y float32) image.Point {
		f.callWide("FPDF_PageToDevice", uint64(c.scene.page), 0, 0, uint64(c.page.X), uint64(c.page.Y), 0,
			math.Float64bits(float64(x)), math.Float64bits(float64(y)), uint64(f.scratch), uint64(f.scratch+4))
		return image.Pt(int(int32(f.results().uint(0))), int(int32(f.results().uint(4))))
	}
	return image.Rectangle{Min: pixel(area.Left, area.Top), Max: pixel(area.Right, area.Bottom)}.Canon()
}

// showsIn reports whether the text makes a difference within an area. It says yes if it cannot tell.
func (c change) showsIn(area layout.Rect) bool {
	if c.with == nil || c.without == nil {
		return true
	}
	pixels := c.pixelsOf(area).Intersect(c.part).Sub(c.part.Min)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			at := bytesPerPixel * (y*c.part.Dx() + x)
			if !areAlike(layout.Color(c.with[at:]), layout.Color(c.without[at:])) {
				return true
			}
		}
	}
	return pixels.Empty()
}
