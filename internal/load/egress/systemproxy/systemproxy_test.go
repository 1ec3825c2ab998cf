package systemproxy

import "testing"

func TestFromRegistry(t *testing.T) {
	for server, want := range map[string]string{
		"": "", "proxy.test:3128": "http://proxy.test:3128", "http://proxy.test:3128": "http://proxy.test:3128",
		"http=a.test:80;HTTPS=b.test:3128; socks=c.test:1080": "http://b.test:3128", "socks=c.test:1080": "socks5://c.test:1080",
	} {
		if got := fromRegistry(server); got != want {
			t.Errorf("%q: got %q", server, got)
		}
	}
}

func TestFromScutil(t *testing.T) {
	for body, want := range map[string]Setting{
		"  HTTPEnable : 0\n  HTTPProxy : a.test\n":                                                         {},
		"  HTTPSEnable : 1\n  HTTPSPort : 3128\n  HTTPSProxy : a.test\n":                                   {URL: "http://a.test:3128"},
		"  SOCKSEnable : 1\n  SOCKSPort : 1080\n  SOCKSProxy : ::1\n":                                      {URL: "socks5://[::1]:1080"},
		"  ProxyAutoConfigEnable : 1\n  __SCOPED__ : <dictionary> {\n    ProxyAutoConfigEnable : 0\n  }\n": {HasScript: true},
	} {
		if got := fromScutil("<dictionary> {\n" + body + "}\n"); got != want {
			t.Errorf("%q: got %+v", body, got)
		}
	}
}
