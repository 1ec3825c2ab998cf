package pdfium

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"
)

// Draw renders the page at index, counted from 0, as a viewer shows it. The picture is
// at most longestSide pixels wide and high.
func (f *File) Draw(index, longestSide int) (image.Image, error) {
	const (
		mostPixelsPerPoint      = 4
		white                   = 0xffffffff
		withAnnotations, asRGBA = 0x01, 0x10
	)
	page := f.loadPage(uint32(index))
	width := float64(math.Float32frombits(f.call("FPDF_GetPageWidthF", page)))
	height := float64(math.Float32frombits(f.call("FPDF_GetPageHeightF", page)))
	if hasArea := width > 0 && height > 0 && width+height < math.MaxFloat32; !hasArea {
		return nil, cmp.Or(f.err, ErrDamaged)
	}
	scale := min(float64(longestSide)/max(width, height), mostPixelsPerPoint)
	columns, rows := uint32(max(math.Round(width*scale), 1)), uint32(max(math.Round(height*scale), 1))

	bitmap := f.call("FPDFBitmap_Create", columns, rows, 0)
	f.call("FPDFBitmap_FillRect", bitmap, 0, 0, columns, rows, white)
	f.call("FPDF_RenderPageBitmap", bitmap, page, 0, 0, columns, rows, 0, withAnnotations|asRGBA)
	pixels := f.view(f.call("FPDFBitmap_GetBuffer", bitmap), 4*columns*rows)
	if f.err != nil || bitmap == 0 {
		return nil, cmp.Or(f.err, ErrDamaged)
	}
	picture := image.NewRGBA(image.Rect(0, 0, int(columns), int(rows)))
	for i := 0; i < len(pixels); i += 4 {
		binary.LittleEndian.PutUint32(picture.Pix[i:], finished(pixels.uint(i)))
	}
	return picture, nil
}

// finished makes a pixel opaque, since PDFium leaves its fourth byte undefined. It also rounds each channel to one
// of 32 levels. Nobody can see that at the edge of a letter, and a page of text is a quarter smaller as a PNG.
func finished(pixel uint32) uint32 {
	const opaque, highBits, keptBits = 0xff000000, 0xf8f8f8, 5
	// The high bits fill the low ones too, so that white stays white.
	return pixel&highBits | pixel>>keptBits&^highBits | opaque
}
