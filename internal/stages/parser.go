package stages

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/net/http/httpguts"

	"github.com/safefetch/safefetch/internal/guard"
	"github.com/safefetch/safefetch/internal/guard/credentials"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/guard/secrets"
	"github.com/safefetch/safefetch/internal/load/egress"
)

// parser keeps the first error and its field, so that parsing reads as a list.
type parser struct {
	field string
	err   error
}

func (p *parser) check(field string, err error) {
	if err != nil && p.err == nil {
		p.field, p.err = field, err
	}
}

func parseOne[In, Out any](p *parser, field string, value In, parse func(In) (Out, error)) Out {
	parsed, err := parse(value)
	p.check(field, err)
	return parsed
}

func parseEach[Out any](p *parser, field string, entries []string, parse func(string) (Out, error)) []Out {
	var parsed []Out
	for _, entry := range entries {
		parsed = append(parsed, parseOne(p, field, entry, parse))
	}
	return parsed
}

const (
	maxSizeLimit = 1 << 30
	maxRateLimit = 100_000_000
)

func (p *parser) checkLimits(o Options) {
	p.check("MaxRawBytes", checkSize(o.MaxRawBytes))
	p.check("MaxDecompressedBytes", checkSize(o.MaxDecompressedBytes))
	if o.Timeout < 0 {
		p.check("Timeout", errors.New("it is negative"))
	}
	if o.RateLimit < 0 || o.RateLimit > maxRateLimit {
		p.check("RateLimit", fmt.Errorf("it is not between 0 and %d", maxRateLimit))
	}
	if !httpguts.ValidHeaderFieldValue(o.UserAgent) {
		p.check("UserAgent", errors.New("it holds a line break or control character"))
	}
}

func checkSize(limit int64) error {
	if limit < 0 || limit > maxSizeLimit {
		return errors.New("it is not between 1 byte and 1 GiB")
	}
	return nil
}

func (p *parser) guard(o Options) *guard.Guard {
	g := &guard.Guard{
		Policy: &policy.Policy{
			AllowRanges:  parseEach(p, "AllowCIDRs", o.AllowCIDRs, policy.ParseRange),
			AllowHosts:   parseEach(p, "AllowHosts", o.AllowHosts, policy.ParseHostPattern),
			OnlyDomains:  parseEach(p, "OnlyDomains", o.OnlyDomains, policy.ParseDomain),
			BlockDomains: parseEach(p, "BlockDomains", o.BlockDomains, policy.ParseDomain),
			Self:         o.Self,
		},
		Credentials: parseOne(p, "Headers", o.Headers, credentials.New),
		SecretHosts: parseEach(p, "SecretHosts", o.SecretHosts, policy.ParseHostPattern),
		SeenOnly:    o.SeenURLsOnly,
		Trusted:     parseEach(p, "TrustedURLs", o.TrustedURLs, guard.ParseTrusted),
	}
	if p.err == nil {
		g.Secrets = secrets.New(append(ownSecrets(o), g.Credentials.Secrets()...))
	}
	return g
}

func ownSecrets(o Options) []secrets.Own {
	own := []secrets.Own{
		{Name: "the proxy's password", Value: secrets.PasswordIn(o.HTTPProxy)},
		{Name: "the proxy's password", Value: secrets.PasswordIn(o.HTTPSProxy)},
		{Name: "the Redis password", Value: secrets.PasswordIn(o.RedisURL)},
	}
	for _, name := range slices.Sorted(maps.Keys(o.Secrets)) {
		own = append(own, secrets.Own{Name: name, Value: o.Secrets[name]})
	}
	return own
}

func (p *parser) egress(o Options, rules *policy.Policy, network egress.Network) egress.Config {
	return egress.Config{
		Policy: rules, Network: network,
		Proxies: egress.Proxies{
			HTTP:         parseOne(p, "HTTPProxy", o.HTTPProxy, egress.ParseProxy),
			HTTPS:        parseOne(p, "HTTPSProxy", o.HTTPSProxy, egress.ParseProxy),
			Bypass:       o.NoProxy,
			ResolveNames: o.ProxyDNS,
		},
		ExtraRoots: parseOne(p, "ExtraRoots", o.ExtraRoots, egress.ParseRoots),
	}
}
