package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
)

// header is what is known of a picture before it is decoded. The decoders report
// only its size, so the rest is read from the file's chunks.
type header struct {
	format      string
	size        image.Point
	orientation orientation
	// bytesPerPixel is all that the decoder allocates, garbage included.
	bytesPerPixel   float64
	scans           int
	lossy, animated bool
	// still is the file to decode: the whole, or its first frame.
	still  []byte
	decode func(io.Reader) (image.Image, error)
}

// pixels counts the padding too: decoders work in blocks of up to 32 pixels a side.
func (h header) pixels() int64 { return int64(h.size.X|31+1) * int64(h.size.Y|31+1) }

func (h header) decodedBytes() int64 { return int64(float64(h.pixels()) * h.bytesPerPixel) }

func (h *header) measure(decodeConfig func(io.Reader) (image.Config, error)) error {
	config, err := decodeConfig(bytes.NewReader(h.still))
	h.size = image.Pt(config.Width, config.Height)
	return err
}

const pngSignature = "\x89PNG\r\n\x1a\n"

// headerReader returns the reader for the format that head starts, or nil.
func headerReader(head []byte) func([]byte) (header, error) {
	switch start := string(head[:min(len(head), 12)]); {
	case bytes.HasPrefix(head, []byte(pngSignature)):
		return readPNG
	case bytes.HasPrefix(head, []byte("\xff\xd8\xff")):
		return readJPEG
	case len(start) < 12:
		return nil
	case start[:6] == "GIF87a", start[:6] == "GIF89a":
		return readGIF
	case start[:4] == "RIFF" && start[8:] == "WEBP":
		return readWebP
	}
	return nil
}

func readPNG(data []byte) (header, error) {
	h := header{format: "PNG", still: data, decode: png.Decode}
	if err := h.measure(png.DecodeConfig); err != nil {
		return h, err
	}
	const framing = 12
	var depth, colour, interlace byte
	transparent := false
	for rest := data[len(pngSignature):]; len(rest) >= framing; {
		length := int(min(int64(binary.BigEndian.Uint32(rest)), int64(len(rest)-framing)))
		switch body := rest[8 : 8+length]; string(rest[4:8]) {
		case "IHDR":
			if length == 13 && depth == 0 {
				depth, colour, interlace = body[8], body[9], body[12]
			}
		case "tRNS":
			transparent = true
		case "eXIf":
			h.orientation = exifOrientation(body)
		case "acTL":
			h.animated = true
		}
		rest = rest[framing+length:]
	}
	h.bytesPerPixel = 4
	if colour == pngPaletted || colour == pngGrey && !transparent {
		h.bytesPerPixel = 1
	}
	if depth == 16 {
		h.bytesPerPixel *= 2
	}
	if interlace != 0 {
		h.bytesPerPixel *= 2
	}
	return h, nil
}

func readGIF(data []byte) (header, error) {
	// An interlaced frame is copied once. The Netscape extension says how often to loop.
	h := header{format: "GIF", still: data, decode: gif.Decode, bytesPerPixel: 2}
	h.animated = bytes.Contains(data, []byte("\x21\xff\x0bNETSCAPE2.0"))
	err := h.measure(gif.DecodeConfig)
	return h, err
}

// The JPEG markers that matter here (ITU T.81, table B.1).
const (
	jpegBaseline, jpegExtended, jpegProgressive = 0xC0, 0xC1, 0xC2
	jpegFirstRestart, jpegLastRestart           = 0xD0, 0xD7
	jpegEnd, jpegScan                           = 0xD9, 0xDA
	jpegExif, jpegAdobe                         = 0xE1, 0xEE
)

func readJPEG(data []byte) (header, error) {
	h := header{format: "JPEG", still: data, decode: jpeg.Decode, lossy: true}
	if err := h.measure(jpeg.DecodeConfig); err != nil {
		return h, err
	}
	// A picture in RGB or CMYK, and not in the usual YCbCr, is copied once more.
	const copyBytes = 4
	var copied float64
	for rest := data[2:]; ; {
		_, rest, _ = bytes.Cut(rest, []byte{0xFF})
		if len(rest) < 3 || rest[0] == jpegEnd {
			break
		}
		marker := rest[0]
		if marker == 0 || marker == 0xFF || marker >= jpegFirstRestart && marker <= jpegLastRestart {
			continue
		}
		end := min(max(1+int(binary.BigEndian.Uint16(rest[1:])), 3), len(rest))
		switch body := rest[3:end]; marker {
		case jpegBaseline, jpegExtended, jpegProgressive:
			components := body[min(6, len(body)):]
			h.bytesPerPixel = max(h.bytesPerPixel, jpegBytesPerPixel(components, marker == jpegProgressive))
			if len(components) > 3*3 || bytes.HasPrefix(components, []byte("R")) {
				copied = copyBytes
			}
		case jpegAdobe:
			if isRGB := len(body) >= 12 && body[11] == 0; isRGB {
				copied = copyBytes
			}
		case jpegScan:
			h.scans++
		case jpegExif:
			if h.orientation == 0 {
				h.orientation = exifOrientation(body)
			}
		}
		rest = rest[end:]
	}
	h.bytesPerPixel += copied
	return h, nil
}

// jpegBytesPerPixel reads a frame's components, each an id, its sampling across and down, and a table.
func jpegBytesPerPixel(components []byte, progressive bool) float64 {
	samples, across, down := 0, 1, 1
	for ; len(components) >= 3; components = components[3:] {
		h, v := int(components[1]>>4), int(components[1]&15)
		samples, across, down = samples+h*v, max(across, h), max(down, v)
	}
	perPixel := float64(samples) / float64(across*down)
	if progressive { // Each sample's coefficient is held too, in four bytes.
		return 5 * perPixel
	}
	return perPixel
}
