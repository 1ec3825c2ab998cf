package download

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"strings"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
)

// MaxRedirects is the most redirects that one walk follows.
const MaxRedirects = 10

// Chain is one call's walk from a URL to its document. Its cookies last as long
// as it does. It is not safe for concurrent use.
type Chain struct {
	// Accept is the header of that name.
	Accept string
	// Fresh ignores what the cache holds.
	Fresh bool
	// Admit and MaxBytes are those of each [Request].
	Admit    func(contentType string, head []byte) error
	MaxBytes int64
	// Permit, if set, may refuse a URL that the policy allows.
	Permit func(context.Context, policy.Target) error

	// Hops lists the URLs walked so far, the first included.
	Hops []policy.Target
	// Refused is the target of a redirect that was not followed, as the site wrote
	// it if it could not be parsed. It may hold a password.
	Refused string
	// Private means that the response to some hop was personal.
	Private bool

	client *Client
	jar    *cookiejar.Jar
	asked  []string // each URL with the cookies it was sent
}

// NewChain returns a chain that stands at start.
func (c *Client) NewChain(start policy.Target) *Chain {
	return &Chain{client: c, Hops: []policy.Target{start}}
}

// Restart goes back to the first URL, keeping the cookies.
func (ch *Chain) Restart() { ch.Hops, ch.asked = ch.Hops[:1], nil }

// Target returns where the chain stands.
func (ch *Chain) Target() policy.Target { return ch.Hops[len(ch.Hops)-1] }

// Get follows redirects from where the chain stands, to a response of any other
// status. Beside an error it returns the last response, if there was one.
func (ch *Chain) Get(ctx context.Context) (*Response, error) {
	var last *Response
	for {
		response, err := ch.ask(ctx)
		if response == nil && len(ch.Hops) > 1 {
			return last, fault.From(err).OnRedirect()
		}
		if err != nil || !response.IsRedirect() {
			return response, err
		}
		last = response
		last.Release()
		if err := ch.Redirect(response.Header.Get("Location")); err != nil {
			return last, err
		}
	}
}

// Redirect moves the chain to location, if the rules allow that step.
func (ch *Chain) Redirect(location string) error {
	next, err := ch.client.NextHop(ch.Target(), location, len(ch.Hops))
	if err == nil && ch.hasAsked(next) {
		err = fault.New(fault.RedirectLoop)
	}
	if err != nil {
		ch.Refused = cmp.Or(next.String(), location)
		return err
	}
	ch.Hops = append(ch.Hops, next)
	return nil
}

// hasAsked counts the cookies in: coming back with a new one is how consent and
// session gates work.
func (ch *Chain) hasAsked(target policy.Target) bool {
	return slices.Contains(ch.asked, target.WithoutFragment()+" "+ch.cookieHeader(target))
}

// IsMereReload reports whether a refresh to location would only show the same
// page again. The first one after a new cookie is taken for a gate.
func (ch *Chain) IsMereReload(location string) bool {
	here := ch.Target().WithoutFragment()
	next, err := ch.Target().Resolve(location)
	return err == nil && next.WithoutFragment() == here &&
		(ch.hasAsked(next) || len(ch.Hops) > 1 && ch.Hops[len(ch.Hops)-2].WithoutFragment() == here)
}

// NextHop judges a walk's nth redirect, which leads from a URL to location.
func (c *Client) NextHop(from policy.Target, location string, nth int) (policy.Target, error) {
	next, err := from.Resolve(escapeBytes(location))
	refusal, refused := errors.AsType[*fault.Error](err)
	switch {
	case strings.TrimSpace(location) == "", refused && refusal.Reason == fault.InvalidURL:
		return next, fault.New(fault.InvalidRedirect)
	case refused:
		return next, refusal.OnRedirect()
	case nth > MaxRedirects:
		return next, fault.New(fault.TooManyRedirects)
	}
	return next, c.Policy.CheckRedirect(from, next)
}

// escapeBytes keeps the bytes of a Location in a legacy encoding, as browsers do.
func escapeBytes(location string) string {
	const hex = "0123456789ABCDEF"
	var escaped strings.Builder
	for _, b := range []byte(location) {
		if b < 0x80 {
			escaped.WriteByte(b)
		} else {
			escaped.Write([]byte{'%', hex[b>>4], hex[b&15]})
		}
	}
	return escaped.String()
}

func (ch *Chain) ask(ctx context.Context) (*Response, error) {
	target := ch.Target()
	if err := ch.client.Policy.CheckTarget(target); err != nil { // also for what the cache holds
		return nil, err
	}
	if ch.Permit != nil {
		if err := ch.Permit(ctx, target); err != nil {
			return nil, err
		}
	}
	request := Request{Target: target, Header: http.Header{"Accept": {ch.Accept}}, Admit: ch.Admit, MaxBytes: ch.MaxBytes}
	cookies := ch.cookieHeader(target)
	ch.asked = append(ch.asked, target.WithoutFragment()+" "+cookies)

	var response *Response
	var err error
	if cookies == "" {
		response, err = ch.client.exchangeCached(ctx, request, ch.Fresh)
	} else { // the answer is for this call alone
		request.Header.Set("Cookie", cookies)
		response, err = ch.client.Exchange(ctx, request)
	}
	if response != nil {
		ch.keepCookies(target, response.Header)
		ch.Private = ch.Private || response.IsPersonal()
	}
	return response, err
}
