package safefetch

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/egress"
	"github.com/safefetch/safefetch/internal/version"
)

// What a zero field of [Options] stands for.
const (
	DefaultMaxRawBytes          = 24 << 20
	DefaultMaxDecompressedBytes = 32 << 20
	DefaultTimeout              = 25 * time.Second
)

// BrowserOff, as Options.Browser, turns rendering off.
const BrowserOff = "off"

// Options are the operator's settings. The zero value is safe: the public
// internet only, with the default limits.
type Options struct {
	// AllowCIDRs are ranges or single addresses exempt from the address guard.
	AllowCIDRs []string
	// AllowHosts are "host" or "host:port" entries exempt from it.
	AllowHosts []string
	// OnlyDomains, unless empty, lists all that may be fetched, and BlockDomains
	// what may not. A domain covers its subdomains.
	OnlyDomains, BlockDomains []string
	// Self is where this program listens. No fetch reaches it, whatever is allowed.
	Self netip.AddrPort

	// MaxRawBytes and MaxDecompressedBytes limit a body on the wire and once
	// decompressed. Exactly the limit passes.
	MaxRawBytes, MaxDecompressedBytes int64
	// Timeout covers a whole call: retries, rendering and conversion too.
	Timeout time.Duration
	// RateLimit is the calls a minute for each caller, and a tenth of those for
	// all callers together. Zero means no limit.
	RateLimit int

	// Browser is the path of Chromium, Chrome or Edge, or [BrowserOff]. If it is
	// empty, one is looked for when a page first needs it.
	Browser string
	// CacheDir keeps the compiled PDF reader, and never a page. If it is empty,
	// each process compiles the reader for its first PDF, which takes seconds.
	CacheDir string

	// HTTPProxy and HTTPSProxy are the http, https or socks5 URLs of the proxies
	// for sites of that scheme.
	HTTPProxy, HTTPSProxy string
	// NoProxy lists the domains, addresses and ranges that are reached directly.
	NoProxy []string
	// ProxyDNS lets the proxy look up names. The guard then cannot see where a
	// name leads, so the proxy must keep fetches off its own network.
	ProxyDNS bool
	// ExtraRoots holds PEM certificates to trust beside the system's.
	ExtraRoots []byte

	// UserAgent names SafeFetch and its version if it is empty.
	UserAgent string
	// Headers are credentials by host. A key is "host" or "host:port" for HTTPS,
	// or starts with "http://" to send them unencrypted.
	Headers map[string]map[string]string
	// Robots makes calls obey robots.txt.
	Robots bool

	// AuditLog is the path of a JSON Lines file that gets one line for each call.
	// While it cannot be written, calls fail.
	AuditLog string
	// RedisURL names a Redis or Valkey server through which clients share rate
	// limits and paging snapshots.
	RedisURL string
	// MaxCalls is the most calls at once. More fail as rate_limited. If it is
	// zero, they all queue.
	MaxCalls int
}

// OptionError is the error of [New].
type OptionError struct {
	// Field is the name of the field of [Options] that is wrong.
	Field string
	Err   error
}

func (e *OptionError) Error() string { return "safefetch: Options." + e.Field + ": " + e.Err.Error() }

func (e *OptionError) Unwrap() error { return e.Err }

// optionParser keeps the first error, so that parsing reads as a list.
type optionParser struct{ err error }

func (p *optionParser) check(field string, err error) {
	if err != nil && p.err == nil {
		p.err = &OptionError{field, err}
	}
}

func parseOne[In, Out any](p *optionParser, field string, value In, parse func(In) (Out, error)) Out {
	parsed, err := parse(value)
	p.check(field, err)
	return parsed
}

func parseEach[Out any](p *optionParser, field string, entries []string, parse func(string) (Out, error)) []Out {
	var parsed []Out
	for _, entry := range entries {
		parsed = append(parsed, parseOne(p, field, entry, parse))
	}
	return parsed
}

func (p *optionParser) withDefaults(o Options) Options {
	o.MaxRawBytes = cmp.Or(o.MaxRawBytes, DefaultMaxRawBytes)
	o.MaxDecompressedBytes = cmp.Or(o.MaxDecompressedBytes, DefaultMaxDecompressedBytes)
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	o.UserAgent = cmp.Or(o.UserAgent, robotsToken+"/"+version.Version+" (reads pages for an AI agent)")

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
	return o
}

const (
	maxSizeLimit = 1 << 30
	maxRateLimit = 100_000_000
)

func checkSize(limit int64) error {
	if limit < 0 || limit > maxSizeLimit {
		return errors.New("it is not between 1 byte and 1 GiB")
	}
	return nil
}

func (p *optionParser) egress(o Options) egress.Config {
	return egress.Config{
		Policy: &policy.Policy{
			AllowRanges:  parseEach(p, "AllowCIDRs", o.AllowCIDRs, policy.ParseRange),
			AllowHosts:   parseEach(p, "AllowHosts", o.AllowHosts, policy.ParseHostPattern),
			OnlyDomains:  parseEach(p, "OnlyDomains", o.OnlyDomains, policy.ParseDomain),
			BlockDomains: parseEach(p, "BlockDomains", o.BlockDomains, policy.ParseDomain),
			Self:         o.Self,
		},
		Proxies: egress.Proxies{
			HTTP:         parseOne(p, "HTTPProxy", o.HTTPProxy, egress.ParseProxy),
			HTTPS:        parseOne(p, "HTTPSProxy", o.HTTPSProxy, egress.ParseProxy),
			Bypass:       o.NoProxy,
			ResolveNames: o.ProxyDNS,
		},
		ExtraRoots: parseOne(p, "ExtraRoots", o.ExtraRoots, egress.ParseRoots),
	}
}
