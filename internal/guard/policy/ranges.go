package policy

import "net/netip"

type namedRange struct {
	prefix netip.Prefix
	name   string
}

func named(prefix, name string) namedRange { return namedRange{netip.MustParsePrefix(prefix), name} }

// closedRanges are the IANA special-purpose registries and a few more.
var closedRanges = []namedRange{
	named("0.0.0.0/8", "this network (RFC 791)"),
	named("10.0.0.0/8", "a private network (RFC 1918)"),
	named("100.64.0.0/10", "shared address space (RFC 6598)"),
	named("127.0.0.0/8", "loopback (RFC 1122)"),
	named("168.63.129.16/32", "Azure's platform address"),
	named("169.254.0.0/16", "link-local, where clouds serve metadata (RFC 3927)"),
	named("172.16.0.0/12", "a private network (RFC 1918)"),
	named("192.0.0.0/24", "IETF protocol assignments (RFC 6890)"),
	named("192.0.2.0/24", "documentation (RFC 5737)"),
	named("192.31.196.0/24", "AS112 (RFC 7535)"),
	named("192.52.193.0/24", "multicast tunnelling (RFC 7450)"),
	named("192.88.99.0/24", "6to4 relays (RFC 7526)"),
	named("192.168.0.0/16", "a private network (RFC 1918)"),
	named("192.175.48.0/24", "AS112 (RFC 7534)"),
	named("198.18.0.0/15", "benchmarking (RFC 2544)"),
	named("198.51.100.0/24", "documentation (RFC 5737)"),
	named("203.0.113.0/24", "documentation (RFC 5737)"),
	named("224.0.0.0/4", "multicast (RFC 5771)"),
	named("240.0.0.0/4", "reserved (RFC 1112)"),

	named("::1/128", "loopback (RFC 4291)"),
	named("2001::/23", "IETF protocol assignments, Teredo among them (RFC 2928)"),
	named("2001:db8::/32", "documentation (RFC 3849)"),
	named("2002::/16", "6to4 (RFC 3056)"),
	named("2620:4f:8000::/48", "AS112 (RFC 7534)"),
	named("3fff::/20", "documentation (RFC 9637)"),
	named("fc00::/7", "a private network (RFC 4193)"),
	named("fe80::/10", "link-local (RFC 4291)"),
}

var (
	globalUnicast = netip.MustParsePrefix("2000::/3")
	nat64         = netip.MustParsePrefix("64:ff9b::/96")
)

// fakeIPRanges are where Clash, Surge and sing-box put every name that they
// proxy. Only the first is shared by all of them.
var fakeIPRanges = []netip.Prefix{
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("fc00::/18"),
	netip.MustParsePrefix("fdfe:dcba:9876::/64"),
}

// closedAs returns what addr is, if it is not on the public internet. It takes
// a plain address: Prefix.Contains is false for mapped and zoned ones.
func closedAs(addr netip.Addr) (name string, closed bool) {
	if nat64.Contains(addr) {
		return closedAs(lastFourBytes(addr))
	}
	for _, r := range closedRanges {
		if r.prefix.Contains(addr) {
			return r.name, true
		}
	}
	switch {
	case addr.Is4():
		return "", false
	case !globalUnicast.Contains(addr):
		return "not global unicast (RFC 4291)", true
	case isISATAP(addr):
		return closedAs(lastFourBytes(addr))
	}
	return "", false
}

// isISATAP matches the interface identifiers of RFC 5214, whatever their
// universal and group bits.
func isISATAP(addr netip.Addr) bool {
	b := addr.As16()
	return b[8]&^0x03 == 0 && b[9] == 0 && b[10] == 0x5e && b[11] == 0xfe
}

func lastFourBytes(addr netip.Addr) netip.Addr {
	b := addr.As16()
	return netip.AddrFrom4([4]byte(b[12:]))
}

func plain(addr netip.Addr) netip.Addr { return addr.WithZone("").Unmap() }

// badPorts are the Fetch standard's: services that might take an HTTP request
// for their own protocol.
var badPorts = []uint16{
	0, 1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95,
	101, 102, 103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179,
	389, 427, 465, 512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601,
	636, 989, 990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566,
	6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080,
}
