package egress

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"strings"
	"syscall"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/egress/trust"
)

// toFault gives a failed exchange its reason. No hint quotes the error, because
// Go's network errors spell out the addresses involved.
func toFault(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return fault.From(ctx.Err())
	}
	if named, ok := errors.AsType[*fault.Error](err); ok {
		return named
	}
	switch {
	case isTimeout(err):
		return fault.Hintf(fault.ConnectionFailed, "The site did not accept a connection in time; try again later.").Because(err)
	case errors.Is(err, syscall.ECONNREFUSED):
		return fault.Hintf(fault.ConnectionFailed, "The site refused the connection; check the port, or try again later.").Because(err)
	case strings.Contains(err.Error(), "response headers exceeded"), strings.Contains(err.Error(), "header list larger"):
		return fault.Hintf(fault.RawSize, "The response's headers are larger than %d KiB; use another source.",
			maxHeaderBytes>>10).Because(err)
	case isMalformed(err):
		failure := fault.Hintf(fault.ConnectionFailed, "The site's answer is not valid HTTP: its status line or a header is malformed; "+
			"check the URL's scheme and port, or use another source.")
		failure.Retryable = false
		return failure.Because(err)
	}
	return fault.New(fault.ConnectionFailed).Because(err)
}

// isMalformed reports whether a response arrived and net/http could not parse
// its head. It has no types for these errors.
func isMalformed(err error) bool {
	text := err.Error()
	if strings.HasPrefix(text, "stream error") { // HTTP/2, where a reset by the site is no fault of syntax
		return strings.Contains(text, "PROTOCOL_ERROR") && !strings.Contains(text, "received from peer")
	}
	_, onSocket := errors.AsType[*net.OpError](err)
	wasCutOff := onSocket || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	return strings.Contains(text, "HTTP/1.x transport connection broken") && !wasCutOff
}

// wantsHTTP1 reports whether a site refused a request, unprocessed, for being
// HTTP/2 (RFC 9113, 7). IIS does so where it would have to renegotiate.
func wantsHTTP1(err error) bool {
	return err != nil && !isMalformed(err) && strings.Contains(err.Error(), "HTTP_1_1_REQUIRED")
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}

func dnsFault(err error, hasProxy bool) error {
	named := fault.New(fault.DNSFailed).Because(err)
	if dnsErr, ok := errors.AsType[*net.DNSError](err); err == nil || ok && dnsErr.IsNotFound {
		named.Retryable = false
		named.Hint = "No such name exists; check the URL's spelling."
	}
	if hasProxy {
		named.Hint = "The name could not be looked up on this machine; check its spelling, or if only the proxy can look up names, " +
			"the operator can set WEBFETCH_PROXY_DNS=true."
	}
	return named
}

func tlsFault(err error) error {
	if fault.Is(err, fault.Internal) {
		return err
	}
	_, wrongName := errors.AsType[x509.HostnameError](err)
	invalid, isInvalid := errors.AsType[x509.CertificateInvalidError](err)
	_, unverified := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	socketErr, onSocket := errors.AsType[*net.OpError](err)

	var hint string
	switch {
	case wrongName:
		hint = "The site's certificate is for another host name; check the URL's host."
	case isInvalid && invalid.Reason == x509.Expired:
		hint = "The site's certificate has expired or is not yet valid; check this machine's clock, or use another source."
	case errors.Is(err, errIssuerMissing):
		hint = "The site's certificate comes from an issuer that is unknown here and could not be fetched; " +
			"the operator can add the issuer's certificate to WEBFETCH_CA_FILE."
	case trust.LacksIssuer(err):
		hint = "The site's certificate is self-signed, lacks its chain or comes from an unknown authority; " +
			"the operator can trust a private CA with WEBFETCH_CA_FILE."
	case unverified:
		hint = "The site's certificate is not valid or not trusted; the operator can trust a private CA with WEBFETCH_CA_FILE."
	case notTLS:
		hint = "The site does not speak TLS on this port; try the URL with http://."
	case isTimeout(err), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF),
		onSocket && !strings.HasSuffix(socketErr.Op, " error"):
		// TLS alerts are "remote error" and "local error"; the rest is the network's doing.
		return fault.Hintf(fault.ConnectionFailed, "The connection broke or stalled during the TLS handshake; "+
			"try again later.").Because(err)
	default:
		hint = "The site refused the TLS handshake, or offers only outdated versions or ciphers; use another source."
	}
	return fault.Hintf(fault.TLS, "%s", hint).Because(err)
}
