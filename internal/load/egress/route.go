package egress

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
)

// Route is how a host would be reached.
type Route struct {
	// Proxy is nil for a direct connection.
	Proxy *url.URL
	// Addrs have passed the policy. There are none when the proxy looks up the name.
	Addrs []netip.Addr
}

// Route looks host up once and judges the answer. It connects to nothing.
func (t *Transport) Route(ctx context.Context, scheme, host string, port uint16) (Route, error) {
	route := Route{Proxy: t.Proxies.choose(scheme, host, port)}
	switch addr, err := netip.ParseAddr(host); {
	case err == nil:
		route.Addrs = []netip.Addr{addr}
	case route.Proxy != nil && t.Proxies.ResolveNames:
		return route, t.Policy.CheckUnresolved(host, port)
	default:
		route.Addrs, err = t.Network.Lookup(ctx, host)
		if err != nil || len(route.Addrs) == 0 {
			return Route{}, dnsFault(err, route.Proxy != nil)
		}
	}
	for i, addr := range route.Addrs {
		route.Addrs[i] = addr.Unmap()
	}
	if err := t.Policy.CheckAddresses(host, port, route.Addrs, t.Network.IsOwn); err != nil {
		return Route{}, err
	}
	// Loopback at a proxy on another machine is not the address that was allowed.
	if route.Proxy != nil && !isOnLoopback(route.Proxy) && slices.ContainsFunc(route.Addrs, netip.Addr.IsLoopback) {
		route.Proxy = nil
	}
	return route, nil
}

func (t *Transport) connect(ctx context.Context, scheme, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	host, portText, _ := net.SplitHostPort(address)
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return nil, fault.New(fault.InvalidURL)
	}
	route, err := t.Route(ctx, scheme, host, uint16(port))
	if err != nil {
		return nil, err
	}
	if t.exemptions != nil {
		t.exemptions.note(host, uint16(port), route)
	}
	addresses := []string{address}
	if len(route.Addrs) > 0 {
		addresses = alternateFamilies(route.Addrs, uint16(port))
	}
	if route.Proxy == nil {
		return race(ctx, addresses, t.Network.Dial)
	}
	conn, err := race(ctx, addresses, func(ctx context.Context, to string) (net.Conn, error) { return t.tunnel(ctx, route.Proxy, to) })
	if errors.Is(err, errTunnelRefused) {
		return nil, refusedTunnel(err, scheme, route.Proxy, addresses[0] == address)
	}
	return conn, err
}

// maxAddresses bounds the connections that one DNS answer can cause.
const maxAddresses = 6

// alternateFamilies keeps a broken IPv6 route from using up every try.
func alternateFamilies(addrs []netip.Addr, port uint16) []string {
	var families [2][]string
	for _, addr := range addrs {
		family := 0
		if addr.Is4() != addrs[0].Is4() {
			family = 1
		}
		families[family] = append(families[family], netip.AddrPortFrom(addr, port).String())
	}
	var ordered []string
	for i := range min(len(addrs), maxAddresses) {
		for _, family := range families {
			if i < len(family) {
				ordered = append(ordered, family[i])
			}
		}
	}
	return ordered[:min(len(ordered), maxAddresses)]
}

// headStart is RFC 8305's delay between connection attempts.
const headStart = 250 * time.Millisecond

// race returns the first connection to any of addresses. net.Dialer does this
// only for names that it looks up itself, which would be a second lookup.
func race(ctx context.Context, addresses []string, dial dialer) (net.Conn, error) {
	if len(addresses) == 1 {
		return dial(ctx, addresses[0])
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	won, failed, over := make(chan net.Conn), make(chan error, len(addresses)), make(chan struct{})
	defer close(over)
	var errs []error
	for started := 0; len(errs) < len(addresses); {
		var next <-chan time.Time
		if started < len(addresses) {
			go func(address string) {
				conn, err := dial.safely(ctx, address)
				if err != nil {
					failed <- err
					return
				}
				select {
				case won <- conn:
				case <-over:
					conn.Close()
				}
			}(addresses[started])
			started++
			next = time.After(headStart)
		}
		select {
		case conn := <-won:
			return conn, nil
		case err := <-failed:
			errs = append(errs, err)
		case <-next:
		}
	}
	return nil, errs[0]
}
