package pdfium

import (
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// module is PDFium in WebAssembly's binary format.
type module []byte

// rewriteVersion is a part of the cache's key. Raise it with any change to what becomes of a function's body.
const rewriteVersion = 2

// memoryPageSize is the unit of WebAssembly's memory.
const memoryPageSize = 64 << 10

// runnable returns the module as we compile it: with checkpoints, with reports of damage, with only the
// functions that we use, and with no more memory than it starts by using. Its data is left to [module.loadData].
func (m module) runnable() []byte { return m.rewritten(true) }

// stub returns [module.runnable] with a trap in place of each function's body, and a hash of
// what is missing. See [compileCached] for its use.
func (m module) stub() []byte { return m.rewritten(false) }

func (m module) rewritten(withCode bool) []byte {
	out := slices.Clone(m[:headerSize])
	var imports decoder
	var importCount, callee, counter int
	var roots []int
	var missing uint64
	for id, section := range sections(m) {
		if id == sectionData || id == sectionDataCount {
			continue
		}
		out = appendSized(append(out, id), func(out []byte) []byte {
			switch id {
			case sectionImport:
				imports, callee = section, importIndex(section, checkpoint)
				importCount = section.number()
			case sectionMemory:
				out = append(out, section.bytes(2)...) // one memory, and whether it has a maximum
				section.number()
				return append(appendNumber(out, m.firstPages()), section.data[section.at:]...)
			case sectionGlobal:
				out, counter = appendWithCounter(out, section)
				return out
			case sectionExport:
				out, roots = appendUsedExports(out, section)
				return out
			case sectionElement:
				roots = append(roots, tableFunctions(section)...)
			case sectionCode:
				bodies := make([][]byte, section.number())
				if !withCode {
					missing = xxhash.Sum64(section.data)
					return appendBodies(out, bodies, nil)
				}
				for i := range bodies {
					bodies[i] = section.bytes(section.number())
				}
				reportStreamEnds(bodies, imports)
				return appendBodies(out, keepReachable(bodies, importCount, roots), countingCode(callee, counter))
			}
			return append(out, section.data...)
		})
	}
	return appendSized(append(out, sectionCustom), func(out []byte) []byte {
		const noName = 0
		return append(binary.LittleEndian.AppendUint64(append(out, noName, rewriteVersion), missing), countingCode(callee, counter)...)
	})
}

// appendBodies appends the code section. A nil body becomes a trap.
func appendBodies(out []byte, bodies [][]byte, atLoop []byte) []byte {
	out = appendNumber(out, len(bodies))
	for _, body := range bodies {
		if body == nil {
			const size, noLocals = 3, 0
			out = append(out, size, noLocals, opUnreachable, opEnd)
		} else {
			out = appendSized(out, func(out []byte) []byte { return appendCounted(out, body, atLoop) })
		}
	}
	return out
}

// section returns one of the module's sections, or one with no entries.
func (m module) section(wanted byte) decoder {
	for id, section := range sections(m) {
		if id == wanted {
			return section
		}
	}
	return decoder{data: []byte{0}}
}

// firstPages is how much memory PDFium's data and stack take. The stack comes last, and
// the first global, the stack pointer, starts at its end.
func (m module) firstPages() int {
	globals := m.section(sectionGlobal)
	globals.skipNumbers(4) // the count, and the first one's type, mutability and i32.const
	return globals.number()/memoryPageSize + 1
}

// loadData writes the module's initial data into its memory.
func (m module) loadData(memory []byte) {
	section := m.section(sectionData)
	for range section.number() {
		kind := section.bytes(2)
		if kind[0] != 0 || kind[1] != opI32Const {
			panic("PDFium has data with no fixed address")
		}
		address := section.number()
		section.bytes(1) // end
		copy(memory[address:], section.bytes(section.number()))
	}
}
