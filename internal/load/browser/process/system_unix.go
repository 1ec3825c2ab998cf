//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
)

func inheritedVariables() []string {
	return []string{"PATH", "LD_LIBRARY_PATH", "FONTCONFIG_FILE", "FONTCONFIG_PATH", "CHROME_DEVEL_SANDBOX"}
}

// scratchVariables names the profile, which is the browser's working folder, as
// "." in TMPDIR: the full browser makes a socket there, whose path has at most 107 bytes.
func scratchVariables(profile string) []string { return []string{"HOME=" + profile, "TMPDIR=."} }

// family is the browser's process group. The program that we start is often a
// script, so killing it alone would leave the browser behind.
type family struct{ group int }

func startFamily(cmd *exec.Cmd, input, output *os.File, namespace bool) (family, error) {
	cmd.ExtraFiles = []*os.File{input, output} // Chromium reads descriptor 3 and writes 4.
	cmd.SysProcAttr = attributes(namespace)
	if err := cmd.Start(); err != nil {
		return family{}, err
	}
	return family{group: cmd.Process.Pid}, nil
}

func (f family) kill() {
	_ = syscall.Kill(-f.group, syscall.SIGKILL) // It fails only when all have gone.
}

func (f family) limitMemory() {
	// A page can spread itself over processes, so the sum has a limit too.
	const maxTotal = 4 * maxProcessMemory
	var total int64
	var largest member
	for _, m := range members(f.group) {
		total += m.resident
		if m.resident > largest.resident {
			largest = m
		}
	}
	if largest.resident > maxProcessMemory || total > maxTotal {
		_ = syscall.Kill(largest.pid, syscall.SIGKILL) // It fails only when it has gone.
	}
}

// member is a process of a family, with its resident memory in bytes.
type member struct {
	pid      int
	resident int64
}

// hold locks a new file before giving it its name, so that a sweep never finds
// it unlocked.
func hold(path string) (*os.File, error) {
	file, err := os.Create(path + ".new")
	if err != nil {
		return nil, err
	}
	if err = lock(file); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

func abandoned(path string) bool {
	// The temporary folder is shared: another user could leave a link or a pipe.
	file, err := os.OpenFile(path, os.O_RDWR|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	return lock(file) == nil
}

func lock(file *os.File) error {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
}
