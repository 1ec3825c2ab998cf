package egress

import (
	"context"
	"sync"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/lru"
)

// What the operator opens is for the agent and for the pages found there. The
// scripts of a public page get the public internet alone, over connections of
// their own, since one that is already open would not be judged again.

type publicOnlyKey struct{}

// PublicOnly marks the requests made under ctx as having no exemptions.
func PublicOnly(ctx context.Context) context.Context {
	return context.WithValue(ctx, publicOnlyKey{}, true)
}

func isPublicOnly(ctx context.Context) bool { return ctx.Value(publicOnlyKey{}) != nil }

const exemptHostsTime = 365 * 24 * time.Hour

// exemptions is the part of a Transport that exists only if the policy has some.
type exemptions struct {
	public *Transport

	mu sync.Mutex
	// exemptHosts have only ever been reached by an exemption, and publicHosts at least once without.
	exemptHosts *lru.Cache[struct{}]
	publicHosts hostSet
}

func newExemptions(t *Transport) *exemptions {
	config := t.Config
	if config.Policy == nil || len(config.Policy.AllowRanges)+len(config.Policy.AllowHosts) == 0 {
		return nil
	}
	config.Policy = &policy.Policy{Self: config.Policy.Self} // the domain lists were applied to the URL
	return &exemptions{
		public:      newWithoutExemptions(config, t.roots, t.issuers),
		exemptHosts: lru.New[struct{}](capacity.ExemptHostCache), publicHosts: newHostSet(),
	}
}

// note records how host is about to be reached. Once public, it stays so, or a
// public site could change its DNS answer to gain the exemptions.
func (e *exemptions) note(host string, port uint16, route Route) {
	rules := e.public.Policy
	needsExemption := len(route.Addrs) > 0 || rules.CheckUnresolved(host, port) != nil
	for i := range route.Addrs {
		needsExemption = needsExemption && rules.CheckAddresses(host, port, route.Addrs[i:i+1], e.public.Network.IsOwn) != nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if !needsExemption {
		e.publicHosts.add(host)
		e.exemptHosts.Remove(host)
	} else if !e.publicHosts.mayHave(host) {
		e.exemptHosts.Put(host, struct{}{}, 0, exemptHostsTime)
	}
}

// IsExempt reports whether host has been reached, and only ever by an exemption.
func (t *Transport) IsExempt(host string) bool {
	if t.exemptions == nil {
		return false
	}
	_, isExempt := t.exemptions.exemptHosts.Get(host)
	return isExempt
}
