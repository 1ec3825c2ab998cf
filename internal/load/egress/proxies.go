package egress

import (
	"errors"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/guard/policy"
)

// Proxies says which hosts go through which proxy. Its zero value is none.
type Proxies struct {
	// HTTP and HTTPS carry the URLs of that scheme.
	HTTP, HTTPS *url.URL
	// Bypass lists the hosts that are reached directly, as NO_PROXY does.
	Bypass []string
	// ResolveNames trusts the proxy to look names up.
	ResolveNames bool
}

// ParseProxy reads a proxy's URL. No scheme means http, and "" means no proxy.
// Its errors do not quote the URL, which may hold a password.
func ParseProxy(raw string) (*url.URL, error) {
	raw = strings.TrimSpace(raw)
	if raw == "" {
		return nil, nil
	}
	if !strings.Contains(raw, "://") {
		raw = "http://" + raw
	}
	u, err := url.Parse(raw)
	if err != nil || u.Hostname() == "" || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return nil, errors.New("it is not a URL such as http://host:3128 (percent-encode any / ? # or % in a password)")
	}
	port := "1080"
	switch u.Scheme {
	case "http":
		port = "80"
	case "https":
		port = "443"
	case "socks5", "socks5h", "socks":
		u.Scheme = "socks5"
	default:
		return nil, errors.New("its scheme is not http, https or socks5")
	}
	if u.Port() == "" {
		u.Host = net.JoinHostPort(u.Hostname(), port)
	}
	return u, nil
}

// choose is not x/net's httpproxy, which sends no loopback address to any proxy.
func (p Proxies) choose(scheme, host string, port uint16) *url.URL {
	proxy := p.HTTP
	if scheme == "https" {
		proxy = p.HTTPS
	}
	if proxy == nil || slices.ContainsFunc(p.Bypass, func(entry string) bool { return bypasses(entry, host, port) }) {
		return nil
	}
	return proxy
}

// bypasses passes over entries that it cannot read: NO_PROXY is shared with
// other programs, which each have their own dialect.
func bypasses(entry, host string, port uint16) bool {
	if entry == "*" {
		return true
	}
	if prefix, err := policy.ParseRange(entry); err == nil {
		addr, err := netip.ParseAddr(host)
		return err == nil && prefix.Contains(addr.Unmap())
	}
	domain, err := policy.ParseDomain(entry)
	return err == nil && domain.Covers(host, port)
}

func isOnLoopback(proxy *url.URL) bool {
	addr, _ := netip.ParseAddr(proxy.Hostname())
	return addr.IsLoopback() || strings.EqualFold(proxy.Hostname(), "localhost")
}
