// Package testkit gives tests their real parts: loopback servers, installed
// programs and the labelled corpus.
package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// Missing skips the test for want of something that .ci/run installs. In CI it
// fails the test instead, so that nothing goes unchecked there.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is missing, and CI must run this test", what)
	}
	// Without -v, go test drops all that a passing package prints.
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		fmt.Fprintf(terminal, "skipped %s: %s is missing\n", t.Name(), what)
		terminal.Close()
	}
	t.Skipf("skipped: %s is missing", what)
}

// Slow skips the test under go test -short.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: it is too slow for -short")
	}
}

// Program returns the path of an installed program, or calls [Missing]. A test that needs one is [Slow].
func Program(t testing.TB, name string) string {
	t.Helper()
	Slow(t)
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}
