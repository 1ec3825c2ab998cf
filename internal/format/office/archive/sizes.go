package archive

import (
	"bytes"
	"encoding/binary"
	"iter"

	"github.com/klauspost/compress/zip"
)

// An entry of the directory starts with its signature, and has its fields at these places (APPNOTE 4.3.12).
const (
	entrySignature = "PK\x01\x02"
	methodAt       = 10
	sizeAt         = 24
	nameLengthAt   = 28
	nameAt         = 46
)

// Sizes yields the name and unpacked size of each part, and takes no memory. It errs upwards: it also
// yields the parts of a zip file that is stored inside, and 4 GiB for one whose size is kept in a Zip64 field.
func Sizes(data []byte) iter.Seq2[[]byte, int64] {
	return func(yield func(name []byte, size int64) bool) {
		order := binary.LittleEndian
		for rest := data; ; rest = rest[len(entrySignature):] {
			at := bytes.Index(rest, []byte(entrySignature))
			if at < 0 || at+nameAt > len(rest) {
				return
			}
			rest = rest[at:]
			name := rest[nameAt:min(nameAt+int(order.Uint16(rest[nameLengthAt:])), len(rest))]
			method := order.Uint16(rest[methodAt:])
			if (method == zip.Store || method == zip.Deflate) && !yield(name, int64(order.Uint32(rest[sizeAt:]))) {
				return
			}
		}
	}
}
