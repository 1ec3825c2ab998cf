// Package drive runs a built safefetch from outside, as its clients do, for
// end-to-end tests and benchmarks. What it reads of a process needs Linux.
package drive

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/safefetch/safefetch/internal/cli"
)

// Build compiles the command into dir and returns its path.
func Build(dir string) (string, error) {
	// go test reuses a result while the test's own binary is unchanged, so the
	// command's code must be part of that binary.
	runtime.FuncForPC(reflect.ValueOf(cli.Main).Pointer())
	path := filepath.Join(dir, "safefetch")
	build := exec.Command("go", "build", "-o", path, "github.com/safefetch/safefetch/cmd/safefetch")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
}

// Command returns a command that may fetch from 127.0.0.2 with no rate limit,
// and that inherits no other setting.
func Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = []string{
		"WEBFETCH_ALLOW_CIDRS=127.0.0.2/32", "WEBFETCH_RATE_LIMIT=0", "PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"),
	}
	return cmd
}

// Process is a running safefetch.
type Process struct {
	*exec.Cmd
	mu     sync.Mutex
	stderr bytes.Buffer
}

func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stderr.Write(text)
}

// Log returns what the process has written to standard error.
func (p *Process) Log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stderr.String()
}

// Kill ends the process at once. It may be called again.
func (p *Process) Kill() {
	_ = p.Process.Kill() // it may have ended
	_ = p.Wait()
}

// Stop lets the process clean up, and waits for it.
func (p *Process) Stop() {
	_ = p.Process.Signal(os.Interrupt) // it may have ended
	_ = p.Wait()
}

func (p *Process) proc(pattern string) []string {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", p.Process.Pid, pattern))
	return paths
}

func fields(path string) []string {
	text, _ := os.ReadFile(path)
	return strings.Fields(string(text))
}

func (p *Process) statusMiB(name string) float64 {
	all := fields(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	for i, field := range all {
		if field == name {
			kib, _ := strconv.ParseFloat(all[i+1], 64)
			return kib / 1024
		}
	}
	return 0
}

// PeakMiB returns the most memory that the process has had resident.
func (p *Process) PeakMiB() float64 { return p.statusMiB("VmHWM:") }

// ResidentMiB returns the memory that it has resident now.
func (p *Process) ResidentMiB() float64 { return p.statusMiB("VmRSS:") }

// Descriptors names its open files and sockets.
func (p *Process) Descriptors() (names []string) {
	for _, path := range p.proc("fd/*") {
		name, _ := os.Readlink(path)
		names = append(names, name)
	}
	return names
}

// Children lists the ids of the processes that it has started and not yet reaped.
func (p *Process) Children() (ids []int) {
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		text, _ := os.ReadFile(path)
		afterName := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
		if len(afterName) > 1 && afterName[1] == strconv.Itoa(p.Process.Pid) {
			id, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			ids = append(ids, id)
		}
	}
	return ids
}

// CPU returns the time that its threads have run, to the nanosecond.
func (p *Process) CPU() (total time.Duration) {
	for _, path := range p.proc("task/*/schedstat") {
		if stat := fields(path); len(stat) > 0 {
			nanoseconds, _ := strconv.ParseInt(stat[0], 10, 64)
			total += time.Duration(nanoseconds)
		}
	}
	return total
}
