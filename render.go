package safefetch

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/browser"
	"github.com/safefetch/safefetch/internal/load/download"
	"github.com/safefetch/safefetch/internal/load/egress"
)

const renderedType = "text/html; charset=utf-8"

func browserIsOff() error {
	return fault.Hintf(fault.NoBrowser, "The browser is turned off; the operator can install chromium-headless-shell, Chromium, Chrome or Edge and unset WEBFETCH_BROWSER=off.")
}

// fallBack renders a shell and reports whether o now holds what came of that.
// If it does not, o's hint says why.
func (c *Client) fallBack(ctx context.Context, request Request, chain *download.Chain, first *download.Response, plain reading, o *outcome) bool {
	if request.Render == RenderNever {
		o.Hint = "The page needs JavaScript; ask again with use_playwright=true."
		return false
	}
	rendered := *o
	switch err := c.render(ctx, request, chain, first, &rendered); {
	case fault.Is(err, fault.SelectorNotFound), fault.Is(err, fault.BotChallenge):
		// Rendering worked, and this is the answer about the page that it showed.
		rendered.failure, rendered.Rendered = fault.From(err), true
	case err != nil:
		failure := fault.From(err)
		o.Hint = "The page needs JavaScript, but was not rendered (" + string(failure.Reason) + "): " + asClause(failure.Hint)
		return false
	case rendered.ShellOnly, rendered.Source.Hash() == plain.source.Hash():
		o.Hint = "The page needs JavaScript, but rendering it added nothing; use another source."
		return false
	default:
		rendered.Rendered, rendered.FallbackUsed = true, true
	}
	rendered.ShellOnly, rendered.JSRequired = false, true
	*o = rendered
	return true
}

// render opens the document that the chain has reached, and reads the result into o.
func (c *Client) render(ctx context.Context, request Request, chain *download.Chain, first *download.Response, o *outcome) error {
	if c.browser == nil {
		return browserIsOff()
	}
	first.Release() // the page's own requests may need the room
	o.fromCache = false
	visit := &rendering{client: c, chain: chain, first: first, outcome: o, sawPublic: !c.transport.IsExempt(chain.Target().Host)}
	defer func() { visit.file.Release() }()
	source, err := visit.run(ctx)
	if err != nil {
		return err
	}
	r, err := c.read(ctx, request, source)
	o.Source, o.ShellOnly, o.JSRequired = r.source, r.isShell, r.isShell
	switch {
	case r.isShell:
		o.Hint = "The page shows no content even in the browser; use another source."
	case visit.unfinished:
		o.Hint = "The page had not finished loading when it was read, so some content may be missing."
	}
	return cmp.Or(err, r.miss)
}

// rendering answers the requests of one page from the download path.
type rendering struct {
	client *Client
	chain  *download.Chain
	first  *download.Response
	// unfinished is set by run if more content may have been on its way.
	unfinished bool

	mu      sync.Mutex
	outcome *outcome
	// sawPublic is set once the top frame has been sent a page from the public internet.
	sawPublic bool
	// file is the last response other than HTML that the page navigated to, and
	// toFile is that navigation.
	file   *download.Response
	toFile browser.Request
}

// run returns the rendered page or, if all that the page does is to lead to a
// document of another kind, that document.
func (r *rendering) run(ctx context.Context) (body, error) {
	o := r.outcome
	shown, err := r.client.browser.Render(ctx, r.chain.Target().String(), r.fetch)
	if fault.Is(err, fault.MIMENotAllowed) && r.file != nil {
		r.arrive(r.toFile, r.file)
		return newBody(r.file.Body, r.file.ContentType(), o.finalURL())
	}
	if err != nil {
		return body{}, err
	}
	if final, err := policy.Parse(shown.URL); err == nil {
		o.Hops = append(slices.Clone(o.Hops[:len(o.Hops)-1]), r.client.credentials.Redact(final.String()))
	}
	source, err := newBody(shown.HTML, renderedType, o.finalURL())
	source.isRendered, r.unfinished = true, shown.Unfinished
	return source, err
}

func (r *rendering) fetch(ctx context.Context, request browser.Request) (browser.Response, error) {
	if request.Initiator == "" {
		return r.firstDocument(), nil
	}
	target, err := policy.Parse(request.URL)
	if err != nil {
		return browser.Response{}, fault.From(err).OnRedirect()
	}
	if request.Navigation {
		response, err := r.navigate(ctx, request, target)
		if err != nil {
			return response, fault.From(err).OnRedirect() // a navigation by script is a later hop
		}
		return response, nil
	}
	response, err := r.exchange(ctx, request, target, nil)
	defer response.Release()
	if err != nil {
		return browser.Response{}, fault.From(err)
	}
	return forBrowser(response), nil
}

