package testkit

import (
	"os"
	"testing"

	"github.com/safefetch/safefetch/internal/corpus"
)

// Corpus returns the labelled pages in the folder that SAFEFETCH_CORPUS names,
// and skips the test when it names none.
func Corpus(t testing.TB) []corpus.Page {
	t.Helper()
	Slow(t)
	dir := os.Getenv("SAFEFETCH_CORPUS")
	if dir == "" {
		t.Skip("skipped: SAFEFETCH_CORPUS names no corpus")
	}
	pages, err := corpus.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return pages
}
