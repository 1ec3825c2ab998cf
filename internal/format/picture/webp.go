package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"golang.org/x/image/webp"
)

func readWebP(data []byte) (header, error) {
	h := header{format: "WebP", still: data, decode: decodeWebP, bytesPerPixel: 2, lossy: true}
	const frameHeader = 16
	for rest := data[12:]; len(rest) >= 8; {
		length := int(min(int64(binary.LittleEndian.Uint32(rest[4:])), int64(len(rest)-8)))
		kind, body := string(rest[:4]), rest[8:8+length]
		rest = rest[min(8+length+length%2, len(rest)):]
		if kind == "ANMF" && !h.animated && length > frameHeader+4 {
			h.animated, h.still = true, stillWebP(body[6:12], body[frameHeader:])
			kind = string(body[frameHeader : frameHeader+4])
		}
		switch kind {
		case "VP8L", "ALPH": // Both are decoded to four bytes a pixel, which a palette's transform copies.
			h.bytesPerPixel, h.lossy = 9, kind == "ALPH"
		case "EXIF":
			h.orientation = exifOrientation(body)
		}
	}
	err := h.measure(webp.DecodeConfig)
	return h, err
}

// stillWebP makes a file of one frame of an animation, which the decoder would not read otherwise.
func stillWebP(size, chunks []byte) []byte {
	const hasAlpha = 1 << 4
	flags := []byte{0, 0, 0, 0}
	if bytes.HasPrefix(chunks, []byte("ALPH")) {
		flags[0] = hasAlpha
	}
	file := slices.Concat([]byte("RIFF....WEBPVP8X\x0a\x00\x00\x00"), flags, size, chunks)
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	return file
}

// decodeWebP stretches a lossy picture's samples. They have video's range, with white at 235, and the
// decoder returns them as if they had JPEG's, which would turn a white page grey.
func decodeWebP(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	planes, isLossy := decoded.(*image.YCbCr)
	if withAlpha, ok := decoded.(*image.NYCbCrA); ok {
		planes, isLossy = &withAlpha.YCbCr, true
	}
	if isLossy {
		stretch(planes.Y, 16, 235)
		stretch(planes.Cb, 16, 240)
		stretch(planes.Cr, 16, 240)
	}
	return decoded, err
}

func stretch(samples []byte, low, high int) {
	var stretched [256]byte
	for i := range stretched {
		stretched[i] = byte(((min(max(i, low), high)-low)*255 + (high-low)/2) / (high - low))
	}
	for i, sample := range samples {
		samples[i] = stretched[sample]
	}
}
