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
	call := c.begin(ctx, Request{})
	defer call.End()
	return Verdict(call.Check(url))
}

// NeedsApproval returns url as it would be fetched, if only Options.SeenURLsOnly
// stands in this caller's way, and else "".
func (c *Client) NeedsApproval(ctx context.Context, caller, url string) string {
	call := c.begin(ctx, Request{Caller: caller})
	defer call.End()
	if target, err := call.Admit(url); fault.Is(err, fault.URLNotSeen) {
		return target.String()
	}
	return ""
}

// Approve makes url count as seen by caller. Call it only for one that a person has read and agreed to.
func (c *Client) Approve(ctx context.Context, caller, url string) {
	request, _, _ := Request{Caller: caller}.normalized() // for the caller's default
	if target, err := policy.Parse(url); err == nil {
		c.stages.Guard.Approve(ctx, request.Caller, target)
	}
}
