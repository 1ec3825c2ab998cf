// Package picture reads images. A PNG, JPEG, GIF or WebP is decoded, turned
// upright, scaled and encoded again, so that no byte of the site's file reaches
// a client.
package picture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
)

const (
	// A picture is refused unread if it passes one of these. They admit a camera's
	// 100-megapixel JPEG, and a PNG of 50 megapixels.
	maxDecodedBytes = 192 << 20
	maxPixels       = 128 << 20
	maxSourceSide   = 1 << 16
	// maxScans bounds the passes of a progressive JPEG. Encoders make about ten, and
	// each costs a walk over the whole picture, however few bytes it has.
	maxScans = 64
)

// Is reports whether a body that starts with head is a PNG, JPEG, GIF or WebP.
func Is(head []byte) bool { return headerReader(head) != nil }

// Cost returns about how many bytes of memory [Convert] needs for data, which is
// 0 if it will refuse the file unread.
func Cost(data []byte) int64 {
	h, err := admit(data)
	if err != nil {
		return 0
	}
	return h.decodedBytes() + min(h.pixels()*encodeBytesPerPixel+encoderBytes, EncodeCost)
}

// Convert returns a document whose Image is the picture in data, and whose text
// says what it was. It fails with the context's error, fault.TooComplex or fault.Unreadable.
func Convert(ctx context.Context, data []byte) (*document.Document, error) {
	h, err := admit(data)
	if err != nil {
		return nil, err
	}
	decoded, err := h.decode(stoppable{ctx, bytes.NewReader(h.still)})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil || decoded.Bounds().Empty() {
		return nil, damaged(h.format, err)
	}
	encoded, shown, err := encode(ctx, decoded, h.orientation, h.lossy)
	if err != nil {
		return nil, err
	}
	w := document.NewWriter()
	w.Text(h.describe(shown))
	doc, err := w.Document()
	if err != nil {
		return nil, err
	}
	doc.Image = encoded
	return doc, nil
}

// admit reads a file's header, and refuses a picture that would cost too much to decode.
func admit(data []byte) (header, error) {
	read := headerReader(data)
	if read == nil {
		return header{}, fault.New(fault.MIMENotAllowed)
	}
	h, err := read(data)
	switch {
	case err != nil:
		return h, damaged(h.format, err)
	case max(h.size.X, h.size.Y) > maxSourceSide || h.pixels() > maxPixels || h.decodedBytes() > maxDecodedBytes:
		return h, fault.Hintf(fault.TooComplex,
			"The picture has too many pixels (%d × %d) to decode safely; look for a smaller version.", h.size.X, h.size.Y)
	case h.scans > maxScans:
		return h, fault.Hintf(fault.TooComplex, "The JPEG has too many passes to decode safely; look for another version.")
	}
	return h, nil
}

func damaged(format string, cause error) error {
	return fault.Hintf(fault.Unreadable,
		"The %s image is damaged, or of a rare kind that cannot be read; use another source.", format).Because(cause)
}

func (h header) describe(shown image.Point) string {
	size := h.orientation.size(h.size)
	text := fmt.Sprintf("%s image, %dx%d pixels", h.format, size.X, size.Y)
	if shown != size {
		text += fmt.Sprintf(", shown at %dx%d", shown.X, shown.Y)
	}
	if h.animated {
		text += ". It is animated, and this is its first frame"
	}
	return text + "."
}

// stoppable makes a decoder stop with the context.
type stoppable struct {
	ctx context.Context
	io.Reader
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Reader.Read(p)
}
