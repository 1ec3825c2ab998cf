package pdfium

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tetratelabs/wazero"
)

var errSharedCache = errors.New("others can write to the cache folder")

// compileCached compiles a module, or takes its native code from the cache in dir.
//
// Before wazero looks in its cache, it decodes, validates and hashes the whole module, which
// is most of a new process's time. So the native code is filed under the key of the module's
// stub, which is tiny. When it is not there, wazero compiles the stub itself, which traps at once.
func compileCached(ctx context.Context, source module, dir string) (*Engine, error) {
	if cache, err := openCache(dir); err == nil {
		engine, err := compile(ctx, source, source.stub(), cache)
		if err != nil {
			engine, err = compileIntoCache(ctx, source, dir)
		}
		if err == nil || ctx.Err() != nil {
			return engine, err
		}
	}
	return compile(ctx, source, source.runnable(), wazero.NewCompilationCache())
}

// compileIntoCache compiles a module, and replaces whatever dir holds for its stub.
func compileIntoCache(ctx context.Context, source module, dir string) (*Engine, error) {
	work, err := os.MkdirTemp(dir, "compiling-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	// Each is compiled into a cache of its own, whose one entry is then known to be its.
	compileIn := func(name string, code []byte) (engine *Engine, entry string, err error) {
		cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(work, name))
		if err != nil {
			return nil, "", err
		}
		engine, err = compile(ctx, source, code, cache)
		if entries, _ := fs.Glob(os.DirFS(filepath.Join(work, name)), "*/*"); len(entries) == 1 {
			entry = entries[0]
		}
		return engine, entry, err
	}
	engine, native, err := compileIn("whole", source.runnable())
	if err != nil {
		return nil, err
	}
	if _, key, _ := compileIn("stub", source.stub()); native != "" && key != "" {
		// If this fails, the next process compiles again.
		_ = os.Rename(filepath.Join(work, "whole", native), filepath.Join(dir, key))
	}
	return engine, nil
}

// openCache opens the cache in dir. wazero runs what it finds there as native
// code, outside any sandbox, so nobody else may be able to change it.
func openCache(dir string) (wazero.CompilationCache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	// Whoever can write to a folder above could put another in this one's place.
	for child := dir; filepath.Dir(child) != child; child = filepath.Dir(child) {
		if info, err := os.Lstat(filepath.Dir(child)); err != nil || !guardsChildren(info) {
			return nil, errSharedCache
		}
	}
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if filepath.Dir(path) == dir && !isWazeros(entry) && entry.IsDir() {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if errors.Is(err, fs.ErrNotExist) {
			return nil // another process has just renamed its temporary file
		}
		if err != nil || !isPrivate(info) {
			return errSharedCache
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return wazero.NewCompilationCacheWithDir(dir)
}

func isWazeros(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), "wazero-") }
