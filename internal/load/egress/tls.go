package egress

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/egress/trust"
)

// ParseRoots reads PEM certificates. Nil means none.
func ParseRoots(text []byte) ([]*x509.Certificate, error) {
	roots := trust.ParsePEM(text)
	if text != nil && len(roots) == 0 {
		return nil, errors.New("it holds no PEM certificate (convert a DER file with: openssl x509 -inform der -in FILE)")
	}
	return roots, nil
}

// ServiceTLS is for a server that the operator named, such as Redis or a proxy.
// It trusts the roots that a fetch trusts, and fetches no missing certificate.
func (t *Transport) ServiceTLS(host string) *tls.Config {
	return verifiedBy(host, func(chain []*x509.Certificate) error { return t.roots.Verify(host, chain) })
}

// siteTLS also speaks to the old servers that browsers still load.
func (t *Transport) siteTLS(ctx context.Context, host string, protocols []string) *tls.Config {
	config := verifiedBy(host, func(chain []*x509.Certificate) error { return t.verifySite(ctx, host, chain) })
	config.NextProtos = protocols
	// IIS renegotiates to ask for a client certificate, even an optional one.
	// crypto/tls then insists on the same server certificate.
	config.Renegotiation = tls.RenegotiateOnceAsClient
	for _, suite := range tls.CipherSuites() {
		config.CipherSuites = append(config.CipherSuites, suite.ID)
	}
	// These have no forward secrecy. crypto/tls offers them last, whatever the order here.
	config.CipherSuites = append(config.CipherSuites,
		tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
		tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA)
	return config
}

// verifiedBy puts verify in the place of crypto/tls's own check; see package trust.
func verifiedBy(host string, verify func(chain []*x509.Certificate) error) *tls.Config {
	return &tls.Config{
		ServerName:         host,
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) (err error) {
			defer fault.Recover(&err) // crypto/tls may run this on a goroutine of the caller's library
			if err := verify(state.PeerCertificates); err != nil {
				return &tls.CertificateVerificationError{UnverifiedCertificates: state.PeerCertificates, Err: err}
			}
			return nil
		},
	}
}

func (t *Transport) tlsDialer(protocols ...string) dialer {
	return func(ctx context.Context, address string) (net.Conn, error) {
		go func() { // while DNS and TCP take their time
			defer fault.Recover(new(error))
			t.roots.Prepare()
		}()
		conn, err := t.connect(ctx, "https", address)
		if err != nil {
			return nil, err
		}
		host, _, _ := net.SplitHostPort(address)
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		return handshake(ctx, conn, t.siteTLS(ctx, host, protocols))
	}
}

func handshake(ctx context.Context, conn net.Conn, config *tls.Config) (net.Conn, error) {
	secured := tls.Client(conn, config)
	if err := secured.HandshakeContext(ctx); err != nil {
		conn.Close()
		return nil, tlsFault(err)
	}
	return secured, nil
}
