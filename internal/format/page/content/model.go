package content

import (
	_ "embed" // for the model
	"slices"
	"sync"
	"unsafe"
)

// Model is everything that training learns.
type Model struct {
	Lexicon Lexicon
	// First judges each block by its features. Second judges it again, seeing the first scores too.
	First, Second *Network
	// Without names a rule that is not to run, so that the trainer can tell what it is worth.
	Without string
}

//go:embed model.bin
var embedded string

var shipped = sync.OnceValue(func() *Model {
	// Nothing writes to a model, so it can stay in the binary's read-only pages.
	return Decode(unsafe.Slice(unsafe.StringData(embedded), len(embedded)))
})

// Encode returns the model as model.bin holds it: the lexicon's tables, then the networks.
func (m *Model) Encode() []byte {
	var data []byte
	for _, table := range m.Lexicon.Voices {
		data = append(data, table[:]...)
	}
	data = append(data, m.Lexicon.Kinds[:]...)
	return slices.Concat(data, m.First[:], m.Second[:])
}

// Decode reads what Encode wrote, in place.
func Decode(data []byte) *Model {
	m := new(Model)
	for voice := range m.Lexicon.Voices {
		m.Lexicon.Voices[voice], data = (*Weights)(data), data[Slots:]
	}
	m.Lexicon.Kinds, data = (*KindWeights)(data), data[len(KindWeights{}):]
	m.First, m.Second = (*Network)(data), (*Network)(data[networkBytes:])
	return m
}
