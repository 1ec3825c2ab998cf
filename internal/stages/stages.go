// Package stages builds each stage of a client from the operator's options, and
// takes a call through them.
package stages

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/format/pdf"
	"github.com/safefetch/safefetch/internal/guard"
	"github.com/safefetch/safefetch/internal/load"
	"github.com/safefetch/safefetch/internal/load/browser"
	"github.com/safefetch/safefetch/internal/load/download"
	"github.com/safefetch/safefetch/internal/load/egress"
	"github.com/safefetch/safefetch/internal/lru"
	"github.com/safefetch/safefetch/internal/serve/admission"
	"github.com/safefetch/safefetch/internal/serve/reuse"
	"github.com/safefetch/safefetch/internal/serve/store"
	"github.com/safefetch/safefetch/internal/version"
)

// Options are safefetch.Options, which describes them, with no limit left at zero.
// The compiler holds the two alike.
type Options struct {
	AllowCIDRs, AllowHosts, OnlyDomains, BlockDomains []string
	Self                                              netip.AddrPort
	Secrets                                           map[string]string
	SecretHosts                                       []string
	SeenURLsOnly                                      bool
	TrustedURLs                                       []string
	MaxRawBytes, MaxDecompressedBytes                 int64
	Timeout                                           time.Duration
	RateLimit                                         int
	Browser, CacheDir, HTTPProxy, HTTPSProxy          string
	NoProxy                                           []string
	ProxyDNS                                          bool
	ExtraRoots                                        []byte
	UserAgent                                         string
	Headers                                           map[string]map[string]string
	Robots                                            bool
	AuditLog, RedisURL                                string
	MaxCalls                                          int
}

// BrowserOff, as Options.Browser, turns rendering off.
const BrowserOff = "off"

// Stages are the parts of one client, in the order in which a call meets them.
type Stages struct {
	Options   Options
	Gate      *admission.Gate
	Guard     *guard.Guard
	Documents *reuse.Documents
	Loader    *load.Loader
	Converter *format.Converter
	Store     store.Store
	// visits are what site searches have read, by caller.
	visits *lru.Cache[visit]
}

// New starts nothing and opens nothing. Beside an error it names the field that
// is wrong. network is nil for the system's.
func New(o Options, network egress.Network) (s Stages, field string, err error) {
	var p parser
	o.UserAgent = cmp.Or(o.UserAgent, load.RobotsToken+"/"+version.Version+" (reads pages for an AI agent)")
	p.checkLimits(o)
	s = Stages{Options: o, Guard: p.guard(o), Store: store.NewMemory(o.RateLimit)}
	transport := egress.New(p.egress(o, s.Guard.Policy, network))
	if o.RedisURL != "" {
		s.Store, err = store.NewRedis(o.RedisURL, store.NewMemory(o.RateLimit), egress.DialService, transport.ServiceTLS)
		p.check("RedisURL", err)
	}
	if p.err != nil {
		return Stages{}, p.field, p.err
	}
	room := capacity.NewRoom()
	s.Guard.Seen = s.Store
	s.Gate = admission.New(s.Store, s.Guard, o.AuditLog, o.MaxCalls)
	s.Converter = &format.Converter{
		Room: room, PDF: newPDFReader(o, room), MaxUnpacked: o.MaxDecompressedBytes, Redact: s.Guard.Credentials.Redact,
	}
	s.Loader = load.New(load.Config{
		Transport: transport, Browser: newBrowser(o), IsWall: s.Converter.IsWall, Timeout: o.Timeout,
		Downloads: download.New(download.Config{
			Transport: transport, Policy: s.Guard.Policy, Credentials: s.Guard.Credentials, Room: room,
			UserAgent: o.UserAgent, MaxRawBytes: o.MaxRawBytes, MaxDecompressedBytes: o.MaxDecompressedBytes,
		}),
	})
	rules := fmt.Sprint(s.Guard.Policy.Fingerprint(), o.Robots, o.ProxyDNS, o.MaxRawBytes, o.MaxDecompressedBytes)
	s.Documents = reuse.New(s.Loader, s.Converter, s.Store, rules)
	s.visits = lru.New[visit](capacity.SiteCache)
	return s, "", nil
}

// Close stops the browser and drops idle connections.
func (s *Stages) Close() error {
	s.Loader.Transport.Close()
	s.Store.Close()
	err := s.Converter.PDF.Close()
	if s.Loader.Browser != nil {
		err = errors.Join(err, s.Loader.Browser.Close())
	}
	return err
}

func newBrowser(o Options) *browser.Browser {
	if o.Browser == BrowserOff {
		return nil
	}
	return browser.New(browser.Options{Path: o.Browser, MaxDocumentBytes: o.MaxDecompressedBytes})
}

// newPDFReader lets a long file borrow the sandboxes that no call is using.
func newPDFReader(o Options, room *capacity.Room) *pdf.Reader {
	return pdf.New(pdf.Options{CacheDir: o.CacheDir, Wanted: room.Sandboxes.IsCrowded, Spare: func() (release func(), ok bool) {
		lease := room.Sandboxes.Borrow(1)
		return lease.Release, lease != nil
	}})
}
