package pdfium

import (
	"context"
	"iter"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// imported is a function that PDFium takes from its host.
type imported struct {
	module, name string
	typeIndex    int
}

// importsIn yields the entries of an import section, which are all functions, with their indexes.
func importsIn(section decoder) iter.Seq2[int, imported] {
	return func(yield func(int, imported) bool) {
		for i := range section.number() {
			function := imported{module: section.name(), name: section.name()}
			section.bytes(1) // its kind
			function.typeIndex = section.number()
			if !yield(i, function) {
				return
			}
		}
	}
}

func importIndex(section decoder, name string) int {
	for i, function := range importsIn(section) {
		if function.name == name {
			return i
		}
	}
	panic("PDFium does not import " + name)
}

type signature struct{ params, results []api.ValueType }

func signaturesIn(section decoder) (signatures []signature) {
	for range section.number() {
		section.bytes(1) // that it is a function's type
		signatures = append(signatures, signature{section.bytes(section.number()), section.bytes(section.number())})
	}
	return signatures
}

// provideImports gives PDFium what it imports besides WASI. wazero's own list of the imports
// would do, but it describes all 6,000 functions first, which is a tenth of a new process's time.
func (m module) provideImports(ctx context.Context, runtime wazero.Runtime) error {
	const from = "env"
	env, signatures := runtime.NewHostModuleBuilder(from), signaturesIn(m.section(sectionType))
	for _, function := range importsIn(m.section(sectionImport)) {
		if function.module != from {
			continue
		}
		// All the others are the checkpoint, or callbacks that we never register.
		host, signature := api.GoFunc(stopIfDone), signatures[function.typeIndex]
		if function.name == streamEnd {
			host = func(ctx context.Context, args []uint64) { ctx.(running).sandbox.noteStreamEnd(uint32(args[0])) }
		}
		env.NewFunctionBuilder().WithGoFunction(host, signature.params, signature.results).Export(function.name)
	}
	_, err := env.Instantiate(ctx)
	return err
}

// stopIfDone relies on wazero to turn a panic into the error of the call under way.
func stopIfDone(ctx context.Context, results []uint64) {
	if err := ctx.Err(); err != nil {
		panic(err)
	}
	clear(results)
}
