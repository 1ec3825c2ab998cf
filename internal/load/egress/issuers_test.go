package egress

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/testkit"
)

func webAddress() []net.IP { return []net.IP{net.IPv4(127, 0, 0, 2)} }

func openSSL(t *testing.T) string {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: it needs openssl")
	}
	return testkit.Program(t, "openssl")
}

// issue signs template with parent's key, or with its own if parent is nil. A nil key is made anew.
func issue(t testing.TB, parent *tls.Certificate, template x509.Certificate, key crypto.Signer) tls.Certificate {
	t.Helper()
	if key == nil {
		key, _ = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	}
	template.Subject.CommonName, template.BasicConstraintsValid = rand.Text(), true
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	if parent == nil {
		parent = &tls.Certificate{Leaf: &template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, &template, parent.Leaf, key.Public(), parent.PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	leaf, err := x509.ParseCertificate(der)
	if err != nil {
		t.Fatal(err)
	}
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}
}

func authority(t testing.TB, parent *tls.Certificate, issuerURLs ...string) tls.Certificate {
	return issue(t, parent, x509.Certificate{IsCA: true, KeyUsage: x509.KeyUsageCertSign, IssuingCertificateURL: issuerURLs}, nil)
}

func siteCertificate(t testing.TB, parent tls.Certificate, issuerURLs ...string) tls.Certificate {
	template := x509.Certificate{IPAddresses: webAddress(), DNSNames: []string{"site.test"}, IssuingCertificateURL: issuerURLs}
	template.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}
	return issue(t, &parent, template, nil)
}

// siteUnder starts a site that sends only its own certificate.
func siteUnder(t *testing.T, parent tls.Certificate, issuerURLs ...string) string {
	return testkit.SecureWeb(t, siteCertificate(t, parent, issuerURLs...), echo).URL
}

// repository is an authority's web server.
type repository struct {
	*http.ServeMux
	url      string
	requests atomic.Int32
}

func newRepository(t *testing.T) *repository {
	r := &repository{ServeMux: http.NewServeMux()}
	r.url = testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.requests.Add(1)
		r.ServeHTTP(w, request)
	})).URL
	return r
}

func (r *repository) serve(handler http.Handler) (url string) {
	path := "/" + rand.Text()
	r.Handle(path, handler)
	return r.url + path
}

func (r *repository) file(body []byte) (url string) {
	return r.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }))
}

func (r *repository) redirect(to string) (url string) {
	return r.serve(http.RedirectHandler(to, http.StatusFound))
}

const echoed = "HTTP/2.0 127.0.0.2/ sni="

func TestMissingIntermediateIsFetchedOnce(t *testing.T) {
	r, root := newRepository(t), authority(t, nil)
	upper := authority(t, &root)
	lower := authority(t, &upper, r.file(upper.Leaf.Raw))
	for name, url := range map[string]string{
		"DER": r.file(lower.Leaf.Raw), "PEM": r.file(testkit.PEM(lower)), "redirect": r.redirect(r.file(lower.Leaf.Raw)),
	} {
		transport := newTransport(t, resolving(), Proxies{}, root)
		wantBody(t, transport, siteUnder(t, lower, "ldap:///CN=CA", r.url+"/gone", url), echoed)
		before := r.requests.Load()
		wantBody(t, transport, siteUnder(t, lower, url), echoed)
		if r.requests.Load() != before {
			t.Errorf("%s: the issuer was fetched again", name)
		}
	}
}

func TestIssuerInACMSMessage(t *testing.T) {
	root := authority(t, nil)
	intermediate := authority(t, &root)
	pack := exec.Command(openSSL(t), "crl2pkcs7", "-nocrl", "-certfile", "/dev/stdin", "-outform", "DER")
	pack.Stdin = bytes.NewReader(slices.Concat(testkit.PEM(root), testkit.PEM(intermediate)))
	message, err := pack.Output()
	if err != nil {
		t.Fatal(err)
	}
	site := siteUnder(t, intermediate, newRepository(t).file(message))
	wantBody(t, newTransport(t, resolving(), Proxies{}, root), site, echoed)
	// The root came with it, and is no more trusted for that.
	wantFault(t, newTransport(t, resolving(), Proxies{}), site, fault.TLS, "unknown authority")
}

