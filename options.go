package safefetch

import (
	"net/netip"
	"time"

	"github.com/safefetch/safefetch/internal/stages"
)

// What a zero field of [Options] stands for.
const (
	DefaultMaxRawBytes          = 24 << 20
	DefaultMaxDecompressedBytes = 32 << 20
	DefaultTimeout              = 25 * time.Second
)

// BrowserOff, as Options.Browser, turns rendering off.
const BrowserOff = stages.BrowserOff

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

	// Secrets are values that no URL may carry, by a name that callers may be told.
	// SecretHosts are "host" or "host:port" entries that may be sent any secret.
	Secrets     map[string]string
	SecretHosts []string
	// SeenURLsOnly refuses a URL unless a result showed it to that caller, [Client.Approve]
	// was given it, or it is under one of the domains and URL prefixes in TrustedURLs.
	SeenURLsOnly bool
	TrustedURLs  []string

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
	// limits, paging snapshots and seen URLs.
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
