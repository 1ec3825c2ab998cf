package pdfium

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"io"
	"reflect"

	"github.com/tetratelabs/wazero"
)

var (
	errNotCached   = errors.New("PDFium is not in the cache")
	errCacheHidden = errors.New("wazero's cache has no field fileCache that takes our entry")
)

type cacheKey = [sha256.Size]byte

// files is wazero's internal filecache.Cache.
type files interface {
	Get(cacheKey) (content io.ReadCloser, found bool, err error)
	Add(cacheKey, io.Reader) error
	Delete(cacheKey) error
}

// entry stands between wazero and the one file that we keep in its cache. It learns the key when wazero
// asks for the stub's code, and files the whole module's code under that key if it is then renewed.
type entry struct {
	files      files
	key        cacheKey
	isRenewing bool
}

// cacheIn returns a cache that reads and writes dir through e. wazero has no option for that.
func (e *entry) cacheIn(dir string) (wazero.CompilationCache, error) {
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		return nil, err
	}
	field := reflect.ValueOf(cache).Elem().FieldByName("fileCache")
	if !field.IsValid() || !field.Type().Implements(reflect.TypeFor[files]()) || !reflect.TypeOf(e).AssignableTo(field.Type()) {
		return nil, errCacheHidden
	}
	field = reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
	e.files, _ = reflect.TypeAssert[files](field)
	field.Set(reflect.ValueOf(e))
	return cache, nil
}

// Get fails if the file is missing, which keeps wazero from compiling the stub.
func (e *entry) Get(key cacheKey) (io.ReadCloser, bool, error) {
	if e.isRenewing {
		return nil, false, nil
	}
	e.key = key
	file, found, err := e.files.Get(key)
	if !found {
		return nil, false, errors.Join(errNotCached, err)
	}
	return entryReader{bufio.NewReader(file), file}, true, nil
}

// Add never fails: the code runs all the same, and the next process compiles it again.
func (e *entry) Add(_ cacheKey, code io.Reader) error {
	if e.isRenewing {
		_ = e.files.Add(e.key, code)
	}
	return nil
}

// Delete leaves a stale file to be replaced by [entry.Add].
func (e *entry) Delete(cacheKey) error { return nil }

// entryReader halves the time that wazero takes to load its file: it reads thousands of numbers
// with a system call for each, and then 16 MB of code into new memory, with a fault for each page.
type entryReader struct {
	buffered *bufio.Reader
	io.Closer
}

// Read fills p, because wazero takes a short read for the end of the file.
func (r entryReader) Read(p []byte) (int, error) {
	preferHugePages(p)
	return io.ReadFull(r.buffered, p)
}
