// Package selftest checks the real fetch path offline, against loopback servers
// of its own.
package selftest

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/safefetch/safefetch"
	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/load/egress"
)

const (
	sentence = "The lighthouse keeper logs the wind, the swell and every passing ship, and sends the book ashore at the end of each month."
	article  = `<!doctype html><title>Lighthouse</title><nav><a href="/">Home</a></nav><main><h1>Lighthouse</h1><p>` +
		sentence + `</p></main>`
	app    = `<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>`
	script = `document.getElementById("root").innerHTML = "<h1>Lighthouse</h1><p>` + sentence + `</p>"`

	sizeLimit = 64 << 10
)

// Check is the outcome of one check. Err is nil if it passed.
type Check struct {
	Name string
	Err  error
}

// Run checks fetching, conversion and the guards.
func Run(ctx context.Context) []Check {
	l, err := newLab(safefetch.BrowserOff)
	if err != nil {
		return []Check{{"start servers on loopback", err}}
	}
	defer l.close()
	checks := []Check{
		{"a page becomes Markdown", l.reads(ctx, "/article")},
		{"a redirect is followed, and gzip unpacked", l.reads(ctx, "/moved")},
		{"a loopback address is refused", l.refuses(ctx, l.forbiddenURL, fault.IPBlocked)},
		{"a redirect to it is refused", l.refuses(ctx, l.siteURL+"/inward", "redirect_"+fault.IPBlocked)},
		{"a file URL is refused", l.refuses(ctx, "file:///", fault.InvalidScheme)},
		{"a decompression bomb is stopped", l.refuses(ctx, l.siteURL+"/bomb", fault.DecompressedSize)},
		{"a cut-off body is no success", l.refuses(ctx, l.siteURL+"/cut", fault.IncompleteBody)},
	}
	var reached error
	if l.wasReached.Load() {
		reached = errors.New("it was reached")
	}
	return append(checks, Check{"nothing reached the forbidden server", reached})
}

// Render checks that browser, a path or "" to find one, renders a small app.
func Render(ctx context.Context, browser string) error {
	l, err := newLab(browser)
	if err != nil {
		return err
	}
	defer l.close()
	return l.reads(ctx, "/app")
}

// lab is a site, a server that must not be reached, and a client for the site alone.
type lab struct {
	client                *safefetch.Client
	site                  *http.Server
	forbidden             net.Listener
	siteURL, forbiddenURL string
	wasReached            atomic.Bool
}

func newLab(browser string) (l *lab, err error) {
	l = &lab{}
	if l.forbidden, err = egress.Listen("127.0.0.1:0"); err != nil {
		return nil, err
	}
	listener, err := egress.Listen("127.0.0.2:0")
	if err != nil { // macOS has one loopback address
		listener, err = egress.Listen("127.0.0.1:0")
	}
	if err == nil {
		l.client, err = safefetch.New(safefetch.Options{
			AllowHosts: []string{listener.Addr().String()}, MaxDecompressedBytes: sizeLimit, Browser: browser,
		})
	}
	if err != nil {
		return nil, errors.Join(err, l.forbidden.Close())
	}
	l.siteURL, l.forbiddenURL = "http://"+listener.Addr().String(), "http://"+l.forbidden.Addr().String()
	l.site = &http.Server{Handler: http.HandlerFunc(l.serve), ReadHeaderTimeout: time.Minute}
	go l.site.Serve(listener) //nolint:errcheck // the checks show any failure
	go func() {
		for conn, err := l.forbidden.Accept(); err == nil; conn, err = l.forbidden.Accept() {
			l.wasReached.Store(true)
			conn.Close()
		}
	}()
	return l, nil
}

func (l *lab) close() {
	l.client.Close()
	l.site.Close()
	l.forbidden.Close()
}

func (l *lab) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	body := article
	switch r.URL.Path {
	case "/moved":
		http.Redirect(w, r, "/packed", http.StatusFound)
		return
	case "/inward":
		http.Redirect(w, r, l.forbiddenURL, http.StatusFound)
		return
	case "/packed":
		body = pack(w, article)
	case "/bomb":
		body = pack(w, strings.Repeat(" ", 16*sizeLimit))
	case "/cut":
		w.Header().Set("Content-Length", fmt.Sprint(2*len(article)))
	case "/app":
		body = app
	case "/app.js":
		w.Header().Set("Content-Type", "text/javascript")
		body = script
	}
	_, _ = io.WriteString(w, body) // the client hangs up on the bomb
}

func pack(w http.ResponseWriter, text string) string {
	w.Header().Set("Content-Encoding", "gzip")
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(packer, text) // a buffer takes everything
	packer.Close()
	return packed.String()
}

func (l *lab) reads(ctx context.Context, path string) error {
	result := l.client.Fetch(ctx, safefetch.Request{URL: l.siteURL + path, MaxTokens: 100})
	if !strings.Contains(result.ContentMarkdown, "# Lighthouse\n\n"+sentence) {
		return fmt.Errorf("the text is missing (%s) %s", strings.TrimSpace(result.FetchStatus+" "+result.BlockedReason), result.Hint)
	}
	return nil
}

func (l *lab) refuses(ctx context.Context, url string, reason fault.Reason) error {
	if result := l.client.Fetch(ctx, safefetch.Request{URL: url}); result.BlockedReason != string(reason) {
		return fmt.Errorf("the reason is %q, not %s", result.BlockedReason, reason)
	}
	return nil
}
