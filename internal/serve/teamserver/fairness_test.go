package teamserver

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

func TestStrangersCannotLockOutThoseWithAToken(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := &http.Server{ConnContext: withConnection, Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/token" {
			vouchFor(r.Context())
		}
	})}
	go server.Serve(newConnections(listener, 4)) //nolint:errcheck // it ends when it is closed
	defer server.Close()
	dial := func() net.Conn {
		conn, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.Close() })
		return conn
	}
	isServed := func(conn net.Conn, path string) bool {
		fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: a\r\n\r\n", path)
		_, err := http.ReadResponse(bufio.NewReader(conn), nil)
		return err == nil
	}
	member, stranger := dial(), dial()
	isServed(member, "/token")
	for range 10 {
		isServed(dial(), "/")
	}
	if !isServed(dial(), "/token") || !isServed(member, "/token") || isServed(stranger, "/") {
		t.Error("the wrong connection gave way")
	}
}

// slowReader takes a second over each chunk.
type slowReader struct{ http.ResponseWriter }

func (slowReader) Write(chunk []byte) (int, error) {
	time.Sleep(time.Second)
	return len(chunk), nil
}

func TestSlowReaderIsDroppedOnlyWhileOthersWait(t *testing.T) {
	for _, isCrowded := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			w := pacedWriter{slowReader{httptest.NewRecorder()}, time.Now().Add(time.Hour), func() bool { return isCrowded }}
			written, err := w.Write(make([]byte, 16*chunkBytes))
			if errors.Is(err, errTooSlow) != isCrowded || isCrowded && written > 3*chunkBytes {
				t.Errorf("crowded = %v: %d bytes, %v", isCrowded, written, err)
			}
		})
	}
}
