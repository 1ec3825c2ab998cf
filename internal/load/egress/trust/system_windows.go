package trust

import (
	"bytes"
	"crypto/x509"
	"fmt"
	"sync"
	"unsafe"

	"golang.org/x/crypto/x509roots/fallback/bundle"
	"golang.org/x/sys/windows"
)

// Flags of CertGetCertificateChain, from wincrypt.h.
const (
	cacheOnlyURLRetrieval     = 0x0004
	disableAuthRootAutoUpdate = 0x0100
	disableAIA                = 0x2000
	offline                   = cacheOnlyURLRetrieval | disableAuthRootAutoUpdate | disableAIA
)

// noRoot is the objections to a chain that is sound as far as it goes.
const noRoot = windows.CERT_TRUST_IS_PARTIAL_CHAIN | windows.CERT_TRUST_IS_UNTRUSTED_ROOT

// system is Windows' chain engine, kept off the network. Windows ships few
// public roots and downloads the others as it meets them, so Mozilla's list
// stands in for that download.
type system struct {
	once   sync.Once
	public *x509.CertPool
}

func (*system) prepare() {}

func (s *system) verify(host string, chain []*x509.Certificate) error {
	objections, built, err := judge(chain)
	switch {
	case err != nil:
		return err
	case objections == 0:
		return recheck(host, built)
	case objections&noRoot == 0:
		return refusal(chain[0], objections)
	}
	paths, err := pathsTo(s.publicRoots(), host, chain)
	for _, path := range paths {
		// With the root in hand, Windows can say whether the user has distrusted it.
		objections, _, err = judge(path)
		if err == nil && objections&^windows.CERT_TRUST_IS_UNTRUSTED_ROOT == 0 {
			return nil
		}
		err = refusal(chain[0], objections)
	}
	return err
}

// recheck has Go verify a path that Windows trusts, for the host's name, and
// because Windows has been fooled by forged curve parameters (CVE-2020-0601).
func recheck(host string, built [][]byte) error {
	path, err := x509.ParseCertificates(bytes.Join(built, nil))
	if err == nil {
		_, err = pathsTo(poolOf(path[len(path)-1:]), host, path)
	}
	return err
}

func (s *system) publicRoots() *x509.CertPool {
	s.once.Do(func() {
		s.public = x509.NewCertPool()
		for root := range bundle.Roots() {
			if certificate, err := x509.ParseCertificate(root.Certificate); err == nil {
				s.public.AddCertWithConstraint(certificate, root.Constraint)
			}
		}
	})
	return s.public
}

func refusal(leaf *x509.Certificate, objections uint32) error {
	if objections == windows.CERT_TRUST_IS_NOT_TIME_VALID {
		return x509.CertificateInvalidError{Cert: leaf, Reason: x509.Expired}
	}
	return fmt.Errorf("the system refuses the chain with status %#x", objections)
}

// judge has Windows build the best path from chain[0], for a TLS server. It
// returns the path's CERT_TRUST error bits and the DER of its certificates.
func judge(chain []*x509.Certificate) (objections uint32, path [][]byte, err error) {
	store, err := windows.CertOpenStore(windows.CERT_STORE_PROV_MEMORY, 0, 0, windows.CERT_STORE_DEFER_CLOSE_UNTIL_LAST_FREE_FLAG, 0)
	if err != nil {
		return 0, nil, err
	}
	defer windows.CertCloseStore(store, 0) //nolint:errcheck // The handle is known to be open.
	contexts := make([]*windows.CertContext, len(chain))
	for i, certificate := range chain {
		if contexts[i], err = add(store, certificate); err != nil {
			return 0, nil, err
		}
		defer windows.CertFreeCertificateContext(contexts[i]) //nolint:errcheck // It always succeeds.
	}

	serverAuth := &[]byte("1.3.6.1.5.5.7.3.1\x00")[0]
	wanted := windows.CertChainPara{Size: uint32(unsafe.Sizeof(windows.CertChainPara{}))}
	wanted.RequestedUsage.Usage = windows.CertEnhKeyUsage{Length: 1, UsageIdentifiers: &serverAuth}
	var built *windows.CertChainContext
	if err := windows.CertGetCertificateChain(0, contexts[0], nil, store, &wanted, offline, 0, &built); err != nil {
		return 0, nil, err
	}
	defer windows.CertFreeCertificateChain(built)
	first := *built.Chains
	for _, element := range unsafe.Slice(first.Elements, first.NumElements) {
		path = append(path, bytes.Clone(unsafe.Slice(element.CertContext.EncodedCert, element.CertContext.Length)))
	}
	return built.TrustStatus.ErrorStatus, path, nil
}

func add(store windows.Handle, certificate *x509.Certificate) (stored *windows.CertContext, err error) {
	loose, err := windows.CertCreateCertificateContext(windows.X509_ASN_ENCODING, &certificate.Raw[0], uint32(len(certificate.Raw)))
	if err != nil {
		return nil, err
	}
	defer windows.CertFreeCertificateContext(loose) //nolint:errcheck // It always succeeds.
	err = windows.CertAddCertificateContextToStore(store, loose, windows.CERT_STORE_ADD_ALWAYS, &stored)
	return stored, err
}
