package pdfium

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// spin stands in for PDFium, to save compiling it. In WebAssembly's text format:
//
//	(import "env" "emscripten_notify_memory_growth" (func (param i32)))
//	(global i32 (i32.const 0))
//	(memory 1)
//	(func (export "spin") (loop (br 0)))
const spin = "\x00asm\x01\x00\x00\x00" +
	"\x01\x08\x02\x60\x01\x7f\x00\x60\x00\x00" +
	"\x02\x27\x01\x03env\x1f" + checkpoint + "\x00\x00" +
	"\x03\x02\x01\x01" +
	"\x05\x03\x01\x00\x01" +
	"\x06\x06\x01\x7f\x00\x41\x00\x0b" +
	"\x07\x08\x01\x04spin\x00\x01" +
	"\x0a\x09\x01\x07\x00\x03\x40\x0c\x00\x0b\x0b"

func compileSpin(t *testing.T, cacheDir string) *Engine {
	t.Helper()
	engine, err := compileCached(t.Context(), []byte(spin), cacheDir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close() })
	return engine
}

func TestAnEndlessLoopStopsAtTheDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	s, err := compileSpin(t, "").newSandbox(ctx)
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	if s.call("spin"); !errors.Is(s.err, context.DeadlineExceeded) {
		t.Errorf("got %v", s.err)
	}
}

func TestADamagedCacheIsReplaced(t *testing.T) {
	dir := t.TempDir()
	compileSpin(t, dir)
	entries, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	if len(entries) != 1 {
		t.Fatalf("the cache holds %q", entries)
	}
	other := filepath.Join(dir, "other")
	if err := errors.Join(os.WriteFile(entries[0], []byte("junk"), 0o600), os.WriteFile(other, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	compileSpin(t, dir)
	if entry, err := os.ReadFile(entries[0]); err != nil || string(entry) == "junk" {
		t.Errorf("the entry is %q, %v", entry, err)
	}
	if _, err := os.Stat(other); err != nil {
		t.Error(err)
	}
}

// go-pdfium has no supported way to its module's bytes, and the linker does not object
// when the variable that go:linkname names is gone.
func TestPDFiumIsLinkedIn(t *testing.T) {
	if !strings.HasPrefix(string(pdfiumWasm), "\x00asm") {
		t.Fatal("go-pdfium has moved internal/pdfium_wasm.Module: point the go:linkname in engine.go at its new place")
	}
}

// An operand that was misread as an instruction could hide a loop. It would also
// put the decoder out of step with the blocks, which must pair with their ends.
func TestEveryFunctionOfPDFiumDecodesInStep(t *testing.T) {
	module := decoder{data: pdfiumWasm, at: 8}
	for module.bytes(1)[0] != sectionCode {
		module.bytes(module.number())
	}
	module.number()
	for i := range module.number() {
		body := decoder{data: module.bytes(module.number())}
		body.skipNumbers(2 * body.number())
		for depth := 1; depth > 0; {
			switch body.instruction() {
			case opBlock, opLoop, opIf, opTry:
				depth++
			case opEnd:
				depth--
			}
		}
		if !body.done() {
			t.Fatalf("function %d ends early", i)
		}
	}
}
