package content

import (
	_ "embed" // for the model
	"encoding/binary"
	"sync"
	"unsafe"
)

// Model is everything that training learns.
type Model struct {
	Lexicon Lexicon
	// Forests are applied in turn, each adding to the scores so far.
	Forests []Forest
}

//go:embed model.bin
var embedded string

var shipped = sync.OnceValue(func() *Model {
	// Nothing writes to a model, so it can stay in the binary's read-only pages.
	return Decode(unsafe.Slice(unsafe.StringData(embedded), len(embedded)))
})

// Encode returns the model as model.bin holds it: the lexicon's tables, then
// each forest after its length in bytes.
func (m *Model) Encode() []byte {
	var data []byte
	for _, table := range m.Lexicon.Voices {
		data = append(data, table[:]...)
	}
	data = append(data, m.Lexicon.Kinds[:]...)
	for _, forest := range m.Forests {
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(forest))), forest...)
	}
	return data
}

// Decode reads what Encode wrote, in place.
func Decode(data []byte) *Model {
	m := new(Model)
	for voice := range m.Lexicon.Voices {
		m.Lexicon.Voices[voice], data = (*Weights)(data), data[Slots:]
	}
	m.Lexicon.Kinds, data = (*KindWeights)(data), data[len(KindWeights{}):]
	for len(data) > 0 {
		end := 4 + binary.LittleEndian.Uint32(data)
		m.Forests, data = append(m.Forests, data[4:end]), data[end:]
	}
	return m
}
