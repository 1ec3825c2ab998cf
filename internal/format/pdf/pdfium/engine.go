// Package pdfium reads the glyphs, bookmarks and metadata of a PDF with PDFium,
// compiled to WebAssembly. Each file gets a sandbox to itself, which has no
// files, network, environment or real clock, and is wiped or destroyed afterwards.
package pdfium

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	_ "unsafe" // for go:linkname

	_ "github.com/klippa-app/go-pdfium/webassembly" // links in the binary below
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// pdfiumWasm is go-pdfium's build of PDFium, which that module does not export.
// We take nothing else from it: its Go API is megabytes of code, allocates for each
// character, and runs every sandbox under one context.
//
//go:linkname pdfiumWasm github.com/klippa-app/go-pdfium/internal/pdfium_wasm.Module
var pdfiumWasm []byte

// Engine is PDFium compiled for this machine. It is safe for concurrent use.
type Engine struct {
	source  module
	runtime wazero.Runtime
	cache   wazero.CompilationCache
	pdfium  wazero.CompiledModule
	pool
}

// Compile takes seconds, unless cacheDir holds the work of an earlier run. A
// cacheDir that is empty, unusable or open to others is done without.
func Compile(ctx context.Context, cacheDir string) (*Engine, error) {
	return compileCached(ctx, pdfiumWasm, cacheDir)
}

// compile compiles code, which is made from source, and starts one sandbox to show that it runs.
func compile(ctx context.Context, source module, code []byte, cache wazero.CompilationCache) (*Engine, error) {
	const mostWorkers = 4
	config := wazero.NewRuntimeConfig().
		// PDFium's setjmp and longjmp are built on exceptions.
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithDebugInfoEnabled(false).
		WithCompilationCache(cache)
	e := &Engine{source: source, runtime: wazero.NewRuntimeWithConfig(ctx, config), cache: cache}
	err := e.load(experimental.WithCompilationWorkers(ctx, min(runtime.GOMAXPROCS(0), mostWorkers)), code)
	if err == nil {
		err = e.fillPool(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("compiling PDFium: %w", err), e.Close())
	}
	return e, nil
}

func (e *Engine) load(ctx context.Context, code []byte) (err error) {
	e.pdfium, err = e.runtime.CompileModule(ctx, code)
	if err != nil {
		return err
	}
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, e.runtime); err != nil {
		return err
	}
	return e.source.provideImports(ctx, e.runtime)
}

// Close frees the compiled code. Every [File] must be closed first, because
// this unmaps the memory that they run in.
func (e *Engine) Close() error {
	return errors.Join(e.emptyPool(), e.runtime.Close(context.Background()), e.cache.Close(context.Background()))
}
