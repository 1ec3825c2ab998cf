package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestBadRequestsAreRefusedBeforeBuilding(t *testing.T) {
	for _, c := range []struct{ root, version, target, want string }{
		{"../..", "1.2", "linux/amd64", "not a version"},
		{"../..", "1.2.3 -X a=b", "linux/amd64", "not a version"},
		{"../..", "v1.2.3", "linux", "not one of"},
		{".", "1.2.3", "linux/amd64", "root of the checkout"},
	} {
		r := release{root: c.root, version: c.version, out: t.TempDir()}
		if err := r.run([]string{c.target}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestZipHoldsItsFiles(t *testing.T) {
	data, err := zipArchive(within("top", file{"safefetch.exe", 0o755, []byte("MZ")}), time.Unix(1e9, 0))
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "top/safefetch.exe"); string(got) != "MZ" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLicencesOfLinkedPackagesAreFound(t *testing.T) {
	root := t.TempDir()
	m := module{"example", root, []string{"."}}
	if _, err := m.licenceFiles(); err == nil {
		t.Error("a module without a licence passed")
	}
	for _, name := range []string{"LICENSE", "NOTICE.txt", "a/COPYING", "a/b/license.go", "unlinked/LICENSE"} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	m.packages = []string{"a/b"}
	if got, err := m.licenceFiles(); !slices.Equal(got, []string{"LICENSE", "NOTICE.txt", "a/COPYING"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
