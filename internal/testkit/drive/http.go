package drive

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// HTTP is a server that is spoken to over streamable HTTP.
type HTTP struct {
	*Process
	// URL has no path.
	URL    string
	Token  string
	Client *http.Client
}

// StartHTTP starts cmd as "serve" on a free port of 127.0.0.1.
func StartHTTP(cmd *exec.Cmd) (*HTTP, error) {
	h := &HTTP{Process: &Process{Cmd: cmd}, Client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1024}}}
	cmd.Args, cmd.Stderr = append(cmd.Args, "serve", "--http", "127.0.0.1:0"), h.Process
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	listening := regexp.MustCompile(`address=(\S+) `)
	for range 100_000 {
		if match := listening.FindStringSubmatch(h.Log()); match != nil {
			h.URL = "http://" + match[1]
			return h, nil
		}
		time.Sleep(200 * time.Microsecond) // start-up is timed through this
	}
	h.Kill()
	return nil, fmt.Errorf("the server does not listen: %s", h.Log())
}

// StatusError is an answer that is not a JSON-RPC reply.
type StatusError int

func (e StatusError) Error() string { return "status " + strconv.Itoa(int(e)) }

// NewCall returns the request for a tool call, in revision 2025-11-25.
func (h *HTTP) NewCall(ctx context.Context, args Arguments) *http.Request {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, h.URL+"/mcp", bytes.NewReader(toolCall(1, args))) // the URL is ours
	request.Header = http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {"2025-11-25"},
	}
	if h.Token != "" {
		request.Header.Set("Authorization", "Bearer "+h.Token)
	}
	return request
}

// Call implements [Caller].
func (h *HTTP) Call(ctx context.Context, args Arguments) (Reply, error) {
	return h.Do(h.NewCall(ctx, args))
}

// Do returns the body of a 200 response.
func (h *HTTP) Do(request *http.Request) ([]byte, error) {
	response, err := h.Client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, StatusError(response.StatusCode)
	}
	return io.ReadAll(response.Body)
}

// Get returns the text at path.
func (h *HTTP) Get(path string) (string, error) {
	request, _ := http.NewRequest(http.MethodGet, h.URL+path, nil) // the URL is ours
	body, err := h.Do(request)
	return string(body), err
}

// Metric returns the value of one series, or -1.
func (h *HTTP) Metric(series string) float64 {
	page, _ := h.Get("/metrics")
	for line := range strings.Lines(page) {
		if text, found := strings.CutPrefix(line, series+" "); found {
			value, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
			return value
		}
	}
	return -1
}
