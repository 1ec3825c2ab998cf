package download

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/safefetch/safefetch/internal/capacity"
)

const (
	// maxFreshness caps what a site allows: an agent expects a live page.
	maxFreshness = 5 * time.Minute
	// keepStale is how long a response is kept for revalidation.
	keepStale = 15 * time.Minute
)

// cached is a response that later calls may reuse, by RFC 9111.
type cached struct {
	response       Response
	accept, caller string
	freshUntil     time.Time
}

// suits reports whether a request may be given the response. Accept is the only
// header that differs among those that use the cache. Sites that serve Markdown
// to some often forget to say so in Vary.
func (held *cached) suits(request Request, caller string) bool {
	isAnothers := held.response.isPrivate() && held.caller != caller
	isTooLarge := request.MaxBytes > 0 && int64(len(held.response.Body)) > request.MaxBytes
	if isAnothers || isTooLarge {
		return false
	}
	return held.accept == request.Header.Get("Accept") ||
		!held.response.variesBy("Accept") && !strings.Contains(held.response.ContentType(), "markdown")
}

func (r *Response) variesBy(name string) bool {
	return httpguts.HeaderValuesContainsToken(r.Header.Values("Vary"), name)
}

func (c *Client) exchangeCached(ctx context.Context, request Request, fresh bool) (*Response, error) {
	held, isHeld := c.cache.Get(request.Target.WithoutFragment())
	isHeld = isHeld && held.suits(request, capacity.Caller(ctx))
	switch {
	case fresh:
		isHeld = false
		request.Header.Set("Cache-Control", "no-cache")
	case isHeld && time.Now().Before(held.freshUntil):
		return c.reuse(ctx, held.response)
	case isHeld:
		if tag := held.response.Header.Get("Etag"); tag != "" {
			request.Header.Set("If-None-Match", tag)
		} else if modified := held.response.Header.Get("Last-Modified"); modified != "" {
			request.Header.Set("If-Modified-Since", modified)
		}
	}
	sent := time.Now()
	response, err := c.Exchange(ctx, request)
	if err != nil {
		return response, err
	}
	if isHeld && response.Status == http.StatusNotModified {
		response.Release()
		if response, err = c.reuse(ctx, held.confirmedBy(response)); err != nil {
			return nil, err
		}
	}
	c.store(capacity.Caller(ctx), request, response, sent)
	return response, nil
}

// reuse takes room for a cached body too, which the cache may drop while a call holds it.
func (c *Client) reuse(ctx context.Context, response Response) (_ *Response, err error) {
	if response.lease, err = c.Room.Body(int64(len(response.Body))).Take(ctx); err != nil {
		return nil, err
	}
	return &response, nil
}

func (held *cached) confirmedBy(confirmation *Response) Response {
	response := held.response
	response.ReceivedAt = confirmation.ReceivedAt
	response.Header = held.response.Header.Clone()
	response.Header.Del("Age")
	response.Header.Del("Date")
	for name, values := range confirmation.Header {
		if !strings.HasPrefix(name, "Content-") { // these describe the body that we hold
			response.Header[name] = values
		}
	}
	return response
}

func (c *Client) store(caller string, request Request, response *Response, sent time.Time) {
	key, freshness := request.Target.WithoutFragment(), response.freshness()
	canRevalidate := response.Header.Get("Etag") != "" || response.Header.Get("Last-Modified") != ""
	if response.Status != http.StatusOK || response.isNoStore() || freshness <= 0 && !canRevalidate || response.variesBy("*") {
		c.cache.Remove(key)
		return
	}
	entry := &cached{response: *response, accept: request.Header.Get("Accept"), caller: caller, freshUntil: sent.Add(freshness)}
	entry.response.FromCache, entry.response.lease = true, nil
	entry.response.Header = maps.Clone(response.Header)
	entry.response.LacksCookies = response.LacksCookies || response.Header.Get("Set-Cookie") != ""
	entry.response.Header.Del("Set-Cookie") // cookies belong to one call
	size := cap(response.Body)
	for name, values := range entry.response.Header {
		for _, value := range values {
			size += len(name) + len(value) + 64
		}
	}
	c.cache.PutFor(caller, key, entry, size, keepStale)
}

func (r *Response) isNoStore() bool { return len(r.directive("no-store")) > 0 }

func (r *Response) isPrivate() bool { return len(r.directive("private")) > 0 }

// IsPersonal reports whether what is made of the response must not be kept for other callers or replicas:
// the site says so, or it was sent the operator's credentials, which another replica may lack.
func (r *Response) IsPersonal() bool {
	return r.Credentialed || !r.IsRedirect() && (r.isNoStore() || r.isPrivate())
}

// freshness is how long from its request the response may be reused unasked.
// Nothing is guessed from Last-Modified, and of two lifetimes the shorter holds.
func (r *Response) freshness() time.Duration {
	if len(r.directive("no-cache")) > 0 || strings.Contains(strings.ToLower(r.Header.Get("Pragma")), "no-cache") {
		return 0
	}
	var lifetime time.Duration
	limits := r.directive("max-age")
	if len(limits) > 0 {
		lifetime, _ = parseSeconds(limits[0])
	} else if expires, err := http.ParseTime(r.Header.Get("Expires")); err == nil {
		lifetime = expires.Sub(r.date())
	}
	for _, value := range append(limits, r.directive("s-maxage")...) {
		limit, _ := parseSeconds(value) // a bad value is 0
		lifetime = min(lifetime, limit)
	}
	if lifetime <= 0 {
		return 0
	}
	firstAge, _, _ := strings.Cut(r.Header.Get("Age"), ",")
	age, _ := parseSeconds(firstAge)
	return min(lifetime-max(age, r.ReceivedAt.Sub(r.date())), maxFreshness)
}

// directive returns the value of each Cache-Control directive called name. One
// that is malformed does not hide the others.
func (r *Response) directive(name string) []string {
	var values []string
	for _, line := range r.Header.Values("Cache-Control") {
		for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == ';' || r == ' ' || r == '\t' }) {
			if key, value, _ := strings.Cut(part, "="); strings.EqualFold(strings.Trim(key, `"`), name) {
				values = append(values, strings.Trim(value, `"`))
			}
		}
	}
	return values
}

// parseSeconds reads HTTP's delta-seconds, which saturate at 2^31.
func parseSeconds(value string) (time.Duration, bool) {
	seconds, err := strconv.ParseUint(strings.TrimSpace(value), 10, 31)
	return time.Duration(seconds) * time.Second, err == nil || errors.Is(err, strconv.ErrRange)
}
