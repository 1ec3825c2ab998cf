package process

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// HasNamespaces says whether this system can take a process's network away.
const HasNamespaces = false

func inheritedVariables() []string {
	return []string{
		"PATH", "SystemRoot", "SystemDrive", "windir", "ProgramData", "ProgramFiles", "ProgramFiles(x86)",
		"USERPROFILE", "APPDATA", "LOCALAPPDATA",
	}
}

func scratchVariables(profile string) []string { return []string{"TEMP=" + profile, "TMP=" + profile} }

// family is a job object. Windows limits the memory of each process in it, and
// kills them all when our handle closes, as it does when we die.
type family struct{ job windows.Handle }

func startFamily(cmd *exec.Cmd, input, output *os.File, _ bool) (family, error) {
	// Windows has no descriptors 3 and 4, so a switch names the handles, which
	// os.Pipe has made inheritable.
	read, write := syscall.Handle(input.Fd()), syscall.Handle(output.Fd())
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", read, write))
	cmd.SysProcAttr = &syscall.SysProcAttr{
		AdditionalInheritedHandles: []syscall.Handle{read, write},
		CreationFlags:              windows.CREATE_NO_WINDOW,
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return family{}, err
	}
	f := family{job: job}
	if err := f.start(cmd); err != nil {
		f.kill()
		return family{}, err
	}
	return f, nil
}

func (f family) start(cmd *exec.Cmd) error {
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{ProcessMemoryLimit: maxProcessMemory}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_PROCESS_MEMORY
	_, err := windows.SetInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	// Every process that runs a page starts after this, and so inside the job.
	if err := f.adopt(cmd.Process.Pid); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return err
	}
	return nil
}

func (f family) adopt(pid int) error {
	handle, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // The handle is known to be open.
	return windows.AssignProcessToJobObject(f.job, handle)
}

func (f family) kill() { _ = windows.CloseHandle(f.job) }

// limitMemory has nothing to do: the job holds the limit.
func (family) limitMemory() {}

// hold opens a new file. Windows lets nobody remove it while it is open.
func hold(path string) (*os.File, error) { return os.Create(path) }

func abandoned(path string) bool { return os.Remove(path) == nil }
