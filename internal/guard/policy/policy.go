// Package policy decides which URLs and addresses may be reached. It is pure:
// it looks nothing up and opens nothing.
package policy

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
)

// Policy is the operator's rules. Its zero value allows the public internet
// and nothing else.
type Policy struct {
	// AllowRanges and AllowHosts are exempt from the address rules.
	AllowRanges []netip.Prefix
	AllowHosts  []HostPattern
	// OnlyDomains, unless it is empty, lists all that may be reached.
	OnlyDomains  []HostPattern
	BlockDomains []HostPattern
	// Self is where this program listens, if it does. Nothing opens it.
	Self netip.AddrPort
}

// CheckTarget judges all that can be told from a URL alone.
func (p *Policy) CheckTarget(t Target) error {
	entry, exempt := p.allowedHost(t.Host, t.Port)
	if !exempt && isLocalhost(t.Host) {
		return fault.New(fault.LocalhostBlocked)
	}
	if addr, ok := literal(t.Host); ok {
		if err := p.CheckAddresses(t.Host, t.Port, []netip.Addr{addr}, func(netip.Addr) bool { return false }); err != nil {
			return err
		}
	}
	if entry.Port == 0 && slices.Contains(badPorts, t.Port) {
		return fault.New(fault.PortBlocked)
	}
	covers := func(domain HostPattern) bool { return domain.Covers(t.Host, t.Port) }
	if slices.ContainsFunc(p.BlockDomains, covers) || len(p.OnlyDomains) > 0 && !slices.ContainsFunc(p.OnlyDomains, covers) {
		return fault.New(fault.DomainBlocked)
	}
	return nil
}

// CheckRedirect judges the step from one URL to the next.
func (p *Policy) CheckRedirect(from, to Target) error {
	if err := p.CheckTarget(to); err != nil {
		return fault.From(err).OnRedirect()
	}
	if from.Scheme == "https" && to.Scheme == "http" {
		return fault.New(fault.HTTPSDowngrade)
	}
	return nil
}

// CheckAddresses judges every address that host stands for, and refuses the
// host if it refuses one. isOwn tells this machine's addresses.
func (p *Policy) CheckAddresses(host string, port uint16, addrs []netip.Addr, isOwn func(netip.Addr) bool) error {
	_, exempt := p.allowedHost(host, port)
	for _, addr := range addrs {
		addr = plain(addr)
		if p.isSelf(addr, port, isOwn) {
			return leadsToSelf(host)
		}
		switch {
		case exempt:
		case slices.ContainsFunc(p.AllowRanges, func(r netip.Prefix) bool { return r.Contains(addr) && !slices.Contains(fakeIPRanges, r) }):
		case p.allowedRange(addr):
			// A fake address says nothing of where the name leads, and the program
			// that makes them up gives this machine one too.
			if isOwn(addr) {
				return refusal(host, "this machine's own", nil)
			}
			if err := p.CheckUnresolved(host, port); err != nil {
				return err
			}
		default:
			if name, closed := closedAs(addr); closed {
				return refusal(host, name, addrs)
			}
			if isOwn(addr) {
				return refusal(host, "this machine's own", addrs)
			}
		}
	}
	return nil
}

// CheckUnresolved judges a host whose address someone else will look up.
func (p *Policy) CheckUnresolved(host string, port uint16) error {
	if p.Self.IsValid() && port == p.Self.Port() && isLocalhost(host) {
		return leadsToSelf(host)
	}
	_, isLiteral := literal(host)
	if _, exempt := p.allowedHost(host, port); !exempt && !isLiteral && isLocalName(host) {
		return fault.New(fault.DNSIPBlocked)
	}
	return nil
}

// Fingerprint is the same for policies that open the same addresses.
func (p *Policy) Fingerprint() string {
	return fmt.Sprint(p.AllowRanges, p.AllowHosts, p.OnlyDomains, p.BlockDomains)
}

// allowedHost prefers an entry that names the port.
func (p *Policy) allowedHost(host string, port uint16) (HostPattern, bool) {
	for _, entry := range []HostPattern{{bareName(host), port}, {Host: bareName(host)}} {
		if slices.Contains(p.AllowHosts, entry) {
			return entry, true
		}
	}
	return HostPattern{}, false
}

func (p *Policy) allowedRange(addr netip.Addr) bool {
	return slices.ContainsFunc(p.AllowRanges, func(allowed netip.Prefix) bool { return allowed.Contains(addr) })
}

func (p *Policy) isSelf(addr netip.Addr, port uint16, isOwn func(netip.Addr) bool) bool {
	if !p.Self.IsValid() || port != p.Self.Port() {
		return false
	}
	self := plain(p.Self.Addr())
	return addr == self || addr.IsUnspecified() || self.IsUnspecified() && (addr.IsLoopback() || isOwn(addr))
}

func leadsToSelf(host string) error {
	return fault.Hintf(addressReason(host), "The URL leads to this SafeFetch server itself, which never fetches from itself.")
}

func addressReason(host string) fault.Reason {
	if _, isLiteral := literal(host); isLiteral {
		return fault.IPBlocked
	}
	return fault.DNSIPBlocked
}

// refusal names the kind of address only if the caller wrote that address.
func refusal(host, kind string, addrs []netip.Addr) error {
	if addressReason(host) == fault.IPBlocked {
		return fault.Hintf(fault.IPBlocked,
			"The address is closed because it is %s; only the operator can open it, "+
				"with WEBFETCH_ALLOW_CIDRS or WEBFETCH_ALLOW_HOSTS.", kind)
	}
	if ranges := FakeIPSetting(addrs); ranges != "" && !isLocalName(host) {
		return fault.Hintf(fault.DNSIPBlocked,
			"This network seems to use fake-IP DNS (Clash, Surge, sing-box); if it does, "+
				"the operator should set WEBFETCH_ALLOW_CIDRS=%s.", ranges)
	}
	return fault.New(fault.DNSIPBlocked)
}

// FakeIPSetting returns the ranges to allow, joined by commas, if addrs look
// like an answer of fake-IP DNS, and else "".
func FakeIPSetting(addrs []netip.Addr) string {
	var ranges []string
	for i, fake := range fakeIPRanges {
		if slices.ContainsFunc(addrs, func(addr netip.Addr) bool { return fake.Contains(plain(addr)) }) {
			ranges = append(ranges, fake.String())
		} else if i == 0 {
			return "" // the others, alone, are ordinary private networks
		}
	}
	return strings.Join(ranges, ",")
}
