package policy

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// HostPattern is an operator's "host" or "host:port", spelled as a [Target] is.
type HostPattern struct {
	Host string
	// Port is 0 for any port.
	Port uint16
}

// ParseHostPattern also takes a bare IPv6 address, and a pasted URL with no path,
// which stands for that one port.
func ParseHostPattern(entry string) (HostPattern, error) {
	scheme, authority := splitScheme(entry)
	authority = strings.TrimSuffix(authority, "/")
	if addr, ok := literal(authority); ok && addr.Is6() {
		authority = "[" + authority + "]"
	}
	t, err := Parse(cmp.Or(scheme, "http://") + authority)
	if err != nil || t.Port == 0 || strings.ContainsAny(authority, `/\?#*,;"'`) {
		return HostPattern{}, fmt.Errorf("%q is not a host or host:port", MaskLogin(entry))
	}
	pattern := HostPattern{Host: bareName(t.Host)}
	if colon := strings.LastIndexByte(authority, ':'); scheme != "" || colon > strings.LastIndexByte(authority, ']') {
		pattern.Port = t.Port
	}
	return pattern, nil
}

// ParseDomain reads a host that stands for its subdomains too, so a leading
// "." or "*." changes nothing.
func ParseDomain(entry string) (HostPattern, error) {
	_, domain := splitScheme(entry)
	if bare := strings.TrimPrefix(strings.TrimPrefix(domain, "*"), "."); bare != "" {
		domain = bare
	}
	return ParseHostPattern(domain)
}

func splitScheme(entry string) (scheme, rest string) {
	entry = strings.TrimSpace(entry)
	for _, scheme := range []string{"http://", "https://"} {
		if rest, found := strings.CutPrefix(entry, scheme); found {
			return scheme, rest
		}
	}
	return "", entry
}

// MaskLogin hides whatever could be a login in text that may be a malformed URL, for a message or a log:
// "http://ada:pa@ss@host/" gives "http://***@host/".
func MaskLogin(text string) string {
	at := strings.LastIndexByte(text, '@')
	if at < 0 {
		return text
	}
	if scheme, _, found := strings.Cut(text[:at], "://"); found && !strings.Contains(scheme, ":") {
		return scheme + "://***" + text[at:]
	}
	return "***" + text[at:]
}

// Covers reports whether host is p's host or one of its subdomains, on p's port.
func (p HostPattern) Covers(host string, port uint16) bool {
	return (p.Port == 0 || p.Port == port) && within(bareName(host), p.Host)
}

// Is reports whether host is exactly p's host, on p's port.
func (p HostPattern) Is(host string, port uint16) bool {
	return (p.Port == 0 || p.Port == port) && bareName(host) == p.Host
}

func (p HostPattern) String() string { return p.Host + " " + strconv.Itoa(int(p.Port)) }

// ParseRange reads a CIDR range, or one address.
func ParseRange(entry string) (netip.Prefix, error) {
	entry = strings.TrimSpace(entry)
	if addr, ok := literal(entry); ok {
		return netip.PrefixFrom(plain(addr), plain(addr).BitLen()), nil
	}
	prefix, err := netip.ParsePrefix(entry)
	if err != nil {
		return netip.Prefix{}, fmt.Errorf("%q is not a range such as 10.1.0.0/16", entry)
	}
	if prefix.Addr().Is4In6() && prefix.Bits() >= 96 {
		prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
	}
	return prefix.Masked(), nil
}

// bareName gives every spelling of one host the same text.
func bareName(host string) string {
	if addr, ok := literal(host); ok {
		return plain(addr).String()
	}
	return strings.TrimRight(host, ".")
}

func within(name, domain string) bool {
	rest, found := strings.CutSuffix(name, domain)
	return found && (rest == "" || strings.HasSuffix(rest, "."))
}

func withinAny(name string, domains ...string) bool {
	return slices.ContainsFunc(domains, func(domain string) bool { return within(name, domain) })
}

func isLocalhost(host string) bool {
	return withinAny(bareName(host), "localhost", "localhost.localdomain", "ip6-localhost", "ip6-loopback")
}

// isLocalName matches names that only a private network can answer for.
func isLocalName(host string) bool {
	name := bareName(host)
	return !strings.Contains(name, ".") ||
		withinAny(name, "localhost", "local", "localdomain", "internal", "intranet", "private", "corp",
			"home", "lan", "svc", "home.arpa", "metadata.goog")
}
