package browser

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/safefetch/safefetch/internal/fault"
)

func TestWaitsForContentAndNoLonger(t *testing.T) {
	s, b := newSite(t), sharedBrowser(t, shellProgram)
	s.HandleFunc("/slow", func(http.ResponseWriter, *http.Request) { time.Sleep(time.Second) })
	s.HandleFunc("/endless", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s.HandleFunc("/api", func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("slow") {
			time.Sleep(time.Second)
		}
	})
	s.file("/chunk.js", "text/javascript", "")
	s.file("/poll", "text/plain", "")
	s.file("/file.zip", "application/zip", "PK")
	const more = `root.append('The end.')`
	s.app("/next", draw+more)

	// The deadline is far off, so a page that waited for it would fail.
	var all errgroup.Group
	all.SetLimit(4)
	for i, script := range []string{
		more,
		`setTimeout(() => {` + more + `}, 2000)`,
		`fetch('/slow').then(() => {` + more + `})`,
		draw + `fetch('/slow').then(() => {` + more + `})`,
		draw + `setTimeout(() => {` + more + `}, 600)`,
		draw + `import('/chunk.js').then(() => {` + more + `})`,
		draw + `const f = document.createElement('iframe'); f.srcdoc = '<body onload="parent.postMessage(1)">';
			onmessage = (event) => { if (event.source === f.contentWindow) ` + more + ` }; root.append(f)`,
		draw + `onload = () => location = '/next'`,
		draw + `root.append(document.createElement('p'), 'Loading…'); setTimeout(() => {` + more + `}, 2000)`,
		draw + `root.append(document.createElement('p'), 'Loading your results'); setTimeout(() => {` + more + `}, 2000)`,
		draw + `root.append(document.createElement('p'), '読み込み中…'); setTimeout(() => {` + more + `}, 2000)`,
		draw + `root.firstChild.className = 'Card-skeleton'; setTimeout(() => {` + more + `}, 2000)`,
		`(function frame() { if (performance.now() < 900) requestAnimationFrame(frame); else ` + more + ` })()`,
		`Promise.all([...Array(12).keys()].map((body) => fetch(body < 11 ? '/api' : '/api?slow', {method: 'POST', body}))).then(() => {` +
			more + `});` + draw,
		draw + more + `; fetch('/endless'); new EventSource('/endless')`,
		draw + more + `; setInterval(() => fetch('/poll?' + Date.now()), 50)`,
		draw + more + `; setInterval(() => root.append('More. '), 50)`,
		draw + more + `; location = '/file.zip'`,
		draw + more + `; location = URL.createObjectURL(new Blob(['PK'], {type: 'application/zip'}))`,
		draw + more + `; location = 'app://open'`,
		draw + more + `; history.back(); history.go(-1)`,
		`history.pushState(0, '', '#a'); onpopstate = () => {` + draw + more + `}; history.back()`,
		`alert(1); confirm(2); prompt(3); print(); open('/next');` + draw + more,
		`onbeforeunload = (event) => event.preventDefault(); setTimeout(() => location = '/next', 200)`,
	} {
		url := s.app(fmt.Sprint("/", i), script)
		all.Go(func() error {
			page, err := s.try(t, b, url, 2*generous)
			if err != nil {
				t.Errorf("%s: %v (%v)", script, err, fault.From(err).Cause)
			} else if !strings.Contains(string(page.HTML), "The end.") {
				t.Errorf("%s: the end is missing from %.2000s", script, page.HTML)
			}
			return nil
		})
	}
	_ = all.Wait()
}

// The page is asked, not timed, so that a busy machine cannot hide a wrong answer.
func TestPageWithWorkPendingIsNotIdle(t *testing.T) {
	s, b := newSite(t), sharedBrowser(t, shellProgram)
	s.HandleFunc("/endless", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s.file("/data", "application/json", "1")
	url := s.app("/", draw)
	for script, want := range map[string]bool{
		`0`:                                  true,
		`fetch('/data').then(r => r.json())`: true,
		`setTimeout(() => {}, 3e6); requestAnimationFrame(() => {})`:                           true,
		`void fetch('/endless')`:                                                               false,
		`setTimeout(() => {}, 5e4)`:                                                            false,
		`(function frame() { requestAnimationFrame(frame) })()`:                                false,
		`const c = new MessageChannel(); (c.port1.onmessage = () => c.port2.postMessage(0))()`: false,
		`new Worker(URL.createObjectURL(new Blob([''])))`:                                      false,
		`indexedDB.open('d')`:                                                                  false,
		`root.animate({opacity: 0}, 1e6)`:                                                      false,
		`root.append(document.createElement('script'))`:                                        false,
		`root.append(document.createElement('iframe'))`:                                        false,
	} {
		err := b.inTab(t.Context(), func(tab *tab) error {
			return newVisit(tab, s.fetch, defaultDocumentBytes).run(t.Context(), url, func(ctx context.Context, d *document) error {
				err := tab.evaluate(ctx, 0, script, nil)
				if want {
					eventually(t, script+" is idle", func() bool { return d.isIdle(ctx, generous) })
				} else if d.isIdle(ctx, generous) {
					t.Errorf("%s is idle", script)
				}
				return err
			})
		})
		if err != nil {
			t.Errorf("%s: %v", script, fault.From(err).Cause)
		}
	}
}

func TestARefreshHeaderIsFollowed(t *testing.T) {
	s := newSite(t)
	s.app("/next", draw)
	s.HandleFunc("/wait", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Refresh", "1; url=/next")
		fmt.Fprint(w, "<p>You are being taken there.")
	})
	wantText(t, s.render(t, sharedBrowser(t, shellProgram), s.URL+"/wait"), story)
}

