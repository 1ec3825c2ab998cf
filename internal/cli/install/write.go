package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// writeFile replaces a file in one step, so that a client never reads half of
// it. It writes through a symbolic link, and keeps the owner and permissions.
// A new file is private.
func writeFile(path string, data []byte) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s was not written: %w", path, err)
		}
	}()
	target, err := filepath.EvalSymlinks(path)
	if _, notLink := os.Readlink(path); err != nil && notLink == nil {
		return errors.New("it is a symbolic link that leads nowhere")
	}
	if errors.Is(err, fs.ErrNotExist) {
		target, err = path, os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	old, missing := os.Stat(target)
	if missing == nil && old.Mode()&0o200 == 0 {
		return errors.New("it is read-only")
	}

	temp, err := os.CreateTemp(filepath.Dir(target), "."+filepath.Base(target)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if missing == nil {
		err = errors.Join(err, copyOwner(temp, old), temp.Chmod(old.Mode().Perm()))
	}
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), target)
}
