package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGuardsMatchTheCodeAndTheThreatModel(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(filepath.Join("../..", path))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for _, g := range guards {
		if !strings.Contains(read(g.file), g.code) {
			t.Errorf("%s no longer has %q", g.file, g.code)
		}
		if name, _, _ := strings.Cut(g.test, "/"); !strings.Contains(read("SECURITY.md"), "`"+name+"`") {
			t.Errorf("SECURITY.md does not list %s", name)
		}
	}
}
