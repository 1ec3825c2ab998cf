package safefetch

import (
	"context"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/guard/robots"
)

const (
	// robotsToken is the name that robots.txt knows us by, whatever the user agent.
	robotsToken      = "SafeFetch"
	robotsCacheBytes = 4 << 20
	robotsCacheTime  = time.Hour
)

type robotsOutcome struct {
	rules   robots.Rules
	failure *fault.Error
}

// checkRobots refuses a URL that its site's robots.txt excludes, if that is turned on.
func (c *Client) checkRobots(ctx context.Context, target policy.Target) error {
	if !c.options.Robots {
		return nil
	}
	rules, known := c.robots.Get(target.Origin())
	if !known {
		o, _, err := c.robotsFlights.Do(ctx, target.Origin(), func(ctx context.Context) robotsOutcome { return c.loadRobots(ctx, target) })
		if err != nil {
			return err
		}
		if o.failure != nil {
			return o.failure
		}
		rules = o.rules
	}
	if !rules.Allows(target.Path) {
		return fault.New(fault.RobotsDisallowed)
	}
	return nil
}

// loadRobots follows RFC 9309: a file that is unavailable allows everything, and
// one that is unreachable allows nothing.
func (c *Client) loadRobots(ctx context.Context, target policy.Target) (o robotsOutcome) {
	defer survive(&o.failure)
	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout) // a flight has no deadline of its own
	defer cancel()
	target.Path, target.Fragment = "/robots.txt", ""
	chain := c.downloads.NewChain(target)
	chain.Accept, chain.Admit = "text/plain", func(string, []byte) error { return nil }
	response, err := chain.Get(ctx)
	defer response.Release()

	var text []byte
	switch {
	case fault.Is(err, fault.TooManyRedirects), fault.Is(err, fault.RedirectLoop):
	case err != nil && response == nil: // the page itself would fail in the same way
		return robotsOutcome{failure: fault.From(err)}
	case err != nil, response.Status >= 500:
		return robotsOutcome{failure: fault.Hintf(fault.RobotsDisallowed, "The site's robots.txt cannot be read, which counts as excluding every page; use another source.")}
	case response.Status/100 == 2:
		text = response.Body
	}
	rules := robots.Parse(text, robotsToken)
	c.robots.Put(target.Origin(), rules, len(text), robotsCacheTime)
	return robotsOutcome{rules: rules}
}
