package drive

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/safefetch/safefetch"
)

// Arguments are those of a tool call. A call with URLs goes to fetch_urls, and one that SearchesSite to search_site.
type Arguments struct {
	URL           string   `json:"url,omitempty"`
	URLs          []string `json:"urls,omitempty"`
	Caller        string   `json:"caller_id,omitempty"`
	MaxTokens     *int     `json:"max_tokens,omitempty"`
	Offset        int      `json:"offset,omitempty"`
	View          string   `json:"view,omitempty"`
	Selector      string   `json:"selector,omitempty"`
	Query         string   `json:"query,omitempty"`
	Fresh         bool     `json:"fresh,omitempty"`
	UsePlaywright bool     `json:"use_playwright,omitempty"`
	SearchesSite  bool     `json:"-"`
}

// Caller makes tool calls, side by side if need be.
type Caller interface {
	// Call returns the JSON-RPC reply. If ctx ends first, it cancels the call.
	Call(ctx context.Context, args Arguments) (Reply, error)
}

func toolCall(id int64, args Arguments) []byte {
	tool := "fetch_url"
	if args.URLs != nil {
		tool = "fetch_urls"
	} else if args.SearchesSite {
		tool = "search_site"
	}
	encoded, _ := json.Marshal(args) // strings, numbers and booleans
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`+"\n", id, tool, encoded)
}

// Reply is a JSON-RPC reply, left undecoded so that decoding need not be timed.
type Reply []byte

// Results returns the one result of fetch_url, or those of fetch_urls.
func (r Reply) Results() ([]safefetch.Result, error) {
	var envelope struct {
		Result struct{ Content []struct{ Text string } }
	}
	var decoded struct {
		safefetch.Result
		Results []safefetch.Result
	}
	if json.Unmarshal(r, &envelope) != nil || len(envelope.Result.Content) == 0 ||
		json.Unmarshal([]byte(envelope.Result.Content[0].Text), &decoded) != nil {
		return nil, fmt.Errorf("the reply is no result: %.300s", r)
	}
	if decoded.Results == nil {
		decoded.Results = []safefetch.Result{decoded.Result}
	}
	return decoded.Results, nil
}

// Fetch makes a call and returns its first result.
func Fetch(ctx context.Context, caller Caller, args Arguments) (safefetch.Result, error) {
	reply, err := caller.Call(ctx, args)
	if err != nil {
		return safefetch.Result{}, err
	}
	results, err := reply.Results()
	if err != nil {
		return safefetch.Result{}, err
	}
	return results[0], nil
}
