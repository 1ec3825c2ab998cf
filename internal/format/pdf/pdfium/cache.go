package pdfium

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tetratelabs/wazero"
)

var errSharedCache = errors.New("others can write to the cache folder")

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

// emptyCache removes what wazero keeps in dir, and reports whether it could.
func emptyCache(dir string) bool {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if isWazeros(entry) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return err == nil
}

func isWazeros(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), "wazero-") }
