package pdfium

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// Draw renders the page at index, counted from 0, as a viewer shows it. The picture is
// at most longestSide pixels wide and high.
func (f *File) Draw(index, longestSide int) (image.Image, error) {
	const mostPixelsPerPoint = 4
	page := f.call("FPDF_LoadPage", f.document, uint32(index))
	width, height := f.pageSize(page)
	if hasArea := width > 0 && height > 0 && width+height < math.MaxFloat32; !hasArea {
		return nil, cmp.Or(f.err, ErrDamaged)
	}
	scale := min(float64(longestSide)/max(width, height), mostPixelsPerPoint)
	size := image.Pt(int(max(math.Round(width*scale), 1)), int(max(math.Round(height*scale), 1)))
	var picture *image.RGBA
	f.render(page, size, image.Rectangle{Max: size}, asViewed(), func(pixels view) {
		picture = image.NewRGBA(image.Rectangle{Max: size})
		for i := 0; i < len(pixels); i += bytesPerPixel {
			binary.LittleEndian.PutUint32(picture.Pix[i:], finished(pixels.uint(i)))
		}
	})
	if picture == nil {
		return nil, cmp.Or(f.err, ErrDamaged)
	}
	return picture, nil
}

// pageSize is in points, as the page is turned for display.
func (f *File) pageSize(page uint32) (width, height float64) {
	measure := func(bits uint32) float64 { return float64(math.Float32frombits(bits)) }
	return measure(f.call("FPDF_GetPageWidthF", page)), measure(f.call("FPDF_GetPageHeightF", page))
}

// bytesPerPixel is for red, green, blue and one more.
const bytesPerPixel = 4

type drawOptions struct {
	paper           layout.Color
	withAnnotations bool
}

func asViewed() drawOptions { return drawOptions{paper: white(), withAnnotations: true} }

// render draws a part of a page that is size pixels large. Unless it fails, it calls use, which must not keep the pixels.
func (f *File) render(page uint32, size image.Point, part image.Rectangle, options drawOptions, use func(pixels view)) {
	const opaque, withAnnotations, asRGBA = 0xff, 0x01, 0x10
	flags := uint32(asRGBA)
	if options.withAnnotations {
		flags |= withAnnotations
	}
	paper := binary.LittleEndian.Uint32(append(options.paper[:], opaque))
	columns, rows := uint32(part.Dx()), uint32(part.Dy())
	bitmap := f.call("FPDFBitmap_Create", columns, rows, 0)
	defer f.call("FPDFBitmap_Destroy", bitmap)
	f.call("FPDFBitmap_FillRect", bitmap, 0, 0, columns, rows, paper)
	const upright = 0
	args := []uint32{bitmap, page, uint32(-part.Min.X), uint32(-part.Min.Y), uint32(size.X), uint32(size.Y), upright, flags}
	f.call("FPDF_RenderPageBitmap", args...)
	if options.withAnnotations && f.formHandle() != 0 { // PDFium draws a form's fields apart from the other annotations.
		f.call("FORM_OnAfterLoadPage", page, f.form)
		f.call("FPDF_FFLDraw", append([]uint32{f.form}, args...)...)
		f.call("FORM_OnBeforeClosePage", page, f.form)
	}
	pixels := f.view(f.call("FPDFBitmap_GetBuffer", bitmap), bytesPerPixel*columns*rows)
	if f.err == nil && bitmap != 0 {
		use(pixels)
	}
}

// finished makes a pixel opaque, since PDFium leaves its fourth byte undefined. It also rounds each channel to one
// of 32 levels. Nobody can see that at the edge of a letter, and a page of text is a quarter smaller as a PNG.
func finished(pixel uint32) uint32 {
	const opaque, highBits, keptBits = 0xff000000, 0xf8f8f8, 5
	// The high bits fill the low ones too, so that white stays white.
	return pixel&highBits | pixel>>keptBits&^highBits | opaque
}
