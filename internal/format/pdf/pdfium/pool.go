package pdfium

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// Starting a sandbox, and the page faults of its new memory, are a third of the cost of
// a short document. So a sandbox that has ended well is wiped and kept. All of PDFium's
// state is in its memory and its stack pointer, and both are put back as they were at the
// start, so nothing passes from one document to the next.
const (
	mostIdle = 2
	// largestIdle bounds what an idle sandbox holds, and what wiping it costs.
	largestIdle = 12 << 20
)

// pool holds the idle sandboxes.
type pool struct {
	// image and stackPointer are those of a sandbox that has just started. They do not change.
	image        []byte
	stackPointer uint32

	mu   sync.Mutex
	idle []*sandbox
}

// fillPool starts the first sandbox, and takes its image.
func (e *Engine) fillPool(ctx context.Context) error {
	s, err := e.newSandbox(ctx)
	if err != nil {
		return err
	}
	e.image, e.stackPointer = slices.Clone(s.memory.used()), s.call("emscripten_stack_get_current")
	e.idle = append(e.idle, s)
	return s.err
}

// take returns a sandbox that no document has left a trace in, and that runs until ctx ends.
func (e *Engine) take(ctx context.Context) (*sandbox, error) {
	e.mu.Lock()
	if len(e.idle) == 0 {
		e.mu.Unlock()
		return e.newSandbox(ctx)
	}
	defer e.mu.Unlock()
	s := e.idle[len(e.idle)-1]
	e.idle = e.idle[:len(e.idle)-1]
	s.start(ctx)
	return s, nil
}

// release wipes a sandbox and keeps it, or else destroys it.
func (p *pool) release(s *sandbox) error {
	s.call("_emscripten_stack_restore", p.stackPointer)
	memory := s.memory.used()
	if s.err != nil || len(memory) > largestIdle {
		return s.close()
	}
	clear(memory[copy(memory, p.image):])
	s.ctx = nil
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == mostIdle {
		return s.close()
	}
	p.idle = append(p.idle, s)
	return nil
}

func (p *pool) emptyPool() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.idle {
		err = errors.Join(err, s.close())
	}
	p.idle = nil
	return err
}
