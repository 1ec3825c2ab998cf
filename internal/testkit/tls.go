package testkit

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

// NewCertificate returns a self-signed certificate for 127.0.0.2 and the names
// under .test that the tests use, which expires after validFor.
func NewCertificate(validFor time.Duration) (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-24 * time.Hour), NotAfter: time.Now().Add(validFor),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 2)}, DNSNames: []string{"site.test", "other.test"},
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}

// Certificate is [NewCertificate] for a test.
func Certificate(t testing.TB, validFor time.Duration) tls.Certificate {
	t.Helper()
	certificate, err := NewCertificate(validFor)
	if err != nil {
		t.Fatal(err)
	}
	return certificate
}

// PEM returns a certificate in the form that a CA file holds it.
func PEM(certificate tls.Certificate) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Leaf.Raw})
}

// SecureWeb is [Web] over TLS, with HTTP/2.
func SecureWeb(t testing.TB, certificate tls.Certificate, handler http.Handler) *httptest.Server {
	t.Helper()
	server := unstartedWeb(t, handler)
	server.TLS, server.EnableHTTP2 = &tls.Config{Certificates: []tls.Certificate{certificate}}, true
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // tests fail handshakes on purpose
	server.StartTLS()
	return server
}
