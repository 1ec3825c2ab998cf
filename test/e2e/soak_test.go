//go:build linux

package e2e

import (
	"bytes"
	"compress/gzip"
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/testkit"
	"github.com/safefetch/safefetch/internal/testkit/drive"
	"github.com/safefetch/safefetch/internal/testkit/made"
)

var soakCalls = flag.Int("soak", 1000, "calls in each soak test")

const soakClients = 64

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = packer.Write(data)
	packer.Close()
	return packed.Bytes()
}

// A mishap is one kind of call in the mix. Its page holds the call's own mark,
// so that an answer which belongs to another call is seen.
type mishap struct {
	weight  int
	reasons []string // those that are right, beside a timeout on a loaded machine
	serve   func(w http.ResponseWriter, r *http.Request, mark string)
}

func mishaps(canary *testkit.Canary) map[string]mishap {
	bomb := gzipped(bytes.Repeat([]byte(" "), safefetch.DefaultMaxDecompressedBytes+1))
	page := func(sections int) func(http.ResponseWriter, *http.Request, string) {
		return func(w http.ResponseWriter, _ *http.Request, mark string) { fmt.Fprint(w, manual(mark, sections)) }
	}
	stall := func(w http.ResponseWriter, r *http.Request, _ string) {
		fmt.Fprint(w, "<p>")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}
	file := func(f made.File) mishap {
		return mishap{8, []string{""}, func(w http.ResponseWriter, _ *http.Request, _ string) {
			w.Header().Set("Content-Type", f.ContentType)
			_, _ = w.Write(f.Body)
		}}
	}
	ok := []string{""}
	kinds := map[string]mishap{
		"site": {10, ok, func(w http.ResponseWriter, _ *http.Request, mark string) {
			mark, _, _ = strings.Cut(mark, "/")
			fmt.Fprint(w, manual(mark, 3), `<a href="a">Barges</a> <a href="b">Cargo</a> <a href="c">Gates</a>`)
		}},
		"secret": {10, []string{"secret_in_url"}, page(2)},
		"short":  {500, ok, page(2)},
		"long":   {150, ok, page(150)},
		"later":  {50, ok, page(150)},
		"query":  {50, ok, page(150)},
		"batch":  {20, ok, page(20)},
		"json": {50, ok, func(w http.ResponseWriter, _ *http.Request, mark string) {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Cache-Control", "max-age=60")
			fmt.Fprintf(w, `{"mark":%q}`, mark)
		}},
		"moved": {40, ok, func(w http.ResponseWriter, r *http.Request, mark string) {
			http.Redirect(w, r, "/short/"+mark, http.StatusFound)
		}},
		"app": {4, []string{"", "browser_failed", "playwright_timeout"}, func(w http.ResponseWriter, _ *http.Request, mark string) {
			fmt.Fprintf(w, `<!doctype html><div id="root"></div><script>root.innerHTML = %q</script>`, manual(mark, 2))
		}},
		"inward": {30, []string{"redirect_ip_blocked"}, func(w http.ResponseWriter, r *http.Request, _ string) {
			http.Redirect(w, r, canary.URL, http.StatusFound)
		}},
		"missing": {30, []string{"http_404"}, func(w http.ResponseWriter, r *http.Request, _ string) { http.NotFound(w, r) }},
		"reset": {20, []string{"connection_failed"}, func(w http.ResponseWriter, _ *http.Request, _ string) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			_ = conn.(*net.TCPConn).SetLinger(0)
			conn.Close()
		}},
		"cut": {20, []string{"incomplete_body"}, func(w http.ResponseWriter, _ *http.Request, mark string) {
			w.Header().Set("Content-Length", "100000")
			fmt.Fprint(w, manual(mark, 2))
		}},
		"bomb": {5, []string{"decompressed_size_exceeded"}, func(w http.ResponseWriter, _ *http.Request, _ string) {
			w.Header().Set("Content-Encoding", "gzip")
			w.Header().Set("Content-Type", "text/html")
			_, _ = w.Write(bomb)
		}},
		"stall":     {5, nil, stall},
		"cancelled": {26, nil, stall},
	}
	for _, f := range made.Formats {
		kinds["file-"+strings.ToLower(f.Name)] = file(f.Make(20))
	}
	return kinds
}

// soakCall makes the nth call of the mix, and returns what came of it.
func soakCall(ctx context.Context, caller drive.Caller, kinds map[string]mishap, mix []string, n int) (outcome string, err error) {
	random := rand.New(rand.NewPCG(7, uint64(n)))
	kind, mark := mix[random.IntN(len(mix))], fmt.Sprint("m", n, "m")
	args := drive.Arguments{URL: fmt.Sprintf("http://h%d.test/%s/%s", random.IntN(32), kind, mark)}
	args.Caller = []string{"busy", "busy", "busy", "busy", "ada", "bo", "cy"}[random.IntN(7)]
	switch kind {
	case "site":
		args.URL, args.Query, args.SearchesSite = args.URL+"/", "barge cargo", true
	case "secret":
		args.URL += "?key=sk_live_" + "4Tq9Lw2Xz7Vb5KsR8nM3pJd6"
	case "later":
		args.Offset = 5000
	case "query":
		args.Query = "barge cargo"
	case "batch":
		args.URL, args.URLs = "", []string{args.URL, args.URL, args.URL + "?again"}
	case "app":
		args.UsePlaywright = true
	case "cancelled":
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(random.IntN(50))*time.Millisecond)
		defer cancel()
	}
	reply, err := caller.Call(ctx, args)
	if ctx.Err() != nil {
		return kind, nil
	}
	if err != nil {
		return "", err
	}
	results, err := reply.Results()
	for _, r := range results {
		outcome = strings.TrimSpace(kind + " " + r.BlockedReason)
		isOwn := strings.Contains(r.ContentMarkdown, mark) || strings.HasPrefix(kind, "file-") && r.ContentMarkdown != ""
		if r.OK != isOwn || r.OK != (r.BlockedReason == "") ||
			!slices.Contains(kinds[kind].reasons, r.BlockedReason) && r.BlockedReason != "request_timeout" {
			return "", fmt.Errorf("%s: got %.600s", kind, fmt.Sprintf("%+v", r))
		}
	}
	return outcome, err
}

