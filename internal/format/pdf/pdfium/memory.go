package pdfium

import "github.com/tetratelabs/wazero/experimental"

// MemoryLimit is the most memory that one sandbox holds, with the file itself.
const MemoryLimit = 256 << 20

// memory backs a sandbox with one mapping outside Go's heap. Only the pages that
// are touched take up room, growing copies nothing, and unmapping returns them
// all to the system at once.
type memory struct {
	mapping []byte
	// size is how much of it PDFium can reach.
	size int
	// exhausted records a refusal, since PDFium goes on from some failed
	// allocations with a part of the content.
	exhausted bool
}

func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(len(m.mapping)) {
		m.exhausted = true
		return nil
	}
	m.size = int(size)
	return m.used()
}

func (m *memory) used() []byte { return m.mapping[:m.size:m.size] }

// Free leaves the mapping to [sandbox.close], because wazero calls it when PDFium
// exits, and we may still hold slices of the memory then.
func (m *memory) Free() {}
