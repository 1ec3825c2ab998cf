//go:build unix

package pdfium

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestCacheMustBePrivate(t *testing.T) {
	for name, c := range map[string]struct {
		path   string
		mode   fs.FileMode
		usable bool
	}{
		"private":              {"above/cache", 0o700, true},
		"readable":             {"above/cache", 0o755, true},
		"under a sticky bit":   {"above", 0o777 | fs.ModeSticky, true},
		"open to all":          {"above/cache", 0o777 | fs.ModeSticky, false},
		"open to a group":      {"above/cache", 0o770, false},
		"under an open folder": {"above", 0o777, false},
		"with an open folder":  {"above/cache/wazero-1", 0o777, false},
		"with an open file":    {"above/cache/wazero-1/entry", 0o666, false},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			folder := filepath.Join(root, "above/cache/wazero-1")
			err := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, "entry"), nil, 0o600),
				os.Chmod(filepath.Join(root, c.path), c.mode))
			if err != nil {
				t.Fatal(err)
			}
			if _, err := openCache(filepath.Dir(folder), new(entry)); (err == nil) != c.usable {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestCacheIsCreatedPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "cache")
	if _, err := openCache(dir, new(entry)); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(dir); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("got %v, %v", info, err)
	}
	if _, err := openCache("", new(entry)); err == nil {
		t.Error("an empty name makes a cache")
	}
}
