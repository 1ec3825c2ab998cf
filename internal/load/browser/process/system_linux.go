package process

import (
	"bytes"
	"cmp"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// HasNamespaces says whether this system can take a process's network away.
const HasNamespaces = true

// nobody is who root appears to be inside the namespace, since Chromium has no sandbox for root.
const nobody = 65534

func attributes(namespace bool) *syscall.SysProcAttr {
	attr := &syscall.SysProcAttr{Setpgid: true}
	if namespace {
		// The user namespace is what lets an unprivileged user make the other.
		attr.Cloneflags = syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET
		attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: cmp.Or(os.Geteuid(), nobody), HostID: os.Geteuid(), Size: 1}}
		attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
	}
	return attr
}

func members(group int) []member {
	// Positions in /proc/PID/stat, counted from the field after the name.
	const stateField, residentField = 0, 21
	entries, _ := os.ReadDir("/proc") // Without /proc, Chromium does not start.
	var found []member
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if its, err := syscall.Getpgid(pid); err != nil || its != group {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // Empty if it has just gone.
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) <= residentField || fields[stateField] == "Z" {
			continue
		}
		if pages, err := strconv.ParseInt(fields[residentField], 10, 64); err == nil {
			found = append(found, member{pid: pid, resident: pages * int64(os.Getpagesize())})
		}
	}
	return found
}
