package stages

import (
	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/egress"
)

// Admit asks the guard about url, and sets the call's Pass. The target is zero if url cannot be parsed.
func (c *Call) Admit(url string) (policy.Target, error) {
	target, err := policy.Parse(url)
	if err == nil {
		c.Pass, err = c.stages.Guard.Admit(c.Context, guard.Attempt{Caller: capacity.Caller(c.Context), Typed: url, Target: target})
	}
	return target, err
}

// Verdict is safefetch.Verdict, which describes it.
type Verdict struct {
	Allowed                  bool
	URL, Reason, Hint, Proxy string
}

// Check judges url and the addresses of its host, and opens no connection to it.
func (c *Call) Check(url string) Verdict {
	var route egress.Route
	target, err := c.Admit(url)
	if err == nil {
		route, err = c.stages.Loader.Transport.Route(c.Context, target.Scheme, target.Host, target.Port)
	}
	verdict := Verdict{Allowed: err == nil, URL: c.nameOf(url, target)}
	switch {
	case err != nil:
		verdict.Reason, verdict.Hint = string(fault.From(err).Reason), fault.From(err).Hint
		return verdict
	case len(route.Addrs) == 0:
		verdict.Hint = "The proxy will look the name up, so its addresses are not judged here."
	default:
		verdict.Hint = "Each of the host's addresses is public, or allowed by the operator."
	}
	if route.Proxy != nil {
		verdict.Proxy = route.Proxy.Host
	}
	return verdict
}
