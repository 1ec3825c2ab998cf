//go:build linux

package e2e

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safefetch/safefetch/internal/serve/audit"
	"github.com/safefetch/safefetch/internal/serve/teamserver"
	"github.com/safefetch/safefetch/internal/testkit"
	"github.com/safefetch/safefetch/internal/testkit/drive"
)

const (
	adaToken = "ada-0123456789abcdef"
	tokens   = "ada " + adaToken + "\nbo bo-0123456789abcdef\n"
)

func onePage(t *testing.T) string {
	return testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, manual("PAGETEXT", 1)) })).URL
}

// held is a site that answers only once it is released, or its client hangs up.
type held struct {
	url             string
	arrived, hungUp atomic.Int64
	release         func()
}

func newHeld(t *testing.T) *held {
	gate := make(chan struct{})
	h := &held{release: sync.OnceFunc(func() { close(gate) })}
	h.url = testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.arrived.Add(1)
		select {
		case <-gate:
			fmt.Fprint(w, prose)
		case <-r.Context().Done():
			h.hungUp.Add(1)
		}
	})).URL
	return h
}

func TestNewestRevisionOverTLS(t *testing.T) {
	certificate := testkit.Certificate(t, time.Hour)
	key, _ := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	server := startHTTP(t, "--http-cert-file", writeFile(t, string(testkit.PEM(certificate))),
		"--http-key-file", writeFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))))
	roots := x509.NewCertPool()
	roots.AddCert(certificate.Leaf)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.StreamableClientTransport{
		Endpoint: strings.Replace(server.URL, "http", "https", 1) + "/mcp",
		HTTPClient: &http.Client{
			Transport: &http.Transport{ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: "site.test"}},
		},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "fetch_url", Arguments: drive.Arguments{URL: onePage(t)}})
	if err != nil || result.IsError || session.InitializeResult().ProtocolVersion != "2026-07-28" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestWhoMayAsk(t *testing.T) {
	server, page := startHTTP(t, "--http-tokens-file", writeFile(t, tokens), "--http-hosts", "Fetch.corp"), onePage(t)
	server.Token = adaToken
	for change, want := range map[string]error{
		"Host: fetch.corp:443": nil, "Host: localhost": nil, "Origin: https://fetch.corp": nil, "Origin: " + server.URL: nil,
		"Host: evil.test": drive.StatusError(403), "Host: localhost.evil.test": drive.StatusError(403),
		"Origin: http://evil.test": drive.StatusError(403), "Origin: null": drive.StatusError(403),
		"Origin: http://192.0.2.1": drive.StatusError(403),
		"Authorization: ":          drive.StatusError(401), "Authorization: Bearer " + adaToken + "0": drive.StatusError(401),
		"Content-Type: text/plain": drive.StatusError(415),
	} {
		request := server.NewCall(t.Context(), drive.Arguments{URL: page})
		name, value, _ := strings.Cut(change, ": ")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
		if _, err := server.Do(request); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", change, err, want)
		}
	}
	if _, err := server.Call(t.Context(), drive.Arguments{URL: strings.Repeat("a", 400<<10)}); !errors.Is(err, drive.StatusError(413)) {
		t.Errorf("a huge body: %v", err)
	}
}

func TestNoListeningBeyondLoopbackWithoutTokens(t *testing.T) {
	// The port is taken, so that nothing is exposed even if the rule breaks.
	port := testkit.NewCanary(t).Port
	for _, host := range []string{"", "0.0.0.0"} {
		cmd := drive.Command(binary, "serve", "--http", fmt.Sprint(host, ":", port))
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 ||
			!strings.Contains(string(output), "WEBFETCH_HTTP_TOKENS_FILE") {
			t.Errorf("%q: %s", host, output)
		}
	}
}

func TestServerNeverFetchesItself(t *testing.T) {
	server := startHTTP(t, "--allow-cidrs", "127.0.0.0/8")
	redirect := testkit.Web(t, http.RedirectHandler(server.URL+"/metrics", http.StatusFound))
	for _, url := range []string{server.URL + "/metrics", redirect.URL} {
		if result := fetch(t, server, drive.Arguments{URL: url}); !result.SecurityBlocked {
			t.Errorf("got %+v", result)
		}
	}
}

func auditEntries(t *testing.T, path string) (entries []audit.Entry) {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		var entry audit.Entry
		if err := json.Unmarshal([]byte(line), &entry); err != nil || strings.Contains(line, "PAGETEXT") ||
			strings.Contains(line, "SECRET") {
			t.Fatalf("%v in %.300s", err, line)
		}
		entries = append(entries, entry)
	}
	return entries
}

