// Package egress is the only package that opens a socket. Every connection to
// a site goes to an address that the policy has just judged, directly or
// through a tunnel, so a DNS answer that changes gains nothing.
package egress

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/safefetch/safefetch/internal/guard/policy"
)

const (
	// connectTimeout bounds work that net/http lets outlive its request.
	connectTimeout = 10 * time.Second
	maxHeaderBytes = 256 << 10
)

// Network is what the machine offers. Tests replace it, so that they can name
// any address without opening a socket to it.
type Network interface {
	Lookup(ctx context.Context, host string) ([]netip.Addr, error)
	Dial(ctx context.Context, address string) (net.Conn, error)
	IsOwn(addr netip.Addr) bool
}

// Config describes the way out.
type Config struct {
	Policy  *policy.Policy
	Proxies Proxies
	// ExtraRoots are trusted beside the system's.
	ExtraRoots []*x509.Certificate
	// Network is nil for the real one.
	Network Network
}

// Transport is an http.RoundTripper that reaches only what the policy allows,
// and whose errors are faults.
type Transport struct {
	Config
	plain, secure, forward *http.Transport
	roots                  func() *x509.CertPool
	exemptions             *exemptions // nil if the policy has none
}

// New returns a Transport. It opens nothing and reads no file.
func New(config Config) *Transport {
	if config.Network == nil {
		config.Network = &system{}
	}
	t := &Transport{Config: config}
	t.roots = sync.OnceValue(t.loadRoots)
	t.plain, t.secure, t.forward = newPool(), newPool(), newPool()
	t.plain.DialContext = func(ctx context.Context, _, address string) (net.Conn, error) { return t.connect(ctx, "http", address) }
	t.secure.DialTLSContext = func(ctx context.Context, _, address string) (net.Conn, error) { return t.connectTLS(ctx, address) }
	t.secure.ForceAttemptHTTP2 = true
	t.forwardThrough(config.Proxies.HTTP)
	t.exemptions = newExemptions(config)
	return t
}

func newPool() *http.Transport {
	return &http.Transport{
		DisableCompression:     true,
		MaxIdleConns:           256,
		MaxIdleConnsPerHost:    8,
		IdleConnTimeout:        time.Minute,
		MaxResponseHeaderBytes: maxHeaderBytes,
		HTTP2: &http.HTTP2Config{
			// What a server may send ahead of our reading is memory that no limit counts.
			MaxReceiveBufferPerStream: 1 << 20,
			// A dead connection would otherwise swallow every call to its host.
			SendPingTimeout: 8 * time.Second,
			PingTimeout:     5 * time.Second,
		},
	}
}

// RoundTrip sends one request and follows no redirect.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if t.exemptions != nil && request.Context().Value(publicOnlyKey{}) != nil {
		return t.exemptions.public.RoundTrip(request)
	}
	pool := t.secure
	if request.URL.Scheme == "http" {
		pool = t.plain
	}
	response, err := pool.RoundTrip(request)
	if errors.Is(err, errMayForward) {
		response, err = t.forwardRequest(request)
	}
	if err != nil {
		return nil, name(request.Context(), err)
	}
	return response, nil
}

// Close drops the idle connections.
func (t *Transport) Close() {
	for _, pool := range []*http.Transport{t.plain, t.secure, t.forward} {
		pool.CloseIdleConnections()
	}
	if t.exemptions != nil {
		t.exemptions.public.Close()
	}
}

func (t *Transport) connectTLS(ctx context.Context, address string) (net.Conn, error) {
	go t.roots() // reading them takes about as long as DNS and TCP do
	conn, err := t.connect(ctx, "https", address)
	if err != nil {
		return nil, err
	}
	host, _, _ := net.SplitHostPort(address)
	return t.handshake(ctx, conn, host, "h2", "http/1.1")
}

func (t *Transport) handshake(ctx context.Context, conn net.Conn, host string, protocols ...string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	secured := tls.Client(conn, &tls.Config{ServerName: host, RootCAs: t.roots(), NextProtos: protocols})
	if err := secured.HandshakeContext(ctx); err != nil {
		conn.Close()
		return nil, nameTLS(err)
	}
	return secured, nil
}
