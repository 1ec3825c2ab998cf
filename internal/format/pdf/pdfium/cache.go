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
// Before wazero looks in its cache, it decodes, validates and hashes the whole module, which would be
// most of a new process's time. So the native code is filed under the key of the module's stub, which is tiny.
func compileCached(ctx context.Context, source module, dir string) (*Engine, error) {
	var kept entry
	cache, err := openCache(dir, &kept)
	if err == nil {
		engine, err := compile(ctx, source, source.stub(), cache)
		if err == nil || ctx.Err() != nil {
			return engine, err
		}
	}
	kept.isRenewing = true
	cache, err = openCache(dir, &kept)
	if err != nil {
		cache = wazero.NewCompilationCache()
	}
	return compile(ctx, source, source.runnable(), cache)
}

// openCache opens the cache in dir. wazero runs what it finds there as native
// code, outside any sandbox, so nobody else may be able to change it.
func openCache(dir string, kept *entry) (wazero.CompilationCache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	if err := checkPrivate(dir); err != nil {
		return nil, err
	}
	return kept.cacheIn(dir)
}

// checkPrivate fails if another user could change what wazero reads in dir, which is absolute and has no links.
func checkPrivate(dir string) error {
	// Whoever can write to a folder above could put another in this one's place.
	for child := dir; filepath.Dir(child) != child; child = filepath.Dir(child) {
		info, err := os.Lstat(filepath.Dir(child))
		if err != nil || !guardsChildren(info) {
			return errSharedCache
		}
	}
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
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
}

func isWazeros(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), "wazero-") }
