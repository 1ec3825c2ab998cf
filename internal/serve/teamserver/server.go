// Package teamserver serves the MCP tools over HTTP to many callers: who may
// ask, how much at once, health, metrics and shutdown.
package teamserver

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/serve/mcpserver"
)

// MaxCalls is the most URLs that are worked on at once. More get rate_limited.
const MaxCalls = 256

const (
	// Past these, a request gets 503 and a connection takes the place of one that has shown no token.
	maxRequests    = 2 * MaxCalls
	maxConnections = 4096

	headerTime = 5 * time.Second
	bodyTime   = 10 * time.Second
	// replyTime is what a client has, after its call's deadline, to read the answer.
	replyTime = 10 * time.Second
	idleTime  = 75 * time.Second // longer than load balancers keep a connection
)

// Config describes a server.
type Config struct {
	Tools   *mcpserver.Server
	Metrics http.Handler
	// Tokens is empty for a server that anyone who can reach it may use.
	Tokens Tokens
	// Names are the host names that clients may know it by, beside localhost.
	Names []string
	// Certificate is nil for plain HTTP.
	Certificate *tls.Certificate
	// CallTimeout is the deadline of one call.
	CallTimeout time.Duration
}

// Serve answers requests until ctx ends, then lets the calls under way finish.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	longest := bodyTime + config.CallTimeout + replyTime
	connections := newConnections(listener, maxConnections)
	server := &http.Server{
		ConnContext:       withConnection,
		Handler:           config.routes(longest),
		ReadHeaderTimeout: headerTime,
		ReadTimeout:       bodyTime,
		WriteTimeout:      longest,
		IdleTimeout:       idleTime,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
	listener = connections
	if config.Certificate != nil {
		server.TLSConfig = &tls.Config{Certificates: []tls.Certificate{*config.Certificate}, NextProtos: []string{"h2", "http/1.1"}}
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	slog.Info("safefetch: draining")
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), longest)
	defer cancel()
	if err := server.Shutdown(drain); err != nil {
		return errors.Join(fmt.Errorf("some requests did not finish: %w", err), server.Close())
	}
	return nil
}

func (c Config) routes(longest time.Duration) http.Handler {
	requests := capacity.NewCalls(maxRequests)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.Handle("GET /metrics", c.sameSite(c.Metrics))
	mux.Handle("/mcp", c.sameSite(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		identity, isKnown := c.Tokens.identify(r.Header.Get("Authorization"))
		if !isKnown {
			w.Header().Set("WWW-Authenticate", `Bearer realm="safefetch"`)
			http.Error(w, "send a valid token as Authorization: Bearer TOKEN", http.StatusUnauthorized)
			return
		}
		if len(c.Tokens) > 0 {
			vouchFor(r.Context())
		}
		place := requests.TryTake(capacity.For(r.Context(), identity), 1)
		defer place.Release()
		if place == nil {
			w.Header().Set("Retry-After", "1")
			http.Error(w, "the server is overloaded; try again", http.StatusServiceUnavailable)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), longest)
		defer cancel()
		c.Tools.ServeHTTP(pacedWriter{w, time.Now().Add(longest), c.Tools.IsCrowded}, r.WithContext(ctx), identity)
	})))
	return mux
}
