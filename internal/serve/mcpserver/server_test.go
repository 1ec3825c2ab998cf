package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/excerpt/tokens"
	"github.com/safefetch/safefetch/internal/testkit"
)

func realFetcher(t testing.TB) *safefetch.Client {
	client, err := safefetch.New(safefetch.Options{AllowCIDRs: []string{testkit.WebCIDR}, Browser: safefetch.BrowserOff})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	return client
}

func fishAndChips(t *testing.T) string {
	return testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>Fish &amp; chips") })).URL
}

// overPipes connects the SDK's own client, which speaks the newest revision.
func overPipes(t *testing.T, server *Server) *mcp.ClientSession {
	return connect(t, server, mcp.NewClient(&mcp.Implementation{Name: "test"}, nil), "")
}

func pipesTo(t *testing.T, server *Server) (requests io.WriteCloser, answers io.ReadCloser) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() { serverOut.CloseWithError(server.ServeStdio(t.Context(), serverIn, serverOut)) }()
	return clientOut, clientIn
}

func connect(t *testing.T, server *Server, client *mcp.Client, revision string) *mcp.ClientSession {
	requests, answers := pipesTo(t, server)
	session, err := client.Connect(t.Context(), &mcp.IOTransport{Reader: answers, Writer: requests},
		&mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

func callTool(t *testing.T, session *mcp.ClientSession, name, arguments string) (*mcp.CallToolResult, string) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil || len(result.Content) != 1 {
		t.Fatalf("got %v, %v", result, err)
	}
	return result, result.Content[0].(*mcp.TextContent).Text
}

func TestResultIsOneFlatTextBlock(t *testing.T) {
	session, url := overPipes(t, New(realFetcher(t), Config{})), fishAndChips(t)
	if got := session.InitializeResult().ProtocolVersion; got != "2026-07-28" {
		t.Errorf("the revision is %s", got)
	}
	result, text := callTool(t, session, "fetch_url", fmt.Sprintf(`{"url":%q}`, url))
	if result.IsError || result.StructuredContent != nil || !strings.HasPrefix(text, `{"ok":true,`) ||
		!strings.Contains(text, `"content_markdown":"Fish & chips`) {
		t.Errorf("got %+v: %s", result, text)
	}
	for _, c := range []struct {
		tool, arguments string
		isError         bool
	}{
		{"fetch_url", `{"url":"file:///"}`, true},
		{"fetch_urls", fmt.Sprintf(`{"urls":["file:///",%q]}`, url), false},
		{"fetch_urls", `{"urls":["file:///"]}`, true},
		{"fetch_urls", `{"urls":[]}`, true},
	} {
		if result, text := callTool(t, session, c.tool, c.arguments); result.IsError != c.isError {
			t.Errorf("%s: isError is %v: %s", c.arguments, result.IsError, text)
		}
	}
}

func TestStructuredOutputFitsItsSchema(t *testing.T) {
	session, url := overPipes(t, New(realFetcher(t), Config{Structured: true})), fishAndChips(t)
	for _, tool := range []tool{fetchURL, fetchURLs, searchSite} {
		result, _ := callTool(t, session, tool.name, fmt.Sprintf(`{%q:%q}`, tool.parameters[0].name, url))
		var declared jsonschema.Schema
		encoded, _ := json.Marshal(tool.describe(true).OutputSchema)
		if err := json.Unmarshal(encoded, &declared); err != nil {
			t.Fatal(err)
		}
		schema, err := declared.Resolve(nil)
		if err == nil {
			err = schema.Validate(result.StructuredContent)
		}
		if err != nil {
			t.Errorf("%s: %v", tool.name, err)
		}
	}
}

func TestSchemasAreShort(t *testing.T) {
	listed, err := overPipes(t, New(nil, Config{})).ListTools(t.Context(), nil)
	if err != nil || len(listed.Tools) != 3 {
		t.Fatal(listed, err)
	}
	encoded, _ := json.Marshal(listed.Tools)
	count := tokens.Count(string(encoded))
	if t.Logf("%d tokens", count); count >= 1100 {
		t.Error("that is too many")
	}
}

func TestArgumentsAreReadAsMeant(t *testing.T) {
	for given, want := range map[string]safefetch.Request{
		``: {MaxTokens: 3000, View: "main"},
		`,"maxTokens":"50","use_playwright":"True","Links":0`: {
			MaxTokens: 50, View: "main", Render: safefetch.RenderAlways, NoLinks: true,
		},
		`,"max_tokens":null,"offset":1e2,"fresh":"","unknown":null`:                     {MaxTokens: 3000, View: "main", Offset: 100},
		`,"max_tokens":0.0,"enable-fallback":" false ","view":"full","selector":"null"`: {View: "full", Render: safefetch.RenderNever},
		`,"caller_id":42,"query":"none","max_tokens":"None"`: {MaxTokens: 3000,
			View: "main", Caller: "42", Query: "none"},
	} {
		want.URL = "u"
		if args, hint := fetchURL.decode([]byte(`{"url":"u"` + given + `}`)); hint != "" || args.request() != want {
			t.Errorf("%s: got %+v, %q", given, args.request(), hint)
		}
	}
	for _, given := range []string{`["a","b"]`, `"[\"a\", \"b\"]"`, `"a\nb"`} {
		if args, hint := fetchURLs.decode([]byte(`{"urls":` + given + `}`)); !slices.Equal(args.urls, []string{"a", "b"}) {
			t.Errorf("%s: got %q, %q", given, args.urls, hint)
		}
	}
}

func TestWrongArgumentsAreNamed(t *testing.T) {
	for given, name := range map[string]string{
		`{}`: "url", `null`: "url", `[]`: "object", `{"url":["a"]}`: "url", `{"url":"u","max_tokens":"lots"}`: "max_tokens",
		`{"url":"u","max_tokens":1.5}`: "max_tokens", `{"url":"u","offset":-1}`: "offset", `{"url":"u","offset":"NaN"}`: "offset",
		`{"url":"u","fresh":"maybe"}`: "fresh", `{"url":"u","allow_cidrs":"0.0.0.0/0"}`: "allow_cidrs", `{"url":"u","URL":"v"}`: "twice",
	} {
		if _, hint := fetchURL.decode([]byte(given)); !strings.Contains(hint, name) {
			t.Errorf("%s: got %q", given, hint)
		}
	}
	if _, hint := fetchURLs.decode([]byte(`{"urls":["a"` + strings.Repeat(`,"a"`, maxURLs) + `]}`)); !strings.Contains(hint, "urls") {
		t.Errorf("21 URLs: got %q", hint)
	}
}

func FuzzArguments(f *testing.F) {
	f.Add(`{"url":"u","maxTokens":"3000","links":"False","offset":null}`)
	f.Add(`{"urls":"[\"a\"]","view":3}`)
	f.Fuzz(func(t *testing.T, given string) {
		for _, tool := range []tool{fetchURL, fetchURLs, searchSite} {
			args, hint := tool.decode([]byte(given))
			if len(hint) > 1000 || strings.ContainsAny(hint, "\n\x1b") {
				t.Fatalf("the hint is %q", hint)
			}
			if hint != "" {
				continue
			}
			if args.MaxTokens < 0 || args.Offset < 0 || len(args.urls) > maxURLs {
				t.Fatalf("got %+v", args)
			}
			clean := map[string]any{}
			for _, p := range tool.parameters {
				clean[p.name] = p.field(&args)
			}
			encoded, _ := json.Marshal(clean)
			if again, _ := tool.decode(encoded); !strings.Contains(string(encoded), `"null"`) && !reflect.DeepEqual(again, args) {
				t.Fatalf("%+v is read again as %+v", args, again)
			}
		}
	})
}

const handshake = `{"jsonrpc":"2.0","id":0,"method":"initialize",` +
	`"params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}` + "\n"

func toolCall(id int, url string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"fetch_url","arguments":{"url":%q}}}`, id, url)
}

// exchange sends all of input at once, and returns the lines that answer it.
func exchange(t *testing.T, fetcher Fetcher, input string) []string {
	var output strings.Builder
	if err := New(fetcher, Config{}).ServeStdio(t.Context(), strings.NewReader(handshake+input), &output); err != nil {
		t.Fatal(err)
	}
	lines := slices.Collect(strings.Lines(output.String()))
	for _, line := range lines {
		if !json.Valid([]byte(line)) {
			t.Fatalf("it wrote %q", line)
		}
	}
	return lines
}

// brittle panics on one URL.
type brittle struct{ *safefetch.Client }

func (b brittle) FetchThen(ctx context.Context, request safefetch.Request, deliver func(safefetch.Result)) {
	if request.URL == "panic" {
		panic("on purpose")
	}
	b.Client.FetchThen(ctx, request, deliver)
}

func TestEachBadLineIsAnsweredAndTheServerLivesOn(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	fetcher, url := brittle{realFetcher(t)}, fishAndChips(t)
	for line, want := range map[string]string{
		"this is not JSON":                      `"2.0","error":{"code":-32700`,
		`{"id":7}`:                              `"id":7,"error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":"a"}`:            `"id":"a","error":{"code":-32600`,
		`[]`:                                    `"2.0","error":{"code":-32600`,
		strings.Repeat("x", maxMessageBytes+1):  `"2.0","error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":7,"method":"x"}`: `"id":7,"error":{"code":-32601`,
		`{"id":8,"params":"` + strings.Repeat("x", maxMessageBytes): `"id":8,"error":{"code":-32600`,
		`{"id":"b","method":`:                        `"id":"b","error":{"code":-32700`,
		`{"jsonrpc":"2.0","id":1.5,"method":"ping"}`: `"id":1.5,"error":{"code":-32600`,
		toolCall(7, "panic"):                         `"id":7,"error":{"code":-32603`,
		`[1,` + toolCall(7, "file:///") + `]`:        `}},{"jsonrpc":"2.0","id":7,"result"`,
	} {
		lines := exchange(t, fetcher, line+"\r\n\n"+toolCall(1, url))
		if all := strings.Join(lines, ""); len(lines) != 3 || !strings.Contains(all, want) || !strings.Contains(all, "chips") {
			t.Errorf("%.60s: got %s", line, all)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add(`{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\n" + `[{"jsonrpc":"2.0","id":1.5,"method":"tools/list"},{}]`)
	f.Add(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":[]}}`)
	f.Fuzz(func(t *testing.T, input string) {
		lines := exchange(t, refusing{}, input+"\n"+`{"jsonrpc":"2.0","id":"the last","method":"ping"}`)
		if !strings.Contains(strings.Join(lines, ""), `"id":"the last"`) {
			t.Fatalf("got %q", lines)
		}
	})
}

// refusing fetches nothing, so that no input can make a test open a socket.
type refusing struct{ Fetcher }

func (refusing) FetchThen(_ context.Context, _ safefetch.Request, deliver func(safefetch.Result)) {
	deliver(safefetch.Result{})
}

func (refusing) SearchSite(context.Context, safefetch.SearchRequest) safefetch.Result {
	return safefetch.Result{}
}

func (refusing) Reject(_ context.Context, _, _ string) safefetch.Result { return safefetch.Result{} }

func (refusing) FetchAll(context.Context, []string, safefetch.Request) []safefetch.Result { return nil }

func TestCancellationStopsTheDownload(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hungUp := make(chan error)
	site := testkit.Web(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
		close(hungUp)
	}))
	client, _ := safefetch.New(safefetch.Options{AllowCIDRs: []string{testkit.WebCIDR}, Timeout: 1 << 60})
	session := overPipes(t, New(client, Config{}))
	if _, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "fetch_url", Arguments: map[string]string{"url": site.URL}}); err == nil {
		t.Error("the call was not cancelled")
	}
	<-hungUp
	if _, text := callTool(t, session, "fetch_url", fmt.Sprintf(`{"url":%q}`, fishAndChips(t))); !strings.Contains(text, "chips") {
		t.Error(text)
	}
}
