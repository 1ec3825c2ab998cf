// Package admission lets calls in, within the operator's limits, and records each one.
package admission

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/guard"
	"github.com/safefetch/safefetch/internal/load"
	"github.com/safefetch/safefetch/internal/serve/audit"
	"github.com/safefetch/safefetch/internal/serve/store"
)

// Gate is safe for concurrent use.
type Gate struct {
	store store.Store
	guard *guard.Guard
	audit *audit.Log      // nil when there is none
	calls *capacity.Queue // nil when there is no limit
}

// New returns a Gate. auditLog may be "", and maxCalls 0 for no limit.
func New(limits store.Store, g *guard.Guard, auditLog string, maxCalls int) *Gate {
	gate := &Gate{store: limits, guard: g}
	if auditLog != "" {
		gate.audit = audit.New(auditLog)
	}
	if maxCalls > 0 {
		gate.calls = capacity.NewCalls(maxCalls)
	}
	return gate
}

// Enter refuses a call of ctx's caller that cannot be recorded, or is one too many.
// The lease lasts as long as the call.
func (g *Gate) Enter(ctx context.Context) (lease *capacity.Lease, err error) {
	if g.calls != nil {
		lease = g.calls.TryTake(ctx, 1)
		if lease == nil {
			overloaded := fault.Hintf(fault.RateLimited, "The server is overloaded; wait retry_after_seconds and ask again.")
			overloaded.RetryAfter = time.Second
			return nil, overloaded
		}
	}
	return lease, g.Count(ctx)
}

// Count is Enter for one more URL of a call that has entered.
func (g *Gate) Count(ctx context.Context) error {
	if g.audit != nil {
		if err := g.audit.Ready(); err != nil {
			return auditFailure(err)
		}
	}
	if wait := g.store.Admit(ctx, capacity.Caller(ctx)); wait > 0 {
		limited := fault.New(fault.RateLimited)
		limited.RetryAfter = wait
		return limited
	}
	return nil
}

// Record writes the audit line of one URL. If it cannot, it returns the failure
// that must take the outcome's place, and else the outcome's own.
func (g *Gate) Record(caller string, started time.Time, o load.Outcome) *fault.Error {
	if g.audit == nil {
		return o.Failure
	}
	entry := audit.Entry{
		Time: started.UTC().Format("2006-01-02T15:04:05.000Z"), Caller: g.guard.MaskText(caller),
		OK: true, FetchStatus: string(fault.StatusOK), StatusCode: o.Status, RenderMode: o.RenderMode(), FromCache: o.FromCache,
		RawBytes: o.RawBytes, DecompressedBytes: o.DecompressedBytes, DurationMS: time.Since(started).Milliseconds(),
	}
	if e := o.Failure; e != nil {
		entry.OK, entry.FromCache = false, false
		entry.FetchStatus, entry.BlockedReason, entry.SecurityBlocked = string(e.Status), string(e.Reason), e.Security
	}
	hops := slices.Clone(o.Hops)
	for i, hop := range hops {
		hops[i] = g.guard.Mask(hop)
	}
	if o.Refused != "" {
		hops = append(hops, audit.Unparsed(g.guard.Mask(o.Refused)))
	}
	if err := g.audit.Append(entry, hops); err != nil {
		slog.Error("safefetch: the audit log cannot be written", "error", err)
		return auditFailure(err)
	}
	return o.Failure
}

func auditFailure(err error) *fault.Error {
	return fault.Hintf(fault.Internal,
		"The audit log cannot be written, so no call is served; the operator should check WEBFETCH_AUDIT_LOG.").Because(err)
}
