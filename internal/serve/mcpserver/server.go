// Package mcpserver offers a safefetch.Client as MCP tools.
package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/semaphore"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/answer"
	"github.com/safefetch/safefetch/internal/version"
)

// Fetcher is the part of safefetch.Client that the tools use.
type Fetcher interface {
	Fetch(context.Context, safefetch.Request) safefetch.Result
	FetchAll(context.Context, []string, safefetch.Request) []safefetch.Result
	Reject(ctx context.Context, caller, hint string) safefetch.Result
}

// Server serves the tools.
type Server struct {
	fetcher Fetcher
	// structured also sends each result as structuredContent.
	structured bool
	sdk        *mcp.Server
	http       http.Handler
	// largeReplies is held while one is encoded and written, which takes several
	// times its size.
	largeReplies *semaphore.Weighted
}

// New returns a Server. structured adds outputSchema and structuredContent.
func New(fetcher Fetcher, structured bool) *Server {
	s := &Server{fetcher: fetcher, structured: structured, largeReplies: semaphore.NewWeighted(largeRepliesTotal)}
	s.sdk = mcp.NewServer(
		&mcp.Implementation{Name: "safefetch", Title: "SafeFetch", Version: version.Version},
		// The default would also claim logging, and a tool list that changes.
		&mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}},
	)
	s.sdk.AddReceivingMiddleware(survive)
	// The SDK's typed AddTool would make nullable schemas and reject "3000".
	s.sdk.AddTool(fetchURL.describe(structured), s.fetchOne)
	s.sdk.AddTool(fetchURLs.describe(structured), s.fetchMany)
	s.http = newHTTPHandler(s.sdk)
	return s
}

// The SDK ends a handler's context once its answer is written, which is what
// holds and frees the memory of these calls.

func (s *Server) fetchOne(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	args, hint := fetchURL.decode(call.Params.Arguments)
	work, done := carry(answer.Pending(ctx), &args)
	defer done()
	if hint != "" {
		return reply(s.fetcher.Reject(work, args.Caller, hint), true, s.structured)
	}
	result := s.fetcher.Fetch(work, args.request())
	if err := s.awaitRoom(ctx, result); err != nil {
		return nil, err
	}
	return reply(result, !result.OK, s.structured)
}

type batch struct {
	Results []safefetch.Result `json:"results"`
}

func (s *Server) fetchMany(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	args, hint := fetchURLs.decode(call.Params.Arguments)
	work, done := carry(ctx, &args) // not Pending: its downloads would wait for each other's room
	defer done()
	if hint != "" { // the flat result does not fit this tool's output schema
		return reply(s.fetcher.Reject(work, args.Caller, hint), true, false)
	}
	results := s.fetcher.FetchAll(work, args.urls, args.request())
	if err := s.awaitRoom(ctx, results...); err != nil {
		return nil, err
	}
	anyOK := slices.ContainsFunc(results, func(r safefetch.Result) bool { return r.OK })
	return reply(batch{results}, !anyOK, s.structured)
}

const (
	largeReply        = 1 << 20
	largeRepliesTotal = 40 << 20
)

// awaitRoom bounds the large replies that are on their way out.
func (s *Server) awaitRoom(ctx context.Context, results ...safefetch.Result) error {
	var size int64
	for _, result := range results {
		size = min(size+int64(len(result.ContentMarkdown)), largeRepliesTotal)
	}
	if size <= largeReply {
		return nil
	}
	err := s.largeReplies.Acquire(ctx, size)
	if err == nil {
		context.AfterFunc(ctx, func() { s.largeReplies.Release(size) })
	}
	return err
}

func reply[T safefetch.Result | batch](value T, isError, structured bool) (*mcp.CallToolResult, error) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	text := strings.TrimSuffix(encoded.String(), "\n")
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: isError}
	if structured {
		result.StructuredContent = json.RawMessage(text)
	}
	return result, nil
}

// survive answers a request whose handler panics, which would end the process.
func survive(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				slog.Error("safefetch: a request panicked", "method", method, "cause", cause, "stack", string(debug.Stack()))
				result, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: fmt.Sprintf("internal error in %s", method)}
			}
		}()
		return next(ctx, method, request)
	}
}
