//go:build linux

// Package e2e tests the built binary from outside: the team server, replicas,
// and how it stands up to faults and load.
package e2e

import (
	"bufio"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/testkit"
	"github.com/safefetch/safefetch/internal/testkit/drive"
)

var binary string

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		fmt.Println("skipped: these tests build the binary")
		return
	}
	dir, err := os.MkdirTemp("", "e2e")
	if err == nil {
		defer os.RemoveAll(dir)
		binary, err = drive.Build(dir)
	}
	if err != nil {
		log.Panic(err)
	}
	m.Run()
}

func startHTTP(t *testing.T, args ...string) *drive.HTTP {
	t.Helper()
	server, err := drive.StartHTTP(drive.Command(binary, args...))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Kill)
	return server
}

func startStdio(t *testing.T, args ...string) *drive.Stdio {
	t.Helper()
	server, err := drive.StartStdio(drive.Command(binary, args...))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Kill)
	return server
}

func fetch(t *testing.T, caller drive.Caller, args drive.Arguments) safefetch.Result {
	t.Helper()
	result, err := drive.Fetch(t.Context(), caller, args)
	if err != nil {
		t.Error(err)
	}
	return result
}

func writeFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const prose = "The lock keeper opens the upper gates only when the chamber is full, " +
	"and notes each barge with its cargo and the hour at which it passed."

// manual returns a page whose every paragraph holds mark.
func manual(mark string, sections int) string {
	var page strings.Builder
	page.WriteString("<!doctype html><title>Locks</title><main><h1>Locks</h1>")
	for n := range sections {
		fmt.Fprintf(&page, "<h2>Lock %d</h2><p>%s It is marked %s.</p>", n, prose, mark)
	}
	return page.String()
}

// manyHosts serves every name under .test, so that a load is not held to what
// one host may be sent. The server poses as a proxy whose tunnels all end at
// itself, and the flags returned make safefetch use it and look nothing up.
func manyHosts(t *testing.T, handler http.Handler) (server *http.Server, flags []string) {
	listener, err := net.Listen("tcp", "127.0.0.2:0")
	if err != nil {
		testkit.Missing(t, "the loopback address 127.0.0.2")
	}
	server = &http.Server{Handler: handler}
	go server.Serve(tunnels{listener}) //nolint:errcheck // it ends when it is closed
	t.Cleanup(func() { server.Close() })
	return server, []string{"--proxy", listener.Addr().String(), "--proxy-dns"}
}

type tunnels struct{ net.Listener }

func (l tunnels) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil {
		_, _ = http.ReadRequest(bufio.NewReader(conn)) // if it failed, so will the next read
		fmt.Fprint(conn, "HTTP/1.1 200 OK\r\n\r\n")
	}
	return conn, err
}
