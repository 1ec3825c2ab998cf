package install

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do: a new file takes its folder's access list.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
