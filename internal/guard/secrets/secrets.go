// Package secrets finds keys, tokens and the operator's own passwords in a URL,
// however they are encoded or split. It is pure.
package secrets

import (
	"slices"
	"strings"
)

// Finding is a secret that a text holds. It has no part of the secret.
type Finding struct {
	// Kind completes "The URL carries ...".
	Kind string
	// issuers are the hosts that know the secret already.
	issuers []string
}

// IsIssuedBy reports whether host gave the secret out, so that sending it there leaks nothing.
func (f Finding) IsIssuedBy(host string) bool {
	host = strings.TrimRight(host, ".")
	return slices.ContainsFunc(f.issuers, func(issuer string) bool {
		if domain, isWild := strings.CutPrefix(issuer, "*"); isWild {
			// Anyone can rent a bucket under a cloud's API domain, and read its logs.
			return strings.HasSuffix(host, domain) && !strings.Contains(host, "storage")
		}
		return host == issuer
	})
}

// Finder is safe for concurrent use.
type Finder struct{ own []ownSecret }

// New returns a Finder of the well-known kinds and of own.
func New(own []Own) *Finder {
	f := &Finder{}
	for _, secret := range own {
		if prepared, isUsable := prepare(secret); isUsable {
			f.own = append(f.own, prepared)
		}
	}
	return f
}

// Find returns each kind of secret in text, once.
func (f *Finder) Find(text string) (found []Finding) {
	add := func(finding Finding) {
		if !slices.ContainsFunc(found, func(other Finding) bool {
			return other.Kind == finding.Kind && slices.Equal(other.issuers, finding.issuers)
		}) {
			found = append(found, finding)
		}
	}
	Readings(text, func(reading []byte) {
		findShapes(reading, add)
		f.findOwn(reading, add)
	})
	return found
}
