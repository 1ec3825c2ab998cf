package safefetch

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/safefetch/safefetch/internal/answer"
	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/format/media"
	"github.com/safefetch/safefetch/internal/format/page"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/load/download"
)

const (
	maxAttempts  = 3
	firstBackoff = 200 * time.Millisecond
	// attemptTime is what a wait must leave of the deadline for a retry to be worth it.
	attemptTime = 500 * time.Millisecond

	acceptMarkdown = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.5"
	acceptHTML     = "text/html, application/xhtml+xml, */*;q=0.5"
)

// load obtains the whole document at target, within one deadline.
func (c *Client) load(ctx context.Context, request Request, target policy.Target, deadline time.Time) (o outcome) {
	defer survive(&o.failure)
	if request.Render == RenderAlways && c.browser == nil {
		return failed(browserIsOff())
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()

	chain := c.downloads.NewChain(target)
	chain.Accept, chain.Fresh, chain.Admit, chain.Permit = acceptFor(request), request.Fresh, admitMedia, c.checkRobots
	for attempt := 1; ; attempt++ {
		o = outcome{attempts: attempt}
		err := c.attempt(ctx, request, chain, &o)
		if err == nil {
			return o
		}
		o.failure, o.refused = fault.From(err), chain.Refused
		// A page's scripts are not run twice: they may have had effects.
		if attempt == maxAttempts || o.Rendered || !pause(ctx, o.failure, attempt) {
			return o
		}
		chain.Restart()
	}
}

// acceptFor asks for Markdown unless the request is about the page's markup.
func acceptFor(request Request) string {
	if request.Selector != "" || request.NoLinks || request.Render == RenderAlways || request.View == ViewFull || request.View == ViewRaw {
		return acceptHTML
	}
	return acceptMarkdown
}

func admitMedia(contentType string, head []byte) error {
	_, err := media.Identify(contentType, head)
	return err
}

// pause waits before another attempt, and reports whether one should be made.
func pause(ctx context.Context, failure *fault.Error, attempt int) bool {
	backoff := firstBackoff << (attempt - 1)
	wait := max(backoff/2, failure.RetryAfter) + rand.N(backoff/2)
	if deadline, _ := ctx.Deadline(); !failure.Retryable || failure.NeedsOperator || time.Until(deadline) < wait+attemptTime {
		return false
	}
	select {
	case <-time.After(wait):
		return true
	case <-ctx.Done():
		return false
	}
}

// attempt walks the chain to a document, and fills o with what it learns.
func (c *Client) attempt(ctx context.Context, request Request, chain *download.Chain, o *outcome) error {
	for {
		refresh, err := c.visit(ctx, request, chain, o)
		if err != nil || refresh == "" {
			return err
		}
		if err := chain.Redirect(refresh); err != nil {
			return err
		}
	}
}

// visit downloads and reads one document. It returns the target of a meta
// refresh if that document is only a redirect.
func (c *Client) visit(ctx context.Context, request Request, chain *download.Chain, o *outcome) (refresh string, err error) {
	response, err := chain.Get(ctx)
	defer func() {
		if err == nil && refresh == "" {
			answer.After(ctx, response.Release)
		} else {
			response.Release()
		}
	}()
	c.note(o, chain, response)
	if err != nil {
		return "", err
	}
	if err := refusal(ctx, response); err != nil {
		return "", err
	}
	source, err := newBody(response.Body, response.ContentType(), o.finalURL())
	if err != nil {
		return "", err
	}
	if source.kind == media.HTML && request.Render == RenderAlways {
		o.Rendered = true
		return "", c.render(ctx, request, chain, response, o)
	}
	source.refresh = response.Header.Get("Refresh")
	plain, err := c.readOnce(ctx, request, source)
	if err != nil {
		return "", err
	}
	if plain.refresh != "" && !chain.IsMereReload(plain.refresh) {
		return plain.refresh, nil
	}
	if plain.isShell {
		o.ShellOnly, o.JSRequired = true, true
		if c.fallBack(ctx, request, chain, response, plain, o) {
			return "", nil
		}
	} else if plain.miss != nil {
		return "", plain.miss
	}
	o.Source, o.IsGarbled = plain.source, plain.isGarbled
	return "", nil
}

// note records where the chain stands, and its last response if it has one.
func (c *Client) note(o *outcome, chain *download.Chain, response *download.Response) {
	o.Hops, o.Private = nil, chain.Private
	for _, hop := range chain.Hops {
		o.Hops = append(o.Hops, c.credentials.Redact(hop.String()))
	}
	if response != nil {
		c.noteResponse(o, response)
	}
}

func (c *Client) noteResponse(o *outcome, response *download.Response) {
	o.Status, o.FetchedAt, o.fromCache = response.Status, response.ReceivedAt, response.FromCache
	o.ContentType = document.Line(c.credentials.Redact(response.ContentType()))
	o.RawBytes, o.DecompressedBytes = response.RawBytes, response.DecompressedBytes
}

// refusal returns the fault of a response that is not the document, or nil.
func refusal(ctx context.Context, response *download.Response) error {
	failure := response.Failure()
	switch {
	case response.AnnouncesChallenge(), failure != nil && isWall(ctx, response):
		return fault.New(fault.BotChallenge)
	case failure != nil:
		return failure
	}
	return nil
}

func isWall(ctx context.Context, response *download.Response) bool {
	if response.Status == http.StatusNotFound || response.Status == http.StatusGone {
		return false
	}
	source, err := newBody(response.Body, response.ContentType(), "")
	return err == nil && source.kind == media.HTML && page.IsWall(ctx, source.text())
}
