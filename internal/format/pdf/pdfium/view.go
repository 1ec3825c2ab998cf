package pdfium

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/safefetch/safefetch/internal/format/pdf/layout"
)

// view is a part of the sandbox's memory. Nothing in it is to be trusted.
type view []byte

// view returns size bytes at address, which are zeros if there are none such.
func (s *sandbox) view(address, size uint32) view {
	if uint64(address)+uint64(size) > uint64(s.memory.size) {
		s.err = cmp.Or(s.err, ErrDamaged)
		return make(view, size)
	}
	return s.memory.mapping[address : address+size]
}

// results returns the scratch buffer.
func (s *sandbox) results() view { return s.view(s.scratch, scratchSize) }

func (v view) uint(at int) uint32       { return binary.LittleEndian.Uint32(v[at:]) }
func (v view) putUint(at int, n uint32) { binary.LittleEndian.PutUint32(v[at:], n) }
func (v view) float(at int) float32     { return math.Float32frombits(v.uint(at)) }

// rect reads two opposite corners.
func (v view) rect(at int) layout.Rect {
	left, top, right, bottom := v.float(at), v.float(at+4), v.float(at+8), v.float(at+12)
	return layout.Rect{Left: min(left, right), Bottom: min(top, bottom), Right: max(left, right), Top: max(top, bottom)}
}

// quadrilateral reads the four corners of a line of text that an annotation marks.
func (v view) quadrilateral() layout.Rect { return v.rect(0).Union(v.rect(16)) }

func (v view) matrix() (m matrix) {
	for i := range m {
		m[i] = v.float(4 * i)
	}
	return m
}
