package testkit

import (
	"testing"
	"time"
)

// Eventually waits for something that another process does. Its limit is only
// there so that a broken test ends.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); time.Since(start) < time.Minute; {
		if holds() {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	t.Fatalf("never: %s", what)
}
