package cli

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/safefetch/safefetch/internal/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"safefetch": func() { os.Exit(Main()) }})
}

// TestScripts runs the command as a user does. In a script, $SITE serves the
// script's own files, $CANARY must not be reached, and "exits N" runs a command
// that must end with that status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			files := http.FileServer(http.Dir(env.WorkDir))
			site := testkit.Web(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/private.txt" && r.Header.Get("X-Key") != "open sesame" {
					w.WriteHeader(http.StatusForbidden)
					return
				}
				files.ServeHTTP(w, r)
			}))
			canary := testkit.NewCanary(t)
			env.Defer(func() {
				if canary.Touches() > 0 {
					t.Error("the forbidden service was reached")
				}
			})
			env.Setenv("SITE", site.URL)
			env.Setenv("CANARY", canary.URL)
			env.Setenv("CLOSED", "127.0.0.1:"+testkit.FreePort(t))
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("WEBFETCH_ALLOW_CIDRS", testkit.WebCIDR)
			env.Setenv("WEBFETCH_BROWSER", "off")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec(args[1], args[2:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("got %v, want status %s", err, args[0])
				}
			},
			"expand": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
			},
		},
	})
}

func TestTerminalGetsNoControlCharacters(t *testing.T) {
	if got := printable("a\x1b]0;x\a\u009b\rb\r\n\tc"); got != `a\u001b]0;x\u0007\u009b\u000db`+"\n\tc" {
		t.Errorf("got %q", got)
	}
}