// On Windows and macOS this also shows that the system fetches nothing by itself.
func TestIssuerURLIsGuarded(t *testing.T) {
	var touches atomic.Int32
	// This is on 127.0.0.1. A testkit.Canary also needs UDP, which Go cannot open under Wine.
	canary := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { touches.Add(1) }))
	defer canary.Close()
	r, root := newRepository(t), authority(t, nil)
	intermediate := authority(t, &root)
	named := strings.Replace(canary.URL, "127.0.0.1", "wrong.test", 1)
	for _, url := range []string{canary.URL, named, r.redirect(canary.URL)} {
		for _, roots := range [][]tls.Certificate{nil, {root}} {
			transport := newTransport(t, resolving("127.0.0.1"), Proxies{}, roots...)
			wantFault(t, transport, siteUnder(t, intermediate, url), fault.TLS, "could not be fetched")
		}
	}
	if n := touches.Load(); n > 0 {
		t.Errorf("a certificate caused %d requests to the forbidden service", n)
	}
}

func TestIssuerURLMeetsTheOperatorsRules(t *testing.T) {
	r, root := newRepository(t), authority(t, nil)
	intermediate := authority(t, &root)
	url := r.file(intermediate.Leaf.Raw)
	blocked, _ := policy.ParseDomain("wrong.test")
	rules := &policy.Policy{AllowRanges: []netip.Prefix{netip.MustParsePrefix(testkit.WebCIDR)},
		BlockDomains: []policy.HostPattern{blocked}}
	transport := New(Config{Policy: rules, Network: resolving("127.0.0.2"), ExtraRoots: []*x509.Certificate{root.Leaf}})
	defer transport.Close()
	wantFault(t, transport, siteUnder(t, intermediate, strings.Replace(url, "127.0.0.2", "wrong.test", 1)), fault.TLS,
		"could not be fetched")
	// A site that was not reached by an exemption cannot name an exempt address.
	if transport.verifySite(t.Context(), "site.test", []*x509.Certificate{siteCertificate(t, intermediate, url).Leaf}) == nil {
		t.Error("a public site's issuer came from an exempt address")
	}
	if n := r.requests.Load(); n > 0 {
		t.Errorf("%d requests were made", n)
	}
}

func TestIssuerFetchesAreBounded(t *testing.T) {
	r, root := newRepository(t), authority(t, nil)
	intermediate := authority(t, &root)
	r.HandleFunc("/more/", func(w http.ResponseWriter, request *http.Request) {
		http.Redirect(w, request, request.URL.Path+"x", http.StatusFound)
	})
	var many []string
	for range 20 {
		many = append(many, r.file([]byte("no certificate")))
	}
	padded := append(testkit.PEM(intermediate), make([]byte, maxIssuerBytes)...)
	for name, urls := range map[string][]string{"redirects": {r.url + "/more/"}, "many": many, "large": {r.file(padded)}} {
		r.requests.Store(0)
		transport, site := newTransport(t, resolving(), Proxies{}, root), siteUnder(t, intermediate, urls...)
		for range 2 {
			wantFault(t, transport, site, fault.TLS, "could not be fetched")
		}
		if n := r.requests.Load(); n == 0 || n > maxIssuerRequests {
			t.Errorf("%s: %d requests", name, n)
		}
	}
}

func FuzzParseIssuers(f *testing.F) {
	root := authority(f, nil)
	f.Add(root.Leaf.Raw)
	f.Add(testkit.PEM(root))
	f.Fuzz(func(t *testing.T, body []byte) {
		if found := parseIssuers(body); len(found) > 0 && !slices.Contains(found, topOf(found)) {
			t.Error("the top of a chain is not in it")
		}
	})
}
