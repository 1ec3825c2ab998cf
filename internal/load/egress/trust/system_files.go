//go:build !windows && !darwin

package trust

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"os"
	"runtime"
	"slices"
	"sync"
)

// system is the roots that x509.SystemCertPool reads from files. That parses
// every root twice, which is most of a first call. So the few that a chain
// names are tried first, from the same bundle, and only a failure reads all.
type system struct {
	once sync.Once
	// bundle has the DER of each root.
	bundle [][]byte
}

func (s *system) prepare() {
	s.once.Do(func() {
		for block, rest := pem.Decode(readBundle()); block != nil; block, rest = pem.Decode(rest) {
			if block.Type == "CERTIFICATE" && len(block.Headers) == 0 { // as CertPool.AppendCertsFromPEM
				s.bundle = append(s.bundle, block.Bytes)
			}
		}
	})
}

func (s *system) verify(host string, chain []*x509.Certificate) error {
	if _, err := pathsTo(s.namedBy(chain), host, chain); err == nil {
		return nil
	}
	all, err := x509.SystemCertPool()
	if err != nil {
		all = x509.NewCertPool()
	}
	_, err = pathsTo(all, host, chain)
	return err
}

// namedBy returns the bundle's roots that hold the name of an issuer in chain.
func (s *system) namedBy(chain []*x509.Certificate) *x509.CertPool {
	s.prepare()
	named := x509.NewCertPool()
	for _, der := range s.bundle {
		if slices.ContainsFunc(chain, func(c *x509.Certificate) bool { return bytes.Contains(der, c.RawIssuer) }) {
			if root, err := x509.ParseCertificate(der); err == nil {
				named.AddCert(root)
			}
		}
	}
	return named
}

// readBundle returns the one bundle that crypto/x509 reads, or nil. The paths
// must be the start of its list (root_linux.go), in its order.
func readBundle() []byte {
	var paths []string
	if chosen := os.Getenv("SSL_CERT_FILE"); chosen != "" { //nolint:forbidigo // The system's variable, and no setting of ours.
		paths = []string{chosen}
	} else if runtime.GOOS == "linux" {
		paths = []string{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem"}
	}
	for _, path := range paths {
		if text, err := os.ReadFile(path); err == nil {
			return text
		}
	}
	return nil
}
