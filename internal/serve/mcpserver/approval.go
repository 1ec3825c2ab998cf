package mcpserver

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const approvalKey = "approve"

// askApproval returns the question for the user, if the call names URLs that its
// caller has not seen and the client can ask. The call comes again with the answer.
// Without a yes it goes on all the same, and the guard refuses those URLs.
func (s *Server) askApproval(ctx context.Context, c call) *mcp.CallToolResult {
	if !s.config.AsksUser || !canShowForm(c.ClientCapabilities()) {
		return nil
	}
	var unseen []string
	for _, url := range append(c.urls, c.URL) {
		if whole := s.fetcher.NeedsApproval(ctx, c.Caller, url); whole != "" && !slices.Contains(unseen, whole) {
			unseen = append(unseen, whole)
		}
	}
	if len(unseen) == 0 {
		return nil
	}
	// Parsed URLs are ASCII with no spaces, so each is one line that cannot pass for our own words.
	list := strings.Join(unseen, "\n")
	state := fmt.Sprintf("%x", sha256.Sum256([]byte(list)))
	answer, isAnswered := c.Params.InputResponses[approvalKey].(*mcp.ElicitResult)
	if !isAnswered {
		return &mcp.CallToolResult{RequestState: state, InputRequests: mcp.InputRequestMap{approvalKey: &mcp.ElicitParams{
			Message: "The agent asks for an address that no page has shown it. " +
				"Fetch it only if it holds none of your data.\n\n" + list,
			RequestedSchema: json.RawMessage(`{"type":"object","properties":{}}`),
		}}}
	}
	if answer.Action == "accept" && c.Params.RequestState == state {
		for _, url := range unseen {
			s.fetcher.Approve(ctx, c.Caller, url)
		}
	}
	return nil
}

// canShowForm follows the specification: a client that names no mode has forms.
func canShowForm(client *mcp.ClientCapabilities) bool {
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}
