// Package fault names every way a call can fail. One table gives each reason
// its status, whether a guard raised it, whether a retry can help, and a hint.
package fault

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// Error is a failure with a named reason.
type Error struct {
	Reason Reason
	// Hint is the one sentence that the caller sees. It holds no page text, no
	// credential and no address that a name resolved to.
	Hint string
	// Status, Security and Retryable start as the reason's row of the table.
	Status    Status
	Security  bool
	Retryable bool
	// NeedsOperator means that no retry within the call can help.
	NeedsOperator bool
	// RetryAfter is zero when the wait is unknown.
	RetryAfter time.Duration
	// Detail is what the site said of its own error, or "". It is untrusted text.
	Detail string
	// Cause is for the operator, never for the caller. It may be nil.
	Cause error
}

// New returns the failure for reason, with the table's hint.
func New(reason Reason) *Error {
	row := table[reason]
	return &Error{Reason: reason, Hint: row.hint, Status: row.status, Security: row.security, Retryable: row.retryable}
}

// Hintf returns the failure for reason, with a more exact hint than the table's.
func Hintf(reason Reason, format string, args ...any) *Error {
	e := New(reason)
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// HTTP returns the failure for a response status that carries no page.
func HTTP(code int) *Error {
	e := &Error{
		Reason:    Reason("http_" + strconv.Itoa(code)),
		Status:    StatusHTTPError,
		Retryable: slices.Contains([]int{408, 425, 429, 500, 502, 503, 504}, code),
	}
	switch {
	case code == http.StatusTooManyRequests:
		e.Hint = "The site asks for fewer requests; wait before asking again."
	case e.Retryable:
		e.Hint = "The site is failing or busy; try again later."
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		e.Hint = "The site wants a login or refuses automated readers; use another source."
	case code == http.StatusNotFound, code == http.StatusGone:
		e.Hint = "The site has no such page; check the URL."
	default:
		e.Hint = "The site did not serve the page; check the URL or use another source."
	}
	return e
}

// From names any error: a failure keeps its reason, an ended context is a
// timeout, and anything else is a defect of ours.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return New(RequestTimeout).Because(err)
	}
	if errors.Is(err, context.Canceled) {
		return Hintf(RequestTimeout, "The call was cancelled before it finished.").Because(err)
	}
	return New(Internal).Because(err)
}

// Is reports whether err is a failure that was given reason.
func Is(err error, reason Reason) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Reason == reason
}

// Because records what led to the failure and returns e.
func (e *Error) Because(cause error) *Error {
	e.Cause = cause
	return e
}

// OnRedirect returns the failure as it is named when a later hop meets it.
func (e *Error) OnRedirect() *Error {
	if !table[e.Reason].perHop {
		return e
	}
	later := *e
	later.Reason = redirectPrefix + e.Reason
	return &later
}

func (e *Error) Error() string { return string(e.Reason) + ": " + e.Hint }

func (e *Error) Unwrap() error { return e.Cause }
