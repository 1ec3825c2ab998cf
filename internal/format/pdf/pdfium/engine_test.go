package pdfium

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// spin stands in for PDFium, to save compiling it. In WebAssembly's text format:
//
//	(import "env" "emscripten_notify_memory_growth" (func (param i32)))
//	(global i32 (i32.const 0))
//	(memory 1)
//	(func (export "FPDF_LoadPage") (loop (br 0)))
//	(func (export "_initialize") (export "FPDF_InitLibrary") (export "emscripten_stack_get_current"))
//	(func (export "malloc") (export "_emscripten_stack_restore") (param i32))
const spin = "\x00asm\x01\x00\x00\x00" +
	"\x01\x08\x02\x60\x01\x7f\x00\x60\x00\x00" +
	"\x02\x27\x01\x03env\x1f" + checkpoint + "\x00\x00" +
	"\x03\x04\x03\x01\x01\x00" +
	"\x05\x03\x01\x00\x01" +
	"\x06\x06\x01\x7f\x00\x41\x00\x0b" +
	"\x07\x76\x06\x0dFPDF_LoadPage\x00\x01\x0b_initialize\x00\x02\x10FPDF_InitLibrary\x00\x02" +
	"\x1cemscripten_stack_get_current\x00\x02\x06malloc\x00\x03\x19_emscripten_stack_restore\x00\x03" +
	"\x0a\x0f\x03\x07\x00\x03\x40\x0c\x00\x0b\x0b\x02\x00\x0b\x02\x00\x0b"

func compileSpin(t *testing.T, cacheDir string) *Engine {
	t.Helper()
	engine, err := compileCached(t.Context(), module(spin), cacheDir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close() })
	return engine
}

func TestAnEndlessLoopStopsAtTheDeadline(t *testing.T) {
	s, err := compileSpin(t, "").newSandbox(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	s.start(ctx)
	if s.call("FPDF_LoadPage"); !errors.Is(s.err, context.DeadlineExceeded) {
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
// And a sandbox is wiped whole only if PDFium has no state but its memory and stack pointer.
func TestEveryFunctionOfPDFiumDecodesInStepAndKeepsItsStateInMemory(t *testing.T) {
	const firstTableChange, lastTableChange, dataDrop = 12, 17, 9
	for id, section := range sections(pdfiumWasm) {
		if id == sectionGlobal && section.number() != 1 {
			t.Error("PDFium has a global besides its stack pointer")
		}
		if id != sectionCode {
			continue
		}
		for i := range section.number() {
			body := instructionsOf(section.bytes(section.number()))
			for depth := 1; depth > 0; {
				operand := body.data[min(body.at+1, len(body.data)-1)]
				switch op := body.instruction(); {
				case op == opBlock, op == opLoop, op == opIf, op == opTry:
					depth++
				case op == opEnd:
					depth--
				case op == opTableSet, op == opBulk && (operand == dataDrop || operand >= firstTableChange && operand <= lastTableChange):
					t.Fatalf("function %d changes a table or a segment", i)
				}
			}
			if !body.done() {
				t.Fatalf("function %d ends early", i)
			}
		}
	}
}

func TestTheUsedExportsAreThoseThatAreCalled(t *testing.T) {
	names, _ := filepath.Glob("*.go")
	calls := regexp.MustCompile(`(?:call|callWide|count|text|wholeText|markText|colorOf)\("(\w+)"`)
	called := map[string]bool{}
	for _, name := range names {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range calls.FindAllSubmatch(source, -1) {
			called[string(match[1])] = true
		}
	}
	if got, want := slices.Sorted(slices.Values(strings.Fields(usedExports))), slices.Sorted(maps.Keys(called)); !slices.Equal(got, want) {
		t.Errorf("usedExports should be:\n%s", strings.Join(want, " "))
	}
}

func TestNothingOfADocumentIsLeftForTheNext(t *testing.T) {
	engine := compileSpin(t, "")
	first, err := engine.take(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	first.pdfium.Memory().Grow(3)
	for i := range first.memory.used() {
		first.memory.used()[i] = 'x'
	}
	if err := engine.release(first); err != nil {
		t.Fatal(err)
	}
	second, err := engine.take(t.Context())
	if err != nil || second != first || bytes.ContainsRune(second.memory.used(), 'x') {
		t.Fatalf("the sandbox was not wiped and kept: %v", err)
	}
	second.err = ErrDamaged
	if err := engine.release(second); err != nil || len(engine.idle) > 0 {
		t.Errorf("a sandbox that failed is kept: %v", err)
	}
}

// This fails if wazero comes to check a cache entry against the module, or renames the field that [entry.cacheIn] sets.
func TestTheStubRunsTheCachedCode(t *testing.T) {
	dir := t.TempDir()
	load := func() error {
		cache, err := openCache(dir, new(entry))
		if err != nil {
			t.Fatal(err)
		}
		engine, err := compile(t.Context(), module(spin), module(spin).stub(), cache)
		if err != nil {
			return err
		}
		return engine.Close()
	}
	if load() == nil {
		t.Error("the stub runs by itself")
	}
	compileSpin(t, dir)
	if err := load(); err != nil {
		t.Error(err)
	}
}
