package safefetch

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/safefetch/safefetch/internal/flight"
	"github.com/safefetch/safefetch/internal/format/pdf"
	"github.com/safefetch/safefetch/internal/guard/credentials"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/guard/robots"
	"github.com/safefetch/safefetch/internal/load/browser"
	"github.com/safefetch/safefetch/internal/load/download"
	"github.com/safefetch/safefetch/internal/load/egress"
	"github.com/safefetch/safefetch/internal/lru"
	"github.com/safefetch/safefetch/internal/serve/audit"
	"github.com/safefetch/safefetch/internal/serve/store"
)

// Client fetches pages. It is safe for concurrent use, and shares connections,
// the cache and the browser among its calls.
type Client struct {
	options     Options
	policy      *policy.Policy
	credentials *credentials.Set
	// scope keeps clients that may see different things apart in a shared store.
	scope string

	transport *egress.Transport
	downloads *download.Client
	browser   *browser.Browser // nil when it is off
	pdf       *pdf.Reader
	store     store.Store
	audit     *audit.Log // nil when there is none

	calls       atomic.Int64
	conversions conversionGate
	converted   *lru.Cache[reading]
	flights     flight.Group[outcome]

	robots        *lru.Cache[robots.Rules]
	robotsFlights flight.Group[robotsOutcome]
}

// New returns a Client, or an [*OptionError]. It opens no connection and starts
// no process: each part starts when a call first needs it.
func New(options Options) (*Client, error) {
	return newClient(options, nil)
}

func newClient(options Options, network egress.Network) (*Client, error) {
	var parser optionParser
	options = parser.withDefaults(options)
	way := parser.egress(options)
	headers := parseOne(&parser, "Headers", options.Headers, credentials.New)
	kept := parseOne(&parser, "RedisURL", options, openStore)
	if parser.err != nil {
		return nil, parser.err
	}
	way.Network = network

	c := &Client{
		options:     options,
		policy:      way.Policy,
		credentials: headers,
		scope:       scopeOf(options, way.Policy),
		transport:   egress.New(way),
		pdf:         pdf.New(pdf.Options{CacheDir: options.CacheDir}),
		store:       kept,
		conversions: newConversionGate(),
		converted:   lru.New[reading](convertedBytes),
		robots:      lru.New[robots.Rules](robotsCacheBytes),
	}
	c.downloads = download.New(download.Config{
		Transport:            c.transport,
		Policy:               c.policy,
		Credentials:          headers,
		UserAgent:            options.UserAgent,
		MaxRawBytes:          options.MaxRawBytes,
		MaxDecompressedBytes: options.MaxDecompressedBytes,
	})
	if options.Browser != BrowserOff {
		c.browser = browser.New(browser.Options{Path: options.Browser, MaxDocumentBytes: options.MaxDecompressedBytes})
	}
	if options.AuditLog != "" {
		c.audit = audit.New(options.AuditLog)
	}
	return c, nil
}

func openStore(options Options) (store.Store, error) {
	local := store.NewMemory(options.RateLimit)
	if options.RedisURL == "" {
		return local, nil
	}
	return store.NewRedis(options.RedisURL, local, egress.DialService)
}

// Degraded reports whether Options.RedisURL is set and its server is down. Calls
// are then still served, with this client's own limits and snapshots.
func (c *Client) Degraded(ctx context.Context) bool { return !c.store.Reachable(ctx) }

// scopeOf digests the settings that decide whether a page may be read.
func scopeOf(o Options, p *policy.Policy) string {
	rules := p.Fingerprint() + strconv.FormatBool(o.Robots) + strconv.FormatBool(o.ProxyDNS) +
		strconv.FormatInt(o.MaxRawBytes, 10) + " " + strconv.FormatInt(o.MaxDecompressedBytes, 10)
	return strconv.FormatUint(xxhash.Sum64String(rules), 36)
}

// Close stops the browser and drops idle connections. Call it after the last call.
func (c *Client) Close() error {
	c.transport.Close()
	c.store.Close()
	err := c.pdf.Close()
	if c.browser != nil {
		err = errors.Join(err, c.browser.Close())
	}
	return err
}
