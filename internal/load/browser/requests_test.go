package browser

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/testkit"
)

func TestRequestsAreServedByFetch(t *testing.T) {
	onBothPrograms(t, func(t *testing.T, program string) {
		s, api := newSite(t), newSite(t)
		api.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Access-Control-Allow-Origin", "*")
			w.Header().Set("Access-Control-Allow-Headers", "*")
			body, _ := io.ReadAll(r.Body)
			fmt.Fprintf(w, "%s:%x", r.Header.Get("X-Key"), body)
		})
		s.HandleFunc("/start", func(w http.ResponseWriter, r *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "visit", Value: "first"})
			http.Redirect(w, r, "/app", http.StatusFound)
		})
		s.HandleFunc("/cookie", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Cookie")) })
		s.Handle("/moved", http.RedirectHandler("/cookie", http.StatusFound))
		s.file("/worker.js", "text/javascript", `fetch('/cookie').then(r => r.text()).then(text => postMessage('worker:' + text))`)
		s.page("/app", `<style>@font-face{font-family:f;src:url(/skipped.woff)} body{font-family:f}</style>
			<img src=/skipped.png><video src=/skipped.mp4></video><div id=root></div><script>
			navigator.sendBeacon('/skipped');
			const text = (response) => response.text();
			const post = (body) => fetch('`+api.URL+`/echo', {method: 'POST', headers: {'X-Key': 'k'}, body}).then(text);
			Promise.all([
				post(new Uint8Array([0, 255])), post(new Blob(['ab'])),
				fetch('/moved').then(text).then(cookie => 'page:' + cookie),
				fetch('`+testkit.NewCanary(t).URL+`').catch(() => 'refused'),
				new Promise(done => new Worker('/worker.js').onmessage = event => done(event.data)),
				'online:' + navigator.onLine,
			]).then(answers => {`+draw+`root.append(answers.join(' '))});
			setInterval(() => {}, 100)</script>`)

		wantText(t, s.render(t, sharedBrowser(t, program), s.URL+"/start"),
			"k:00ff", "k:6162", "page:visit=first", "refused", "worker:visit=first", "online:true")
		if skipped := append(s.asked("skipped"), s.asked("favicon")...); len(skipped) > 0 {
			t.Errorf("fetched %v", skipped)
		}
		if r := s.asked("/app")[0]; !r.Navigation || r.Initiator != "" || !slices.Equal(r.Redirects, []string{s.URL + "/start"}) {
			t.Errorf("the redirected navigation is %+v", r)
		}
		for _, r := range s.asked("/cookie") {
			if r.Navigation || r.Initiator != s.URL+"/app" {
				t.Errorf("the subresource is %+v", r)
			}
		}
	})
}

func TestPageCannotPassForAnotherOrigin(t *testing.T) {
	s, trusted := newSite(t), newSite(t)
	target := trusted.app("/", `fetch('/own').then(() => {`+draw+`})`)
	page, err := s.try(t, sharedBrowser(t, shellProgram), s.app("/", `
		const forge = () => fetch('`+trusted.URL+`/forged', {mode: 'no-cors', keepalive: true, referrerPolicy: 'no-referrer'});
		onpagehide = forge;
		forge().then(() => location = '`+target+`')`), generous)
	if err != nil || page.URL != target {
		t.Fatalf("got %s, %v", page.URL, err)
	}
	for _, r := range s.asked(trusted.URL) {
		if r.Initiator == "" || sameOrigin(r.Initiator, trusted.URL) {
			t.Errorf("%s has the initiator %q", r.URL, r.Initiator)
		}
	}
}

func TestRefusedNavigationFailsWithItsReason(t *testing.T) {
	onBothPrograms(t, func(t *testing.T, program string) {
		s, canary := newSite(t), testkit.NewCanary(t)
		s.Handle("/hop", http.RedirectHandler(canary.URL, http.StatusFound))
		for _, url := range []string{
			s.URL + "/hop",
			s.app("/script", draw+`location = '`+canary.URL+`'`),
			s.page("/refresh", `<meta http-equiv=refresh content="1;url=`+canary.URL+`">`),
		} {
			_, err := s.try(t, sharedBrowser(t, program), url, generous)
			wantReason(t, err, fault.IPBlocked)
		}
		if canary.Touches() > 0 {
			t.Error("the canary was reached")
		}
	})
}

func TestRendersShareNoState(t *testing.T) {
	s, b := newSite(t), sharedBrowser(t, shellProgram)
	url := s.app("/", draw+`root.append('[', document.cookie, localStorage.k ?? '', window.name, ']');
		document.cookie = 'k=kept'; localStorage.k = window.name = 'kept'`)
	for range 2 {
		wantText(t, s.render(t, b, url), "[]")
	}
}

func TestBudgets(t *testing.T) {
	for name, c := range map[string]struct{ size, count, most int }{
		"requests": {size: 1, count: maxRequests + 20, most: maxRequests},
		"bytes":    {size: 8 << 20, count: 40, most: maxTrafficBytes/(8<<20) + maxExchanges},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.file("/data/", "text/plain", strings.Repeat("x", c.size))
			url := s.app("/", fmt.Sprintf(`for (let i = 0; i < %d; i++) fetch('/data/' + i)`, c.count))
			_, err := s.try(t, sharedBrowser(t, shellProgram), url, generous)
			wantReason(t, err, fault.TooComplex)
			if n := len(s.asked("/data/")); n > c.most {
				t.Errorf("%d requests were served, want at most %d", n, c.most)
			}
		})
	}
}

// The browser never connects, so a page is secure because fetch says that it is.
func TestNamedAndSecureOrigins(t *testing.T) {
	fetch := func(context.Context, Request) (Response, error) {
		header := http.Header{"Content-Type": {"text/html"}, "Set-Cookie": {"k=v; Secure"}}
		return Response{Status: http.StatusOK, Header: header,
			Body: []byte(`<div id=root></div><script>` + draw + `root.append(isSecureContext, ':', document.cookie, '.')</script>`)}, nil
	}
	onBothPrograms(t, func(t *testing.T, program string) {
		for url, want := range map[string]string{"https://site.test/#/route": "true:k=v.", "http://site.test/": "false:."} {
			page, err := sharedBrowser(t, program).Render(t.Context(), url, fetch)
			if err != nil || page.URL != url {
				t.Fatalf("%s: got %s, %v", url, page.URL, err)
			}
			wantText(t, string(page.HTML), want)
		}
	})
}
