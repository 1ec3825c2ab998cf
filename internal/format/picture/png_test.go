package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"
)

// striped has flat rows, smooth rows and noisy rows, so that each filter follows each.
func striped(width, height int, isGrey bool) *image.RGBA {
	random := rand.New(rand.NewPCG(1, 2))
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		kind := random.IntN(3)
		for x := range width {
			value := [3]int{y, x + y, random.Int()}[kind]
			c := color.RGBA{uint8(value), uint8(value * 3), uint8(value >> 2), 255}
			if isGrey {
				c.G, c.B = c.R, c.R
			}
			m.SetRGBA(x, y, c)
		}
	}
	return m
}

func TestAPNGKeepsEveryPixel(t *testing.T) {
	for _, src := range []*image.RGBA{striped(61, 47, false), striped(61, 47, true), striped(1, 1, false), striped(1, 9, true)} {
		data, fits := encodePNG(t.Context(), src)
		got, err := png.Decode(bytes.NewReader(data))
		if !fits || err != nil || got.Bounds() != src.Rect {
			t.Fatalf("%v: fits %t, %v", src.Rect, fits, err)
		}
		if _, isOneChannel := got.(*image.Gray); isOneChannel != isGrey(src) {
			t.Errorf("%v is written as %T", src.Rect, got)
		}
		for y := range src.Rect.Dy() {
			for x := range src.Rect.Dx() {
				if color.RGBAModel.Convert(got.At(x, y)) != src.At(x, y) {
					t.Fatalf("pixel %d, %d is %v, not %v", x, y, got.At(x, y), src.At(x, y))
				}
			}
		}
	}
}

func BenchmarkConvert(b *testing.B) {
	data := asPNG(striped(1000, 1000, true))
	for b.Loop() {
		if _, err := Convert(b.Context(), data); err != nil {
			b.Fatal(err)
		}
	}
}
