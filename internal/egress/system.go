package egress

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// ownAddressesFor is short because a laptop's addresses change as it moves.
const ownAddressesFor = 5 * time.Second

// system is the real [Network].
type system struct {
	mu     sync.Mutex
	own    []netip.Addr
	readAt time.Time
}

func (*system) Lookup(ctx context.Context, host string) ([]netip.Addr, error) {
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}

func (*system) Dial(ctx context.Context, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", address)
}

func (s *system) IsOwn(addr netip.Addr) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.readAt) > ownAddressesFor {
		s.readAt = time.Now()
		// Where the list cannot be read, the last one stands.
		if interfaces, err := net.InterfaceAddrs(); err == nil {
			s.own = s.own[:0]
			for _, each := range interfaces {
				if prefix, err := netip.ParsePrefix(each.String()); err == nil {
					s.own = append(s.own, prefix.Addr().Unmap())
				}
			}
		}
	}
	return slices.Contains(s.own, addr)
}

// Listen opens a TCP listener.
func Listen(address string) (net.Listener, error) { return net.Listen("tcp", address) }
