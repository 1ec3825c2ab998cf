package egress

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/asn1"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/egress/trust"
	"github.com/safefetch/safefetch/internal/lru"
)

// Many sites leave an intermediate certificate out, and browsers fetch it from
// the URL in the certificate below (RFC 5280, 4.2.2.1). Anyone can write that
// URL, so it is judged like any other, and what comes back is never a root.
const (
	// maxIssuerRequests is for one handshake, and counts redirects.
	maxIssuerRequests = 4
	maxIssuerBytes    = 64 << 10
	issuerTimeout     = 5 * time.Second

	issuerLife       = 24 * time.Hour
	issuerRetryAfter = time.Minute
)

// errIssuerMissing marks a chain that names an issuer which could not be had.
var errIssuerMissing = errors.New("the issuer's certificate could not be fetched")

// issuers fetches the certificates that sites leave out.
type issuers struct {
	// transport is the operator's own Transport, which has the domain lists.
	transport *Transport
	cache     *lru.Cache[issuerAnswer]
}

// issuerAnswer is what one URL gave: certificates, a redirect or nothing.
type issuerAnswer struct {
	certificates []*x509.Certificate
	location     string
	// size is about how much memory it holds.
	size int
}

// verifySite verifies chain, and completes it first if it must.
func (t *Transport) verifySite(ctx context.Context, host string, chain []*x509.Certificate) error {
	err := t.roots.Verify(host, chain)
	if !trust.LacksIssuer(err) {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, issuerTimeout)
	defer cancel()
	if !t.IsExempt(host) { // what the operator opened is not for a public site to use
		ctx = PublicOnly(ctx)
	}
	var urls []string
	var asked *x509.Certificate
	for range maxIssuerRequests {
		if top := topOf(chain); top != asked {
			asked, urls = top, slices.DeleteFunc(slices.Clone(top.IssuingCertificateURL), isNotPlainHTTP)
		}
		if len(urls) == 0 {
			break
		}
		answer := t.issuers.ask(ctx, urls[0])
		urls = urls[1:]
		if answer.location != "" {
			urls = slices.Insert(urls, 0, answer.location)
		}
		if len(answer.certificates) > 0 {
			chain = slices.Concat(chain, answer.certificates)
			err = t.roots.Verify(host, chain)
			if !trust.LacksIssuer(err) {
				return err
			}
		}
	}
	if top := topOf(chain); len(top.IssuingCertificateURL) > 0 && !bytes.Equal(top.RawIssuer, top.RawSubject) {
		return errors.Join(errIssuerMissing, err)
	}
	return err
}

// isNotPlainHTTP matches ldap:, and https:, which could need an issuer in its turn.
func isNotPlainHTTP(url string) bool { return !strings.HasPrefix(strings.ToLower(url), "http://") }

// topOf follows issuers' names from the leaf, and returns the last certificate that chain has.
func topOf(chain []*x509.Certificate) *x509.Certificate {
	top, rest := chain[0], slices.Clone(chain[1:])
	for {
		i := slices.IndexFunc(rest, func(c *x509.Certificate) bool { return bytes.Equal(c.RawSubject, top.RawIssuer) })
		if i < 0 {
			return top
		}
		top = rest[i]
		rest = slices.Delete(rest, i, i+1)
	}
}

func (i *issuers) ask(ctx context.Context, url string) issuerAnswer {
	key := strconv.FormatBool(isPublicOnly(ctx)) + " " + url
	answer, isKnown := i.cache.Get(key)
	if isKnown {
		return answer
	}
	answer = i.fetch(ctx, url)
	life := issuerRetryAfter
	if len(answer.certificates) > 0 {
		life = issuerLife
	}
	if ctx.Err() == nil {
		i.cache.Put(key, answer, answer.size, life)
	}
	return answer
}

// fetch gives no cause for a failure, which would tell a site about the network behind us.
func (i *issuers) fetch(ctx context.Context, url string) (answer issuerAnswer) {
	target, err := policy.Parse(url)
	if err != nil || target.Scheme != "http" || i.transport.Policy.CheckTarget(target) != nil {
		return answer
	}
	request := &http.Request{Method: http.MethodGet, URL: target.URL(), Header: http.Header{"User-Agent": {userAgent}}}
	response, err := i.transport.RoundTrip(request.WithContext(ctx))
	if err != nil {
		return answer
	}
	defer response.Body.Close()
	switch location := response.Header.Get("Location"); {
	case response.StatusCode == http.StatusOK:
		if body, err := io.ReadAll(io.LimitReader(response.Body, maxIssuerBytes+1)); err == nil && len(body) <= maxIssuerBytes {
			const parsedToRaw = 4
			answer.certificates, answer.size = parseIssuers(body), parsedToRaw*len(body)
		}
	case response.StatusCode/100 == 3 && location != "":
		if next, err := target.Resolve(location); err == nil {
			answer.location, answer.size = next.String(), len(url)+len(location)
		}
	}
	return answer
}

// parseIssuers reads the two forms that the RFC allows, DER and a "certs-only"
// CMS message (.p7c), and PEM, which some authorities serve all the same.
func parseIssuers(body []byte) []*x509.Certificate {
	var message struct {
		Type   asn1.ObjectIdentifier
		Signed struct {
			Version          int
			Digests, Content asn1.RawValue
			Certificates     asn1.RawValue `asn1:"tag:0"`
		} `asn1:"explicit,tag:0"`
	}
	if _, err := asn1.Unmarshal(body, &message); err == nil {
		body = message.Signed.Certificates.Bytes
	}
	if certificates, err := x509.ParseCertificates(body); err == nil {
		return certificates
	}
	return trust.ParsePEM(body)
}
