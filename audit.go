package safefetch

import (
	"log/slog"
	"slices"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/serve/audit"
)

func auditFailure(err error) *fault.Error {
	return fault.Hintf(fault.Internal, "The audit log cannot be written, so no call is served; the operator should check WEBFETCH_AUDIT_LOG.").Because(err)
}

// recorded returns the call's result once it is in the audit log, if there is
// one. A result that cannot be recorded is withheld.
func (c *Client) recorded(call call, r Result) Result {
	if c.audit == nil {
		return r
	}
	hops := call.Hops
	if call.refused != "" {
		hops = append(slices.Clip(hops), c.credentials.Redact(audit.Unparsed(call.refused)))
	}
	err := c.audit.Append(audit.Entry{
		Time:   call.started.UTC().Format("2006-01-02T15:04:05.000Z"),
		Caller: call.request.Caller,
		OK:     r.OK, FetchStatus: r.FetchStatus, BlockedReason: r.BlockedReason, SecurityBlocked: r.SecurityBlocked,
		StatusCode: r.StatusCode, RenderMode: r.RenderMode, FromCache: r.FromCache,
		RawBytes: r.RawBytes, DecompressedBytes: r.DecompressedBytes, DurationMS: time.Since(call.started).Milliseconds(),
	}, hops)
	if err == nil {
		return r
	}
	slog.Error("safefetch: the audit log cannot be written", "error", err)
	call.failure = auditFailure(err)
	return call.result(noPart)
}
