package fault

import (
	"fmt"
	"log/slog"
	"runtime/debug"
)

// Recover, when deferred, turns a panic into the failure of one call. Every
// goroutine that works on a page's bytes needs it, or a page could end the process.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = FromPanic(cause)
	}
}

// FromPanic logs what recover returned, and names it.
func FromPanic(cause any) *Error {
	slog.Error("safefetch: a call panicked", "cause", cause, "stack", string(debug.Stack()))
	return New(Internal).Because(fmt.Errorf("panic: %v", cause))
}
