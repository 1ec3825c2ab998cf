// Package guard decides what a caller may ask for, and what may go out in a URL.
// [Guard.Admit] judges the URL that a call names, and the [Pass] that it returns
// judges every later request of that call. Addresses are judged again, at the
// moment of dialing, by package egress.
package guard

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/credentials"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/guard/secrets"
)

// Guard is the operator's rules. It is safe for concurrent use.
type Guard struct {
	Policy      *policy.Policy
	Credentials *credentials.Set
	Secrets     *secrets.Finder
	// SecretHosts may be sent any secret.
	SecretHosts []policy.HostPattern
	// SeenOnly refuses a URL unless it is Trusted or Seen has it.
	SeenOnly bool
	Trusted  []Trusted
	Seen     Seen
}

// Seen remembers the URLs that each caller has been shown.
type Seen interface {
	Remember(ctx context.Context, caller string, urls []string)
	HasSeen(ctx context.Context, caller, url string) bool
}

// Attempt is a caller's request to fetch a URL.
type Attempt struct {
	Caller string
	// Typed is the URL as it was given. Parsing lower-cases the host, which would hide a key in it.
	Typed  string
	Target policy.Target
}

// Pass is an attempt that was admitted.
type Pass struct {
	Attempt
	guard *Guard
	// carried are the secrets that the caller put in the URL, for a host that may have them.
	carried []secrets.Finding
	// input is the part of a trusted URL that the caller made up, if only seen URLs may be fetched.
	input callerInput
	// HidesFragment says that the caller made up the fragment, so the page's scripts must not get it.
	HidesFragment bool
}

// Admit applies every rule that needs no network.
func (g *Guard) Admit(ctx context.Context, attempt Attempt) (*Pass, error) {
	pass, target := &Pass{Attempt: attempt, guard: g}, attempt.Target
	found := g.Secrets.Find(target.String())
	if attempt.Typed != target.String() {
		found = append(found, g.Secrets.Find(attempt.Typed)...)
	}
	// A site that wrote the URL knew its secret already.
	if len(found) > 0 && !g.Seen.HasSeen(ctx, attempt.Caller, target.String()) {
		if err := g.refuseSecrets(target, found); err != nil {
			return nil, err
		}
		pass.carried = found
	}
	if err := g.Policy.CheckTarget(target); err != nil {
		return nil, err
	}
	if g.SeenOnly {
		return pass, pass.requireSeen(ctx)
	}
	return pass, nil
}

func (g *Guard) refuseSecrets(target policy.Target, found []secrets.Finding) error {
	if slices.ContainsFunc(g.SecretHosts, func(host policy.HostPattern) bool { return host.Is(target.Host, target.Port) }) {
		return nil
	}
	for _, secret := range found {
		if !secret.IsIssuedBy(target.Host) {
			return fault.Hintf(fault.SecretInURL,
				"The URL carries %s, so it was not sent; only the operator can allow that for a host, "+
					"with WEBFETCH_SECRET_HOSTS.", secret.Kind)
		}
	}
	return nil
}

// CheckLater judges a later request of the call: a redirect, or one that a page
// makes. The site wrote its URL, so it is refused only if it passes on the
// caller's own input, as an open redirect does. The fragment counts: a redirect
// inherits it, and the next page's scripts can read it.
func (p *Pass) CheckLater(target policy.Target) error {
	if err := p.guard.refuseSecrets(target, p.passedOn(target.String())); err != nil {
		return err
	}
	if p.input.isEchoedIn(target) && !p.guard.trusts(target) {
		return fault.Hintf(fault.URLNotSeen,
			"The site passes a part of the URL on to another that is not trusted; ask for a URL that a result showed.")
	}
	return nil
}

// passedOn returns those of the caller's secrets that url holds too.
func (p *Pass) passedOn(url string) []secrets.Finding {
	if len(p.carried) == 0 {
		return nil
	}
	return slices.DeleteFunc(p.guard.Secrets.Find(url), func(found secrets.Finding) bool {
		return !slices.ContainsFunc(p.carried, func(carried secrets.Finding) bool { return carried.Kind == found.Kind })
	})
}

// IsConditional reports whether later requests are judged by what this caller
// asked, so that the call's work must not be shared with another's.
func (p *Pass) IsConditional() bool {
	return len(p.carried) > 0 || p.input.text != "" || p.HidesFragment
}

// Masked stands where a secret was.
const Masked = "REDACTED"

// Mask returns a URL, which may be malformed, as results and logs may show it.
// Of one with a secret, only the site is left, since a secret can span its parts.
func (g *Guard) Mask(url string) string {
	url = g.Credentials.Redact(url)
	if len(g.Secrets.Find(url)) == 0 {
		return url
	}
	target, err := policy.Parse(url)
	if err != nil {
		return Masked
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(target.Host); err == nil && !target.IsAddress() {
		target.Host = site
	}
	if len(g.Secrets.Find(target.Host)) > 0 || strings.IndexByte(target.Host, '.') > longestShownLabel {
		return Masked
	}
	return target.Origin() + "/" + Masked
}

// longestShownLabel is shorter than most keys, whose case a host name would have lost.
const longestShownLabel = 24

// MaskText returns text, or a stand-in if it holds a secret.
func (g *Guard) MaskText(text string) string {
	if len(g.Secrets.Find(text)) > 0 {
		return Masked
	}
	return text
}
