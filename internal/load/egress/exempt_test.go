package egress

import (
	"net/netip"
	"strconv"
	"testing"
)

// Routes are only noted here: nothing is looked up or dialed.
func TestPublicHostNeverBecomesExempt(t *testing.T) {
	transport := newTransport(t, resolving(), Proxies{})
	reach := func(host, address string) {
		transport.exemptions.note(host, 80, Route{Addrs: []netip.Addr{netip.MustParseAddr(address)}})
	}
	const public, allowed = "93.184.215.14", "127.0.0.2"
	reach("wiki.test", allowed)
	reach("shifty.test", public)
	for i := range 20_000 { // more than an LRU of this size would hold
		reach(strconv.Itoa(i)+".test", public)
	}
	reach("shifty.test", allowed)
	if transport.IsExempt("shifty.test") || !transport.IsExempt("wiki.test") {
		t.Errorf("exempt: the public host %t, the private host %t", transport.IsExempt("shifty.test"), transport.IsExempt("wiki.test"))
	}
	reach("wiki.test", public)
	if transport.IsExempt("wiki.test") {
		t.Error("a host that has turned public is still exempt")
	}
}
