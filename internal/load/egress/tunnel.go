package egress

import (
	"bufio"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	socks "golang.org/x/net/proxy"

	"github.com/safefetch/safefetch/internal/fault"
)

var (
	// errTunnelRefused is a proxy's rule against a tunnel, not a failure to make it.
	errTunnelRefused = errors.New("the proxy refused the tunnel")
	// errMayForward is a refused tunnel whose request can be sent to the proxy whole.
	errMayForward = errors.New("the request may be forwarded")
)

// tunnel returns a connection to address through proxy.
func (t *Transport) tunnel(ctx context.Context, proxy *url.URL, address string) (net.Conn, error) {
	conn, err := t.dialProxy(ctx, proxy)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	if proxy.Scheme == "socks5" {
		err = askSOCKS(conn, proxy, address)
	} else {
		err = askConnect(conn, proxy, address)
	}
	if !stop() {
		err = fault.Hintf(fault.ProxyFailed, "The proxy did not open a connection in time; try again later.")
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// dialProxy is not judged: the operator chose the proxy, and it is often local.
func (t *Transport) dialProxy(ctx context.Context, proxy *url.URL) (net.Conn, error) {
	conn, err := t.Network.Dial(ctx, proxy.Host)
	if err != nil {
		return nil, fault.Hintf(fault.ProxyFailed, "The proxy cannot be reached; the operator should check that it runs, "+
			"and WEBFETCH_PROXY or the proxy variables.").Because(err)
	}
	if proxy.Scheme != "https" {
		return conn, nil
	}
	if conn, err = handshake(ctx, conn, t.ServiceTLS(proxy.Hostname())); err != nil {
		return nil, fault.Hintf(fault.ProxyFailed, "TLS to the proxy failed; the operator should check its scheme, "+
			"and give a private CA in WEBFETCH_CA_FILE.").Because(err)
	}
	return conn, nil
}

func askConnect(conn net.Conn, proxy *url.URL, address string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address,
		Header: http.Header{"User-Agent": {userAgent}}}
	authorize(request.Header, proxy)
	if err := request.Write(conn); err != nil {
		return fault.New(fault.ProxyFailed).Because(err)
	}
	// The buffer swallows nothing: in HTTP and TLS the server waits for us to speak.
	response, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxHeaderBytes)), request)
	switch {
	case err != nil:
		return fault.New(fault.ProxyFailed).Because(err)
	case response.StatusCode/100 == 2:
		return nil
	case response.StatusCode == http.StatusProxyAuthRequired:
		return badProxyLogin()
	case response.StatusCode/100 == 4, response.StatusCode == http.StatusNotImplemented:
		return errTunnelRefused
	}
	return siteUnreachable()
}

func authorize(header http.Header, proxy *url.URL) {
	if proxy.User != nil {
		password, _ := proxy.User.Password()
		header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(proxy.User.Username()+":"+password)))
	}
}

// opened hands the SOCKS client a connection that is already made.
type opened struct{ conn net.Conn }

func (o opened) Dial(_, _ string) (net.Conn, error) { return o.conn, nil }

func askSOCKS(conn net.Conn, proxy *url.URL, address string) error {
	client, err := socks.FromURL(proxy, opened{conn})
	if err == nil {
		_, err = client.Dial("tcp", address)
	}
	// The library has no typed errors.
	switch {
	case err == nil:
		return nil
	case strings.Contains(err.Error(), "authentication"):
		return badProxyLogin()
	case strings.Contains(err.Error(), "not allowed by ruleset"), strings.Contains(err.Error(), "not supported"):
		return errTunnelRefused
	case strings.Contains(err.Error(), "unknown error"):
		return siteUnreachable()
	}
	return fault.New(fault.ProxyFailed).Because(err)
}

// badProxyLogin is not retried, since that can lock an account.
func badProxyLogin() *fault.Error {
	failure := fault.Hintf(fault.ProxyFailed, "The proxy wants a valid user name and password; "+
		"the operator should put them in the proxy's URL.")
	failure.NeedsOperator = true
	return failure
}

// errSiteUnreachable is a proxy that works, and could not connect.
var errSiteUnreachable = errors.New("the proxy could not reach the site")

// ProbeProxy reports whether the operator's proxy answers and accepts the login.
// It asks for a name that is reserved never to exist, so no site is contacted.
func (t *Transport) ProbeProxy(ctx context.Context, proxy *url.URL) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	conn, err := t.tunnel(ctx, proxy, "safefetch.invalid:443")
	switch {
	case err == nil:
		return conn.Close()
	case errors.Is(err, errTunnelRefused), errors.Is(err, errSiteUnreachable):
		return nil
	}
	return err
}

func siteUnreachable() *fault.Error {
	return fault.Hintf(fault.ProxyFailed, "The proxy could not reach the site; try again later, or if every site fails, "+
		"the operator can let the proxy look up names with WEBFETCH_PROXY_DNS=true.").Because(errSiteUnreachable)
}

// refusedTunnel names a proxy's refusal. Many allow tunnels only to port 443,
// and want other requests whole. That is safe only where the proxy was given
// the URL's own host, since it will go by that and not by the address we judged.
func refusedTunnel(err error, scheme string, proxy *url.URL, askedAsWritten bool) error {
	switch {
	case !askedAsWritten:
		return fault.Hintf(fault.ProxyFailed, "The proxy refused a tunnel to the site's address; "+
			"if it is trusted to keep fetches off the local network, the operator can set WEBFETCH_PROXY_DNS=true.").Because(err)
	case scheme == "http" && proxy.Scheme != "socks5":
		return errMayForward
	}
	return proxyForbids().Because(err)
}

func proxyForbids() *fault.Error {
	return fault.Hintf(fault.ProxyFailed, "The proxy's rules refuse this site or port; use another source, "+
		"or the operator can check them and WEBFETCH_PROXY_DNS.")
}

// forwardThrough sets up the pool whose only peer is proxy.
func (t *Transport) forwardThrough(proxy *url.URL) {
	if proxy != nil {
		// The scheme is http because dialProxy has done any TLS.
		t.forward.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: proxy.Host, User: proxy.User})
		t.forward.DialContext = dialer(func(ctx context.Context, _ string) (net.Conn, error) {
			ctx, cancel := context.WithTimeout(ctx, connectTimeout)
			defer cancel()
			return t.dialProxy(ctx, proxy)
		}).forPool
	}
}

// forwardRequest may change request.
func (t *Transport) forwardRequest(request *http.Request) (*http.Response, error) {
	if request.URL.Opaque != "" { // a proxy needs the absolute form
		request.URL.Opaque = "//" + request.URL.Host + request.URL.Opaque
	}
	response, err := t.forward.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	// The proxy's own error pages are not the site's, and may show its network.
	isProxys := response.Header.Get("X-Squid-Error") != "" || strings.Contains(response.Header.Get("Proxy-Status"), "error=")
	switch {
	case response.StatusCode == http.StatusProxyAuthRequired:
		err = badProxyLogin()
	case isProxys && response.StatusCode/100 == 4:
		err = proxyForbids()
	case isProxys:
		err = siteUnreachable()
	default:
		return response, nil
	}
	response.Body.Close()
	return nil, err
}
