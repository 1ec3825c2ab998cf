package load

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/browser"
	"github.com/safefetch/safefetch/internal/load/download"
	"github.com/safefetch/safefetch/internal/load/egress"
	"github.com/safefetch/safefetch/internal/resource"
)

// pageRequests answers the requests of one page in the browser from the download path.
type pageRequests struct {
	walk  *walk
	first *download.Response

	mu     sync.Mutex
	origin resource.Origin
	// sawPublic is set once the top frame has been sent a page from the public internet.
	sawPublic bool
	// file is the last response other than HTML that the page navigated to, and
	// toFile is that navigation.
	file    *download.Response
	toFile  browser.Request
	isEnded bool
}

func (w *walk) newPageRequests(first *download.Response, origin resource.Origin) *pageRequests {
	return &pageRequests{walk: w, first: first, origin: origin, sawPublic: !w.Transport.IsExempt(w.chain.Target().Host)}
}

// end returns where the top frame went. If takeFile is set and it went to a file, that file comes too.
func (p *pageRequests) end(takeFile bool) (resource.Origin, *download.Response, resource.Resource) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.isEnded = true
	if !takeFile || p.file == nil {
		p.file.Release()
		return p.origin, nil, resource.Resource{}
	}
	target, _ := policy.Parse(p.toFile.URL) // it was parsed before it was fetched
	return p.after(p.toFile, p.file), p.file, p.walk.resourceOf(p.file, target)
}

// after returns the origin once a navigation has ended at response.
func (p *pageRequests) after(navigation browser.Request, response *download.Response) resource.Origin {
	origin := p.origin
	origin.Hops = slices.Concat(origin.Hops, navigation.Redirects, []string{navigation.URL})
	return p.walk.describe(origin, response)
}

func (p *pageRequests) fetch(ctx context.Context, request browser.Request) (browser.Response, error) {
	if request.Initiator == "" {
		return p.firstDocument(), nil
	}
	ctx = capacity.For(ctx, p.walk.Pass.Caller)
	target, err := policy.Parse(request.URL)
	if err != nil {
		return browser.Response{}, fault.From(err).OnRedirect()
	}
	if request.Navigation {
		response, err := p.navigate(ctx, request, target)
		if err != nil {
			return response, fault.From(err).OnRedirect() // a navigation by script is a later hop
		}
		return response, nil
	}
	if err := p.walk.Pass.CheckLater(target); err != nil {
		return browser.Response{}, err
	}
	response, err := p.exchange(ctx, request, target, nil)
	defer response.Release()
	if err != nil {
		return browser.Response{}, fault.From(err)
	}
	return forBrowser(response), nil
}

// exchange makes one request, and judges the redirect that may answer it.
func (p *pageRequests) exchange(
	ctx context.Context, request browser.Request, target policy.Target, admit func(string, []byte) error,
) (*download.Response, error) {
	p.mu.Lock()
	if isRedirectLike := request.Navigation && request.Method == http.MethodGet; p.sawPublic && !isRedirectLike {
		ctx = egress.PublicOnly(ctx)
	}
	p.mu.Unlock()
	downloads := p.walk.Downloads
	response, err := downloads.Exchange(ctx, download.Request{
		Method: request.Method, Target: target, Header: request.Header, Body: request.Body,
		Anonymous: !isOwnSite(request, target), Admit: admit,
	})
	if response != nil {
		p.mu.Lock()
		p.origin.Private = p.origin.Private || response.IsPersonal()
		p.sawPublic = p.sawPublic || request.Navigation && !p.walk.Transport.IsExempt(target.Host)
		p.mu.Unlock()
	}
	if err == nil && response.IsRedirect() {
		_, err = downloads.NextHop(target, response.Header.Get("Location"), len(request.Redirects)+1)
	}
	return response, err
}

// navigate loads a later document of the top frame, under the rules of a redirect.
func (p *pageRequests) navigate(ctx context.Context, request browser.Request, target policy.Target) (browser.Response, error) {
	from, err := policy.Parse(request.Initiator)
	if err == nil {
		err = p.walk.Downloads.Policy.CheckRedirect(from, target)
	}
	if err == nil {
		err = p.walk.permit(ctx, target)
	}
	if err != nil {
		return browser.Response{}, err
	}
	response, err := p.exchange(ctx, request, target, p.walk.admit)
	if response == nil {
		return browser.Response{}, err
	}
	// The browser stays on its page when it is told that there is no content.
	if err == nil && (response.IsRedirect() || response.Status == http.StatusNoContent || response.Status == http.StatusResetContent) {
		response.Release()
		return forBrowser(response), nil
	}
	if err == nil {
		err = p.walk.refusal(ctx, response)
	}
	isFile := err == nil && !format.IsPage(p.walk.resourceOf(response, target))
	p.mu.Lock()
	defer p.mu.Unlock()
	if isFile && !p.isEnded {
		p.file.Release()
		p.file, p.toFile = response, request
		return browser.Response{}, fault.New(fault.MIMENotAllowed)
	}
	response.Release()
	if !fault.Is(err, fault.MIMENotAllowed) {
		p.origin = p.after(request, response)
	}
	return asPage(response, p.walk.Charset), err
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
func (p *pageRequests) firstDocument() browser.Response {
	page, chain := asPage(p.first, p.walk.Charset), p.walk.chain
	page.Status = http.StatusOK
	own := page.Header.Values("Set-Cookie")
	for _, pair := range chain.Cookies(chain.Target()) {
		if !slices.ContainsFunc(own, func(line string) bool { return strings.HasPrefix(line, pair) }) {
			page.Header.Add("Set-Cookie", pair+"; Path=/")
		}
	}
	return page
}

// asPage has the browser show an HTML response, in the charset that we would
// read it in. The bytes stay as they are, since its scripts inherit the charset.
func asPage(response *download.Response, charset string) browser.Response {
	page := forBrowser(response)
	page.Header = page.Header.Clone()
	declared := media.WithCharset(response.ContentType(), charset)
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
