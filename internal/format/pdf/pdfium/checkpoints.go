package pdfium

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// Compiled WebAssembly cannot be interrupted, by a deadline or by Go's collector,
// until it calls out. wazero's remedy, WithCloseOnContextDone, calls out on every
// turn of every loop and starts a goroutine for every call, which more than doubles
// the cost of a page. So we add a counter to PDFium's loops, and call out on one
// turn in 65,536. The counter is a global, which nothing in memory can overwrite.
//
// This file reads only the embedded module, and wazero validates what it writes.
// The codes are from chapter 5 of the WebAssembly specification.

// checkpoint is the import that the loops call. PDFium has it already, so no
// function's index changes.
const checkpoint = "emscripten_notify_memory_growth"

const (
	sectionImport, sectionGlobal, sectionCode = 2, 6, 10

	typeI32, typeEmpty, mutable = 0x7f, 0x40, 1

	opBlock, opLoop, opIf, opThrow, opEnd            = 0x02, 0x03, 0x04, 0x08, 0x0b
	opBranch, opBranchIf, opBranchTable              = 0x0c, 0x0d, 0x0e
	opCall, opCallIndirect, opSelectTyped, opTry     = 0x10, 0x11, 0x1c, 0x1f
	opLocalGet, opGlobalGet, opGlobalSet, opTableSet = 0x20, 0x23, 0x24, 0x26
	opFirstLoad, opLastStore, opMemorySize           = 0x28, 0x3e, 0x3f
	opI32Const, opI64Const, opF32Const, opF64Const   = 0x41, 0x42, 0x43, 0x44
	opIsZero, opAdd, opExtend16                      = 0x45, 0x6a, 0xc1
	opRefNull, opRefFunc, opBulk, opVector           = 0xd0, 0xd2, 0xfc, 0xfd
)

// withCheckpoints returns module with a counted call at the head of each loop.
func withCheckpoints(module []byte) []byte {
	in := decoder{data: module}
	out := append(make([]byte, 0, len(module)*9/8), in.bytes(8)...) // magic and version
	var callee, counter []byte
	for !in.done() {
		id := in.bytes(1)[0]
		section := decoder{data: in.bytes(in.number())}
		// The size is filled in afterwards, so it is padded to its longest form.
		out = append(out, id, 0, 0, 0, 0, 0)
		start := len(out)
		switch id {
		case sectionImport:
			callee = appendNumber(nil, importIndex(section, checkpoint))
			out = append(out, section.data...)
		case sectionGlobal:
			count := section.number()
			counter = appendNumber(nil, count)
			out = append(appendNumber(out, count+1), section.data[section.at:]...)
			out = append(out, typeI32, mutable, opI32Const, 0, opEnd)
		case sectionCode:
			// if (int16)++counter == 0 { checkpoint(0) }
			out = appendCode(out, section, slices.Concat(
				[]byte{opGlobalGet}, counter, []byte{opI32Const, 1, opAdd, opGlobalSet}, counter,
				[]byte{opGlobalGet}, counter, []byte{opExtend16, opIsZero, opIf, typeEmpty, opI32Const, 0, opCall}, callee, []byte{opEnd}))
		default:
			out = append(out, section.data...)
		}
		putSize(out, start)
	}
	return out
}

// importIndex finds a function among imports that are all functions.
func importIndex(imports decoder, name string) int {
	for i := range imports.number() {
		imports.bytes(imports.number()) // its module
		if string(imports.bytes(imports.number())) == name {
			return i
		}
		imports.skipNumbers(2) // its kind and type
	}
	panic("PDFium does not import " + name)
}

func appendCode(out []byte, section decoder, atLoop []byte) []byte {
	count := section.number()
	out = appendNumber(out, count)
	for range count {
		body := decoder{data: section.bytes(section.number())}
		out = append(out, 0, 0, 0, 0, 0)
		start, copied := len(out), 0
		body.skipNumbers(2 * body.number()) // the locals
		for !body.done() {
			if body.instruction() == opLoop {
				out = append(append(out, body.data[copied:body.at]...), atLoop...)
				copied = body.at
			}
		}
		out = append(out, body.data[copied:]...)
		putSize(out, start)
	}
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
	case 0x00, 0x01, 0x05, 0x0a, opEnd, 0x0f, 0x1a, 0x1b, 0xd1:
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
