package browser

import (
	"net/http"
	"os"
	"testing"

	"github.com/safefetch/safefetch/internal/testkit"
)

// frameworkSite serves the app of testdata/apps that is built with framework.
func frameworkSite(t testing.TB, framework string) *site {
	t.Helper()
	const built = "testdata/apps/dist"
	if _, err := os.Stat(built); err != nil {
		testkit.Missing(t, "the build of the test apps (in internal/load/browser/testdata/apps: npm ci && npm run build)")
	}
	s := newSite(t)
	s.Handle("/assets/", http.StripPrefix("/assets/", http.FileServer(http.Dir(built))))
	s.file("/api/reports/tides", "application/json", `{"title": "Spring tides", "text": "`+story+`"}`)
	s.page("/", `<div id="root"></div><script type="module" src="/assets/`+framework+`/main.js"></script>`)
	return s
}

func TestFrameworkApps(t *testing.T) {
	onBothPrograms(t, func(t *testing.T, program string) {
		for _, framework := range []string{"react", "vue"} {
			s := frameworkSite(t, framework)
			page, err := s.try(t, sharedBrowser(t, program), s.URL+"/", generous)
			if err != nil {
				t.Fatal(framework, err)
			}
			wantText(t, string(page.HTML), "<h1>Spring tides</h1>", "<title>Spring tides</title>", story)
			wantNoText(t, string(page.HTML), "Loading", "<script")
			if want := s.URL + "/reports/tides"; page.URL != want {
				t.Errorf("%s: URL = %s, want %s", framework, page.URL, want)
			}
			if len(s.asked("/assets/report-")) != 1 {
				t.Errorf("%s: the lazy chunk was not loaded once: %v", framework, s.asked(""))
			}
		}
	})
}
