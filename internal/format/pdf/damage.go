package pdf

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/binary"
	"hash/adler32"
	"io"
	"slices"
)

// mostInflated bounds the work of looking for damage.
const mostInflated = 256 << 20

// hasDamagedStream reports whether a compressed stream that may hold text is
// corrupt or cut short. PDFium reads such a stream up to the damage, and has no
// way to say so. data must not be encrypted. Nothing that is inflated is kept.
func hasDamagedStream(ctx context.Context, data []byte) bool {
	var source bytes.Reader
	inflater, sum, buffer := flate.NewReader(&source), adler32.New(), make([]byte, 32<<10)
	for left := int64(mostInflated); ctx.Err() == nil; {
		before, rest, found := bytes.Cut(data, []byte("stream"))
		if !found {
			break
		}
		data = rest
		if !bytes.HasSuffix(bytes.TrimSpace(before), []byte(">>")) {
			continue
		}
		var stream []byte
		stream, data, _ = bytes.Cut(rest, []byte("endstream"))
		stream = bytes.TrimLeft(stream, " \r\n")
		const headerSize, checksumSize = 2, 4 // of zlib
		if len(stream) <= headerSize || !mayHoldText(before[bytes.LastIndex(before, []byte(" obj"))+1:]) {
			continue
		}
		source.Reset(stream[headerSize:])
		sum.Reset()
		_ = inflater.(flate.Resetter).Reset(&source, nil) // It never fails.
		size, err := io.CopyBuffer(sum, io.LimitReader(inflater, left), buffer)
		if left -= size; left == 0 {
			break
		}
		// Some programs write no checksum.
		checksum := stream[len(stream)-source.Len():]
		if err != nil || len(checksum) >= checksumSize && binary.BigEndian.Uint32(checksum) != sum.Sum32() {
			return true
		}
	}
	return false
}

// mayHoldText reports whether a stream's dictionary is that of a page's content,
// a form or a set of objects, with Flate as its only filter.
func mayHoldText(dictionary []byte) bool {
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return bytes.Contains(dictionary, []byte(name)) })
	}
	return has("/FlateDecode") && !has("/ASCII", "/LZW", "/RunLength") && (has("/Form", "/ObjStm") || !has("/Type", "/Subtype", "/Length1"))
}
