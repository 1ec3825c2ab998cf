package pdfium

import (
	"encoding/binary"
	"fmt"
	"iter"
)

// This file reads and writes WebAssembly's binary format, chapter 5 of its specification.
// It reads only the embedded module, and wazero validates what it writes.

const (
	sectionCustom, sectionType, sectionImport                   = 0, 1, 2
	sectionMemory, sectionGlobal, sectionExport, sectionElement = 5, 6, 7, 9
	sectionCode, sectionData, sectionDataCount                  = 10, 11, 12

	typeI32, typeEmpty, mutable = 0x7f, 0x40, 1

	opUnreachable                                    = 0x00
	opBlock, opLoop, opIf, opThrow, opEnd            = 0x02, 0x03, 0x04, 0x08, 0x0b
	opBranch, opBranchIf, opBranchTable              = 0x0c, 0x0d, 0x0e
	opCall, opCallIndirect, opSelectTyped, opTry     = 0x10, 0x11, 0x1c, 0x1f
	opLocalGet, opGlobalGet, opGlobalSet, opTableSet = 0x20, 0x23, 0x24, 0x26
	opFirstLoad, opLastStore, opMemorySize           = 0x28, 0x3e, 0x3f
	opI32Const, opI64Const, opF32Const, opF64Const   = 0x41, 0x42, 0x43, 0x44
	opIsZero, opAdd, opExtend16                      = 0x45, 0x6a, 0xc1
	opRefNull, opRefFunc, opBulk, opVector           = 0xd0, 0xd2, 0xfc, 0xfd
)

// headerSize is that of a module's magic number and version.
const headerSize = 8

// sections yields the id and content of each of a module's sections.
func sections(module []byte) iter.Seq2[byte, decoder] {
	return func(yield func(byte, decoder) bool) {
		for in := (decoder{data: module, at: headerSize}); !in.done(); {
			id := in.bytes(1)[0]
			if !yield(id, decoder{data: in.bytes(in.number())}) {
				return
			}
		}
	}
}

// appendSized appends what write does, after its size.
func appendSized(out []byte, write func([]byte) []byte) []byte {
	// The size is filled in afterwards, so it is padded to its longest form.
	start := len(out) + 5
	out = write(append(out, 0, 0, 0, 0, 0))
	putSize(out, start)
	return out
}

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

// putSize writes the size of out[start:] into the five bytes before it.
func putSize(out []byte, start int) {
	size := len(out) - start
	for i := range 5 {
		out[start-5+i] = byte(size>>(7*i)) | 0x80
	}
	out[start-1] &^= 0x80
}

// decoder reads WebAssembly's binary format.
type decoder struct {
	data []byte
	at   int
}

// instructionsOf returns a decoder at the first instruction of a function's body.
func instructionsOf(body []byte) decoder {
	d := decoder{data: body}
	d.skipNumbers(2 * d.number()) // the locals
	return d
}

func (d *decoder) done() bool { return d.at == len(d.data) }

func (d *decoder) bytes(n int) []byte {
	d.at += n
	return d.data[d.at-n : d.at]
}

func (d *decoder) number() int {
	n, size := binary.Uvarint(d.data[d.at:])
	d.at += size
	return int(n)
}

func (d *decoder) name() string { return string(d.bytes(d.number())) }

func (d *decoder) skipNumbers(n int) {
	for ; n > 0; d.at++ {
		if d.data[d.at] < 0x80 {
			n--
		}
	}
}

// instruction moves past one instruction, and returns its code.
func (d *decoder) instruction() byte {
	op := d.data[d.at]
	d.at++
	switch {
	case op >= opLocalGet && op <= opTableSet, op >= opMemorySize && op <= opI64Const:
		d.skipNumbers(1)
	case op >= opIsZero && op < opRefNull: // arithmetic
	case op >= opFirstLoad && op <= opLastStore:
		d.skipNumbers(2)
	default:
		d.skipOperands(op)
	}
	return op
}

func (d *decoder) skipOperands(op byte) {
	switch op {
	case opUnreachable, 0x01, 0x05, 0x0a, opEnd, 0x0f, 0x1a, 0x1b, 0xd1:
		// unreachable, nop, else, throw_ref, end, return, drop, select, ref.is_null
	case opBlock, opLoop, opIf, opThrow, opBranch, opBranchIf, opCall, opRefNull, opRefFunc:
		d.skipNumbers(1)
	case opCallIndirect:
		d.skipNumbers(2)
	case opBranchTable:
		d.skipNumbers(d.number() + 1)
	case opSelectTyped:
		d.skipNumbers(d.number())
	case opF32Const:
		d.at += 4
	case opF64Const:
		d.at += 8
	case opTry:
		d.skipNumbers(1)
		for range d.number() {
			d.skipNumbers(2 - d.number()/2) // a label, after a tag unless it catches all
		}
	case opBulk:
		switch d.number() {
		case 8, 10, 12, 14: // init and copy
			d.skipNumbers(2)
		case 9, 11, 13, 15, 16, 17: // drop, fill, grow and size
			d.skipNumbers(1)
		}
	case opVector:
		switch code := d.number(); {
		case code <= 11, code == 92, code == 93: // load and store
			d.skipNumbers(2)
		case code <= 13: // const and shuffle
			d.at += 16
		case code >= 21 && code <= 34: // one lane
			d.at++
		case code >= 84 && code <= 91: // load and store one lane
			d.skipNumbers(3)
		}
	default:
		panic(fmt.Sprintf("PDFium uses the unknown instruction %#x", op))
	}
}
