// Package egress is the only package that opens a socket. Every connection to
// a site goes to an address that the policy has just judged, directly or
// through a tunnel, so a DNS answer that changes gains nothing.
package egress

import (
	"context"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/egress/trust"
	"github.com/safefetch/safefetch/internal/lru"
)

const (
	// connectTimeout bounds work that net/http lets outlive its request.
	connectTimeout = 10 * time.Second
	maxHeaderBytes = 256 << 10
	// userAgent is for this package's own requests, to proxies and for certificates.
	userAgent = "SafeFetch"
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
	// secureHTTP1 is for the sites that offer HTTP/2 and then refuse it.
	plain, secure, secureHTTP1, forward *http.Transport

	roots      *trust.Store
	issuers    *issuers
	exemptions *exemptions // nil if the policy has none
}

// New returns a Transport. It opens nothing and reads no file.
func New(config Config) *Transport {
	if config.Network == nil {
		config.Network = &system{}
	}
	t := newWithoutExemptions(config, trust.New(config.ExtraRoots), &issuers{cache: lru.New[issuerAnswer](capacity.IssuerCache)})
	t.issuers.transport = t
	t.exemptions = newExemptions(t)
	return t
}

// newWithoutExemptions returns a Transport with connections of its own, and no exemptions.
func newWithoutExemptions(config Config, roots *trust.Store, issuers *issuers) *Transport {
	t := &Transport{Config: config, roots: roots, issuers: issuers}
	t.plain, t.secure, t.secureHTTP1, t.forward = newPool(), newPool(), newPool(), newPool()
	t.plain.DialContext = dialer(func(ctx context.Context, to string) (net.Conn, error) { return t.connect(ctx, "http", to) }).forPool
	t.secure.DialTLSContext = t.tlsDialer("h2", "http/1.1").forPool
	t.secure.ForceAttemptHTTP2 = true
	t.secureHTTP1.DialTLSContext = t.tlsDialer("http/1.1").forPool
	t.forwardThrough(config.Proxies.HTTP)
	return t
}

// dialer opens a connection to an address.
type dialer func(ctx context.Context, address string) (net.Conn, error)

// safely is for a goroutine that no caller's recovery covers.
func (d dialer) safely(ctx context.Context, address string) (_ net.Conn, err error) {
	defer fault.Recover(&err)
	return d(ctx, address)
}

// forPool suits net/http, which dials on goroutines of its own.
func (d dialer) forPool(ctx context.Context, _, address string) (net.Conn, error) {
	return d.safely(ctx, address)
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
	if t.exemptions != nil && isPublicOnly(request.Context()) {
		return t.exemptions.public.RoundTrip(request)
	}
	pool := t.secure
	if request.URL.Scheme == "http" {
		pool = t.plain
	}
	response, err := pool.RoundTrip(request)
	switch {
	case errors.Is(err, errMayForward):
		response, err = t.forwardRequest(rewound(request))
	case pool == t.secure && wantsHTTP1(err):
		response, err = t.secureHTTP1.RoundTrip(rewound(request))
	}
	if err != nil {
		return nil, toFault(request.Context(), err)
	}
	return response, nil
}

// rewound returns a copy of request to send again.
func rewound(request *http.Request) *http.Request {
	request = request.Clone(request.Context())
	if request.GetBody != nil {
		request.Body, _ = request.GetBody()
	}
	return request
}

// Close drops the idle connections.
func (t *Transport) Close() {
	for _, pool := range []*http.Transport{t.plain, t.secure, t.secureHTTP1, t.forward} {
		pool.CloseIdleConnections()
	}
	if t.exemptions != nil {
		t.exemptions.public.Close()
	}
}
