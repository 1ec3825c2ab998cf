//go:build unix

package install

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner keeps a file its user's when install is run with sudo.
func copyOwner(file *os.File, old fs.FileInfo) error {
	owner, known := old.Sys().(*syscall.Stat_t)
	if !known {
		return nil
	}
	err := file.Chown(int(owner.Uid), int(owner.Gid))
	if int(owner.Uid) == os.Geteuid() {
		return nil // at worst the group is one that the user is not in
	}
	return err
}
