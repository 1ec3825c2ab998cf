package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
)

var red, white = color.RGBA{255, 0, 0, 255}, color.RGBA{255, 255, 255, 255}

// flag is white, with its top left quarter red.
func flag(width, height int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(m, m.Rect, image.NewUniform(white), image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(0, 0, width/2, height/2), image.NewUniform(red), image.Point{}, draw.Src)
	return m
}

func asPNG(m image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, m)
	return out.Bytes()
}

func asJPEG(m image.Image) []byte {
	var out bytes.Buffer
	_ = jpeg.Encode(&out, m, nil)
	return out.Bytes()
}

func asGIF(frames ...image.Image) []byte {
	animation := &gif.GIF{Delay: make([]int, len(frames))}
	for _, frame := range frames {
		m := image.NewPaletted(frame.Bounds(), color.Palette{red, white})
		draw.Draw(m, m.Rect, frame, image.Point{}, draw.Src)
		animation.Image = append(animation.Image, m)
	}
	var out bytes.Buffer
	_ = gif.EncodeAll(&out, animation)
	return out.Bytes()
}

func riffChunk(kind string, body ...[]byte) []byte {
	content := slices.Concat(body...)
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(content))), content, make([]byte, len(content)%2))
}

func asWebP(chunks ...[]byte) []byte {
	return riffChunk("RIFF", []byte("WEBP"), slices.Concat(chunks...))
}

// redVP8L is a lossless WebP chunk whose five codes have one symbol each, so that its pixels take no bits.
func redVP8L(width, height int) []byte {
	data, used := make([]byte, 16), 0
	put := func(value, bits int) {
		for i := range bits {
			data[used/8] |= byte(value>>i&1) << (used % 8)
			used++
		}
	}
	put(0x2F, 8)
	put(width-1, 14)
	put(height-1, 14)
	put(0, 4+3)
	for _, symbol := range []int{0, 255, 0, 255, 0} {
		put(0b101, 3)
		put(symbol, 8)
	}
	return riffChunk("VP8L", data)
}

func convert(t *testing.T, data []byte) (*document.Document, image.Image) {
	t.Helper()
	doc, err := Convert(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	m, format, err := image.Decode(bytes.NewReader(doc.Image.Data))
	if err != nil || doc.Image.MIMEType != "image/"+format || format != "png" && format != "jpeg" {
		t.Fatalf("the result is labelled %s, and decodes as %q: %v", doc.Image.MIMEType, format, err)
	}
	if size := m.Bounds().Size(); max(size.X, size.Y) > MaxSide || len(doc.Image.Data) > MaxBytes {
		t.Fatalf("the result has %v pixels and %d bytes", size, len(doc.Image.Data))
	}
	return doc, m
}

func isRed(c color.Color) bool {
	r, g, _, _ := c.RGBA()
	return r > 0xE000 && g < 0x2000
}

func TestEachFormatIsEncodedAgain(t *testing.T) {
	const trailer = "bytes of the site's choosing"
	size := []byte{39, 0, 0, 19, 0, 0}
	frame := riffChunk("ANMF", make([]byte, 6), size, make([]byte, 4), redVP8L(40, 20))
	const firstFrame = ". It is animated, and this is its first frame."
	for want, data := range map[string][]byte{
		"PNG image, 40x20 pixels.":                     asPNG(flag(40, 20)),
		"PNG image, 4000x40 pixels, shown at 2000x20.": asPNG(flag(4000, 40)),
		"JPEG image, 40x20 pixels.":                    asJPEG(flag(40, 20)),
		"GIF image, 40x20 pixels.":                     asGIF(flag(40, 20)),
		"GIF image, 40x20 pixels" + firstFrame:         asGIF(flag(40, 20), flag(1, 1)),
		"WebP image, 40x20 pixels.":                    asWebP(redVP8L(40, 20)),
		"WebP image, 40x20 pixels" + firstFrame:        asWebP(riffChunk("VP8X", []byte{2, 0, 0, 0}, size), frame, frame),
	} {
		doc, m := convert(t, append(data, trailer...))
		if doc.Markdown != want || !isRed(m.At(2, 2)) || bytes.Contains(doc.Image.Data, []byte(trailer)) || !Is(data[:16]) {
			t.Errorf("want %q and a red corner, got %q and %v", want, doc.Markdown, m.At(2, 2))
		}
	}
}

func TestPhotoIsTurnedUpright(t *testing.T) {
	plain := asJPEG(flag(64, 32))
	// Where the stored top left corner is meant to be seen, by Exif's definition of each value.
	for value, corner := range map[byte]image.Point{1: {0, 0}, 2: {63, 0}, 3: {63, 31}, 4: {0, 31}, 5: {0, 0}, 6: {31, 0}, 7: {31,
		63}, 8: {0, 63}} {
		exif := "\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(value) +
			"\x00\x00"
		doc, m := convert(t, slices.Concat(plain[:2], []byte(exif), plain[2:]))
		if !isRed(m.At(corner.X, corner.Y)) || strings.Contains(doc.Markdown, "32x64") != (value >= 5) {
			t.Errorf("orientation %d: %q, with %v at %v", value, doc.Markdown, m.At(corner.X, corner.Y), corner)
		}
	}
}

func TestInkOnNothingStaysVisible(t *testing.T) {
	for _, ink := range []color.Gray{{0}, {255}} {
		m := image.NewNRGBA(image.Rect(0, 0, 8, 8))
		m.Set(4, 4, ink)
		_, got := convert(t, asPNG(m))
		behind := color.GrayModel.Convert(got.At(0, 0)).(color.Gray)
		if max(behind.Y, ink.Y)-min(behind.Y, ink.Y) < 200 {
			t.Errorf("ink of %v stands on %v", ink, behind)
		}
	}
}

func TestShrinkingTakesTheMean(t *testing.T) {
	src := &image.Gray{Pix: []byte{0, 90, 180, 0, 90, 180, 90, 90, 90}, Stride: 3, Rect: image.Rect(5, 5, 8, 8)}
	m, _ := shrink(t.Context(), src, image.Pt(2, 2), 0)
	if got := []byte{m.Pix[0], m.Pix[4], m.Pix[8], m.Pix[12]}; !bytes.Equal(got, []byte{30, 150, 70, 110}) {
		t.Errorf("got %v", got)
	}
}

func TestNoiseIsMadeToFitWithinItsCost(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: slow")
	}
	noise := image.NewGray(image.Rect(0, 0, 2200, 1500))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	data := asPNG(noise)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	convert(t, data)
	runtime.ReadMemStats(&after)
	if used := int64(after.TotalAlloc - before.TotalAlloc); used > 2*Cost(data) {
		t.Errorf("allocated %d bytes in all, against a cost of %d", used, Cost(data))
	}
}

