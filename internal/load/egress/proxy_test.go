package egress

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/testkit"
)

func through(t *testing.T, rawURL string, resolveNames bool) Proxies {
	t.Helper()
	proxy, err := ParseProxy(rawURL)
	if err != nil {
		t.Fatal(err)
	}
	return Proxies{HTTP: proxy, HTTPS: proxy, ResolveNames: resolveNames}
}

// squid starts a Squid that knows site.test, wants the login me:p@ss, reaches
// only 127.0.0.2, and like the stock one tunnels only to the port for TLS.
func squid(t *testing.T, tlsPort string) (address string) {
	program := testkit.Program(t, "squid")
	dir, err := os.MkdirTemp("", "squid") // t.TempDir is closed to the user that Squid becomes
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	port := testkit.FreePort(t)
	for name, text := range map[string]string{
		"hosts": "127.0.0.2 site.test\n",
		"login": "#!/bin/sh\nwhile read -r line; do case $line in 'me p@ss'|'me p%40ss') echo OK;; *) echo ERR;; esac; done\n",
		"conf": fmt.Sprintf(`http_port 127.0.0.1:%s
hosts_file %[2]s/hosts
dns_nameservers 127.0.0.1
auth_param basic program %[2]s/login
auth_param basic children 1
acl known proxy_auth REQUIRED
acl web dst 127.0.0.2
acl tls port %[3]s
http_access deny !known
http_access deny CONNECT !tls
http_access allow web
http_access deny all
visible_hostname proxy.test
pinger_enable off
cache deny all
cache_mem 0 MB
max_filedescriptors 256
pid_filename none
access_log none
cache_log /dev/null
`, port, dir, tlsPort),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Chmod(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	testkit.Daemon(t, port, exec.Command(program, "-N", "-f", filepath.Join(dir, "conf")))
	return "127.0.0.1:" + port
}

func wantOnlyDialed(t *testing.T, network *testkit.Network, proxy string) {
	t.Helper()
	if dialed := slices.Compact(network.Dialed()); !slices.Equal(dialed, []string{proxy}) {
		t.Errorf("dialed %v, not only the proxy", dialed)
	}
}

func TestSquid(t *testing.T) {
	certificate := testkit.Certificate(t, time.Hour)
	plain, secure := testkit.Web(t, echo).URL, testkit.SecureWeb(t, certificate, echo).URL
	proxy := squid(t, secure[strings.LastIndexByte(secure, ':')+1:])
	login := "http://me:p%40ss@" + proxy

	network := resolving("127.0.0.2")
	judging := newTransport(t, network, through(t, login, false), certificate)
	wantBody(t, judging, byName(secure), "HTTP/2.0 site.test/ sni=site.test")
	wantBody(t, judging, plain+"/a?b", "HTTP/1.1 127.0.0.2/a?b")
	wantFault(t, judging, byName(plain), fault.ProxyFailed, "WEBFETCH_PROXY_DNS=true")
	wantFault(t, judging, "https://unknown.test", fault.DNSFailed, "WEBFETCH_PROXY_DNS=true")
	wantFault(t, judging, "http://127.0.0.2:"+testkit.FreePort(t), fault.ProxyFailed, "could not reach")
	wantOnlyDialed(t, network, proxy)

	trusting := newTransport(t, resolving(), through(t, login, true), certificate)
	wantBody(t, trusting, byName(secure), "HTTP/2.0 site.test/ sni=site.test")
	wantBody(t, trusting, byName(plain), "HTTP/1.1 site.test/")

	locked := newTransport(t, resolving(), through(t, "me:wrong@"+proxy, false))
	wantFault(t, locked, secure, fault.ProxyFailed, "password")
	if good, bad := judging.ProbeProxy(t.Context(), judging.Proxies.HTTP), locked.ProbeProxy(t.Context(),
		locked.Proxies.HTTP); good != nil || bad == nil {
		t.Errorf("probing with the right login: %v; with a wrong one: %v", good, bad)
	}
}

func TestMicrosocks(t *testing.T) {
	port := testkit.FreePort(t)
	testkit.Daemon(t, port, exec.Command(testkit.Program(t, "microsocks"), "-i", "127.0.0.1", "-p", port, "-u", "me", "-P", "p@ss"))
	certificate := testkit.Certificate(t, time.Hour)
	plain, secure := testkit.Web(t, echo).URL, testkit.SecureWeb(t, certificate, echo).URL

	network := resolving("127.0.0.2") // microsocks does not know the name, so it was given the address
	transport := newTransport(t, network, through(t, "socks5h://me:p%40ss@127.0.0.1:"+port, false), certificate)
	wantBody(t, transport, byName(plain), "HTTP/1.1 site.test/")
	wantBody(t, transport, byName(secure), "HTTP/2.0 site.test/ sni=site.test")
	wantFault(t, transport, "http://127.0.0.2:"+testkit.FreePort(t), fault.ProxyFailed, "could not reach")
	wantOnlyDialed(t, network, "127.0.0.1:"+port)

	for _, login := range []string{"", "me:wrong@"} {
		wantFault(t, newTransport(t, network, through(t, "socks5://"+login+"127.0.0.1:"+port, false)), plain, fault.ProxyFailed, "password")
	}
}

func TestProxyOverTLS(t *testing.T) {
	certificate := testkit.Certificate(t, time.Hour)
	site := testkit.SecureWeb(t, certificate, echo)
	proxy := testkit.SecureWeb(t, certificate, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || "https://"+r.Host != site.URL {
			t.Errorf("the proxy was asked to %s %s", r.Method, r.Host)
			return
		}
		upstream, err := net.Dial("tcp", r.Host)
		if err != nil {
			return
		}
		defer upstream.Close()
		client, _, _ := http.NewResponseController(w).Hijack()
		defer client.Close()
		fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(upstream, client) }()
		_, _ = io.Copy(client, upstream)
	}))
	wantBody(t, newTransport(t, resolving("127.0.0.2"), through(t, proxy.URL, false), certificate), byName(site.URL),
		"HTTP/2.0 site.test/ sni=site.test")
	wantFault(t, newTransport(t, resolving(), through(t, proxy.URL, false)), site.URL, fault.ProxyFailed, "WEBFETCH_CA_FILE")
}

