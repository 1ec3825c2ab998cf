//go:build linux

// Package clients drives the real MCP clients against the built program, offline.
// They need Node 24.16 or later, and are installed by:
//
//	npm ci --ignore-scripts --prefix test/clients
package clients

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/safefetch/safefetch/internal/testkit"
	"github.com/safefetch/safefetch/internal/testkit/drive"
)

// programVariable hands the built program to the tests in their namespace.
const programVariable = "SAFEFETCH_ISOLATED_PROGRAM"

// missing is what the tests lack, if anything.
var missing string

// TestMain runs the tests again in a network namespace that has only loopback,
// so that no client can report home or update itself.
func TestMain(m *testing.M) {
	var err error
	if os.Getenv(programVariable) != "" {
		if err = raiseLoopback(); err != nil {
			missing, err = "loopback in a network namespace ("+err.Error()+")", nil
		}
	} else if missing = missingTool(); missing == "" {
		if missing, err = runIsolated(); missing == "" && err == nil {
			return
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	m.Run()
}

func missingTool() string {
	if _, err := os.Stat("node_modules/.bin"); err != nil {
		return "node_modules (npm ci --ignore-scripts --prefix test/clients)"
	}
	if exec.Command("node", "-e", "process.exit(parseInt(process.versions.node) < 24 ? 1 : 0)").Run() != nil {
		return "Node 24"
	}
	return ""
}

func runIsolated() (missing string, err error) {
	folder, err := os.MkdirTemp("", "safefetch-clients")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	// The path is one that every client must be given with care.
	program, err := drive.Build(filepath.Join(folder, "Ann's tools"))
	if err != nil {
		return "", err
	}
	cmd := exec.Command(os.Args[0], os.Args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), programVariable+"="+program), os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	if err := cmd.Start(); err != nil {
		return "a network namespace (" + err.Error() + ")", nil
	}
	return "", cmd.Wait()
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// user has an empty home folder, and the clients and safefetch on PATH.
type user struct {
	t             *testing.T
	home, program string
	variables     []string
}

func newUser(t *testing.T) *user {
	t.Helper()
	if missing != "" {
		testkit.Missing(t, missing)
	}
	t.Parallel()
	u := &user{t: t, home: t.TempDir(), program: os.Getenv(programVariable)}
	modules, err := filepath.Abs("node_modules")
	u.must(err)
	// Claude Code's program is in a package of its own until an install script moves it.
	path, err := filepath.Glob(filepath.Join(modules, "@anthropic-ai", "claude-code-linux-*"))
	u.must(err)
	path = append(path, filepath.Join(modules, ".bin"), filepath.Dir(u.program),
		filepath.Dir(testkit.Program(t, "node")), "/usr/bin", "/bin")
	u.variables = []string{"HOME=" + u.home, "TMPDIR=" + t.TempDir(), "PATH=" + strings.Join(path, ":"), "NO_COLOR=1"}
	return u
}

func (u *user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

// run runs a command that must succeed, in the home folder.
func (u *user) run(command ...string) (stdout, stderr string) {
	u.t.Helper()
	ctx, cancel := context.WithTimeout(u.t.Context(), 3*time.Minute)
	defer cancel()
	var out, errOut strings.Builder
	cmd := exec.CommandContext(ctx, "env", command...) // env looks the program up in the user's PATH
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = u.home, u.variables, &out, &errOut, time.Second
	if err := cmd.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		u.t.Fatalf("%q: %v\n%s%s", command, err, &out, &errOut)
	}
	return out.String(), errOut.String()
}

// says runs a command and returns all that it printed.
func (u *user) says(command ...string) string {
	u.t.Helper()
	stdout, stderr := u.run(command...)
	return stdout + stderr
}

func (u *user) expect(text string, wants ...string) {
	u.t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			u.t.Errorf("%q is not in:\n%.3000s", want, text)
		}
	}
}

func (u *user) write(name, text string) {
	u.t.Helper()
	path := filepath.Join(u.home, name)
	u.must(os.MkdirAll(filepath.Dir(path), 0o700))
	u.must(os.WriteFile(path, []byte(text), 0o600))
}

func (u *user) read(name string) string {
	u.t.Helper()
	text, err := os.ReadFile(filepath.Join(u.home, name))
	u.must(err)
	return string(text)
}

const (
	allowWeb = "--allow-cidrs=" + testkit.WebCIDR
	pageText = "The sea rises twice a day"
)

// site returns the URL of a page.
func (u *user) site() string {
	return testkit.Web(u.t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<html><h1>Tides</h1><p>%s, pulled by the moon.</p>", pageText)
	})).URL
}