func TestRefusals(t *testing.T) {
	pngOfSize := func(width, height uint32) []byte {
		data := asPNG(flag(2, 2))
		binary.BigEndian.PutUint32(data[16:], width)
		binary.BigEndian.PutUint32(data[20:], height)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return data
	}
	photo := asJPEG(flag(8, 8))
	frame := []byte("\xff\xc0\x00\x11\x08\x00\x08\x00\x08")
	scan := photo[bytes.Index(photo, []byte("\xff\xda")) : len(photo)-2]
	wideGIF := asGIF(flag(2, 2))
	copy(wideGIF[6:], "\xff\xff\xff\xff")
	for name, c := range map[string]struct {
		data []byte
		want fault.Reason
	}{
		"huge PNG":               {pngOfSize(20000, 20000), fault.TooComplex},
		"PNG of one long row":    {pngOfSize(1<<20, 1), fault.TooComplex},
		"huge GIF":               {wideGIF, fault.TooComplex},
		"huge WebP":              {asWebP(redVP8L(16000, 16000)), fault.TooComplex},
		"large progressive JPEG": {bytes.Replace(photo, frame, []byte("\xff\xc2\x00\x11\x08\x1f\x00\x1f\x00"), 1), fault.TooComplex},
		"JPEG of many scans":     {bytes.Replace(photo, scan, bytes.Repeat(scan, 500), 1), fault.TooComplex},
		"cut PNG":                {asPNG(flag(40, 40))[:60], fault.Unreadable},
		"no picture":             {[]byte("RIFF....WAVEfmt "), fault.MIMENotAllowed},
	} {
		if _, err := Convert(t.Context(), c.data); !fault.Is(err, c.want) || c.want == fault.TooComplex && Cost(c.data) != 0 {
			t.Errorf("%s: got %v at a cost of %d, want %s", name, err, Cost(c.data), c.want)
		}
	}
}

func TestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Convert(ctx, asPNG(flag(8, 8))); !errors.Is(err, context.Canceled) {
		t.Errorf("Convert: %v", err)
	}
	if _, _, err := Encode(ctx, flag(8, 8)); !errors.Is(err, context.Canceled) {
		t.Errorf("Encode: %v", err)
	}
}

func FuzzConvert(f *testing.F) {
	for _, seed := range [][]byte{asPNG(flag(8, 8)), asJPEG(flag(8, 8)), asGIF(flag(8, 8), flag(2, 2)), asWebP(redVP8L(8, 8))} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if Cost(data) > encoderBytes+1<<20 {
			return // Large pictures only slow the search.
		}
		if doc, err := Convert(t.Context(), data); err == nil && len(doc.Image.Data) > MaxBytes || err != nil &&
			fault.From(err).Reason == fault.Internal {
			t.Fatal(err)
		}
	})
}

func TestWhiteInALossyWebPStaysWhite(t *testing.T) {
	frame, _ := hex.DecodeString("3001009d012a0800080001402625a400037000fefcf40000") // a white square
	_, m := convert(t, asWebP(riffChunk("VP8 ", frame)))
	if got := color.GrayModel.Convert(m.At(4, 4)).(color.Gray); got.Y < 250 {
		t.Errorf("got %v", got)
	}
}
