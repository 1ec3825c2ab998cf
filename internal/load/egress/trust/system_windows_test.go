package trust

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// newChain returns a certificate for site.test, its issuer and their root.
func newChain(t *testing.T) (chain []*x509.Certificate) {
	var parentKey *ecdsa.PrivateKey
	for _, isCA := range []bool{true, true, false} {
		key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		template := &x509.Certificate{IsCA: isCA, BasicConstraintsValid: true, DNSNames: []string{"site.test"}}
		template.Subject.CommonName = rand.Text()
		template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
		if isCA {
			template.KeyUsage = x509.KeyUsageCertSign
		}
		parent := template
		if chain == nil {
			parentKey = key
		} else {
			parent = chain[0]
		}
		der, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), parentKey)
		if err != nil {
			t.Fatal(err)
		}
		certificate, _ := x509.ParseCertificate(der)
		chain, parentKey = append([]*x509.Certificate{certificate}, chain...), key
	}
	return chain
}

func TestInstalledRootIsTrusted(t *testing.T) {
	if os.Getenv("WINEPREFIX") == "" {
		t.Skip("skipped: it installs a root, so it runs only under Wine (.ci/wine)")
	}
	installed, stranger := newChain(t), newChain(t)
	roots, err := windows.CertOpenSystemStore(0, windows.StringToUTF16Ptr("ROOT"))
	if err != nil {
		t.Fatal(err)
	}
	root, err := add(roots, installed[2])
	if err != nil {
		t.Fatal(err)
	}
	windows.CertFreeCertificateContext(root) //nolint:errcheck // It always succeeds.
	if err := windows.CertCloseStore(roots, 0); err != nil {
		t.Fatal(err)
	}

	store := New(nil)
	if err := store.Verify("site.test", installed[:2]); err != nil {
		t.Errorf("under an installed root: %v", err)
	}
	if store.Verify("other.test", installed[:2]) == nil {
		t.Error("it is valid for another host")
	}
	for name, chain := range map[string][]*x509.Certificate{"no intermediate": installed[:1], "no root": stranger[:2],
		"own root": stranger} {
		if err := store.Verify("site.test", chain); !LacksIssuer(err) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPublicRootNeedNotBeInstalled(t *testing.T) {
	chain, store := newChain(t), New(nil)
	store.system.publicRoots().AddCert(chain[2])
	if err := store.Verify("site.test", chain[:2]); err != nil {
		t.Error(err)
	}
}
