package pdfium

import (
	"bytes"
	"slices"
)

// PDFium reads a corrupt compressed stream up to the damage, and has no way to say so.
// So we make zlib's inflateEnd, which it calls when it is done with any stream, show us
// the stream first. That covers encrypted files too, and nothing is inflated twice.

// streamEnd is the import that inflateEnd calls. PDFium has it for a callback that we never register.
const streamEnd = "FPDF_FORMFILLINFO_Release_CB"

// Some values of inflate_mode, in zlib's inflate.h.
const (
	atHeader      = 16180
	betweenBlocks = atHeader + 11
	atChecksum    = atHeader + 26
	corrupt       = atHeader + 29
)

// reportStreamEnds makes inflateEnd start with a call of streamEnd, which is found among imports. The module
// has no names, so inflateEnd is known as the shortest of the few functions that check an inflate_mode.
func reportStreamEnds(bodies [][]byte, imports decoder) {
	// A constant is signed, so this one needs a third byte.
	checksMode := []byte{opI32Const, atHeader&0x7f | 0x80, atHeader>>7 | 0x80, 0}
	shortest := -1
	for i, body := range bodies {
		if bytes.Contains(body, checksMode) && (shortest < 0 || len(body) < len(bodies[shortest])) {
			shortest = i
		}
	}
	if shortest < 0 {
		return
	}
	body := instructionsOf(bodies[shortest])
	call := appendNumber([]byte{opLocalGet, 0, opCall}, importIndex(imports, streamEnd))
	bodies[shortest] = slices.Concat(body.data[:body.at], call, body.data[body.at:])
}

// noteStreamEnd judges the z_stream at address.
func (s *sandbox) noteStreamEnd(address uint32) {
	const (
		atUnread, atRead, atState, streamSize = 4, 8, 28, 32 // avail_in, total_in and state
		atMode, stateSize                     = 4, 8
		zlibHeaderSize                        = 2
	)
	stream := s.view(address, streamSize)
	mode := s.view(stream.uint(atState), stateSize).uint(atMode)
	isUsedUp := stream.uint(atUnread) == 0 && stream.uint(atRead) > zlibHeaderSize
	// Some programs write no checksum, or flush their last block and do not close it.
	isCutShort := isUsedUp && mode < atChecksum && mode != betweenBlocks
	s.metDamage = s.metDamage || mode == corrupt || isCutShort
}

// MetDamage reports whether a compressed stream that has been read so far was corrupt or cut short.
func (f *File) MetDamage() bool { return f.metDamage }
