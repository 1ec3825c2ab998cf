package safefetch

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/document"
	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/serve/store"
)

// outcome is what one call came to: a whole document, or a failure and as much
// of the snapshot's origin as was learned before it.
type outcome struct {
	store.Snapshot
	failure *fault.Error
	// refused is a URL that is not among the hops, for the audit log alone.
	refused   string
	attempts  int
	fromCache bool
	// isLocal means that the caller supplied the document.
	isLocal bool
}

func failed(err error) outcome { return outcome{failure: fault.From(err)} }

func (o outcome) finalURL() string {
	if len(o.Hops) == 0 {
		return ""
	}
	return o.Hops[len(o.Hops)-1]
}

// Fetch reads one URL. It stops early if ctx ends.
func (c *Client) Fetch(ctx context.Context, request Request) Result {
	call := c.begin(ctx, request)
	return c.finish(ctx, call, call.request.MaxTokens)
}

// Reject answers a call whose arguments a layer above the Client could not read,
// with invalid_argument. hint should name the argument. The call counts toward
// the rate limit, and is audited.
func (c *Client) Reject(ctx context.Context, caller, hint string) Result {
	request, _ := Request{Caller: caller}.normalized() // for the caller's default
	rejected := call{request: request, started: time.Now()}
	rejected.failure = cmp.Or(c.checkCapacity(ctx, request.Caller), fault.From(invalid("%s", hint)))
	return c.recorded(rejected, rejected.result(noPart))
}

// call is a request whose document has been obtained but not yet cut.
type call struct {
	request Request
	started time.Time
	target  policy.Target
	outcome
	// isKept means that the store holds this snapshot already.
	isKept bool
}

func (c *Client) begin(ctx context.Context, request Request) (call call) {
	defer survive(&call.failure)
	call.started = time.Now()
	c.calls.Add(1)
	defer c.calls.Add(-1)
	if err := c.admit(ctx, request, &call); err != nil {
		call.outcome = failed(err)
	} else if snapshot := c.snapshot(ctx, call.request, call.target); snapshot != nil {
		call.outcome, call.isKept = outcome{Snapshot: *snapshot, fromCache: true}, true
	} else {
		call.outcome = c.loadShared(ctx, call.request, call.target, call.started.Add(c.options.Timeout))
	}
	if call.target.Host == "" {
		call.refused = request.URL
	} else if len(call.Hops) == 0 {
		call.Hops = []string{call.target.String()}
	}
	return call
}

// admit fills in call's request and target, and applies the rules that need no
// network. Refused calls count toward the rate limit too, which bounds probing.
func (c *Client) admit(ctx context.Context, request Request, call *call) error {
	var badArgument, badURL error
	call.request, badArgument = request.normalized()
	call.target, badURL = policy.Parse(request.URL)
	if strings.TrimSpace(request.URL) == "" {
		badURL = invalid("url is required.")
	}
	if refusal := c.checkCapacity(ctx, call.request.Caller); refusal != nil {
		return refusal
	}
	if err := cmp.Or(badArgument, badURL); err != nil {
		return err
	}
	return c.policy.CheckTarget(call.target)
}

// checkCapacity refuses a call that cannot be recorded, or is one too many.
func (c *Client) checkCapacity(ctx context.Context, caller string) *fault.Error {
	if c.audit != nil {
		if err := c.audit.Ready(); err != nil {
			return auditFailure(err)
		}
	}
	limited := fault.New(fault.RateLimited)
	if c.options.MaxCalls > 0 && c.calls.Load() > int64(c.options.MaxCalls) {
		limited.Hint, limited.RetryAfter = "The server is overloaded; wait retry_after_seconds and ask again.", time.Second
	} else if limited.RetryAfter = c.store.Admit(ctx, caller); limited.RetryAfter == 0 {
		return nil
	}
	return limited
}

// loadShared lets identical calls share one load.
func (c *Client) loadShared(ctx context.Context, request Request, target policy.Target, deadline time.Time) outcome {
	load := func(ctx context.Context) outcome { return c.load(ctx, request, target, deadline) }
	// A caller in more of a hurry needs a load that plans for its deadline.
	if own, ok := ctx.Deadline(); ok && own.Before(deadline) {
		return load(ctx)
	}
	key := strconv.FormatBool(request.Fresh) + c.documentKey(request, target.String())
	for {
		o, shared, err := c.flights.Do(ctx, key, load)
		switch {
		case err != nil:
			return failed(err)
		case shared && o.failure != nil && o.failure.Status == fault.StatusTimeout && time.Until(deadline) > attemptTime:
			continue // that was an earlier caller's deadline
		}
		o.fromCache = o.fromCache || shared
		return o
	}
}

// finish cuts the part that was asked for and builds the result.
func (c *Client) finish(ctx context.Context, call call, maxTokens int) Result {
	part := call.cut(maxTokens)
	if call.failure == nil && !call.isKept {
		c.keep(ctx, call, len(part.Markdown) != call.size())
	}
	return c.recorded(call, call.result(part))
}

// size returns the bytes of the whole document, or 0 if there is none.
func (o outcome) size() int {
	if o.failure != nil {
		return 0
	}
	return len(o.Source.Document().Markdown)
}

func (call *call) cut(maxTokens int) excerpt.Excerpt {
	if call.failure != nil {
		return noPart
	}
	defer survive(&call.failure)
	_, fragment, _ := strings.Cut(call.finalURL(), "#")
	if isRoute(fragment) && !slices.ContainsFunc(call.Source.Document().Anchors, func(a document.Anchor) bool { return a.ID == fragment }) {
		fragment = ""
	}
	part, _ := call.Source.Select(context.Background(), excerpt.Request{
		MaxTokens: maxTokens,
		Offset:    call.request.Offset,
		Fragment:  fragment,
		Query:     call.request.Query,
		Outline:   call.request.View == ViewOutline,
	})
	return part
}

// isRoute matches the fragments that apps use as paths.
func isRoute(fragment string) bool {
	return strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!")
}

// survive, when deferred, turns a panic into one call's failure.
func survive(failure **fault.Error) {
	if cause := recover(); cause != nil {
		slog.Error("safefetch: a call panicked", "cause", cause, "stack", string(debug.Stack()))
		*failure = fault.New(fault.Internal).Because(fmt.Errorf("panic: %v", cause))
	}
}
