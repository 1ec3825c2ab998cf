// Package mcpserver offers a safefetch.Client as MCP tools.
package mcpserver

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/capacity"
	"github.com/safefetch/safefetch/internal/version"
)

// Fetcher is the part of safefetch.Client that the tools use.
type Fetcher interface {
	FetchThen(context.Context, safefetch.Request, func(safefetch.Result))
	FetchAll(context.Context, []string, safefetch.Request) []safefetch.Result
	SearchSite(context.Context, safefetch.SearchRequest) safefetch.Result
	Reject(ctx context.Context, caller, hint string) safefetch.Result
	NeedsApproval(ctx context.Context, caller, url string) string
	Approve(ctx context.Context, caller, url string)
}

// Config is the operator's choices. Its zero value sends JSON.
type Config struct {
	// Text sends each result as "name: value" lines and its Markdown.
	Text bool
	// Structured adds outputSchema and structuredContent.
	Structured bool
	// AsksUser has the user approve each URL that the caller has not seen.
	AsksUser bool
}

// Server serves the tools.
type Server struct {
	fetcher Fetcher
	config  Config
	sdk     *mcp.Server
	http    httpHandlers
	// replies is held while a large one is encoded and written, which takes several times its size.
	replies *capacity.Queue
}

// instructions are all that some clients show their model until it searches for a tool.
const instructions = "SafeFetch reads the web. Use fetch_url for any web page, PDF, Office file, image or API response; " +
	"fetch_urls for several at once; and search_site to find an answer anywhere in a site or manual. " +
	"Pass query to get only the part you need."

// New returns a Server.
func New(fetcher Fetcher, config Config) *Server {
	s := &Server{fetcher: fetcher, config: config, replies: capacity.NewReplies()}
	s.sdk = mcp.NewServer(
		&mcp.Implementation{Name: "safefetch", Title: "SafeFetch", Version: version.Version},
		// The default would also claim logging, and a tool list that changes.
		&mcp.ServerOptions{Instructions: instructions, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}},
	)
	s.sdk.AddReceivingMiddleware(survive, encodeTextOnce, s.discoverWithoutState)
	s.add(fetchURL, s.fetchOne)
	s.add(fetchURLs, s.fetchMany)
	s.add(searchSite, s.search)
	s.http = newHTTPHandlers(s.sdk)
	return s
}

// call is a tool call whose arguments have been read.
type call struct {
	*mcp.CallToolRequest
	arguments
	// answered ends once the answer has been written, or never will be.
	answered context.Context
}

// add does not use the SDK's typed AddTool, which would make nullable schemas and reject "3000".
func (s *Server) add(t tool, handle func(context.Context, call) (*mcp.CallToolResult, error)) {
	s.sdk.AddTool(t.describe(s.config.Structured), func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		args, hint := t.decode(request.Params.Arguments)
		work, done := carry(ctx, &args)
		defer done()
		if hint == "" {
			args.MaxBytes, hint = s.maxBytes(request, max(len(args.urls), 1))
		}
		c := call{request, args, ctx}
		if hint != "" {
			reply, err := s.replyOne(work, c, s.fetcher.Reject(work, args.Caller, hint))
			if err == nil && t.name == fetchURLs.name { // the flat result does not fit this tool's output schema
				reply.StructuredContent = nil
			}
			return reply, err
		}
		if question := s.askApproval(work, c); question != nil {
			return question, nil
		}
		return handle(work, c)
	})
}

func (s *Server) fetchOne(ctx context.Context, c call) (reply *mcp.CallToolResult, err error) {
	s.fetcher.FetchThen(ctx, c.request(), func(result safefetch.Result) { reply, err = s.replyOne(ctx, c, result) })
	return reply, err
}

func (s *Server) fetchMany(ctx context.Context, c call) (*mcp.CallToolResult, error) {
	return s.replyMany(ctx, c, s.fetcher.FetchAll(ctx, c.urls, c.request()))
}

func (s *Server) search(ctx context.Context, c call) (*mcp.CallToolResult, error) {
	request := safefetch.SearchRequest{
		URL: c.URL, Query: c.Query, MaxPages: c.maxPages, Caller: c.Caller, MaxTokens: c.MaxTokens, MaxBytes: c.MaxBytes, Fresh: c.Fresh,
	}
	if token := c.Params.GetProgressToken(); token != nil {
		request.Progress = func(read, most int) {
			progress := &mcp.ProgressNotificationParams{
				ProgressToken: token, Progress: float64(read), Total: float64(most), Message: "pages read",
			}
			_ = c.Session.NotifyProgress(ctx, progress) // a client that has gone shows at the answer
		}
	}
	return s.replyOne(ctx, c, s.fetcher.SearchSite(ctx, request))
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

// discoverWithoutState lets a client that has asked server/discover still choose
// an earlier revision. The SDK would take its initialize for a second one, so
// another session answers.
func (s *Server) discoverWithoutState(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if discover, isDiscover := request.(*mcp.ServerRequest[*mcp.DiscoverParams]); isDiscover && !isOverHTTP(ctx) {
			unused, err := s.sdk.Connect(ctx, &lineConn{out: io.Discard, closed: make(chan struct{})}, nil)
			if err != nil {
				return nil, err
			}
			defer unused.Close()
			request = &mcp.ServerRequest[*mcp.DiscoverParams]{Session: unused, Params: discover.Params, Extra: discover.Extra}
		}
		return next(ctx, method, request)
	}
}
