package policy

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"code.dny.dev/ssrf"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/testkit"
)

func judge(p *Policy, url string) fault.Reason {
	target, err := Parse(url)
	if err == nil {
		err = p.CheckTarget(target)
	}
	return testkit.Reason(err)
}

func addrs(list string) (parsed []netip.Addr) {
	for text := range strings.FieldsSeq(list) {
		parsed = append(parsed, netip.MustParseAddr(text))
	}
	return parsed
}

func nobody(netip.Addr) bool { return false }

func resolvedTo(p *Policy, addr netip.Addr) error {
	return p.CheckAddresses("site.test", 443, []netip.Addr{addr}, nobody)
}

func oracleDenies(addr netip.Addr) bool {
	addr = plain(addr)
	if ssrf.IPv6NAT64Prefix.Contains(addr) {
		addr = lastFourBytes(addr)
	}
	network := "tcp6"
	if addr.Is4() {
		network = "tcp4"
	}
	return ssrf.New().Safe(network, netip.AddrPortFrom(addr, 443).String(), nil) != nil
}

func last(prefix netip.Prefix) netip.Addr {
	b := prefix.Addr().AsSlice()
	for bit := prefix.Bits(); bit < len(b)*8; bit++ {
		b[bit/8] |= 0x80 >> (bit % 8)
	}
	addr, _ := netip.AddrFromSlice(b)
	return addr
}

func TestEdgesOfEveryRange(t *testing.T) {
	for _, prefix := range slices.Concat(ssrf.IPv4DeniedPrefixes, ssrf.IPv6DeniedPrefixes, []netip.Prefix{ssrf.IPv6GlobalUnicast}) {
		for _, addr := range []netip.Addr{prefix.Addr().Prev(), prefix.Addr(), last(prefix), last(prefix).Next()} {
			if denied := resolvedTo(&Policy{}, addr) != nil; addr.IsValid() && denied != oracleDenies(addr) {
				t.Errorf("%s, at an edge of %s: denied = %v", addr, prefix, denied)
			}
		}
	}
	for text, want := range map[string]bool{"168.63.129.15": false, "168.63.129.16": true, "168.63.129.17": false} {
		if denied := resolvedTo(&Policy{}, netip.MustParseAddr(text)) != nil; denied != want {
			t.Errorf("%s: denied = %v", text, denied)
		}
	}
}

func TestIPv4InsideIPv6(t *testing.T) {
	for _, addr := range addrs(`::ffff:10.0.0.1 ::ffff:169.254.169.254 ::10.0.0.1 ::8.8.8.8 ::ffff:0:10.0.0.1
		64:ff9b::a00:1 64:ff9b::a9fe:a9fe 64:ff9b:1::808:808 2002:808:808:: 2001:0:808:808::1
		2600::5efe:a00:1 2600::200:5efe:7f00:1 fe80::5efe:808:808 fe80::1%eth0 ::1%lo :: fd00:ec2::254 ff02::1`) {
		if resolvedTo(&Policy{}, addr) == nil {
			t.Errorf("%s is allowed", addr)
		}
	}
	for _, addr := range addrs("::ffff:8.8.8.8 64:ff9b::808:808 2600::5efe:808:808 2606:4700::1111") {
		if err := resolvedTo(&Policy{}, addr); err != nil {
			t.Errorf("%s: %v", addr, err)
		}
	}
}

var verdicts = map[fault.Reason][]string{
	"": {
		"example.com", "`https://example.com`", "example.com:8080/a", "//example.com",
		"HTTP://EXAMPLE.COM./100%", " <https://example.com/> ", "https://8.8.8.8",
		"http://[2606:4700::1111]/", "http://bücher.example/ä?ö#ü", `http://example.com\@127.0.0.1/`, "http://example.com#@127.0.0.1/",
		"http://localhost.example.com", "http://notlocalhost.com", "http:example.com", "http://@example.com",
	},
	fault.IPBlocked: {
		"127.0.0.1", "http://2130706433", "http://0x7f000001", "http://017700000001", "http://0x7f.1", "http://0177.0.0.1", "http://127.1",
		"http://127.0.1", "http://127.0.0.1.", "http://127.000.000.001", "http://0", "http://0x", "http://①②⑦.⓪.⓪.①", "http://１２７。０。０。１",
		"http://%31%32%37.0.0.1", "http://127.0.\t0.1", "http://[::1]", "http://[0:0:0:0:0:0:0:1]",
		"http://[::]", "http://[::ffff:127.0.0.1]",
		"http://[::ffff:7f00:1]", "http://169.254.169.254", "http://0xa9fea9fe", `http:\\10.0.0.1`,
		"http:///10.0.0.1", "http://10.0.0.1:22",
		`http://10.0.0.1\@example.com`, "ht\ntp://10.0.0.1", "[::1]:8080", "http:2130706433",
	},
	fault.LocalhostBlocked: {"localhost", "localhost:3000", "http://LOCALHOST./", "http://a.b.localhost",
		"http://ⓛocalhost", "http://local\u00adhost", "http://localhost.localdomain", "http://localhost.."},
	fault.InvalidScheme: {"file:///etc/passwd", "ftp://example.com", "gopher://example.com", "javascript:alert(1)",
		"data:text/html,x", "mailto:a@example.com", "view-source:https://example.com", "ws://example.com", `C:\page.html`},
	fault.Userinfo: {
		"https://me@example.com", "https://:pw@example.com", "https://example.com:443@10.0.0.1", "me@example.com", "me:pw@example.com/",
	},
	fault.MissingHostname: {"http://", "http://:9001/", "https://?q", "/etc/passwd", "./page.html", "http://./"},
	fault.PortBlocked:     {"http://example.com:25", "https://example.com:6697", "http://example.com:0"},
	fault.InvalidURL: {"not a url", "http://[x", "http://example.com:65536", "http://1.2.3.4.5", "http://256.0.0.1",
		"http://[fe80::1%25eth0]", "http://a\x00b", "http://example.com/" + strings.Repeat("a", maxURLBytes),
		"http://example.com/" + strings.Repeat("é", maxURLBytes/4)},
}