// exchange makes one request, and judges the redirect that may answer it.
func (r *rendering) exchange(ctx context.Context, request browser.Request, target policy.Target, admit func(string, []byte) error) (*download.Response, error) {
	r.mu.Lock()
	if isRedirectLike := request.Navigation && request.Method == http.MethodGet; r.sawPublic && !isRedirectLike {
		ctx = egress.PublicOnly(ctx)
	}
	r.mu.Unlock()
	response, err := r.client.downloads.Exchange(ctx, download.Request{
		Method: request.Method, Target: target, Header: request.Header, Body: request.Body,
		Anonymous: !isOwnSite(request, target), Admit: admit,
	})
	if response != nil {
		r.mu.Lock()
		r.outcome.Private = r.outcome.Private || response.Credentialed || response.NoStore()
		r.sawPublic = r.sawPublic || request.Navigation && !r.client.transport.IsExempt(target.Host)
		r.mu.Unlock()
	}
	if err == nil && response.IsRedirect() {
		_, err = r.client.downloads.NextHop(target, response.Header.Get("Location"), len(request.Redirects)+1)
	}
	return response, err
}

// navigate loads a later document of the top frame, under the rules of a redirect.
func (r *rendering) navigate(ctx context.Context, request browser.Request, target policy.Target) (browser.Response, error) {
	from, err := policy.Parse(request.Initiator)
	if err == nil {
		err = r.client.policy.CheckRedirect(from, target)
	}
	if err == nil {
		err = r.client.checkRobots(ctx, target)
	}
	if err != nil {
		return browser.Response{}, err
	}
	response, err := r.exchange(ctx, request, target, admitMedia)
	if response == nil {
		return browser.Response{}, err
	}
	// The browser stays on its page when it is told that there is no content.
	if err == nil && (response.IsRedirect() || response.Status == http.StatusNoContent || response.Status == http.StatusResetContent) {
		response.Release()
		return forBrowser(response), nil
	}
	if err == nil {
		err = refusal(ctx, response)
	}
	if kind, _ := media.Identify(response.ContentType(), response.Body); err == nil && kind != media.HTML {
		r.keepFile(request, response)
		return browser.Response{}, fault.New(fault.MIMENotAllowed)
	}
	defer response.Release()
	if !fault.Is(err, fault.MIMENotAllowed) {
		r.arrive(request, response)
	}
	return asPage(response), err
}

func (r *rendering) keepFile(request browser.Request, response *download.Response) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.file.Release()
	r.file, r.toFile = response, request
}

// arrive records the response at which a navigation ended.
func (r *rendering) arrive(request browser.Request, response *download.Response) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, hop := range append(slices.Clip(request.Redirects), request.URL) {
		r.outcome.Hops = append(slices.Clip(r.outcome.Hops), r.client.credentials.Redact(hop))
	}
	r.client.noteResponse(r.outcome, response)
}

// isOwnSite reports whether only target's own origin had a hand in the request.
func isOwnSite(request browser.Request, target policy.Target) bool {
	if !strings.HasPrefix(request.Initiator, "http") {
		return false
	}
	return !slices.ContainsFunc(append([]string{request.Initiator}, request.Redirects...), func(url string) bool {
		cause, err := policy.Parse(url)
		return err != nil || cause.Origin() != target.Origin()
	})
}

// firstDocument serves the document that has been downloaded already, with the
// cookies that the walk to it earned.
func (r *rendering) firstDocument() browser.Response {
	page := asPage(r.first)
	page.Status = http.StatusOK
	own := page.Header.Values("Set-Cookie")
	for _, pair := range r.chain.Cookies(r.chain.Target()) {
		if !slices.ContainsFunc(own, func(line string) bool { return strings.HasPrefix(line, pair) }) {
			page.Header.Add("Set-Cookie", pair+"; Path=/")
		}
	}
	return page
}

// asPage has the browser show an HTML response, in the charset that we would
// read it in. The bytes stay as they are, since its scripts inherit the charset.
func asPage(response *download.Response) browser.Response {
	page := forBrowser(response)
	page.Header = page.Header.Clone()
	declared := response.ContentType()
	essence := media.Essence(declared)
	if essence != "application/xhtml+xml" {
		essence = "text/html"
	}
	page.Header.Set("Content-Type", essence+"; charset="+media.Charset(page.Body, declared, media.HTML))
	page.Header.Del("Content-Disposition")
	return page
}

func forBrowser(response *download.Response) browser.Response {
	return browser.Response{Status: response.Status, Header: response.Header, Body: response.Body}
}
