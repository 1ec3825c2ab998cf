package pdfium

import (
	"image"
	"math"
	"slices"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// patch is a part of a page, drawn to find out what shows there. It has no pixels if it could not be drawn.
type patch struct {
	file *File
	page uint32
	// size is that of the whole page in pixels, and part what was drawn of it.
	size   image.Point
	part   image.Rectangle
	pixels []byte
}

// These are in pixels for a point. The fine scale shows each stroke of small type, and the coarse one the color of a ground.
const fineScale, coarseScale = 2, 0.5

// drawPatch draws an area at finestScale, or at a lower one if the area is large.
func (f *File) drawPatch(page uint32, area layout.Rect, finestScale float64, options drawOptions) patch {
	const mostPixels, longestSide = 1 << 20, 1 << 15 // pixels
	width, height := f.pageSize(page)
	area = area.Intersection(f.pageBounds(page))
	scale := min(finestScale, math.Sqrt(mostPixels/float64(area.Area())), longestSide/max(width, height))
	p := patch{file: f, page: page}
	if hasArea := scale > 0 && width > 0 && height > 0; !hasArea {
		return p
	}
	p.size = image.Pt(int(width*scale), int(height*scale))
	p.part = p.pixelsOf(area).Intersect(image.Rectangle{Max: p.size})
	if !p.part.Empty() && p.part.Dx()*p.part.Dy() <= 2*mostPixels {
		f.render(page, p.size, p.part, options, func(pixels view) { p.pixels = slices.Clone(pixels) })
	}
	return p
}

// pixelsOf returns where an area lies in the picture of the page, which may be turned.
func (p patch) pixelsOf(area layout.Rect) image.Rectangle {
	f := p.file
	pixel := func(x, y float32) image.Point {
		f.callWide("FPDF_PageToDevice", uint64(p.page), 0, 0, uint64(p.size.X), uint64(p.size.Y), 0,
			math.Float64bits(float64(x)), math.Float64bits(float64(y)), uint64(f.scratch), uint64(f.scratch+4))
		return image.Pt(int(int32(f.results().uint(0))), int(int32(f.results().uint(4))))
	}
	return image.Rectangle{Min: pixel(area.Left, area.Top), Max: pixel(area.Right, area.Bottom)}.Canon()
}

// differs reports whether a pixel in an area is unlike the color that other gives for its offset. It says yes if it cannot tell.
func (p patch) differs(area layout.Rect, other func(at int) layout.Color) bool {
	if p.pixels == nil {
		return true
	}
	pixels := p.pixelsOf(area).Intersect(p.part).Sub(p.part.Min)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			at := bytesPerPixel * (y*p.part.Dx() + x)
			if !areAlike(p.colorAt(at), other(at)) {
				return true
			}
		}
	}
	return pixels.Empty()
}

func (p patch) colorAt(at int) layout.Color { return layout.Color(p.pixels[at:]) }

// isBlank reports whether all of an area has one color.
func (p patch) isBlank(area layout.Rect) bool {
	first := -1
	return !p.differs(area, func(at int) layout.Color {
		if first < 0 {
			first = at
		}
		return p.colorAt(first)
	})
}

// change is a part of a page, drawn with and without some text.
type change struct{ with, without patch }

// changeBy draws the area of a doubt twice, both times without some objects that would only cost time and memory.
func (s *scene) changeBy(d *doubt, leftOut []uint32, paper layout.Color) (c change) {
	s.setActive(leftOut, false)
	defer s.setActive(leftOut, true)
	c.with = s.drawPatch(s.page, d.area, fineScale, drawOptions{paper: paper})
	c.without = s.drawWithout(d.objects, d.area, paper)
	return c
}

func (s *scene) drawWithout(objects []uint32, area layout.Rect, paper layout.Color) patch {
	s.setActive(objects, false)
	defer s.setActive(objects, true)
	return s.drawPatch(s.page, area, fineScale, drawOptions{paper: paper})
}

// showsIn reports whether the text makes a difference within an area. It says yes if it cannot tell.
func (c change) showsIn(area layout.Rect) bool {
	return c.without.pixels == nil || c.with.differs(area, c.without.colorAt)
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
