package picture

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"math"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
)

// What every client accepts. In base64, MaxBytes stays under the megabyte that Claude Desktop allows a result.
const (
	MaxSide  = 2000
	MaxBytes = 700_000
)

const (
	// EncodeCost is about the most memory that [Encode] needs, in bytes.
	EncodeCost = MaxSide*MaxSide*encodeBytesPerPixel + encoderBytes
	// encodeBytesPerPixel is for the scaled copy, and a second one if that has too many bytes.
	encodeBytesPerPixel = 8
	encoderBytes        = 8 << 20

	// roughQuality is the JPEG quality below which fewer pixels look better than rougher ones.
	fineQuality, roughQuality = 85, 60
)

// Encode returns src as an image that every client accepts, and its size. It is
// scaled down to MaxSide, and is a PNG if that fits MaxBytes, or else a JPEG.
// It fails with the context's error, or with fault.Unreadable if src is empty.
func Encode(ctx context.Context, src image.Image) (*document.Image, image.Point, error) {
	if src.Bounds().Empty() {
		return nil, image.Point{}, fault.Hintf(fault.Unreadable, "The picture has no pixels; use another source.")
	}
	return encode(ctx, src, 0, false)
}

// encode goes straight to JPEG if lossy says that src has no sharp edges left to keep.
func encode(ctx context.Context, src image.Image, turn orientation, lossy bool) (*document.Image, image.Point, error) {
	size := src.Bounds().Size()
	if longest := max(size.X, size.Y); longest > MaxSide {
		size = scaled(size, MaxSide/float64(longest))
	}
	fitted, err := fit(ctx, src, size, turn)
	if err != nil {
		return nil, image.Point{}, err
	}
	if !lossy {
		data, fits := encodePNG(ctx, fitted)
		if fits {
			return &document.Image{MIMEType: "image/png", Data: data}, fitted.Rect.Max, nil
		}
	}
	for quality := fineQuality; ctx.Err() == nil; quality = roughQuality {
		var out bytes.Buffer
		if err := jpeg.Encode(&out, fitted, &jpeg.Options{Quality: quality}); err != nil {
			return nil, image.Point{}, err
		}
		if out.Len() <= MaxBytes {
			return &document.Image{MIMEType: "image/jpeg", Data: out.Bytes()}, fitted.Rect.Max, nil
		}
		if quality == roughQuality {
			const margin = 0.95
			size = scaled(fitted.Rect.Max, margin*math.Sqrt(MaxBytes/float64(out.Len())))
			fitted, err = shrink(ctx, fitted, size, 0)
			if err != nil {
				return nil, image.Point{}, err
			}
		}
	}
	return nil, image.Point{}, ctx.Err()
}

func scaled(size image.Point, factor float64) image.Point {
	side := func(pixels int) int { return max(1, int(math.Round(float64(pixels)*factor))) }
	return image.Pt(side(size.X), side(size.Y))
}