func TestEverySpelling(t *testing.T) {
	for want, urls := range verdicts {
		for _, url := range urls {
			if got := judge(&Policy{}, url); got != want {
				t.Errorf("%.60q: got %q, want %q", url, got, want)
			}
		}
	}
}

func TestRequestLine(t *testing.T) {
	for typed, want := range map[string]string{
		"example.com/a?":                    "example.com /a?",
		"example.com":                       "example.com /",
		"http://Example.com:80/a b/../100%": "example.com /100%",
		"https://example.com:8443/ä?q=ö x":  "example.com:8443 /%C3%A4?q=%C3%B6%20x",
		"http://example.com//evil.test/%2F": "example.com //evil.test/%2F",
		"http://[2600::1]/a\r\nHost: x#top": "[2600::1] /aHost:%20x",
	} {
		target, err := Parse(typed)
		if got := target.URL().Host + " " + target.URL().RequestURI(); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", typed, got, err, want)
		}
	}
}

func mustParse[T any](t *testing.T, parse func(string) (T, error), entries ...string) (parsed []T) {
	t.Helper()
	for _, entry := range entries {
		value, err := parse(entry)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, value)
	}
	return parsed
}

func TestOperatorsLists(t *testing.T) {
	allowing := &Policy{
		AllowRanges:  mustParse(t, ParseRange, "10.1.2.3/16", "192.168.0.7", "::ffff:172.16.0.0/112"),
		AllowHosts:   mustParse(t, ParseHostPattern, "LocalHost:3000", "http://10.9.0.1/", "mail.test:25", "::1"),
		BlockDomains: mustParse(t, ParseDomain, "*.Ads.example", "bücher.example."),
	}
	only := &Policy{OnlyDomains: mustParse(t, ParseDomain, ".example.com"), BlockDomains: mustParse(t, ParseDomain, "secret.example.com")}
	for _, c := range []struct {
		policy *Policy
		want   fault.Reason
		urls   string
	}{
		{allowing, "",
			"10.1.0.0 10.1.255.255 192.168.0.7 [::ffff:10.1.0.1] 172.16.3.4 localhost:3000 localhost.:3000 http://10.9.0.1 " +
				"mail.test:25 [::1]:8000 bads.example"},
		{allowing, fault.IPBlocked, "10.0.255.255 10.2.0.0 192.168.0.8 https://10.9.0.1 127.0.0.1:3000"},
		{allowing, fault.LocalhostBlocked, "localhost:3001 a.localhost:3000"},
		{allowing, fault.PortBlocked, "10.1.0.1:25 [::1]:22 mail.test:22"},
		{allowing, fault.DomainBlocked, "ads.example a.b.ADS.example. xn--bcher-kva.example"},
		{only, "", "example.com www.example.com."},
		{only, fault.DomainBlocked, "notexample.com example.com.evil.test 8.8.8.8 a.secret.example.com"},
	} {
		for url := range strings.FieldsSeq(c.urls) {
			if got := judge(c.policy, url); got != c.want {
				t.Errorf("%s: got %q, want %q", url, got, c.want)
			}
		}
	}
	for _, entry := range []string{"", "*", "10.0.0.0/8", "host/path", "me:hunter2@host", "host:0", "host:x"} {
		if _, err := ParseHostPattern(entry); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("host %q: %v", entry, err)
		}
	}
}

