package mcpserver

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxBodyBytes fits 20 URLs of the longest kind.
const maxBodyBytes = 384 << 10

// carrier is what a tool call knows of the HTTP request that brought it.
type carrier struct {
	request context.Context
	// identity is "" if the request was not authenticated.
	identity string
}

type carrierKey struct{}

// ServeHTTP answers one request of stateless streamable HTTP. Whoever calls it
// has checked Host and Origin. identity, unless empty, replaces caller_id.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request, identity string) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case isTooLarge:
		http.Error(w, "the request's body is too large", http.StatusRequestEntityTooLarge)
	case err != nil:
		http.Error(w, "the request's body did not arrive", http.StatusRequestTimeout)
	case bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")): // the SDK would hold every answer until the last
		http.Error(w, "JSON-RPC batches are not served; use fetch_urls", http.StatusBadRequest)
	default:
		r = r.WithContext(context.WithValue(r.Context(), carrierKey{}, carrier{r.Context(), identity}))
		r.Body = io.NopCloser(bytes.NewReader(body))
		wantsProgress := bytes.Contains(body, []byte(`"progressToken"`)) && bytes.Contains(body, []byte(searchSite.name))
		if wantsProgress {
			s.http.streaming.ServeHTTP(w, r)
		} else {
			s.http.plain.ServeHTTP(w, r)
		}
	}
}

// httpHandlers answer with one JSON body, or with a stream of events, which alone can carry progress.
type httpHandlers struct{ plain, streaming http.Handler }

func newHTTPHandlers(sdk *mcp.Server) httpHandlers {
	handler := func(asJSON bool) http.Handler {
		return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return sdk }, &mcp.StreamableHTTPOptions{
			Stateless: true, JSONResponse: asJSON,
			DisableLocalhostProtection: true, // it refuses every name, so no reverse proxy could stand in front
		})
	}
	return httpHandlers{plain: handler(true), streaming: handler(false)}
}

func isOverHTTP(ctx context.Context) bool { return ctx.Value(carrierKey{}) != nil }

// carry applies what the transport knows to a call. The SDK stops a call whose
// client has gone only for the newest revision, but with no session its answer
// can never be delivered in any.
func carry(ctx context.Context, args *arguments) (call context.Context, done func()) {
	c, isHTTP := ctx.Value(carrierKey{}).(carrier)
	if !isHTTP {
		return ctx, func() {}
	}
	if c.identity != "" {
		args.Caller = c.identity
	}
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(c.request, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}
