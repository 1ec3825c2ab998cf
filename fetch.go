package safefetch

import (
	"context"
	"io"

	"github.com/safefetch/safefetch/internal/excerpt"
	"github.com/safefetch/safefetch/internal/flatjson"
	"github.com/safefetch/safefetch/internal/format"
	"github.com/safefetch/safefetch/internal/load"
	"github.com/safefetch/safefetch/internal/serve/reuse"
	"github.com/safefetch/safefetch/internal/stages"
)

// Fetch reads one URL. It stops early if ctx ends.
func (c *Client) Fetch(ctx context.Context, request Request) (result Result) {
	c.FetchThen(ctx, request, func(r Result) { result = r })
	return result
}

// FetchThen is Fetch for a server. The document counts toward the client's memory
// until deliver returns, so results that wait for slow readers cannot pile up.
func (c *Client) FetchThen(ctx context.Context, request Request, deliver func(Result)) {
	call := c.begin(ctx, request)
	defer call.End()
	call.get()
	deliver(call.finish(call.cut(request.MaxTokens, request.MaxBytes)))
}

// Reject answers a call whose arguments a layer above the Client could not read,
// with invalid_argument. hint should name the argument. The call counts toward
// the rate limit, and is audited.
func (c *Client) Reject(ctx context.Context, caller, hint string) Result {
	call := c.begin(ctx, Request{Caller: caller})
	defer call.End()
	call.Enter("", invalid("%s", hint))
	return call.finish(excerpt.Excerpt{})
}

// Convert reads a document that the caller already has, as Fetch would have
// read it. It opens no connection, renders nothing, and is neither rate-limited nor audited.
// An empty contentType is sniffed. request.URL, if set, is what relative links resolve against.
func (c *Client) Convert(ctx context.Context, source io.Reader, contentType string, request Request) Result {
	call := c.begin(ctx, request)
	defer call.End()
	call.Fail(call.argumentErr)
	if call.Failure == nil {
		call.ReadLocal(source, contentType, request.URL, call.reading)
	}
	return call.result(call.cut(request.MaxTokens, request.MaxBytes))
}

// call takes one request through the stages: get, cut and finish.
type call struct {
	*stages.Call
	request Request
	// reading is how the document is to be converted.
	reading format.Options
	// argumentErr is what is wrong with the request, or nil.
	argumentErr error
	inBatch     bool
}

func (c *Client) begin(ctx context.Context, request Request) *call {
	request, options, argumentErr := request.normalized()
	return &call{Call: c.stages.Begin(ctx, request.Caller), request: request, reading: options, argumentErr: argumentErr}
}

// get guards the URL, loads it and converts it.
func (call *call) get() {
	if r := call.request; call.Enter(r.URL, call.argumentErr) {
		call.Get(reuse.Request{
			Options: call.reading, IsLaterPage: r.Offset > 0, IsExploring: r.Query != "" || r.View == ViewOutline,
			Order: load.Order{Render: load.Render(r.Render), Fresh: r.Fresh, Screenshot: r.View == ViewImage, ScreenshotTop: r.Offset},
		})
	}
}

// cut returns the part that was asked for, within both budgets. Either may be 0 for no limit.
func (call *call) cut(maxTokens, maxBytes int) excerpt.Excerpt {
	r := call.request
	wanted := excerpt.Request{
		MaxTokens: maxTokens, Offset: r.Offset, Query: r.Query, Outline: r.View == ViewOutline, MatchesOnly: call.inBatch,
	}
	return call.Cut(wanted, call.limitOf(maxBytes))
}

func (call *call) limitOf(maxBytes int) stages.ByteLimit {
	return stages.ByteLimit{Most: maxBytes, SizeWith: func(part excerpt.Excerpt) int { return flatjson.Size(call.result(part)) }}
}

// finish records the call and builds its result.
func (call *call) finish(part excerpt.Excerpt) Result {
	call.Record(part)
	result := call.result(part)
	call.Shown(result.FinalURL, result.NextURL, result.ContentMarkdown)
	return result
}
