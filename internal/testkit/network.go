package testkit

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
)

// Network is an egress.Network with a fake resolver. It opens sockets only to
// 127.0.0.1 and 127.0.0.2, and records every other address without dialing it.
type Network struct {
	// Answers holds each name's answers in turn, the last for good. An answer is
	// addresses with spaces between them, or "timeout".
	Answers map[string][]string
	Own     []netip.Addr
	// InMemory answers every other address that is dialed, over a pipe, if it is set.
	InMemory http.Handler

	mu      sync.Mutex
	lookups map[string]int
	asked   int
	dialed  []string
}

// Lookup answers from Answers.
func (n *Network) Lookup(_ context.Context, host string) ([]netip.Addr, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.asked++
	answers := n.Answers[host]
	if len(answers) == 0 {
		return nil, &net.DNSError{Name: host, Err: "no such host", IsNotFound: true}
	}
	if n.lookups == nil {
		n.lookups = map[string]int{}
	}
	answer := answers[min(n.lookups[host], len(answers)-1)]
	n.lookups[host]++
	if answer == "timeout" {
		return nil, &net.DNSError{Name: host, Err: "timeout", Server: "10.0.0.53:53", IsTimeout: true}
	}
	var addrs []netip.Addr
	for text := range strings.FieldsSeq(answer) {
		addrs = append(addrs, netip.MustParseAddr(text))
	}
	return addrs, nil
}

// Dial records address, and connects if it is one of the two on loopback.
func (n *Network) Dial(ctx context.Context, address string) (net.Conn, error) {
	n.mu.Lock()
	n.dialed = append(n.dialed, address)
	n.mu.Unlock()
	if !strings.HasPrefix(address, "127.0.0.1:") && !strings.HasPrefix(address, "127.0.0.2:") {
		if n.InMemory != nil {
			client, server := net.Pipe()
			go http.Serve(&oneConn{server, server.LocalAddr()}, n.InMemory) //nolint:errcheck // it ends after one connection
			return client, nil
		}
		return nil, errors.New("dial " + address + ": the test network leads nowhere")
	}
	return new(net.Dialer).DialContext(ctx, "tcp", address)
}

// IsOwn answers from Own.
func (n *Network) IsOwn(addr netip.Addr) bool { return slices.Contains(n.Own, addr) }

// Lookups counts the calls of Lookup.
func (n *Network) Lookups() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.asked
}

// Dialed lists the addresses that Dial was given, in order.
func (n *Network) Dialed() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.dialed)
}

// oneConn is a listener that has one connection to give.
type oneConn struct {
	conn net.Conn
	addr net.Addr
}

func (l *oneConn) Accept() (conn net.Conn, err error) {
	conn, l.conn = l.conn, nil
	if conn == nil {
		err = net.ErrClosed
	}
	return conn, err
}

func (l *oneConn) Close() error { return nil }

func (l *oneConn) Addr() net.Addr { return l.addr }
