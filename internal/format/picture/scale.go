package picture

import (
	"context"
	"image"
	"image/color"
	"image/draw"
)

// fit returns src upright, opaque, and scaled down to size, which is given as src is stored. The result may be src itself.
func fit(ctx context.Context, src image.Image, size image.Point, turn orientation) (*image.RGBA, error) {
	bounds := image.Rectangle{Max: size}
	opaque, canTell := src.(interface{ Opaque() bool })
	if needsWork := src.Bounds() != bounds || !turn.isUpright() || !canTell || !opaque.Opaque(); needsWork {
		return shrink(ctx, src, size, turn)
	}
	dst, isRGBA := src.(*image.RGBA)
	if !isRGBA {
		dst = image.NewRGBA(bounds)
		draw.Draw(dst, bounds, src, image.Point{}, draw.Src)
	}
	return dst, nil
}

// shrink is [fit] for any picture. Each pixel is the mean of the area that it covers, so that thin lines and
// small print survive. It holds one row at a time: the kernels of x/image/draw
// hold 32 bytes for each pixel of a half-scaled copy.
func shrink(ctx context.Context, src image.Image, size image.Point, turn orientation) (*image.RGBA, error) {
	bounds := src.Bounds()
	dst := image.NewRGBA(image.Rectangle{Max: turn.size(size)})
	row := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	behind := backdrop(src)
	narrow, sums := make([]rgb, size.X), make([]rgb, size.X)
	area := uint64(bounds.Dx()) * uint64(bounds.Dy())
	// A source row is size.Y units high and a row of dst bounds.Dy(), so that all shares are whole.
	y, room := 0, bounds.Dy()
	for from := bounds.Min.Y; from < bounds.Max.Y; from++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		draw.Draw(row, row.Rect, src, image.Pt(bounds.Min.X, from), draw.Src)
		shrinkRow(narrow, row.Pix, behind)
		share := min(size.Y, room)
		for x := range sums {
			sums[x] = sums[x].plus(narrow[x], share)
		}
		room -= share
		if room > 0 {
			continue
		}
		rest := size.Y - share
		for x, sum := range sums {
			at := turn.place(image.Pt(x, y), size)
			dst.SetRGBA(at.X, at.Y, sum.mean(area))
			sums[x] = rgb{}.plus(narrow[x], rest)
		}
		y, room = y+1, bounds.Dy()-rest
	}
	return dst, nil
}

// shrinkRow does across a row what shrink does down the picture.
func shrinkRow(dst []rgb, pixels []byte, behind color.Gray) {
	width := len(pixels) / 4
	sum, x, room := rgb{}, 0, width
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		through := uint64(255-pixels[3]) * uint64(behind.Y) / 255
		pixel := rgb{uint64(pixels[0]) + through, uint64(pixels[1]) + through, uint64(pixels[2]) + through}
		share := min(len(dst), room)
		sum = sum.plus(pixel, share)
		room -= share
		if room == 0 {
			rest := len(dst) - share
			dst[x] = sum
			sum, x, room = rgb{}.plus(pixel, rest), x+1, width-rest
		}
	}
}

// rgb is a weighted sum of colours.
type rgb struct{ r, g, b uint64 }

func (c rgb) plus(other rgb, weight int) rgb {
	w := uint64(weight)
	return rgb{c.r + other.r*w, c.g + other.g*w, c.b + other.b*w}
}

func (c rgb) mean(weight uint64) color.RGBA {
	return color.RGBA{uint8(c.r / weight), uint8(c.g / weight), uint8(c.b / weight), 255}
}

// backdrop returns what shows through a transparent picture: white, unless nearly
// all of its ink is pale, as in a logo or a diagram that was drawn for a dark page.
func backdrop(src image.Image) color.Gray {
	const samplesPerSide, palePerDark = 200, 20
	const full, halfClear, paleFrom = 0xFFFF, 0x8000, 0xD000 // of a channel
	bounds := src.Bounds()
	pale, dark := 0, 0
	for y := bounds.Min.Y; y < bounds.Max.Y; y += bounds.Dy()/samplesPerSide + 1 {
		for x := bounds.Min.X; x < bounds.Max.X; x += bounds.Dx()/samplesPerSide + 1 {
			switch r, g, b, alpha := src.At(x, y).RGBA(); {
			case alpha < halfClear:
			case min(r, g, b)*full/alpha >= paleFrom:
				pale++
			default:
				dark++
			}
		}
	}
	if pale > palePerDark*dark {
		return color.Gray{Y: 0x30}
	}
	return color.Gray{Y: 0xFF}
}
