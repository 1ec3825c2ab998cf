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
		if own := OwnAddresses(); len(own) > 0 { // otherwise the last list stands
			s.own = own
		}
	}
	return slices.Contains(s.own, addr)
}

// OwnAddresses lists this machine's addresses, as far as it may know them.
func OwnAddresses() []netip.Addr {
	var own []netip.Addr
	interfaces, _ := net.InterfaceAddrs()
	for _, each := range interfaces {
		if prefix, err := netip.ParsePrefix(each.String()); err == nil {
			own = append(own, prefix.Addr().Unmap())
		}
	}
	return own
}

// DialService connects to a server that the operator named, so it is not judged.
func DialService(ctx context.Context, _, address string) (net.Conn, error) {
	return new(system).Dial(ctx, address)
}

// ListenAddress returns the address that [Listen] would bind.
func ListenAddress(address string) (*net.TCPAddr, error) { return net.ResolveTCPAddr("tcp", address) }

// Listen opens a TCP listener.
func Listen(address string) (net.Listener, error) { return net.Listen("tcp", address) }
