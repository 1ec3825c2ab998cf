//go:build unix && !linux

package process

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
)

// HasNamespaces says whether this system can take a process's network away.
const HasNamespaces = false

func attributes(bool) *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// members asks ps, because macOS has no /proc and its own call needs cgo.
func members(group int) []member {
	table, _ := exec.Command("/bin/ps", "-ax", "-o", "pid=", "-o", "pgid=", "-o", "rss=").Output() // Empty on failure.
	var found []member
	for line := range strings.Lines(string(table)) {
		var pid, its int
		var kibibytes int64
		if _, err := fmt.Sscan(line, &pid, &its, &kibibytes); err == nil && its == group {
			found = append(found, member{pid: pid, resident: kibibytes << 10})
		}
	}
	return found
}
