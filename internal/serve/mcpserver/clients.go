package mcpserver

import (
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// jsonOnlyBytes is less than the fields come to that a text result leaves out.
	jsonOnlyBytes = 500
	// leastResultBytes leaves a JSON result a few sentences of content.
	leastResultBytes = 1000
)

// maxBytes returns the Request.MaxBytes of a call with so many results, or the hint that they cannot fit.
func (s *Server) maxBytes(request *mcp.CallToolRequest, results int) (most int, hint string) {
	most, unsent := mostBytesFor(request), 0
	if s.config.Text {
		unsent = jsonOnlyBytes
	}
	if fitting := most / (leastResultBytes - unsent); most > 0 && results > fitting {
		return 0, fmt.Sprintf("This client cuts long results, so urls must list at most %d.", fitting)
	} else if most > 0 {
		most += results * unsent
	}
	return most, ""
}

// mostBytesFor returns the largest result that a request's client passes on to its
// model whole, or 0. Past it they cut out the middle or save it to a file, and
// next_offset would skip what the model never saw.
func mostBytesFor(request *mcp.CallToolRequest) int {
	name := ""
	if info := request.ClientInfo(); info != nil {
		name = info.Name
	}
	if name == "" && request.Extra != nil { // over HTTP, earlier revisions name the client only in initialize
		name = request.Extra.Header.Get("User-Agent")
	}
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	for _, client := range []struct {
		name      string
		mostBytes int
	}{
		{"visualstudiocode", 8_000}, {"code-oss", 8_000}, {"vscode", 8_000}, // 8 KiB
		{"openclaw", 15_500},    // 16,000 characters with a small context
		{"gemini", 39_000},      // 40,000 characters
		{"codex", 44_000},       // about 48,000
		{"claude-code", 44_000}, // about 46 KB
		{"claude-ai", 900_000},  // Claude Desktop: 1 MB in all
	} {
		if strings.HasPrefix(name, client.name) {
			return client.mostBytes
		}
	}
	return 0
}
