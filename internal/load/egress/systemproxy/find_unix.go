//go:build unix

package systemproxy

import (
	"context"
	"os/exec"
	"runtime"
)

// Find returns the user's setting. What cannot be read counts as not set.
func Find(ctx context.Context) Setting {
	if runtime.GOOS != "darwin" { // the other desktops set the proxy variables
		return Setting{}
	}
	output, _ := exec.CommandContext(ctx, "/usr/sbin/scutil", "--proxy").Output()
	return fromScutil(string(output))
}
