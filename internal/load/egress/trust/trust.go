// Package trust decides whether a server's certificates lead to a root that
// this machine trusts, without causing any request.
//
// crypto/x509 alone does not: on Windows and macOS it hands the chain to the
// system, which fetches whatever issuer URL a site's certificate names.
package trust

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"strings"
	"time"
)

// Store holds the system's roots and the operator's. It is safe for concurrent use.
type Store struct {
	extra  *x509.CertPool
	system system
}

// New returns a Store that trusts extra beside the system's roots. It reads no file.
func New(extra []*x509.Certificate) *Store { return &Store{extra: poolOf(extra)} }

// Prepare does the reading that the first call of [Store.Verify] would wait for.
func (s *Store) Prepare() { s.system.prepare() }

// Verify checks that chain[0] is valid for host. The rest of chain may be in
// any order. An error for which [LacksIssuer] holds may go away with a longer chain.
func (s *Store) Verify(host string, chain []*x509.Certificate) error {
	if host == "" || len(chain) == 0 { // crypto/x509 takes no name to mean any name
		return errors.New("there is no host or no certificate to verify")
	}
	// Each system words these two faults in its own way, and no issuer mends them.
	leaf := chain[0]
	if now := time.Now(); now.Before(leaf.NotBefore) || now.After(leaf.NotAfter) {
		return x509.CertificateInvalidError{Cert: leaf, Reason: x509.Expired}
	}
	if err := leaf.VerifyHostname(host); err != nil {
		return err
	}
	_, err := pathsTo(s.extra, host, chain)
	if err == nil {
		return nil
	}
	if systemErr := s.system.verify(host, chain); systemErr == nil || LacksIssuer(err) {
		return systemErr
	}
	return err
}

// LacksIssuer reports whether err says that a chain reaches no trusted root.
func LacksIssuer(err error) bool {
	_, lacks := errors.AsType[x509.UnknownAuthorityError](err)
	return lacks
}

// pathsTo is Go's own verifier. It asks nothing of the system, as long as roots
// is not nil and, on Windows and macOS, does not come from x509.SystemCertPool.
func pathsTo(roots *x509.CertPool, host string, chain []*x509.Certificate) ([][]*x509.Certificate, error) {
	return chain[0].Verify(x509.VerifyOptions{DNSName: host, Roots: roots, Intermediates: poolOf(chain[1:])})
}

func poolOf(certificates []*x509.Certificate) *x509.CertPool {
	pool := x509.NewCertPool()
	for _, certificate := range certificates {
		pool.AddCert(certificate)
	}
	return pool
}

// ParsePEM returns the certificates in text. It passes over those that Go
// refuses, since bundles hold old roots that must not spoil the rest.
func ParsePEM(text []byte) []*x509.Certificate {
	var found []*x509.Certificate
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if strings.HasSuffix(block.Type, "CERTIFICATE") {
			if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
				found = append(found, certificate)
			}
		}
	}
	return found
}
