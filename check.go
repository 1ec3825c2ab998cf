package safefetch

import (
	"context"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

// Verdict is what the guard would decide about a URL.
type Verdict struct {
	Allowed bool `json:"allowed"`
	// URL is the URL as it was understood, or empty if it was not.
	URL string `json:"url"`
	// Reason is the blocked_reason that a fetch would give, or empty.
	Reason string `json:"reason"`
	// Hint says why, in one sentence.
	Hint string `json:"hint"`
	// Proxy is the host and port of the proxy that would be used, or empty.
	Proxy string `json:"proxy"`
}

// Check judges url as the first hop of a fetch. It may look the name up, but
// opens no connection to the site, so it knows nothing of redirects or robots.txt.
func (c *Client) Check(ctx context.Context, url string) Verdict {
	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	var verdict Verdict
	if err := c.check(ctx, url, &verdict); err != nil {
		failure := fault.From(err)
		verdict.Reason, verdict.Hint = string(failure.Reason), failure.Hint
	}
	return verdict
}

func (c *Client) check(ctx context.Context, url string, verdict *Verdict) error {
	target, err := policy.Parse(url)
	if err != nil {
		return err
	}
	verdict.URL = target.String()
	if err := c.policy.CheckTarget(target); err != nil {
		return err
	}
	route, err := c.transport.Route(ctx, target.Scheme, target.Host, target.Port)
	if err != nil {
		return err
	}
	verdict.Allowed, verdict.Hint = true, "Each of the host's addresses is public, or allowed by the operator."
	if route.Proxy != nil {
		verdict.Proxy = route.Proxy.Host
	}
	if len(route.Addrs) == 0 {
		verdict.Hint = "The proxy will look the name up, so its addresses are not judged here."
	}
	return nil
}
