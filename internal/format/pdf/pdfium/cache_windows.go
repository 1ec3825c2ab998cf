package pdfium

import "io/fs"

// Windows has no mode bits to judge by. The cache relies on the access list that
// it inherits, which under a user's profile admits no other user.

func isPrivate(info fs.FileInfo) bool { return info.Mode()&fs.ModeSymlink == 0 }

func guardsChildren(fs.FileInfo) bool { return true }
