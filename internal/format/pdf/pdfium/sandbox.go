package pdfium

import (
	"context"
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// The ways in which a file can be at fault.
var (
	ErrDamaged   = errors.New("the PDF is damaged")
	ErrEncrypted = errors.New("the PDF is encrypted")
	ErrTooLarge  = errors.New("the PDF needs too much memory")
)

const scratchSize = 64 << 10

// sandbox is one instance of PDFium. Its first failure sticks: later calls do
// nothing and return 0, which is how PDFium itself says "none", so a caller
// checks err once, after a whole piece of work.
type sandbox struct {
	ctx       context.Context
	memory    memory
	pdfium    api.Module
	functions map[string]api.Function
	stack     [10]uint64
	// scratch is the address of a buffer for PDFium's results.
	scratch   uint32
	metDamage bool
	err       error
}

// running is the context of the calls into a sandbox, by which an import knows who calls it.
type running struct {
	context.Context
	sandbox *sandbox
}

// Value spares wazero a search of the caller's values, on each call, for options that we do not use.
func (running) Value(any) any { return nil }

// start readies the sandbox for work that ends with ctx.
func (s *sandbox) start(ctx context.Context) { s.ctx, s.metDamage = running{ctx, s}, false }

func (e *Engine) newSandbox(ctx context.Context) (*sandbox, error) {
	mapping, err := mapMemory(MemoryLimit)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrTooLarge, err)
	}
	preferHugePages(mapping)
	s := &sandbox{memory: memory{mapping: mapping}, functions: map[string]api.Function{}}
	s.start(ctx)
	// wazero's default grants nothing: no files, no environment, a fake clock, and
	// output that is discarded. With no name, instances cannot find each other.
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions()
	s.pdfium, err = e.runtime.InstantiateModule(experimental.WithMemoryAllocator(ctx, &s.memory), e.pdfium, config)
	if err != nil {
		return nil, errors.Join(err, unmapMemory(mapping))
	}
	e.source.loadData(s.memory.used())
	s.call("_initialize")
	s.call("FPDF_InitLibrary")
	s.scratch = s.call("malloc", scratchSize)
	if s.err != nil {
		return nil, errors.Join(s.err, s.close())
	}
	return s, nil
}

// close needs no help from PDFium: all that it holds is in the mapping.
func (s *sandbox) close() error {
	return errors.Join(s.pdfium.Close(context.Background()), unmapMemory(s.memory.mapping))
}

// call runs a function whose arguments and result are 32 bits wide.
func (s *sandbox) call(name string, args ...uint32) uint32 {
	for i, arg := range args {
		s.stack[i] = uint64(arg)
	}
	return s.run(name)
}

// callWide is [sandbox.call] for a function that takes some arguments of 64 bits.
func (s *sandbox) callWide(name string, args ...uint64) uint32 {
	copy(s.stack[:], args)
	return s.run(name)
}

func (s *sandbox) run(name string) uint32 {
	if s.err != nil {
		return 0
	}
	function := s.functions[name]
	if function == nil {
		function = s.pdfium.ExportedFunction(name)
		s.functions[name] = function
	}
	err := function.CallWithStack(s.ctx, s.stack[:])
	switch {
	case s.memory.exhausted:
		s.err = ErrTooLarge
	case err == nil:
		return uint32(s.stack[0])
	case s.ctx.Err() != nil:
		s.err = s.ctx.Err()
	default:
		s.err = fmt.Errorf("%w: %s: %w", ErrDamaged, name, err)
	}
	return 0
}

// count calls a function that returns a number of things, or -1.
func (s *sandbox) count(name string, args ...uint32) uint32 {
	return uint32(max(int32(s.call(name, args...)), 0))
}