func TestRestIsJudgedFromTextAndRequests(t *testing.T) {
	start := time.Now()
	at := func(ms int) time.Time { return start.Add(time.Duration(ms) * time.Millisecond) }
	full, short := look{Chars: 900, Content: 800}, look{Chars: 20, Content: 20}
	for name, c := range map[string]struct {
		first, second look
		state         state
		now           int
		want          bool
	}{
		"content, still":             {full, full, state{}, 100, true},
		"content, too soon":          {full, full, state{}, 99, false},
		"content, growing":           {full, look{Chars: 901, Content: 801}, state{}, 100, false},
		"content, a clock ticks":     {full, look{Chars: 899, Content: 799}, state{}, 100, true},
		"content, just answered":     {full, full, state{moved: at(50)}, 100, false},
		"content, request under way": {full, full, state{awaiting: true, moved: at(0)}, 2000, false},
		"content, long poll":         {full, full, state{awaiting: true, moved: at(0)}, 3000, true},
		"short, too soon":            {short, short, state{}, 100, false},
		"short, still":               {short, short, state{}, 300, true},
		"short, slow request":        {short, short, state{awaiting: true, moved: at(0)}, 5000, false},
	} {
		var p progress
		p.note(c.first, at(0))
		p.note(c.second, at(c.now))
		if got := p.resting(c.state, at(c.now)); got != c.want {
			t.Errorf("%s: resting = %v", name, got)
		}
	}
}

func TestBadPagesEndWithAReason(t *testing.T) {
	s, b := newSite(t), sharedBrowser(t, shellProgram)
	s.file("/file.zip", "application/zip", "PK")
	s.Handle("/to-file", http.RedirectHandler("file:///no-such-file", http.StatusFound))
	s.HandleFunc("/endless", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	good := s.app("/good", draw)
	for _, c := range []struct {
		name, script string
		want         fault.Reason
	}{
		{"loop", `for (;;) {}`, fault.BrowserTimeout},
		{"dialogs", `for (;;) alert(1)`, fault.BrowserTimeout},
		{"reloads", `location.reload()`, fault.TooManyRedirects},
		{"nodes", `const f = new DocumentFragment(); for (let i = 0; i < 410000; i++) f.append(''); root.append(f)`, fault.TooComplex},
		{"text", `root.hidden = true; root.append('x'.repeat(40 << 20))`, fault.TooComplex},
		{"post", `fetch('/', {method: 'POST', body: 'x'.repeat(30 << 20)})`, fault.TooComplex},
		{"memory", `const all = []; for (let i = 0; i < 24; i++) all.push(new Uint8Array(64 << 20).fill(1)); for (;;) {}`,
			fault.BrowserFailed},
		{"download", `location = '/file.zip'`, fault.MIMENotAllowed},
		{"own-download", `Object.assign(document.createElement('a'), {href: URL.createObjectURL(new Blob(['x'])), download: 'x'}).click()`,
			fault.MIMENotAllowed},
		{"stream", `fetch('/endless'); root.append('Loading…')`, fault.BrowserTimeout},
		{"file", `location = 'file:///no-such-file'`, fault.InvalidScheme},
		{"redirect-to-file", `location = '/to-file'`, fault.New(fault.InvalidScheme).OnRedirect().Reason},
		{"blank", `location = 'about:blank'`, fault.InvalidScheme},
	} {
		t.Run(c.name, func(t *testing.T) {
			limit := generous
			if c.want == fault.BrowserTimeout {
				limit = time.Second
			}
			_, err := s.try(t, b, s.app("/"+c.name, c.script), limit)
			wantReason(t, err, c.want)
			wantText(t, s.render(t, b, good), story)
		})
	}
}
