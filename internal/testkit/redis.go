package testkit

import (
	"os/exec"
	"testing"
)

// Redis starts an empty redis-server on port of 127.0.0.1.
func Redis(t testing.TB, port string) (url string, kill func()) {
	t.Helper()
	server := exec.Command(Program(t, "redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", "", "--requirepass", "hunter2")
	server.Dir = t.TempDir()
	return "redis://:hunter2@127.0.0.1:" + port, Daemon(t, port, server)
}