func TestTokenIsTheIdentity(t *testing.T) {
	path, page := filepath.Join(t.TempDir(), "audit.jsonl"), onePage(t)
	server := startHTTP(t, "--http-tokens-file", writeFile(t, tokens), "--audit-log", path, "--rate-limit", "3")
	server.Token = adaToken
	fetch(t, server, drive.Arguments{URL: page + "/?key=SECRET", Caller: "bo"})
	fetch(t, server, drive.Arguments{Caller: "bo"})
	inward := testkit.Web(t, http.RedirectHandler("http://localhost/admin?key=SECRET", http.StatusFound)).URL
	fetch(t, server, drive.Arguments{URL: inward})
	fetch(t, server, drive.Arguments{URL: "http://me:SECRET@127.0.0.2/", Caller: "someone new"})
	got := ""
	for _, entry := range auditEntries(t, path) {
		got += fmt.Sprintf("%s %s %s %s;", entry.Caller, entry.URL, entry.Redirects, entry.BlockedReason)
	}
	if want := "ada " + page + "/?key=*** [] ;ada  [] invalid_argument;ada " + inward +
		"/ [http://localhost/admin?key=***] redirect_localhost_blocked;" +
		"ada http://***@127.0.0.2/ [] rate_limited;"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}

	metrics, _ := server.Get("/metrics")
	if strings.Contains(metrics, "127.0.0.2") || server.Metric(`safefetch_calls_total{reason="rate_limited",status="blocked"}`) != 1 ||
		server.Metric(`safefetch_body_bytes_total{stage="raw"}`) != float64(len(manual("PAGETEXT", 1))) ||
		server.Metric("safefetch_call_duration_seconds_count") != 3 {
		t.Errorf("the metrics are\n%s", metrics)
	}
}

func TestProcessesShareAnAuditLog(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit.jsonl")
	url := onePage(t) + "/" + strings.Repeat("long", 3000)
	var all sync.WaitGroup
	for range 4 {
		server := startStdio(t, "--audit-log", path)
		for range 50 {
			all.Go(func() { fetch(t, server, drive.Arguments{URL: url}) })
		}
	}
	all.Wait()
	if info, _ := os.Stat(path); len(auditEntries(t, path)) != 200 || info.Mode() != 0o600 {
		t.Errorf("%d lines, mode %v", len(auditEntries(t, path)), info.Mode())
	}
}

func TestNoCallWithoutItsRecord(t *testing.T) {
	for path, downloads := range map[string]int64{filepath.Join(t.TempDir(), "missing", "audit.jsonl"): 0, "/dev/full": 1} {
		server, site := startStdio(t, "--audit-log", path), newHeld(t)
		site.release()
		for range 3 {
			if result := fetch(t, server, drive.Arguments{URL: site.url}); result.OK ||
				result.ContentMarkdown != "" || !strings.Contains(result.Hint, "WEBFETCH_AUDIT_LOG") {
				t.Errorf("%s: got %+v", path, result)
			}
		}
		if site.arrived.Load() != downloads {
			t.Errorf("%s: %d downloads", path, site.arrived.Load())
		}
	}
}

func TestOverloadIsShed(t *testing.T) {
	server, site := startHTTP(t, "--timeout", "10m"), newHeld(t)
	var served, shed atomic.Int64
	var all sync.WaitGroup
	for range teamserver.MaxCalls + 20 {
		all.Go(func() {
			if result := fetch(t, server, drive.Arguments{URL: site.url}); result.OK {
				served.Add(1)
			} else if result.RetryableError && result.RetryAfterSeconds > 0 {
				shed.Add(1)
			}
		})
	}
	testkit.Eventually(t, "calls are shed", func() bool { return shed.Load() >= 20 })
	if health, _ := server.Get("/healthz"); health != "ok\n" {
		t.Errorf("its health is %q", health)
	}
	site.release()
	if all.Wait(); served.Load()+shed.Load() != teamserver.MaxCalls+20 || served.Load() == 0 {
		t.Errorf("%d were served and %d shed", served.Load(), shed.Load())
	}
}

func TestClientThatLeavesStopsItsDownload(t *testing.T) {
	server, site := startHTTP(t, "--timeout", "10m"), newHeld(t)
	ctx, leave := context.WithCancel(t.Context())
	go server.Call(ctx, drive.Arguments{URL: site.url}) //nolint:errcheck // it is cancelled
	testkit.Eventually(t, "the call arrives", func() bool { return site.arrived.Load() == 1 })
	leave()
	testkit.Eventually(t, "the download stops", func() bool { return site.hungUp.Load() == 1 })
}

func TestSlowClientIsDroppedButASlowSiteIsNot(t *testing.T) {
	t.Parallel()
	server, site := startHTTP(t, "--timeout", "10m"), newHeld(t)
	var all sync.WaitGroup
	all.Go(func() {
		if result := fetch(t, server, drive.Arguments{URL: site.url}); !result.OK {
			t.Errorf("a call that outlasts the time for a request: %+v", result)
		}
	})
	testkit.Eventually(t, "the call arrives", func() bool { return site.arrived.Load() == 1 })
	var slow sync.WaitGroup
	for _, start := range []string{"POST /mcp HTTP/1.1\r\n", "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{"} {
		conn, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprint(conn, start)
		slow.Go(func() { _, _ = io.ReadAll(conn) }) // it returns when the server hangs up
	}
	slow.Wait()
	site.release()
	all.Wait()
}

func TestSIGTERMDrains(t *testing.T) {
	server, site := startHTTP(t), newHeld(t)
	var call sync.WaitGroup
	call.Go(func() {
		if result := fetch(t, server, drive.Arguments{URL: site.url}); !result.OK {
			t.Errorf("got %+v", result)
		}
	})
	testkit.Eventually(t, "the call arrives", func() bool { return site.arrived.Load() == 1 })
	if err := server.Process.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "it takes no new request", func() bool { _, err := server.Get("/healthz"); return err != nil })
	site.release()
	call.Wait()
	if err := server.Wait(); err != nil {
		t.Errorf("%v\n%s", err, server.Log())
	}
}