func TestOneBadAnswerRefusesTheName(t *testing.T) {
	err := new(Policy).CheckAddresses("site.test", 443, addrs("8.8.8.8 10.20.30.40"), nobody)
	if testkit.Reason(err) != fault.DNSIPBlocked || strings.Contains(err.Error(), "10.20") {
		t.Error(err)
	}
}

func TestOwnPublicAddressIsClosed(t *testing.T) {
	if new(Policy).CheckAddresses("site.test", 443, addrs("8.8.8.8"), func(netip.Addr) bool { return true }) == nil {
		t.Error("it is allowed")
	}
}

func TestNothingOpensTheServerItself(t *testing.T) {
	for self, urls := range map[string]string{"127.0.0.1:8080": "127.0.0.1:8080 0.0.0.0:8080 [::ffff:127.0.0.1]:8080",
		"[::]:8080": "127.0.0.9:8080 [::1]:8080"} {
		p := &Policy{Self: netip.MustParseAddrPort(self), AllowRanges: mustParse(t, ParseRange, "0.0.0.0/0", "::/0"),
			AllowHosts: mustParse(t, ParseHostPattern, "me.test")}
		for url := range strings.FieldsSeq(urls) {
			if judge(p, url) != fault.IPBlocked {
				t.Errorf("listening on %s, %s is allowed", self, url)
			}
		}
		if p.CheckAddresses("me.test", 8080, addrs("127.0.0.1"), nobody) == nil ||
			p.CheckUnresolved("a.localhost", 8080) == nil || judge(p, "127.0.0.1:8081") != "" {
			t.Errorf("listening on %s, the rule does not go by address and port", self)
		}
	}
}

func TestFakeIP(t *testing.T) {
	for answer, setting := range map[string]string{"198.18.0.5": "=198.18.0.0/15.", "198.19.0.5 fc00::5": "=198.18.0.0/15,fc00::/18."} {
		if err := new(Policy).CheckAddresses("site.test", 443, addrs(answer), nobody); !strings.HasSuffix(err.Error(),
			"WEBFETCH_ALLOW_CIDRS"+setting) {
			t.Error(err)
		}
	}
	p := &Policy{AllowRanges: mustParse(t, ParseRange, "198.18.0.0/15")}
	if p.CheckAddresses("198.18.0.1", 6379, addrs("198.18.0.1"), func(netip.Addr) bool { return true }) == nil {
		t.Error("the fake range opens this machine")
	}
	for host, want := range map[string]fault.Reason{"site.test": "", "router.lan": fault.DNSIPBlocked, "nas": fault.DNSIPBlocked} {
		if got := testkit.Reason(p.CheckAddresses(host, 443, addrs("198.18.0.5"), nobody)); got != want {
			t.Errorf("%s: got %q, want %q", host, got, want)
		}
	}
}

func TestRedirects(t *testing.T) {
	from, _ := Parse("https://site.test/a/b#part")
	for location, want := range map[string]fault.Reason{
		"../c": "", "//other.test": "", "http://site.test/": fault.HTTPSDowngrade,
		"//10.0.0.1": "redirect_ip_blocked", "http://localhost": "redirect_localhost_blocked", "//site.test:25": "redirect_port_blocked",
	} {
		to, err := from.Resolve(location)
		if got := testkit.Reason(new(Policy).CheckRedirect(from, to)); err != nil || got != want || to.Fragment != "part" {
			t.Errorf("%s: got %q, %v, %v; want %q", location, got, to, err, want)
		}
	}
}

func FuzzURL(f *testing.F) {
	for _, urls := range verdicts {
		for _, url := range urls {
			f.Add(url[:min(len(url), 100)])
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		target, err := Parse(typed)
		if err != nil {
			return
		}
		if again, err := Parse(target.String()); err != nil || again.Origin() != target.Origin() {
			t.Fatalf("%.200q is read again as %.200q, %v", target, again, err)
		}
		sent := target.URL()
		if sent.Hostname() != target.Host || !strings.HasPrefix(sent.RequestURI(), "/") ||
			strings.ContainsFunc(sent.Host+sent.RequestURI(), func(r rune) bool { return r <= ' ' || r >= 0x7f }) {
			t.Fatalf("%+v is sent as %q %q", target, sent.Host, sent.RequestURI())
		}
		if addr, ok := literal(target.Host); ok && oracleDenies(addr) && new(Policy).CheckTarget(target) == nil {
			t.Fatalf("%s is allowed", target)
		}
	})
}

func FuzzAddress(f *testing.F) {
	for _, addr := range addrs("8.8.8.8 10.0.0.1 ::ffff:10.0.0.1 64:ff9b::a00:1 2600::5efe:a00:1 2001::1") {
		f.Add(addr.AsSlice())
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		if addr, ok := netip.AddrFromSlice(raw); ok && oracleDenies(addr) && resolvedTo(&Policy{}, addr) == nil {
			t.Fatalf("%s is allowed", addr)
		}
	})
}
