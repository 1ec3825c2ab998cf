package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"

	"github.com/klauspost/compress/zlib"
)

// Numbers of the PNG specification.
const (
	pngGrey, pngRGB, pngPaletted = 0, 2, 3
	filterNone, filterUp         = 0, 2
)

// encodePNG returns an opaque picture as a PNG, unless that would pass MaxBytes or ctx ends. It is several times as fast
// as image/png, which tries five filters on each row and writes three channels for grey, and its files are no larger for text.
func encodePNG(ctx context.Context, src *image.RGBA) (_ []byte, fits bool) {
	const (
		level, bitDepth = 4, 8
		framingBytes    = 57 // the signature, and three chunks without their pixels
	)
	colour, channels := byte(pngRGB), 3
	if isGrey(src) {
		colour, channels = pngGrey, 1
	}
	var packed bytes.Buffer
	deflater, _ := zlib.NewWriterLevel(&packed, level) // The level is valid, and a buffer takes every write.
	size := src.Rect.Size()
	filtered, zeros := make([]byte, 1+channels*size.X), make([]byte, 4*size.X)
	above := zeros
	for y := range size.Y {
		if packed.Len() > MaxBytes || ctx.Err() != nil {
			return nil, false
		}
		row := rowOf(src, y)
		filtered[0] = filterUp
		if isFlat(row) {
			filtered[0], above = filterNone, zeros
		}
		subtract(filtered[1:], row, above, channels)
		_, _ = deflater.Write(filtered)
		above = row
	}
	_ = deflater.Close()

	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	file := append(make([]byte, 0, packed.Len()+framingBytes), pngSignature...)
	file = appendChunk(file, "IHDR", append(header, bitDepth, colour, 0, 0, 0))
	file = appendChunk(appendChunk(file, "IDAT", packed.Bytes()), "IEND", nil)
	return file, len(file) <= MaxBytes
}

func rowOf(m *image.RGBA, y int) []byte { return m.Pix[y*m.Stride:][:4*m.Rect.Dx()] }

func isGrey(m *image.RGBA) bool {
	for y := range m.Rect.Dy() {
		for pixel := rowOf(m, y); len(pixel) >= 4; pixel = pixel[4:] {
			if pixel[0] != pixel[1] || pixel[1] != pixel[2] {
				return false
			}
		}
	}
	return true
}

// isFlat reports whether most pixels of a row equal the next, as in text or a chart, which deflates
// best as it is. A photograph or a gradient deflates best as its difference from the row above.
func isFlat(row []byte) bool {
	const step = 4 * 7 // Every seventh pixel is sample enough.
	balance := 0
	for at := 0; at+8 <= len(row); at += step {
		if [4]byte(row[at:]) == [4]byte(row[at+4:]) {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
}

// subtract fills dst with the first one or three channels of each pixel of row, less those of above.
func subtract(dst, row, above []byte, channels int) {
	if channels == 1 {
		for x := range dst {
			dst[x] = row[4*x] - above[4*x]
		}
		return
	}
	for ; len(dst) >= 3 && len(row) >= 4 && len(above) >= 4; dst, row, above = dst[3:], row[4:], above[4:] {
		dst[0], dst[1], dst[2] = row[0]-above[0], row[1]-above[1], row[2]-above[2]
	}
}

func appendChunk(file []byte, kind string, body []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(body)))
	start := len(file)
	file = append(append(file, kind...), body...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
