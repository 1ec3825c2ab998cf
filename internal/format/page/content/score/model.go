package score

import (
	"bytes"
	_ "embed" // for the model
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// Model is everything that training learns.
type Model struct {
	Lexicon Lexicon
	// First judges each block by its features. Second judges it again, seeing the first scores too.
	First, Second *Network
}

//go:embed model.bin
var embedded string

// Shipped returns the model in model.bin, whose header a test checks.
// Nothing writes to a model, so it stays in the binary's read-only pages.
var Shipped = sync.OnceValue(func() *Model {
	weights := embedded[len(embedded)-modelBytes:]
	return modelOf(unsafe.Slice(unsafe.StringData(weights), modelBytes))
})

const modelBytes = int(Sources)*Slots + len(KindWeights{}) + 2*networkBytes

// header is two lines of text that tie a model to the code that reads it: its sizes, and its features in order.
func header() []byte {
	features := appendFeatureNames(nil, "", reflect.TypeFor[Row]())
	return fmt.Appendf(nil, "SafeFetch content model: %d sources of %d slots, %d kinds of %d slots, %d hidden units\n%s\n",
		Sources, Slots, Kinds, KindSlots, Hidden, strings.Join(features, " "))
}

// Encode returns the model as model.bin holds it: the header, the lexicon's tables, then the networks.
func (m *Model) Encode() []byte {
	data := header()
	for _, table := range m.Lexicon.Sources {
		data = append(data, table[:]...)
	}
	return slices.Concat(data, m.Lexicon.Kinds[:], m.First[:], m.Second[:])
}

// Decode reads what Encode wrote, in place.
func Decode(data []byte) (*Model, error) {
	data, matches := bytes.CutPrefix(data, header())
	if !matches || len(data) != modelBytes {
		return nil, errors.New("the model was trained on other features: run tools/train")
	}
	return modelOf(data), nil
}

func modelOf(data []byte) *Model {
	m := new(Model)
	for source := range m.Lexicon.Sources {
		m.Lexicon.Sources[source], data = (*Weights)(data), data[Slots:]
	}
	m.Lexicon.Kinds, data = (*KindWeights)(data), data[len(KindWeights{}):]
	m.First, m.Second = (*Network)(data), (*Network)(data[networkBytes:])
	return m
}
