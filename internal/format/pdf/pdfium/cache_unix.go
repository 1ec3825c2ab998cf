//go:build unix

package pdfium

import (
	"io/fs"
	"os"
	"syscall"
)

const writableByOthers = 0o022

// isPrivate reports whether only this user can change the file or folder.
func isPrivate(info fs.FileInfo) bool {
	return owner(info) == os.Geteuid() && info.Mode()&(writableByOthers|fs.ModeSymlink) == 0
}

// guardsChildren reports whether other users are kept from renaming our entries
// in the folder. The sticky bit does that for /tmp. A group with the user's own
// number is the private group that many systems give write access by default.
func guardsChildren(info fs.FileInfo) bool {
	others := fs.FileMode(writableByOthers)
	if int(info.Sys().(*syscall.Stat_t).Gid) == os.Geteuid() {
		others = 0o002
	}
	return (owner(info) == 0 || owner(info) == os.Geteuid()) && (info.Mode()&others == 0 || info.Mode()&fs.ModeSticky != 0)
}

func owner(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Uid) }