func TestGuardHoldsThroughAProxy(t *testing.T) {
	network := resolving("10.0.0.7")
	wantFault(t, newTransport(t, network, through(t, "proxy.test:3128", false)), "https://site.test", fault.DNSIPBlocked, "")
	trusting := newTransport(t, network, through(t, "proxy.test:3128", true))
	wantFault(t, trusting, "http://169.254.169.254", fault.IPBlocked, "")
	for _, host := range []string{"intranet", "printer.local.", "metadata.google.internal", "db.default.svc"} {
		wantFault(t, trusting, "http://"+host, fault.DNSIPBlocked, "")
	}
	if dialed := network.Dialed(); len(dialed) > 0 {
		t.Errorf("dialed %v", dialed)
	}
	wantFault(t, trusting, "https://site.test", fault.ProxyFailed, "cannot be reached")
}

func TestProxyVariablesAreNotRead(t *testing.T) {
	t.Setenv("HTTP_PROXY", "http://proxy.test:3128")
	network := resolving("93.184.216.34")
	wantFault(t, newTransport(t, network, Proxies{}), "http://site.test", fault.ConnectionFailed, "")
	wantOnlyDialed(t, network, "93.184.216.34:80")
}

func TestLoopbackSkipsARemoteProxy(t *testing.T) {
	wantBody(t, newTransport(t, resolving(), through(t, "proxy.test:3128", false)), testkit.Web(t, echo).URL, "HTTP/1.1 127.0.0.2/")
}

func TestBypassList(t *testing.T) {
	proxies := Proxies{HTTPS: &url.URL{}, Bypass: []string{".corp.test", "Docs.test:8443", "10.0.0.0/8", "::1", "<local>", "192.168.*"}}
	for hostPort, want := range map[string]bool{
		"corp.test:443": true, "a.corp.test:443": true, "acorp.test:443": false, "docs.test:8443": true, "docs.test:443": false,
		"10.1.1.1:443": true, "11.1.1.1:443": false, "[::1]:443": true,
	} {
		host, _, _ := net.SplitHostPort(hostPort)
		port := map[bool]uint16{true: 8443, false: 443}[strings.HasSuffix(hostPort, "8443")]
		if got := proxies.choose("https", host, port) == nil; got != want {
			t.Errorf("%s: direct = %v", hostPort, got)
		}
	}
}

func TestBadProxyURLIsNotQuoted(t *testing.T) {
	for _, raw := range []string{"socks4://me:hunter2@host", "http://me:hunter2#x@host", "http://me:hunter2%@host",
		"http://me:123/hunter2@host"} {
		if _, err := ParseProxy(raw); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", raw, err)
		}
	}
}
