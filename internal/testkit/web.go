package testkit

import (
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

// WebCIDR is the range to allow so that a [Web] server can be fetched.
const WebCIDR = "127.0.0.2/32"

// Web starts a server on 127.0.0.2, which plays the public web.
func Web(t testing.TB, handler http.Handler) *httptest.Server {
	t.Helper()
	server := unstartedWeb(t, handler)
	server.Start()
	return server
}

func unstartedWeb(t testing.TB, handler http.Handler) *httptest.Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.2:0")
	if err != nil {
		Missing(t, "the loopback address 127.0.0.2 (on macOS: sudo ifconfig lo0 alias 127.0.0.2)")
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server
}

// Canary is the forbidden service on 127.0.0.1. It counts each TCP connection
// and UDP packet that reaches its port.
type Canary struct {
	Port    int
	URL     string
	touches atomic.Int64
}

// NewCanary starts a canary that lasts as long as the test.
func NewCanary(t testing.TB) *Canary {
	t.Helper()
	tcp, udp := listenOnBoth(t)
	t.Cleanup(func() {
		tcp.Close()
		udp.Close()
	})
	c := &Canary{Port: tcp.Addr().(*net.TCPAddr).Port, URL: "http://" + tcp.Addr().String() + "/"}
	go func() {
		for conn, err := tcp.Accept(); err == nil; conn, err = tcp.Accept() {
			c.touches.Add(1)
			conn.Close()
		}
	}()
	go func() {
		packet := make([]byte, 2048)
		for _, _, err := udp.ReadFrom(packet); err == nil; _, _, err = udp.ReadFrom(packet) {
			c.touches.Add(1)
		}
	}()
	return c
}

func listenOnBoth(t testing.TB) (net.Listener, net.PacketConn) {
	t.Helper()
	for range 10 {
		tcp, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		if udp, err := net.ListenPacket("udp", tcp.Addr().String()); err == nil {
			return tcp, udp
		}
		tcp.Close()
	}
	t.Fatal("no port is free for both TCP and UDP")
	return nil, nil
}

// Touches returns how many connections and packets have arrived.
func (c *Canary) Touches() int { return int(c.touches.Load()) }
