package mcpserver

import (
	"context"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestRepliesMeanWhatTheSDKWouldWrite(t *testing.T) {
	for _, revision := range []string{"2025-03-26", "2025-11-25", firstWithResultType} {
		theirs, ours := replyUnder(t, revision, jsonrpc.EncodeMessage), replyUnder(t, revision, encodeMessage, encodeTextOnce)
		if theirs["result"] == nil || !reflect.DeepEqual(theirs, ours) {
			t.Errorf("in %s the SDK writes\n%v, and we\n%v", revision, theirs, ours)
		}
	}
}

func replyUnder(t *testing.T, revision string, encode func(jsonrpc.Message) ([]byte, error),
	with ...mcp.Middleware) (reply map[string]any) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	server.AddReceivingMiddleware(with...)
	server.AddTool(fetchURL.describe(false), func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: "<\"a\">\n\u2028é"}, &mcp.TextContent{}}},
			nil
	})
	near, far := mcp.NewInMemoryTransports()
	session, err := server.Connect(t.Context(), far, nil)
	must(err)
	defer session.Close()
	conn, err := near.Connect(t.Context())
	must(err)
	defer conn.Close()

	calls := [][2]string{
		{"initialize", `{"protocolVersion":"` + revision + `","capabilities":{}}`},
		{"tools/call", `{"name":"fetch_url"}`},
	}
	if revision == firstWithResultType {
		meta := `{"` + mcp.MetaKeyProtocolVersion + `":"` + revision + `","` + mcp.MetaKeyClientCapabilities + `":{}}`
		calls = [][2]string{{"tools/call", `{"name":"fetch_url","_meta":` + meta + `}`}}
	}
	for _, call := range calls {
		id, _ := jsonrpc.MakeID(`"` + call[0])
		must(conn.Write(t.Context(), &jsonrpc.Request{ID: id, Method: call[0], Params: json.RawMessage(call[1])}))
		answer, err := conn.Read(t.Context())
		must(err)
		line, err := encode(answer)
		must(err)
		reply = nil
		must(json.Unmarshal(line, &reply))
	}
	return reply
}
