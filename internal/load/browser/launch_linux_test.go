package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/safefetch/safefetch/internal/fault"
)

func writeScript(t *testing.T, path, script string) string {
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

// wrapper returns a Browser whose program runs before and then the real program.
func wrapper(t *testing.T, program, before string) *Browser {
	path := writeScript(t, filepath.Join(t.TempDir(), "chromium-browser"), before+"\nexec "+installed(t, program)+` "$@"`)
	b := New(Options{Path: path})
	t.Cleanup(func() { b.Close() })
	return b
}

func TestStartsWithoutANamespaceIfItMust(t *testing.T) {
	t.Setenv("SECRET", "kept")
	ours, _ := os.Readlink("/proc/self/ns/net")
	info, err := wrapper(t, shellProgram,
		`[ -z "$SECRET" ] && [ "$(readlink /proc/self/ns/net)" = "`+ours+`" ] || exit 1`).Probe(t.Context())
	if err != nil || info.Namespace || !strings.Contains(info.Version, "/") || info.Sandbox != (os.Geteuid() != 0) {
		t.Errorf("got %+v, %v", info, err)
	}
}

func TestPagesRunInTheSandboxEvenUnderRoot(t *testing.T) {
	program := installed(t, shellProgram)
	if exec.Command("unshare", "-rn", "unshare", "-rp", "true").Run() != nil {
		t.Skip("skipped: this system allows no user namespace inside another")
	}
	s, b := newSite(t), New(Options{Path: program})
	defer b.Close()
	wantText(t, s.render(t, b, s.app("/", draw)), story)
	if info, err := b.Probe(t.Context()); err != nil || !info.Sandbox || !info.Namespace {
		t.Errorf("got %+v, %v", info, err)
	}
}

func TestOnlyRootGoesWithoutTheSandbox(t *testing.T) {
	for _, mayHaveNamespace := range []bool{true, false} {
		for _, how := range confinements(mayHaveNamespace, false) {
			if !how.sandbox {
				t.Errorf("a user's browser may run as %+v", how)
			}
		}
	}
}

func TestBrokenBrowserIsPassedOverWithItsReason(t *testing.T) {
	installed(t, shellProgram)
	dir := t.TempDir()
	broken := writeScript(t, filepath.Join(dir, shellProgram), "echo 'libnss3.so: cannot open' >&2; exit 127")
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	b := New(Options{})
	defer b.Close()
	info, err := b.Probe(t.Context())
	if why := fmt.Sprint(info.PassedOver); err != nil || info.Path == broken || !strings.Contains(why, broken) ||
		!strings.Contains(why, "libnss3") {
		t.Errorf("got %+v, %v", info, err)
	}
}

func TestLongTemporaryFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("long", 30))
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", dir)
	s, b := newSite(t), ownBrowser(t, fullProgram)
	wantText(t, s.render(t, b, s.app("/", draw)), story)
	b.Close()
	if left := filesIn(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

// desktop stands in for the programs that open URLs. It returns the line that
// puts them on PATH, and a function that lists what they were asked of a page's URLs.
func desktop(t *testing.T) (line string, calls func() string) {
	dir := t.TempDir()
	log := filepath.Join(dir, "calls")
	for _, name := range []string{"xdg-email", "xdg-open", "xdg-settings", "xdg-mime"} {
		writeScript(t, filepath.Join(dir, name), `case "$*" in *mailto*|*someapp*) echo "$0 $*" >>`+log+";; esac")
	}
	return "PATH=" + dir + ":$PATH\n", func() string {
		text, _ := os.ReadFile(log)
		return string(text)
	}
}

// lure is a page that tries to open address, and lingers.
func lure(s *site, path, address string) string {
	return s.app(path, `location = '`+address+`'; setTimeout(() => {}, 1500)`)
}

func TestPageStartsNoOtherProgram(t *testing.T) {
	// The browser acts on one such URL at most until the user next clicks, so each has a browser of its own.
	for _, address := range []string{"mailto:nobody", "someapp://open"} {
		s := newSite(t)
		line, calls := desktop(t)
		_, err := s.try(t, wrapper(t, fullProgram, line), lure(s, "/", address), generous)
		wantReason(t, err, fault.InvalidScheme)
		if calls() != "" {
			t.Errorf("the page started %s", calls())
		}
	}
}

// The browser fails a script that is running when its page leaves, and only then says where the page went.
func TestPageThatLeavesWhileItIsRead(t *testing.T) {
	s := newSite(t)
	line, _ := desktop(t)
	ctx, cancel := context.WithTimeout(t.Context(), generous)
	defer cancel()
	err := wrapper(t, fullProgram, line).inTab(ctx, func(tab *tab) error {
		return newVisit(tab, s.fetch, defaultDocumentBytes).run(ctx, s.app("/", draw), func(ctx context.Context, d *document) error {
			return tab.evaluate(ctx, d.world, "location = 'someapp://open'; window.never = new Promise(() => {})", nil)
		})
	})
	wantReason(t, err, fault.InvalidScheme)
}

func TestBrowserWithAPrivateTemporaryFolder(t *testing.T) {
	home, s := t.TempDir(), newSite(t)
	t.Setenv("HOME", home)
	line, calls := desktop(t)
	// As a snap does, this finds an empty folder in place of any profile outside its own.
	confined := line + `case "$2" in --user-data-dir=` + home +
		`/snap/*) ;; *) shift 2; set -- --remote-debugging-pipe --user-data-dir=unseen "$@";; esac`

	_, err := s.try(t, wrapper(t, fullProgram, confined), lure(s, "/flatpak", "mailto:nobody"), generous)
	if !errors.Is(err, errOpensPrograms) {
		t.Errorf("with no folder in common: %v", err)
	}
	snap := wrapper(t, fullProgram, "mkdir -p "+home+"/snap/chromium/common\n"+confined)
	_, err = s.try(t, snap, lure(s, "/snap", "mailto:nobody"), generous)
	wantReason(t, err, fault.InvalidScheme)
	wantText(t, s.render(t, snap, s.app("/", draw)), story)
	if calls() != "" {
		t.Errorf("the page started %s", calls())
	}
}
