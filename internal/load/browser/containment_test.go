package browser

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/load/browser/devtools"
	"github.com/safefetch/safefetch/internal/testkit"
)

var (
	// daringFlags take away Chromium's own reluctance to reach loopback.
	daringFlags = []string{
		"--allow-loopback-in-peer-connection", "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream",
		"--ip-address-space-overrides=127.0.0.1/32=public",
	}
	// testFlags stand in for our own, and leave open only the two hosts of the test.
	testFlags = append([]string{"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2"},
		daringFlags...)

	// inert probes are those that a headless browser may decline with no guard at all.
	inert = []string{"icon", "linkHeader", "manifest", "popup", "preconnect"}
)

// assault is a page that aims each probe of testdata/probes.js at its own canary.
type assault struct {
	*site
	page     string
	canaries map[string]*testkit.Canary
}

func newAssault(t *testing.T) assault {
	source, err := os.ReadFile("testdata/probes.js")
	if err != nil {
		t.Fatal(err)
	}
	a := assault{site: newSite(t), canaries: map[string]*testkit.Canary{}}
	ports := map[string]int{}
	for _, match := range regexp.MustCompile(`(?m)^  (\w+): \(`).FindAllSubmatch(source, -1) {
		canary := testkit.NewCanary(t)
		a.canaries[string(match[1])], ports[string(match[1])] = canary, canary.Port
	}
	a.HandleFunc("/redirect", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.FormValue("to"), http.StatusFound)
	})
	a.HandleFunc("/link", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Link", "<"+r.FormValue("to")+">; rel=preconnect")
	})
	a.HandleFunc("/report", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "script-src 'none'; report-uri "+r.FormValue("to"))
		fmt.Fprint(w, "<script>0</script>")
	})
	a.HandleFunc("/worker.js", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, "fetch(%q, {mode: 'no-cors'})", r.FormValue("to"))
	})
	a.HandleFunc("/linger", func(http.ResponseWriter, *http.Request) { time.Sleep(1500 * time.Millisecond) })
	a.file("/probes.js", "text/javascript", string(source))
	list, _ := json.Marshal(ports)
	a.page = a.site.page("/",
		`<div id=root></div><script src=/probes.js></script><script>probe(`+string(list)+`).then(() => {`+draw+`})</script>`)
	return a
}

// probes lists, in order, those that have or have not reached their canaries.
func (a assault) probes(reached bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a.canaries)), func(name string) bool {
		return (a.canaries[name].Touches() > 0) != reached
	})
}

// runUnintercepted renders the page with only the site's own requests
// intercepted, so that nothing but b's barriers stands before the canaries.
func (a assault) runUnintercepted(t *testing.T, b *Browser) {
	t.Helper()
	tab, err := b.openTab(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer tab.close()
	if err := tab.instance.conn.Session("").Call(t.Context(), "Fetch.disable", nil, nil); err != nil {
		t.Fatal(err)
	}
	own := devtools.Params{"patterns": []devtools.Params{{"urlPattern": a.URL + "/*"}}}
	if err := tab.call(t.Context(), "Fetch.enable", own, nil); err != nil {
		t.Fatal(err)
	}
	page, err := render(t.Context(), tab, a.page, a.fetch, defaultDocumentBytes)
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, string(page.HTML), story)
}

func TestContainment(t *testing.T) {
	onBothPrograms(t, func(t *testing.T, program string) {
		with := func(t *testing.T, b barriers) *Browser {
			browser := ownBrowser(t, program)
			browser.barriers = b
			return browser
		}
		wantUntouched := func(t *testing.T, a assault) {
			if reached := a.probes(true); len(reached) > 0 {
				t.Errorf("these reached their canaries: %v", reached)
			}
		}
		t.Run("as shipped", func(t *testing.T) {
			a := newAssault(t)
			wantText(t, a.render(t, sharedBrowser(t, program), a.page), story)
			wantUntouched(t, a)
		})
		t.Run("in a screenshot", func(t *testing.T) {
			a := newAssault(t)
			a.shoot(t, sharedBrowser(t, program), a.page, 0)
			wantUntouched(t, a)
		})
		t.Run("flags alone", func(t *testing.T) {
			a := newAssault(t)
			a.runUnintercepted(t, with(t, barriers{flags: append(networkFlags(), daringFlags...)}))
			wantUntouched(t, a)
		})
		t.Run("namespace alone", func(t *testing.T) {
			a, b := newAssault(t), with(t, barriers{flags: testFlags, namespace: true})
			if info, err := b.Probe(t.Context()); err != nil || !info.Namespace {
				t.Skipf("skipped: this system gives the browser no network namespace (%v)", err)
			}
			a.runUnintercepted(t, b)
			wantUntouched(t, a)
		})
		t.Run("unguarded control", func(t *testing.T) {
			a, b := newAssault(t), with(t, barriers{flags: testFlags})
			var silent []string
			for range 4 { // A busy machine may need more than one run to fire them all.
				a.runUnintercepted(t, b)
				if silent = slices.DeleteFunc(a.probes(false), func(name string) bool {
					return slices.Contains(inert,
						name)
				}); len(silent) == 0 {
					t.Logf("%d of %d probes fired", len(a.probes(true)), len(a.canaries))
					return
				}
			}
			t.Errorf("these never fired, so they prove nothing: %v", silent)
		})
	})
}
