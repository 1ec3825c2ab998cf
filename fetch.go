package safefetch

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/policy"
	"github.com/safefetch/safefetch/internal/store"
)

// outcome is what one call came to: a whole document, or a failure and as much
// of the snapshot's origin as was learned before it.
type outcome struct {
	store.Snapshot
	failure   *fault.Error
	attempts  int
	fromCache bool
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

// Reject records a call whose arguments a layer above the Client could not read,
// and returns its invalid_argument result. hint should name the argument.
func (c *Client) Reject(caller, hint string) Result {
	request, _ := Request{Caller: caller}.normalized() // for the caller's default
	rejected := call{request: request, started: time.Now(), outcome: failed(invalid("%s", hint))}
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
	var err error
	if call.request, err = request.normalized(); err == nil {
		call.target, err = c.admit(ctx, call.request)
	}
	switch {
	case err != nil:
		call.outcome = failed(err)
	case call.request.Offset > 0 && !call.request.Fresh:
		if snapshot := c.snapshot(ctx, call.request, call.target); snapshot != nil {
			call.outcome, call.isKept = outcome{Snapshot: *snapshot, fromCache: true}, true
			break
		}
		fallthrough
	default:
		call.outcome = c.loadShared(ctx, call.request, call.target)
	}
	if len(call.Hops) == 0 && call.target.Host != "" {
		call.Hops = []string{call.target.String()}
	}
	return call
}

// admit applies the rules that need no network. Refused URLs count toward the
// rate limit too, which bounds probing.
func (c *Client) admit(ctx context.Context, request Request) (policy.Target, error) {
	if strings.TrimSpace(request.URL) == "" {
		return policy.Target{}, invalid("url is required.")
	}
	target, err := policy.Parse(request.URL)
	if refusal := c.checkCapacity(ctx, request.Caller); refusal != nil {
		return target, refusal
	}
	if err != nil {
		return target, err
	}
	return target, c.policy.CheckTarget(target)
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
func (c *Client) loadShared(ctx context.Context, request Request, target policy.Target) outcome {
	// A caller in more of a hurry needs a load that plans for its deadline.
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < c.options.Timeout {
		return c.load(ctx, request, target)
	}
	key := c.snapshotKey(request, target.String()) + strconv.FormatBool(request.Fresh)
	o, shared, err := c.flights.Do(ctx, key, func(ctx context.Context) outcome { return c.load(ctx, request, target) })
	if err != nil {
		return failed(err)
	}
	o.fromCache = o.fromCache || shared
	return o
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
	if isRoute(fragment) {
		fragment = ""
	}
	return call.Source.Select(excerpt.Request{
		MaxTokens: maxTokens,
		Offset:    call.request.Offset,
		Fragment:  fragment,
		Query:     call.request.Query,
		Outline:   call.request.View == ViewOutline,
	})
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
