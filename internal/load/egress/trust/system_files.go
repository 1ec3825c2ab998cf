//go:build !windows && !darwin

package trust

import (
	"bytes"
	"crypto/x509"
	"encoding/base64"
	"os"
	"runtime"
	"slices"
	"sync"
)

// system is the roots that x509.SystemCertPool reads from files. That parses
// every root twice, which is most of a first call. So the few that a chain
// names are tried first, from the same bundle, and only a failure reads all.
type system struct {
	once   sync.Once
	bundle []bundled
}

// bundled is one root, still in PEM: decoding them all would take a seventh of a first call.
type bundled struct {
	text []byte
	// start is the first bytes of its DER, which hold its issuer's name, and so its own.
	start []byte
}

// startChars of base64 reach past the issuer of any common root. One that they miss is found among all.
const startChars = 440

func (s *system) prepare() { s.once.Do(func() { s.bundle = splitBundle(readBundle()) }) }

func splitBundle(bundle []byte) (roots []bundled) {
	const begin, end = "-----BEGIN CERTIFICATE-----", "\n-----END "
	for {
		before, after, found := bytes.Cut(bundle, []byte(end))
		if !found {
			return roots
		}
		_, rest, _ := bytes.Cut(after, []byte("\n"))
		_, encoded, _ := bytes.Cut(before, []byte(begin))
		start, _ := base64.StdEncoding.AppendDecode(nil, encoded[:min(len(encoded), startChars)]) // it is cut short
		roots, bundle = append(roots, bundled{bundle[:len(bundle)-len(rest)], start}), rest
	}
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
	for _, root := range s.bundle {
		if slices.ContainsFunc(chain, func(c *x509.Certificate) bool { return bytes.Contains(root.start, c.RawIssuer) }) {
			named.AppendCertsFromPEM(root.text)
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
