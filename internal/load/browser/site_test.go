package browser

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/testkit"
)

const (
	shellProgram = "chromium-headless-shell"
	fullProgram  = "chromium"

	story = "The harbour authority measured the tide every hour for a year, and the record shows that spring tides " +
		"now reach the lower quay about twice a month, which is far more often than the engineers had planned for."
	// draw is a script that gives an app its content.
	draw = "document.getElementById('root').innerHTML = '<article><p>" + story + "</p></article>';"

	// generous is a deadline that only a hang reaches.
	generous = 60 * time.Second
)

// shared holds a browser of each program for the tests that leave it running.
var shared sync.Map

func TestMain(m *testing.M) {
	m.Run()
	for _, b := range shared.Range {
		b.(*Browser).Close()
	}
}

// installed returns the path of a browser, for a test that is not to be short.
func installed(t testing.TB, program string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: it starts a browser")
	}
	return testkit.Program(t, program)
}

func sharedBrowser(t testing.TB, program string) *Browser {
	t.Helper()
	b, _ := shared.LoadOrStore(program, New(Options{Path: installed(t, program)}))
	return b.(*Browser)
}

func ownBrowser(t testing.TB, program string) *Browser {
	t.Helper()
	b := New(Options{Path: installed(t, program)})
	t.Cleanup(func() { b.Close() })
	return b
}

func onBothPrograms(t *testing.T, test func(t *testing.T, program string)) {
	t.Helper()
	for _, program := range []string{shellProgram, fullProgram} {
		t.Run(program, func(t *testing.T) { test(t, program) })
	}
}

// site is a web server with a Fetch that reaches only servers on its address.
type site struct {
	*http.ServeMux
	URL string

	transport http.Transport
	mu        sync.Mutex
	requests  []Request
}

func newSite(t testing.TB) *site {
	s := &site{ServeMux: http.NewServeMux()}
	s.URL = testkit.Web(t, s).URL
	t.Cleanup(s.transport.CloseIdleConnections)
	return s
}

// file serves body at path and returns its URL.
func (s *site) file(path, kind, body string) string {
	s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind)
		fmt.Fprint(w, body)
	})
	return s.URL + path
}

func (s *site) page(path, body string) string {
	return s.file(path, "text/html; charset=utf-8", "<!doctype html><title>App</title>"+body)
}

// app serves an empty page that runs script.
func (s *site) app(path, script string) string {
	return s.page(path, `<div id="root"></div><script>`+script+`</script>`)
}

func (s *site) fetch(ctx context.Context, r Request) (Response, error) {
	s.mu.Lock()
	s.requests = append(s.requests, r)
	s.mu.Unlock()
	if !strings.HasPrefix(r.URL, "http://127.0.0.2:") {
		return Response{}, fault.New(fault.IPBlocked)
	}
	request, err := http.NewRequestWithContext(ctx, r.Method, r.URL, bytes.NewReader(r.Body))
	if err != nil {
		return Response{}, err
	}
	request.Header = r.Header
	response, err := s.transport.RoundTrip(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	if r.Navigation && response.Header.Get("Content-Type") == "application/zip" {
		return Response{}, fault.New(fault.MIMENotAllowed)
	}
	body, err := io.ReadAll(response.Body)
	return Response{Status: response.StatusCode, Header: response.Header, Body: body}, err
}

// asked returns the requests whose URL holds part.
func (s *site) asked(part string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool { return !strings.Contains(r.URL, part) })
}

func (s *site) try(t testing.TB, b *Browser, url string, limit time.Duration) (Page, error) {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	return b.Render(ctx, url, s.fetch)
}

func (s *site) render(t testing.TB, b *Browser, url string) string {
	t.Helper()
	page, err := s.try(t, b, url, generous)
	if err != nil {
		t.Fatalf("render: %v (%v)", err, fault.From(err).Cause)
	}
	return string(page.HTML)
}

func wantText(t testing.TB, html string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(html, part) {
			t.Errorf("%q is missing from %.2000s", part, html)
		}
	}
}

func wantNoText(t testing.TB, html string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(html, part) {
			t.Errorf("%q should not be in %.2000s", part, html)
		}
	}
}

func wantReason(t testing.TB, err error, reasons ...fault.Reason) {
	t.Helper()
	if err == nil {
		t.Fatalf("got a page, want %v", reasons)
	}
	if got := fault.From(err); !slices.Contains(reasons, got.Reason) {
		t.Fatalf("got %v (%v), want %v", got, got.Cause, reasons)
	}
}

// eventually waits for something that the browser does in its own time.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > generous {
			t.Fatalf("still waiting until %s", what)
		}
	}
}
