package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// backUpEntry saves the entry that is about to change. It leaves out the rest
// of the file, which has other servers' secrets.
func (c Client) backUpEntry(conf config, say func(string)) error {
	if conf.fields == nil {
		return nil
	}
	text, err := json.MarshalIndent(conf.fields, "", "  ")
	if err != nil {
		return err
	}
	return c.backUp("entry", ".json", append(text, '\n'), say)
}

// backUp writes data to a new file that only the user can read.
func (c Client) backUp(what, extension string, data []byte, say func(string)) error {
	folder := filepath.Join(c.env.appData(), "safefetch", "backups")
	var file *os.File
	err := os.MkdirAll(folder, 0o700)
	if err == nil {
		file, err = os.CreateTemp(folder, c.Name+time.Now().Format("-20060102-150405-*")+extension)
	}
	if err == nil {
		_, err = file.Write(data)
		err = errors.Join(err, file.Sync(), file.Close())
	}
	if err != nil {
		return fmt.Errorf("the earlier %s could not be backed up, so it was left alone: %w", what, err)
	}
	say(fmt.Sprintf("Saved the earlier %s in %s, readable only by you.", what, file.Name()))
	return nil
}
