package pdfium

import (
	"encoding/binary"
	"slices"
)

// PDFium describes a page one property of one character at a time, and a call
// from Go costs a goroutine, for wazero to watch the deadline. So the loop runs
// inside the sandbox, in a second module that is assembled here. In C:
//
//	void gather(FPDF_TEXTPAGE page, int index, int end, char *record) {
//		do {
//			// one call for each of getters, filling in the record
//			record += recordSize;
//		} while (++index < end);
//	}
const gatherName = "gather"

// batchSize is how many characters one call describes.
const batchSize = 1024

// The offsets of a record's fields.
const (
	atUnicode    = 0
	atGenerated  = 4
	atHyphen     = 8
	atUnmapped   = 12
	atObject     = 16
	atFont       = 20
	atRenderMode = 24
	atFontSize   = 28 // float
	atOriginX    = 32 // double
	atOriginY    = 40 // double
	atBox        = 48 // floats: left, top, right, bottom
	atMatrix     = 64 // floats: a to f
	atColor      = 88 // red, green, blue, alpha
	recordSize   = 104
)

// getter is a PDFium function that fills in some of a record.
type getter struct {
	name string
	// ofObject says that it takes the record's text object, not a page and index.
	ofObject bool
	// fields holds the one field for its result or, when byPointer, the fields
	// whose addresses it takes.
	byPointer bool
	fields    []int
}

func getters() []getter {
	return []getter{
		{name: "FPDFText_GetUnicode", fields: []int{atUnicode}},
		{name: "FPDFText_IsGenerated", fields: []int{atGenerated}},
		{name: "FPDFText_IsHyphen", fields: []int{atHyphen}},
		{name: "FPDFText_HasUnicodeMapError", fields: []int{atUnmapped}},
		{name: "FPDFText_GetTextObject", fields: []int{atObject}},
		{name: "FPDFText_GetCharOrigin", byPointer: true, fields: []int{atOriginX, atOriginY}},
		{name: "FPDFText_GetLooseCharBox", byPointer: true, fields: []int{atBox}},
		{name: "FPDFText_GetMatrix", byPointer: true, fields: []int{atMatrix}},
		{name: "FPDFText_GetFillColor", byPointer: true, fields: []int{atColor, atColor + 4, atColor + 8, atColor + 12}},
		{name: "FPDFTextObj_GetFont", ofObject: true, fields: []int{atFont}},
		{name: "FPDFTextObj_GetTextRenderMode", ofObject: true, fields: []int{atRenderMode}},
		{name: "FPDFTextObj_GetFontSize", ofObject: true, byPointer: true, fields: []int{atFontSize}},
	}
}

// Codes of the WebAssembly binary format, from chapter 5 of its specification.
const (
	sectionType, sectionImport, sectionFunction, sectionExport, sectionCode = 1, 2, 3, 7, 10

	kindFunction, kindMemory     = 0, 2
	typeFunc, typeI32, typeEmpty = 0x60, 0x7f, 0x40

	opLoop, opEnd, opBranchIf, opCall, opDrop = 0x03, 0x0b, 0x0d, 0x10, 0x1a
	opGet, opSet, opTee, opLoad, opStore      = 0x20, 0x21, 0x22, 0x28, 0x36
	opConst, opLess, opAdd                    = 0x41, 0x48, 0x6a
	alignWord                                 = 2
)

// gatherWasm assembles the module. Function i has type i, and gather comes last.
func gatherWasm() []byte {
	const page, index, end, record = 0, 1, 2, 3 // the parameters
	address := func(field int) []byte {
		// A signed LEB128 number, padded to two bytes.
		return []byte{opGet, record, opConst, byte(field) | 0x80, byte(field >> 7), opAdd}
	}
	var types, imports [][]byte
	code := []byte{0 /* locals */, opLoop, typeEmpty}
	for i, g := range getters() {
		params, args := 2, []byte{opGet, page, opGet, index}
		if g.ofObject {
			params, args = 1, []byte{opGet, record, opLoad, alignWord, atObject}
		}
		if g.byPointer {
			params += len(g.fields)
			for _, field := range g.fields {
				args = append(args, address(field)...)
			}
			code = slices.Concat(code, args, []byte{opCall, byte(i), opDrop})
		} else {
			code = slices.Concat(code, address(g.fields[0]), args, []byte{opCall, byte(i), opStore, alignWord, 0})
		}
		types = append(types, signature(params, 1))
		imports = append(imports, imported(g.name, kindFunction, byte(i)))
	}
	code = slices.Concat(code, address(recordSize), []byte{
		opSet, record,
		opGet, index, opConst, 1, opAdd, opTee, index, opGet, end, opLess, opBranchIf, 0,
		opEnd, opEnd,
	})
	self := byte(len(types))
	return slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		section(sectionType, append(types, signature(4, 0))...),
		section(sectionImport, append(imports, imported("memory", kindMemory, 0, 0 /* of any size */))...),
		section(sectionFunction, []byte{self}),
		section(sectionExport, append(sized([]byte(gatherName)), kindFunction, self)),
		section(sectionCode, sized(code)),
	)
}

func signature(params, results int) []byte {
	i32 := []byte{typeI32}
	return slices.Concat([]byte{typeFunc}, sized(slices.Repeat(i32, params)), sized(slices.Repeat(i32, results)))
}

func imported(name string, description ...byte) []byte {
	return slices.Concat(sized([]byte("pdfium")), sized([]byte(name)), description)
}

func section(id byte, entries ...[]byte) []byte {
	return append([]byte{id}, sized(append([]byte{byte(len(entries))}, slices.Concat(entries...)...))...)
}

func sized(content []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
}
