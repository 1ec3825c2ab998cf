package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// encoding/json scans again whatever a MarshalJSON method returns, and the SDK has one at
// each level of a reply: the block, the result and the message. For a page's text those
// scans would take a twelfth of a whole call, so this file writes the same JSON without them.

// textResult is an [mcp.CallToolResult] that holds only text.
type textResult struct {
	mcp.ResultBase
	Content    []textBlock `json:"content"`
	IsError    bool        `json:"isError,omitempty"`
	ResultType string      `json:"resultType,omitempty"`
}

type textBlock struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// firstWithResultType is the revision from which a result says that it is complete.
const firstWithResultType = "2026-07-28"

// encodeTextOnce replaces each tool result that a [textResult] can stand for.
func encodeTextOnce(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		call, isCall := request.(*mcp.CallToolRequest)
		reply, _ := result.(*mcp.CallToolResult)
		if !isCall || reply == nil || len(reply.Content) == 0 || reply.StructuredContent != nil {
			return result, err
		}
		plain := &textResult{IsError: reply.IsError}
		for _, content := range reply.Content {
			text, isText := content.(*mcp.TextContent)
			if !isText {
				return result, err
			}
			plain.Content = append(plain.Content, textBlock{"text", text.Text})
		}
		if call.ProtocolVersion() >= firstWithResultType {
			plain.ResultType = "complete"
		}
		return plain, err
	}
}

// encodeMessage is [jsonrpc.EncodeMessage], but takes a result as the SDK encoded it.
func encodeMessage(message jsonrpc.Message) ([]byte, error) {
	response, isResponse := message.(*jsonrpc.Response)
	if !isResponse || response.Error != nil {
		return jsonrpc.EncodeMessage(message)
	}
	id, err := json.Marshal(response.ID.Raw())
	const envelopeBytes = 64
	line := fmt.Appendf(make([]byte, 0, envelopeBytes+len(response.Result)), `{"jsonrpc":"2.0","id":%s,"result":`, id)
	return append(append(line, response.Result...), '}'), err
}