// soak returns once the server holds no more than it did at the start, but for
// its caches.
func soak(t *testing.T, start func(flags []string) (drive.Caller, *drive.Process)) {
	browser, canary := testkit.Program(t, "chromium-headless-shell"), testkit.NewCanary(t)
	kinds := mishaps(canary)
	var mix []string
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		mix = append(mix, slices.Repeat([]string{kind}, kinds[kind].weight)...)
	}
	site, flags := manyHosts(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		kind, mark, _ := strings.Cut(r.URL.Path[1:], "/")
		if m, known := kinds[kind]; known {
			m.serve(w, r, mark)
		}
	}))
	caller, process := start(append(flags, "--timeout", "4s", "--browser", browser))
	// The PDF reader stays once it has been loaded, and may first have to be compiled.
	testkit.Eventually(t, "it reads a PDF", func() bool {
		return fetch(t, caller, drive.Arguments{URL: "http://h0.test/file-pdf/first"}).OK
	})
	descriptors, resident := len(process.Descriptors()), process.ResidentMiB()
	kills := 0
	killBrowser := func() {
		for _, id := range process.Children() {
			_ = syscall.Kill(-id, syscall.SIGKILL) // its group, as Debian starts it from a script; it may have ended
			kills++
		}
	}

	var mu sync.Mutex
	outcomes := map[string]int{}
	var next atomic.Int64
	var clients sync.WaitGroup
	for range soakClients {
		clients.Go(func() {
			for n := int(next.Add(1)); n <= *soakCalls && !t.Failed(); n = int(next.Add(1)) {
				outcome, err := soakCall(t.Context(), caller, kinds, mix, n)
				if err != nil {
					t.Error(err)
				}
				mu.Lock()
				if outcomes[outcome]++; n%min(*soakCalls/2, 2500) == 0 {
					killBrowser()
				}
				mu.Unlock()
			}
		})
	}
	clients.Wait()
	testkit.Eventually(t, "it still renders", func() bool {
		return fetch(t, caller, drive.Arguments{URL: "http://h0.test/app/last", UsePlaywright: true}).OK
	})
	site.Close() // idle connections and an idle browser would otherwise stay for a while
	killBrowser()
	if overHTTP, ok := caller.(*drive.HTTP); ok {
		overHTTP.Client.CloseIdleConnections()
	}
	const cachesMiB = 100
	defer func() {
		t.Logf("%d calls, %d browser kills; %d descriptors before and %d after; %.0f MiB before, %.0f at the peak and %.0f after\n%v",
			*soakCalls, kills, descriptors, len(process.Descriptors()), resident, process.PeakMiB(), process.ResidentMiB(), outcomes)
		if t.Failed() {
			t.Log(process.Descriptors(), process.Children())
		}
	}()
	testkit.Eventually(t, "its processes, descriptors and memory are given back", func() bool {
		return len(process.Children()) == 0 && len(process.Descriptors()) <= descriptors && process.ResidentMiB() < resident+cachesMiB
	})
	if canary.Touches() > 0 || outcomes["short"] == 0 || strings.Contains(process.Log(), "panic") {
		t.Errorf("the forbidden service was reached %d times; the log is\n%s", canary.Touches(), process.Log())
	}
}

func TestSoakOverHTTP(t *testing.T) {
	var server *drive.HTTP
	var goroutines float64
	soak(t, func(flags []string) (drive.Caller, *drive.Process) {
		server = startHTTP(t, flags...)
		goroutines = server.Metric("go_goroutines")
		return server, server.Process
	})
	testkit.Eventually(t, "its goroutines end", func() bool { return server.Metric("go_goroutines") <= goroutines })
	t.Logf("%v goroutines before and %v after", goroutines, server.Metric("go_goroutines"))
}

// goroutinesOf ends a server, to count the goroutines in its dump.
func goroutinesOf(server *drive.Stdio) int {
	_ = server.Process.Process.Signal(syscall.SIGQUIT) // if it has ended, the count shows it
	_ = server.Wait()
	log := server.Log()
	return strings.Count(log, "\ncreated by ") - strings.Count(log, "\ncreated by runtime.")
}

func TestSoakOverStdio(t *testing.T) {
	var server *drive.Stdio
	soak(t, func(flags []string) (drive.Caller, *drive.Process) {
		server = startStdio(t, flags...)
		return server, &server.Process
	})
	unused := startStdio(t)
	fetch(t, unused, drive.Arguments{URL: "file:///"})
	before, after := goroutinesOf(unused), goroutinesOf(server)
	if t.Logf("%d goroutines before and %d after", before, after); after > before || after == 0 || server.Strays.Load() > 0 {
		t.Errorf("%d stray answers; the dump is\n%s", server.Strays.Load(), server.Log())
	}
}
