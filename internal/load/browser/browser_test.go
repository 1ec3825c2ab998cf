package browser

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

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

func TestRendersQueue(t *testing.T) {
	s, b := newSite(t), sharedBrowser(t, shellProgram)
	var arrived atomic.Int32
	release := make(chan struct{})
	s.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		arrived.Add(1)
		<-release
		fmt.Fprint(w, "<p>"+story)
	})
	var all sync.WaitGroup
	for range MaxRenders + 2 {
		all.Go(func() {
			if _, err := s.try(t, b, s.URL+"/", generous); err != nil {
				t.Error(err)
			}
		})
	}
	eventually(t, "every slot is taken", func() bool { return arrived.Load() >= MaxRenders })

	ctx, cancel := context.WithTimeout(t.Context(), 25*lookInterval)
	defer cancel()
	_, err := b.Render(ctx, s.URL+"/", s.fetch)
	if n := arrived.Load(); n != MaxRenders {
		t.Errorf("%d renders ran at once", n)
	}
	close(release)
	all.Wait()
	wantReason(t, err, fault.BrowserTimeout)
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
// A warm render follows the last with no pause in which to prepare a tab.
func BenchmarkRender(b *testing.B) {
	for _, program := range []string{shellProgram, fullProgram} {
		plain, react := newSite(b), frameworkSite(b, "react")
		plain.app("/", draw)
		for _, app := range []struct {
			name string
			*site
		}{{"script", plain}, {"react", react}} {
			b.Run(program+"/"+app.name+"/warm", func(b *testing.B) {
				browser := ownBrowser(b, program)
				app.render(b, browser, app.URL+"/")
				for b.Loop() {
					wantText(b, app.render(b, browser, app.URL+"/"), story)
				}
			})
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
