// Package download turns a URL into a complete, size-limited body: redirects,
// cookies, content encodings and the HTTP cache, over a RoundTripper.
package download

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/guard/credentials"
	"github.com/safefetch/safefetch/internal/guard/policy"
	"github.com/safefetch/safefetch/internal/lru"
)

// Config is all required.
type Config struct {
	Transport   http.RoundTripper
	Policy      *policy.Policy
	Credentials *credentials.Set
	Room        *capacity.Room
	UserAgent   string
	// A body of exactly its limit passes.
	MaxRawBytes, MaxDecompressedBytes int64
}

// Client is safe for concurrent use.
type Client struct {
	Config
	cache *lru.Cache[*cached]
}

// New returns a Client.
func New(config Config) *Client {
	return &Client{Config: config, cache: lru.New[*cached](capacity.ResponseCache)}
}

// Request is one HTTP request.
type Request struct {
	// Method is GET when empty.
	Method string
	Target policy.Target
	Header http.Header
	Body   []byte
	// Anonymous withholds the operator's credentials.
	Anonymous bool
	// Admit, if set, marks the request as one for a document. It may refuse a
	// successful response by its first bytes, and of any other response only
	// the start is read.
	Admit func(contentType string, head []byte) error
	// MaxBytes, unless 0, lowers both of the limits on the body.
	MaxBytes int64
}

// Exchange judges and sends one request, and follows no redirect. If the body
// cannot be read, it returns the response without one beside the error.
func (c *Client) Exchange(ctx context.Context, request Request) (*Response, error) {
	if err := c.Policy.CheckTarget(request.Target); err != nil {
		return nil, err
	}
	leave, err := c.Room.Hosts.Enter(ctx, request.Target.Host)
	if err != nil {
		return nil, err
	}
	defer leave()

	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	giveUp := func() { abort(nil) }
	outgoing, credentialed := c.build(ctx, request)
	incoming, err := c.Transport.RoundTrip(outgoing)
	if err != nil {
		return nil, err
	}
	defer incoming.Body.Close()

	response := &Response{Status: incoming.StatusCode, Header: incoming.Header, ReceivedAt: time.Now(), Credentialed: credentialed}
	wire := &incomingBody{
		wire: incoming.Body, room: c.Room, response: response, abort: abort, maxRaw: c.MaxRawBytes, maxDecompressed: c.MaxDecompressedBytes,
	}
	if request.MaxBytes > 0 {
		wire.maxRaw, wire.maxDecompressed = min(wire.maxRaw, request.MaxBytes), min(wire.maxDecompressed, request.MaxBytes)
	}
	switch {
	case response.Status == http.StatusSwitchingProtocols: // its body is a raw socket that ctx does not end
	case response.IsRedirect():
		defer time.AfterFunc(drainTime, giveUp).Stop()
		_, _ = io.CopyN(io.Discard, incoming.Body, drainBytes) // only to reuse the connection
	case request.Admit != nil && response.Status/100 != 2:
		defer time.AfterFunc(errorPageTime, giveUp).Stop()
		wire.readErrorPage(ctx)
	case incoming.Body != http.NoBody && request.Method != http.MethodHead:
		err = wire.readAll(ctx, incoming.ContentLength, request)
	}
	if err != nil {
		response.Release()
		return response, err
	}
	if credentialed {
		response.Body = []byte(c.Credentials.Redact(string(response.Body))) // not even the site's own scripts see them
	}
	return response, nil
}

// acceptLanguage is the same for everyone, so it tells a site nothing of the user.
// Some sites fail without one, and with no "*" a site in one other language may answer 406.
const acceptLanguage = "en-US,en;q=0.9,*;q=0.5"

func (c *Client) build(ctx context.Context, request Request) (outgoing *http.Request, credentialed bool) {
	header := make(http.Header, len(request.Header)+2)
	for name, values := range request.Header {
		if !isOursToSet(name) {
			header[http.CanonicalHeaderKey(name)] = values
		}
	}
	header.Set("User-Agent", c.UserAgent)
	header.Set("Accept-Encoding", acceptEncoding)
	if header.Get("Accept-Language") == "" {
		header.Set("Accept-Language", acceptLanguage)
	}
	if !request.Anonymous {
		for name, values := range c.Credentials.For(request.Target) {
			if name == "Cookie" && header.Get(name) != "" {
				values = []string{values[0] + "; " + header.Get(name)}
			}
			header[name], credentialed = values, true
		}
	}
	outgoing = (&http.Request{Method: request.Method, URL: request.Target.URL(), Header: header}).WithContext(ctx)
	if len(request.Body) > 0 {
		outgoing.ContentLength = int64(len(request.Body))
		outgoing.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(request.Body)), nil }
		outgoing.Body, _ = outgoing.GetBody()
	}
	return outgoing, credentialed
}

// isOursToSet matches the headers that frame or route a request, or name its sender.
func isOursToSet(name string) bool {
	switch http.CanonicalHeaderKey(name) {
	case "Host", "Connection", "Keep-Alive", "Upgrade", "Te", "Trailer", "Transfer-Encoding",
		"Content-Length", "Expect", "Proxy-Authorization", "Proxy-Connection":
		return true
	}
	return strings.HasPrefix(http.CanonicalHeaderKey(name), "Sec-Ch-Ua") // these would pass us off as Chrome
}
