package egress

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/testkit"
)

var echo = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	name, _, _ := strings.Cut(r.Host, ":")
	fmt.Fprint(w, r.Proto, " ", name, r.RequestURI, r.Header.Get("Proxy-Authorization"))
	if r.TLS != nil {
		fmt.Fprint(w, " sni=", r.TLS.ServerName)
	}
})

func newTransport(t *testing.T, network *testkit.Network, proxies Proxies, roots ...tls.Certificate) *Transport {
	var extra []*x509.Certificate
	for _, root := range roots {
		extra = append(extra, root.Leaf)
	}
	allowed := &policy.Policy{AllowRanges: []netip.Prefix{netip.MustParsePrefix(testkit.WebCIDR)}}
	transport := New(Config{Policy: allowed, Network: network, Proxies: proxies, ExtraRoots: extra})
	t.Cleanup(transport.Close)
	return transport
}

func resolving(answers ...string) *testkit.Network {
	return &testkit.Network{Answers: map[string][]string{"site.test": answers, "wrong.test": answers}}
}

func byName(url string) string { return strings.Replace(url, "127.0.0.2", "site.test", 1) }

func get(t *testing.T, transport *Transport, url string) (string, error) {
	t.Helper()
	target, err := policy.Parse(url)
	if err != nil {
		t.Fatal(err)
	}
	response, err := transport.RoundTrip((&http.Request{URL: target.URL(), Header: http.Header{}}).WithContext(t.Context()))
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func wantBody(t *testing.T, transport *Transport, url, want string) {
	t.Helper()
	if got, err := get(t, transport, url); got != want {
		t.Errorf("%s: got %q, %v; want %q", url, got, err, want)
	}
}

func wantFault(t *testing.T, transport *Transport, url string, reason fault.Reason, hint string) {
	t.Helper()
	if _, err := get(t, transport, url); testkit.Reason(err) != reason || !strings.Contains(err.Error(), hint) {
		t.Errorf("%s: got %v; want %s with %q", url, err, reason, hint)
	}
}

func TestChangedDNSAnswerGainsNothing(t *testing.T) {
	network := resolving("93.184.216.34", "127.0.0.1")
	transport := newTransport(t, network, Proxies{})
	wantFault(t, transport, "http://site.test:8080", fault.ConnectionFailed, "")
	wantFault(t, transport, "http://site.test:8080", fault.DNSIPBlocked, "")
	if dialed := network.Dialed(); !slices.Equal(dialed, []string{"93.184.216.34:8080"}) {
		t.Errorf("dialed %v", dialed)
	}
}

func TestClosedAddressIsNeverDialed(t *testing.T) {
	for _, answer := range []string{"10.0.0.7", "93.184.216.34 169.254.169.254", "::ffff:127.0.0.1", "93.184.216.35"} {
		network := resolving(answer)
		network.Own = []netip.Addr{netip.MustParseAddr("93.184.216.35")}
		transport := newTransport(t, network, Proxies{})
		wantFault(t, transport, "https://site.test", fault.DNSIPBlocked, "")
		wantFault(t, transport, "http://93.184.216.35", fault.IPBlocked, "own")
		if dialed := network.Dialed(); len(dialed) > 0 {
			t.Errorf("%s: dialed %v", answer, dialed)
		}
	}
}

func TestFailuresShowNoAddress(t *testing.T) {
	for answer, want := range map[string]fault.Reason{"127.0.0.2": fault.ConnectionFailed, "93.184.0.34": fault.ConnectionFailed,
		"10.0.0.7": fault.DNSIPBlocked, "timeout": fault.DNSFailed} {
		_, err := get(t, newTransport(t, resolving(answer), Proxies{}), "http://site.test:"+testkit.FreePort(t))
		if testkit.Reason(err) != want || strings.Contains(err.Error(), ".0.") {
			t.Errorf("%s: %v", answer, err)
		}
	}
}

func TestOnlyAPassingDNSFailureIsRetryable(t *testing.T) {
	transport := newTransport(t, resolving("timeout"), Proxies{})
	for url, want := range map[string]bool{"site.test": true, "unknown.test": false} {
		if _, err := get(t, transport, url); testkit.Reason(err) != fault.DNSFailed || fault.From(err).Retryable != want {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestLaterAddressIsTriedAndConnectionReused(t *testing.T) {
	certificate := testkit.Certificate(t, time.Hour)
	for url, want := range map[string]string{
		testkit.Web(t, echo).URL:                    "HTTP/1.1 site.test/",
		testkit.SecureWeb(t, certificate, echo).URL: "HTTP/2.0 site.test/ sni=site.test",
	} {
		network := resolving("2600::1 2600::2 127.0.0.2")
		transport := newTransport(t, network, Proxies{}, certificate)
		for range 3 {
			wantBody(t, transport, byName(url), want)
		}
		if dialed := network.Dialed(); len(dialed) > 3 {
			t.Errorf("dialed %v", dialed)
		}
	}
}

func TestTLSErrorsNameTheirCause(t *testing.T) {
	good, expired := testkit.Certificate(t, time.Hour), testkit.Certificate(t, -time.Hour)
	transport := newTransport(t, resolving("127.0.0.2"), Proxies{}, good, expired)
	wantFault(t, transport, testkit.SecureWeb(t, testkit.Certificate(t, time.Hour), echo).URL, fault.TLS, "WEBFETCH_CA_FILE")
	wantFault(t, transport, testkit.SecureWeb(t, expired, echo).URL, fault.TLS, "expired")
	wantFault(t, transport, strings.Replace(testkit.SecureWeb(t, good, echo).URL, "127.0.0.2", "wrong.test", 1), fault.TLS,
		"another host name")
	wantFault(t, transport, strings.Replace(testkit.Web(t, echo).URL, "http", "https", 1), fault.TLS, "does not speak TLS")
}

func TestHugeHeadersAreRefused(t *testing.T) {
	site := testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Filler", strings.Repeat("x", 2*maxHeaderBytes))
	}))
	wantFault(t, newTransport(t, resolving(), Proxies{}), site.URL, fault.RawSize, "headers")
}
