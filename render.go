package safefetch

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/safefetch/safefetch/internal/browser"
	"github.com/safefetch/safefetch/internal/download"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/media"
	"github.com/safefetch/safefetch/internal/policy"
)

const renderedType = "text/html; charset=utf-8"

func browserIsOff() error {
	return fault.Hintf(fault.NoBrowser, "The browser is turned off; the operator can install chromium-headless-shell, Chromium, Chrome or Edge and unset WEBFETCH_BROWSER=off.")
}

// fallBack renders a shell and reports whether o now holds the rendered page.
// If it does not, o's hint says why.
func (c *Client) fallBack(ctx context.Context, request Request, chain *download.Chain, first *download.Response, plain reading, o *outcome) bool {
	if request.Render == RenderNever {
		o.Hint = "The page needs JavaScript; ask again with use_playwright=true."
		return false
	}
	rendered := *o
	switch err := c.render(ctx, request, chain, first, &rendered); {
	case err != nil:
		failure := fault.From(err)
		o.Hint = "The page needs JavaScript, but was not rendered (" + string(failure.Reason) + "): " + strings.ToLower(failure.Hint[:1]) + failure.Hint[1:]
	case rendered.ShellOnly, rendered.Source.Hash() == plain.source.Hash():
		o.Hint = "The page needs JavaScript, but rendering it added nothing; use another source."
	default:
		rendered.Rendered, rendered.FallbackUsed, rendered.JSRequired = true, true, true
		*o = rendered
		return true
	}
	return false
}

// render opens the document that the chain has reached, and reads the result into o.
func (c *Client) render(ctx context.Context, request Request, chain *download.Chain, first *download.Response, o *outcome) error {
	if c.browser == nil {
		return browserIsOff()
	}
	first.Release() // the page's own requests may need the room
	o.fromCache = false
	visit := &rendering{client: c, chain: chain, first: first, outcome: o}
	shown, err := c.browser.Render(ctx, chain.Target().String(), visit.fetch)
	visit.end()
	if err != nil {
		return err
	}
	if final, err := policy.Parse(shown.URL); err == nil {
		o.Hops = append(slices.Clone(o.Hops[:len(o.Hops)-1]), c.redact(final.String()))
	}
	source, err := newBody(shown.HTML, renderedType, o.finalURL())
	if err != nil {
		return err
	}
	source.isRendered = true
	r, err := c.read(ctx, request, source)
	o.Source, o.ShellOnly, o.JSRequired = r.source, r.isShell, r.isShell
	return err
}

// rendering answers the requests of one page from the download path.
type rendering struct {
	client *Client
	chain  *download.Chain

	mu      sync.Mutex
	first   *download.Response // nil once the browser has had it
	outcome *outcome           // nil once the render is over
}

func (r *rendering) end() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outcome = nil
}

func (r *rendering) fetch(ctx context.Context, request browser.Request) (browser.Response, error) {
	if first, ok := r.takeFirst(request); ok {
		return first, nil
	}
	target, err := r.judge(ctx, request)
	if err != nil {
		return browser.Response{}, named(err, request)
	}
	exchange := download.Request{Method: request.Method, Target: target, Header: request.Header, Body: request.Body, Anonymous: !isOwnSite(request, target)}
	if request.Navigation {
		exchange.Admit = admitMedia
	}
	response, err := r.client.downloads.Exchange(ctx, exchange)
	defer response.Release()
	r.note(request, target, response)
	switch {
	case err != nil:
	case response.IsRedirect():
		_, err = r.client.downloads.NextHop(target, response.Header.Get("Location"), len(request.Redirects)+1)
	case request.Navigation:
		err = refusal(response)
	}
	if err != nil {
		return browser.Response{}, named(err, request)
	}
	return browser.Response{Status: response.Status, Header: decodedHeader(response), Body: response.Body}, nil
}

// named counts a navigation by script as a later hop, which it is.
func named(err error, request browser.Request) error {
	if request.Navigation {
		return fault.From(err).OnRedirect()
	}
	return fault.From(err)
}

func (r *rendering) judge(ctx context.Context, request browser.Request) (policy.Target, error) {
	target, err := policy.Parse(request.URL)
	if err != nil || !request.Navigation {
		return target, err
	}
	if err := r.client.policy.CheckRedirect(r.chain.Target(), target); err != nil {
		return target, err
	}
	return target, r.client.checkRobots(ctx, target)
}

// isOwnSite reports whether only target's own origin had a hand in the request.
func isOwnSite(request browser.Request, target policy.Target) bool {
	return !slices.ContainsFunc(append([]string{request.Initiator}, request.Redirects...), func(url string) bool {
		cause, err := policy.Parse(url)
		return err != nil || cause.Origin() != target.Origin()
	})
}

// takeFirst serves the document that has been downloaded already, with the
// cookies that the walk to it earned and in the charset that we read it in.
func (r *rendering) takeFirst(request browser.Request) (browser.Response, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	first := r.first
	if first == nil || !request.Navigation {
		return browser.Response{}, false
	}
	r.first = nil
	header := decodedHeader(first)
	text := media.Decode(first.Body, header.Get("Content-Type"), media.HTML)
	if media.Essence(header.Get("Content-Type")) == "application/xhtml+xml" {
		header.Set("Content-Type", "application/xhtml+xml; charset=utf-8")
	} else {
		header.Set("Content-Type", renderedType)
	}
	header.Del("Content-Disposition")
	own := (&http.Response{Header: header}).Cookies()
	for _, cookie := range r.chain.Cookies(r.chain.Target()) {
		if !slices.ContainsFunc(own, func(c *http.Cookie) bool { return c.Name == cookie.Name }) {
			cookie.Path = "/"
			header.Add("Set-Cookie", cookie.String())
		}
	}
	return browser.Response{Status: http.StatusOK, Header: header, Body: text}, true
}

func decodedHeader(response *download.Response) http.Header {
	header := response.Header.Clone()
	header.Del("Content-Encoding")
	header.Del("Content-Length")
	return header
}

func (r *rendering) note(request browser.Request, target policy.Target, response *download.Response) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.outcome == nil || response == nil {
		return
	}
	r.outcome.Private = r.outcome.Private || response.Credentialed || response.NoStore()
	if request.Navigation {
		r.outcome.Hops = append(slices.Clip(r.outcome.Hops), r.client.redact(target.String()))
		r.client.noteResponse(r.outcome, response)
	}
}
