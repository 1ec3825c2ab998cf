package load

import (
	"context"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/guard/robots"
)

const (
	// RobotsToken is the name that robots.txt knows us by, whatever the user agent.
	RobotsToken     = "SafeFetch"
	robotsCacheTime = time.Hour
)

// Recorder is told of a request that was made on the way.
type Recorder func(started time.Time, o Outcome)

// Robots returns what the robots.txt of target's site says to us. If this
// call has it downloaded, record is told of the response. It may be nil.
func (l *Loader) Robots(ctx context.Context, target policy.Target, record Recorder) (robots.Rules, error) {
	if rules, isKnown := l.robots.Get(target.Origin()); isKnown {
		return rules, nil
	}
	share, err := l.robotsFlights.Do(ctx, target.Origin(), func(ctx context.Context) (robots.Rules, error) {
		return l.loadRobots(ctx, target, record)
	})
	defer share.Leave()
	return share.Value, err
}

// loadRobots follows RFC 9309: a file that is unavailable allows everything, and
// one that is unreachable allows nothing.
func (l *Loader) loadRobots(ctx context.Context, target policy.Target, record Recorder) (robots.Rules, error) {
	ctx, cancel := context.WithTimeout(ctx, l.Timeout) // a flight has no deadline of its own
	defer cancel()
	target.Path, target.Fragment = "/robots.txt", ""
	chain := l.Downloads.NewChain(target)
	chain.Accept, chain.Admit = "text/plain", func(string, []byte) error { return nil }
	started := time.Now()
	response, err := chain.Get(ctx)
	defer response.Release()
	if response != nil && record != nil {
		o := Outcome{Origin: l.describe(originOf(chain), response), FromCache: response.FromCache, Failure: response.Failure()}
		record(started, o.failed(err))
	}

	var text []byte
	switch {
	case fault.Is(err, fault.TooManyRedirects), fault.Is(err, fault.RedirectLoop):
	case err != nil && response == nil: // the page itself would fail in the same way
		return robots.Rules{}, err
	case err != nil, response.Status >= 500:
		return robots.Rules{}, fault.Hintf(fault.RobotsDisallowed,
			"The site's robots.txt cannot be read, which counts as excluding every page; use another source.")
	case response.Status/100 == 2:
		text = response.Body
	}
	rules := robots.Parse(text, RobotsToken)
	l.robots.Put(target.Origin(), rules, len(text), robotsCacheTime)
	return rules, nil
}
