package browser

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
)

// privateTemp gives the test's browsers a temporary folder by which to know
// them. Its name is short, because the full browser puts a socket in it.
func privateTemp(t *testing.T) string {
	dir, err := os.MkdirTemp("", "t")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	t.Setenv("TMPDIR", dir)
	return dir
}

// processesIn lists the live processes whose command line names dir.
func processesIn(dir string) (pids []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); bytes.Contains(line, []byte(dir+"/")) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func filesIn(dir string) []string {
	files, _ := filepath.Glob(dir + "/*")
	return files
}

func TestLifeOfABrowser(t *testing.T) {
	dir := privateTemp(t)
	s, b := newSite(t), ownBrowser(t, shellProgram)
	url := s.app("/", draw)
	gone := func() bool { return len(processesIn(dir))+len(filesIn(dir)) == 0 }
	if !gone() {
		t.Fatal("New started something")
	}

	s.render(t, b, url)
	first := filesIn(dir)
	s.render(t, b, url)
	if again := filesIn(dir); len(first) != 1 || len(again) != 1 || again[0] != first[0] {
		t.Fatalf("the browser was not reused: %v, then %v", first, again)
	}

	kill := func() {
		for _, pid := range processesIn(dir) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	kill()
	wantText(t, s.render(t, b, url), story)

	s.HandleFunc("/kill", func(http.ResponseWriter, *http.Request) { kill() })
	_, err := s.try(t, b, s.app("/killer", `fetch('/kill')`), generous)
	wantReason(t, err, fault.BrowserFailed)

	b.idleLife = time.Millisecond
	wantText(t, s.render(t, b, url), story)
	eventually(t, "the idle browser is gone", gone)

	b.idleLife = idleLife
	wantText(t, s.render(t, b, url), story)
	b.Close()
	if files := filesIn(dir); len(files) > 0 {
		t.Errorf("Close left %v", files)
	}
	eventually(t, "the closed browser is gone", gone)
	_, err = s.try(t, b, url, generous)
	wantReason(t, err, fault.BrowserFailed)
}

// TestBrowserDiesWithUs runs itself as a child that renders a stuck page, and kills the child.
func TestBrowserDiesWithUs(t *testing.T) {
	if program := os.Getenv("STUCK_PROGRAM"); program != "" {
		s := newSite(t)
		_, err := s.try(t, ownBrowser(t, program), os.Getenv("STUCK_URL"), generous)
		t.Fatal("not killed:", err)
	}
	onBothPrograms(t, func(t *testing.T, program string) {
		dir, s, next := privateTemp(t), newSite(t), ownBrowser(t, shellProgram)
		sharedBrowser(t, program) // Skips if it is missing.
		stuck := make(chan struct{})
		s.HandleFunc("/stuck", func(http.ResponseWriter, *http.Request) { close(stuck) })
		child := exec.Command(os.Args[0], "-test.run=^TestBrowserDiesWithUs$")
		child.Env = append(os.Environ(), "STUCK_PROGRAM="+program, "STUCK_URL="+s.app("/",
			`const x = new XMLHttpRequest(); x.open('GET', '/stuck', false); x.send(); for (;;) {}`))
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		select {
		case <-stuck:
		case <-time.After(generous):
		}
		running := len(processesIn(dir))
		_ = child.Process.Kill()
		_ = child.Wait()
		if running == 0 {
			t.Fatal("the child started no browser")
		}
		eventually(t, "the browser has exited", func() bool { return len(processesIn(dir)) == 0 })

		if _, err := next.Probe(t.Context()); err != nil {
			t.Fatal(err)
		}
		next.Close()
		if files := filesIn(dir); len(files) > 0 {
			t.Errorf("the next start did not sweep %v", files)
		}
	})
}

// wrapper writes a script that runs before and then the real program.
func wrapper(t *testing.T, program, before string) string {
	path := filepath.Join(t.TempDir(), "browser")
	script := "#!/bin/sh\n" + before + "\nexec " + ownBrowser(t, program).options.Path + ` "$@"` + "\n"
	if err := os.WriteFile(path, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestStartsWithoutANamespaceIfItMust(t *testing.T) {
	t.Setenv("SECRET", "kept")
	ours, _ := os.Readlink("/proc/self/ns/net")
	b := New(Options{Path: wrapper(t, shellProgram, `[ -z "$SECRET" ] && [ "$(readlink /proc/self/ns/net)" = "`+ours+`" ] || exit 1`)})
	defer b.Close()
	info, err := b.Probe(t.Context())
	if err != nil || info.Namespace || !strings.Contains(info.Version, "/") || info.Sandbox != (os.Geteuid() != 0) {
		t.Errorf("got %+v, %v", info, err)
	}
}

func TestPageStartsNoOtherProgram(t *testing.T) {
	dir, s := t.TempDir(), newSite(t)
	started := filepath.Join(dir, "started")
	for _, name := range []string{"xdg-email", "xdg-open", "xdg-settings", "xdg-mime"} {
		script := "#!/bin/sh\ncase \"$*\" in *mailto*) echo >" + started + ";; esac\n"
		if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	b := New(Options{Path: wrapper(t, fullProgram, "PATH="+dir+":$PATH")})
	defer b.Close()
	_, err := s.try(t, b, s.app("/", `location = 'mailto:nobody'; setTimeout(() => {}, 1500)`), generous)
	wantReason(t, err, fault.InvalidScheme)
	if _, err := os.Stat(started); err == nil {
		t.Error("the page opened the mail program")
	}
}
