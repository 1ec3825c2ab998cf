package egress

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"strings"
)

// ParseRoots reads PEM certificates. Nil means none.
func ParseRoots(text []byte) ([]*x509.Certificate, error) {
	var roots []*x509.Certificate
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if strings.HasSuffix(block.Type, "CERTIFICATE") {
			// Bundles hold old roots that Go refuses; they must not spoil the rest.
			if root, err := x509.ParseCertificate(block.Bytes); err == nil {
				roots = append(roots, root)
			}
		}
	}
	if text != nil && len(roots) == 0 {
		return nil, errors.New("it holds no PEM certificate (convert a DER file with: openssl x509 -inform der -in FILE)")
	}
	return roots, nil
}

func (t *Transport) loadRoots() *x509.CertPool {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	for _, root := range t.ExtraRoots {
		roots.AddCert(root)
	}
	return roots
}
