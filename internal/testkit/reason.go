package testkit

import "github.com/safefetch/safefetch/internal/fault"

// Reason returns the reason of an error, or "" for nil.
func Reason(err error) fault.Reason {
	if err == nil {
		return ""
	}
	return fault.From(err).Reason
}
