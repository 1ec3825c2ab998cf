package browser

import (
	"context"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
	"github.com/safefetch/safefetch/internal/testkit"
)

func TestMissingOrBrokenBrowser(t *testing.T) {
	for path, want := range map[string]fault.Reason{
		filepath.Join(t.TempDir(), "absent"): fault.NoBrowser,
		testkit.Program(t, "false"):          fault.BrowserFailed,
	} {
		b := New(Options{Path: path})
		_, err := b.Render(t.Context(), "http://127.0.0.2/", nil)
		wantReason(t, err, want)
		b.Close()
	}
}

func TestOnlyWebAddressesAreOpened(t *testing.T) {
	for _, url := range []string{"file:///no-such-file", "chrome://version", "data:text/html,x", ""} {
		_, err := sharedBrowser(t, shellProgram).Render(t.Context(), url, nil)
		wantReason(t, err, fault.InvalidScheme)
	}
}

func TestPanicInFetchFailsOneRender(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	s, b := newSite(t), sharedBrowser(t, shellProgram)
	url := s.app("/", `fetch('/data').then(() => {`+draw+`})`)
	_, err := b.Render(t.Context(), url, func(ctx context.Context, r Request) (Response, error) {
		if !r.Navigation {
			panic("a defect")
		}
		return s.fetch(ctx, r)
	})
	wantReason(t, err, fault.Internal)
	wantText(t, s.render(t, b, url), story)
}

// BenchmarkRender times a one-script app and the React app, with its lazy chunk and API call.
// A warm render finds the next tab ready, as an agent's does; one in a row has to wait for it.
func BenchmarkRender(b *testing.B) {
	for _, program := range []string{shellProgram, fullProgram} {
		plain, react := newSite(b), frameworkSite(b, "react")
		plain.app("/", draw)
		for _, app := range []struct {
			name string
			*site
		}{{"script", plain}, {"react", react}} {
			for name, gap := range map[string]time.Duration{"warm": 300 * time.Millisecond, "in-a-row": 0} {
				b.Run(program+"/"+app.name+"/"+name, func(b *testing.B) {
					browser := ownBrowser(b, program)
					app.render(b, browser, app.URL+"/")
					for b.Loop() {
						b.StopTimer()
						time.Sleep(gap)
						b.StartTimer()
						wantText(b, app.render(b, browser, app.URL+"/"), story)
					}
				})
			}
			b.Run(program+"/"+app.name+"/cold", func(b *testing.B) {
				for b.Loop() {
					browser := ownBrowser(b, program)
					wantText(b, app.render(b, browser, app.URL+"/"), story)
					browser.Close()
				}
			})
		}
	}
}
