package download

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/fault"
)

// Response is one HTTP response. Release it once its body has been converted.
type Response struct {
	Status int
	Header http.Header
	// Body is decompressed. The cache may share it, so it must not be changed.
	Body []byte
	// RawBytes and DecompressedBytes count what was read, even if reading failed.
	RawBytes, DecompressedBytes int64
	ReceivedAt                  time.Time
	// Credentialed means that the operator's headers were sent.
	Credentialed bool
	FromCache    bool
	// LacksCookies says that the cache has dropped the cookies which came with it.
	LacksCookies bool

	lease *capacity.Lease
}

// Release lets other bodies into memory. It may be called twice, and on nil.
func (r *Response) Release() {
	if r != nil {
		r.lease.Release()
	}
}

// ContentType returns that header. Of several, the last names the type, and any
// may name the charset.
func (r *Response) ContentType() string {
	values := slices.Compact(slices.Clone(r.Header.Values("Content-Type")))
	slices.Reverse(values)
	return strings.Join(values, ", ")
}

// IsRedirect reports whether the response points elsewhere.
func (r *Response) IsRedirect() bool {
	switch r.Status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	}
	return false
}

// RetryAfter returns the wait that the response asks for, or 0.
func (r *Response) RetryAfter() time.Duration {
	value := r.Header.Get("Retry-After")
	if wait, ok := parseSeconds(value); ok {
		return wait
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(at.Sub(r.date()), 0)
	}
	return 0
}

// date is the server's clock, so that a difference from ours does not count.
func (r *Response) date() time.Time {
	if date, err := http.ParseTime(r.Header.Get("Date")); err == nil {
		return date
	}
	return r.ReceivedAt
}

// AnnouncesChallenge reports whether a bot wall has named itself in the headers.
func (r *Response) AnnouncesChallenge() bool {
	switch r.Header.Get("X-Amzn-Waf-Action") {
	case "challenge", "captcha":
		return true
	}
	return r.Header.Get("Cf-Mitigated") == "challenge" || r.Header.Get("X-Vercel-Mitigated") == "challenge"
}

// Failure returns the fault that the response's status means, or nil for a document.
func (r *Response) Failure() *fault.Error {
	switch {
	case r.Status == http.StatusPartialContent:
		return fault.Hintf(fault.IncompleteBody, "The site sent only part of the document; try again.")
	case r.Status/100 == 2:
		return nil
	}
	failure := fault.HTTP(r.Status)
	if failure.Retryable {
		failure.RetryAfter = r.RetryAfter()
	}
	return failure
}
