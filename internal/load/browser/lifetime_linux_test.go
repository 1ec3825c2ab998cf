package browser

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/safefetch/safefetch/internal/fault"
)

// privateTemp gives the test's browsers a temporary folder by which to know them.
func privateTemp(t *testing.T) string {
	dir := t.TempDir()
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

	killed := make(chan struct{})
	s.HandleFunc("/kill", func(http.ResponseWriter, *http.Request) {
		kill()
		close(killed)
	})
	_, err := s.try(t, b, s.app("/killer", `fetch('/kill')`), generous)
	wantReason(t, err, fault.BrowserFailed)
	<-killed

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
