package testkit

import (
	"bytes"
	"net"
	"os/exec"
	"strconv"
	"sync"
	"testing"
	"time"
)

// FreePort returns a port of 127.0.0.1 that nothing listens on.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// Daemon starts a server and waits until it listens on port of 127.0.0.1. It is
// killed by kill, or else when the test ends.
func Daemon(t testing.TB, port string, server *exec.Cmd) (kill func()) {
	t.Helper()
	var output bytes.Buffer
	server.Stdout, server.Stderr, server.WaitDelay = &output, &output, time.Second
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	kill = sync.OnceFunc(func() {
		_ = server.Process.Kill() // it may have exited
		_ = server.Wait()
	})
	t.Cleanup(kill)
	for range 3000 {
		if conn, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
			conn.Close()
			return kill
		}
		time.Sleep(10 * time.Millisecond)
	}
	kill()
	t.Fatalf("%s does not listen:\n%s", server.Path, output.String())
	return nil
}
