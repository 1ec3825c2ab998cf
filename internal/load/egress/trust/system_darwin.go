package trust

import (
	"crypto/x509"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/ebitengine/purego"
)

// ref is a Core Foundation object. Zero is none, and the default allocator.
type ref uintptr

const (
	utf8Encoding = 0x08000100 // kCFStringEncodingUTF8

	errSecCertificateExpired = -67818
	errSecCreateChainFailed  = -25318
	errSecNotTrusted         = -67843
)

// system is the Security framework, called as crypto/x509 calls it but with
// its network turned off. It follows the trust settings of the user's keychains.
type system struct {
	once    sync.Once
	loadErr error

	release     func(object ref)
	newArray    func(allocator ref, capacity int, callbacks uintptr) ref
	appendTo    func(array, value ref)
	newData     func(allocator ref, bytes []byte, length int) ref
	newString   func(allocator ref, text string, encoding uint32) ref
	codeOf      func(failure ref) int
	arrayOfRefs uintptr // the callbacks with which an array retains its values

	newCertificate func(allocator, data ref) ref
	newPolicy      func(forServer bool, host ref) ref
	newTrust       func(certificates, policy ref, trust *ref) int32
	allowNetwork   func(trust ref, allow bool) int32
	evaluate       func(trust ref, failure *ref) bool
}

func (s *system) prepare() { s.once.Do(func() { s.loadErr = s.load() }) }

func (s *system) load() error {
	foundation, err := openFramework("CoreFoundation", map[string]any{
		"CFRelease": &s.release, "CFArrayCreateMutable": &s.newArray, "CFArrayAppendValue": &s.appendTo,
		"CFDataCreate": &s.newData, "CFStringCreateWithCString": &s.newString, "CFErrorGetCode": &s.codeOf,
	})
	if err != nil {
		return err
	}
	if s.arrayOfRefs, err = purego.Dlsym(foundation, "kCFTypeArrayCallBacks"); err != nil {
		return err
	}
	_, err = openFramework("Security", map[string]any{
		"SecCertificateCreateWithData": &s.newCertificate, "SecPolicyCreateSSL": &s.newPolicy,
		"SecTrustCreateWithCertificates": &s.newTrust, "SecTrustSetNetworkFetchAllowed": &s.allowNetwork,
		"SecTrustEvaluateWithError": &s.evaluate,
	})
	return err
}

// openFramework points each function variable at the symbol that is its key.
func openFramework(name string, functions map[string]any) (uintptr, error) {
	library, err := purego.Dlopen("/System/Library/Frameworks/"+name+".framework/"+name, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	for symbol, function := range functions {
		address, err := purego.Dlsym(library, symbol)
		if err != nil {
			return 0, err
		}
		purego.RegisterFunc(function, address)
	}
	return library, nil
}

func (s *system) verify(host string, chain []*x509.Certificate) error {
	s.prepare()
	if s.loadErr != nil {
		return s.loadErr
	}
	certificates := s.newArray(0, 0, s.arrayOfRefs)
	defer s.release(certificates)
	for _, each := range chain {
		data := s.newData(0, each.Raw, len(each.Raw))
		certificate := s.newCertificate(0, data)
		s.release(data)
		if certificate == 0 {
			return errors.New("the system cannot read a certificate of the chain")
		}
		s.appendTo(certificates, certificate)
		s.release(certificate)
	}
	name := s.newString(0, strings.TrimSuffix(host, "."), utf8Encoding)
	if name == 0 {
		return errors.New("the system cannot read the host's name")
	}
	defer s.release(name)
	policy := s.newPolicy(true, name)
	defer s.release(policy)

	var trust, failure ref
	if status := s.newTrust(certificates, policy, &trust); status != 0 {
		return refusal(chain[0], int(status))
	}
	defer s.release(trust)
	if status := s.allowNetwork(trust, false); status != 0 {
		return refusal(chain[0], int(status))
	}
	if s.evaluate(trust, &failure) {
		return nil
	}
	if failure == 0 {
		return refusal(chain[0], errSecNotTrusted)
	}
	defer s.release(failure)
	return refusal(chain[0], s.codeOf(failure))
}

func refusal(leaf *x509.Certificate, status int) error {
	switch status {
	case errSecCertificateExpired:
		return x509.CertificateInvalidError{Cert: leaf, Reason: x509.Expired}
	case errSecCreateChainFailed, errSecNotTrusted:
		return x509.UnknownAuthorityError{Cert: leaf}
	}
	return fmt.Errorf("the system refuses the chain with status %d", status)
}
